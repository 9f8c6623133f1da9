"""Whatever people do across challenges, finding, teams and tournaments, the same rules hold."""

import re
from collections import Counter, defaultdict
from typing import ClassVar

import pytest
from hypothesis.stateful import invariant

from bot.features.profile.history import PAGE_SIZE
from tests.support import simulated
from tests.support.club import text
from tests.support.club_life import ClubActs
from tests.support.machines import run_lives, waited_for

# How each match came about, in the words of `WAYS`, and whether it is live and still running.
MATCHES = """
    SELECT m.id, m.pace NOT IN ('daily', 'slow') AND status = 'playing', CASE
        WHEN team_mode IS NOT NULL THEN 'lineup'
        WHEN challenge_id IS NOT NULL THEN 'challenge'
        WHEN tournament_id IS NULL THEN 'rematch'
        WHEN format = 'arena' THEN 'arena'
        ELSE 'round'
    END FROM matches m LEFT JOIN tournaments t ON t.id = tournament_id
"""
WINNERS = """
    SELECT id, iif(status = 'void' AND tournament_id IS NULL, NULL, winner)
    FROM matches WHERE status != 'playing'
"""
TEAMS = {"first": "Team Blue", "second": "Team Orange"}
# The number in a row of each kind of table.
NUMBERS = {"ladder": r"\*\*([+-]?\d+)\??\*\*", "tournament table": r" · (\d+) win"}
OFFERS = {
    "lineup": {"lineup", "rematch"},
    "challenge": {"challenge", "rematch"},
    "rematch": {"rematch"},
    "arena": {"ready"},
    "round": {"ready"},
}
# These start only if both press, and a refusal would stall a round or unmask a stranger.
IN_SPITE_OF_A_BLOCK = {"round", "rematch"}


class ClubLife(ClubActs):
    # What has been checked, over all the lives.
    seen: ClassVar = Counter()

    def __init__(self, database):
        super().__init__(database)
        self.known_places, self.checked_results = {}, set()
        # What each person has offered since they last entered a live match.
        self.offered = defaultdict(set)

    def after(self, user_id, offered):
        self.offered[user_id].add(offered)
        places, matches = self.places(), {row[0]: row[1:] for row in self.club.sql(MATCHES)}
        for match_id, player in places.keys() - self.known_places.keys():
            live, way = matches[match_id]
            self.seen[way] += 1
            self.blocks_hold(places, match_id, player, way)
            plays_live = any(matches[m][0] for m, user in self.known_places if user == player)
            if live and plays_live and player != user_id:
                assert self.offered[player] & OFFERS[way], "put into a second live match"
                self.seen["chose a second"] += 1
            if live:
                self.offered[player].clear()
        self.known_places = places

    def blocks_hold(self, places, match_id, player, way):
        for (other_match, other), side in places.items():
            if other_match == match_id and side != places[match_id, player]:
                blocked = {(player, other), (other, player)} & self.blocks
                assert not blocked or way in IN_SPITE_OF_A_BLOCK

    async def said(self, user, command, **options):
        return text((await self.club.slash(user, command, **options)).response)

    @invariant()
    @waited_for
    async def a_result_means_the_same_on_every_screen(self):
        winners = dict(self.club.sql(WINNERS))
        if not (news := winners.keys() - self.checked_results):
            return
        self.checked_results |= news
        places = self.places()
        for user_id in sorted({user for match_id, user in places if match_id in news}):
            sides = {m: places[m, user_id] for m in winners if (m, user_id) in places}
            await self.screens_agree(self.person(user_id), sides, winners)
        await self.ladders_are_in_the_order_of_their_number()

    async def screens_agree(self, user, sides, winners):
        """The record in `/stats` is of this server, and leaves out teams."""
        history, record = await self.said(user, "history"), Counter()
        listed = dict(re.findall(r"\[#(\d+)]\S+ \S+ (.+?) ·", history))
        for match_id, side in sides.items():
            state = {None: "Match void", side: "Won"}.get(winners[match_id], "Lost")
            message = self.board(match_id, side)
            board = text(message)
            in_a_team = TEAMS[side] in board
            won = f"{TEAMS[side] if in_a_team else user.mention} wins" in board
            assert state == ("Match void" if "Match void" in board else "Won" if won else "Lost")
            assert listed.get(str(match_id), state if len(listed) == PAGE_SIZE else None) == state
            record[state] += not in_a_team and message.channel_id != self.far.id
            self.seen[state] += 1
        stats = re.search(r"Record: \*\*(\d+) wins?, (\d+)", await self.said(user, "stats"))
        shown = tuple(map(int, stats.groups())) if stats else (0, 0)
        assert shown == (record["Won"], record["Lost"])

    async def ladders_are_in_the_order_of_their_number(self):
        for period in ("all", "month"):
            self.in_order(await self.said(self.club.boss, "leaderboard", period=period), "ladder")

    @invariant()
    def tournaments_are_in_the_order_of_their_number(self):
        for message in self.overviews:
            self.in_order(text(message), "tournament table")

    def in_order(self, table, kind):
        rows = re.findall(rf"^\*\*\d+\.\*\* .*?{NUMBERS[kind]}", table, re.MULTILINE)
        numbers = list(map(int, rows))
        assert numbers == sorted(numbers, reverse=True), table
        self.seen[kind] += len(set(numbers)) > 1


@pytest.mark.usefixtures("commands_translated_once")
def test_a_club_keeps_the_rules_all_its_life(database, monkeypatch, caplog):
    simulated.leave_timers_to_advance_time(monkeypatch)
    run_lives(ClubLife, database, monkeypatch, caplog, lives=3, steps=30)
    assert {"challenge", "lineup", "arena", "Won", "Lost", *NUMBERS} <= set(+ClubLife.seen)
