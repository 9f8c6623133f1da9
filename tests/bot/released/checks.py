"""What must hold after an upgrade from any schema."""

import math
import re

import pytest
from openskill.models import PlackettLuce

from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import FIRST_SCORES, buttons, private_text, text

READY = "I'm ready"
RELEASED_RATINGS = PlackettLuce(mu=1500, sigma=250, beta=125, tau=12)
KEPT = [
    "SELECT id, moves, version, status, winner, termination FROM matches",
    "SELECT match_id, user_id, opponent_id, level, won, termination, rating, ended_at FROM results",
    "SELECT chat_id, month, user_id, points, deviation, wins, losses FROM standings",
    "SELECT id, challenger_id, opponent_id, message_id, rematch_of FROM challenges",
    "SELECT id, name, stage, organiser_id FROM tournaments",
    "SELECT user_id, rating, dailies, streak FROM solvers",
    "SELECT id, user_id, puzzle_id, steps, misses, stage FROM puzzle_attempts",
]


def kept_rows(club):
    return [sorted(club.sql(query)) for query in KEPT]


def assert_nothing_is_lost_or_posted_again(club):
    assert all(club.rows_before)
    assert kept_rows(club) == club.rows_before
    assert club.sql("PRAGMA foreign_key_check") == []
    requests = club.env.http_requests
    posts = [r for r in requests if r.method == "POST" and "/channels/" in r.path]
    assert not posts, posts


def standing(club, player, chat=None):
    """Rating, deviation, wins and losses."""
    query = "SELECT points, deviation, wins, losses FROM standings"
    found = club.sql(
        f"{query} WHERE month = 0 AND chat_id = ? AND user_id = ?",
        club.guild.id if chat is None else chat,
        player.id,
    )
    return found[0] if found else (1500, 250, 0, 0)


class Stakes:
    """What a rated match is worth, worked out before it ends."""

    def __init__(self, club, winner, loser, chat=None):
        self.club, self.players, self.chat = club, (winner, loser), chat
        self.before = [standing(club, player, chat) for player in self.players]
        query = "SELECT json_extract(points, '$.0') FROM gains"
        query += " WHERE chat_id = ? AND user_id = ? AND opponent_id = ?"
        pool = club.guild.id if chat is None else chat
        gained = sum(row[0] for row in club.sql(query, pool, winner.id, loser.id))
        self.room = max(0, 100 - gained) if gained > 0 else math.inf

    def check(self, board):
        after = RELEASED_RATINGS.rate([[RELEASED_RATINGS.rating(*old[:2])] for old in self.before])
        after[0][0].mu = min(after[0][0].mu, self.before[0][0] + self.room)
        for player, old, (new,), won in zip(self.players, self.before, after, (1, 0), strict=True):
            change = round(new.mu) - round(old[0])
            assert f"{player.mention} **{round(new.mu)}** ({change:+d})" in text(board)
            expected = (new.mu, new.sigma, old[2] + won, old[3] + 1 - won)
            assert standing(self.club, player, self.chat) == pytest.approx(expected)


def players(club, message):
    return [club.member(each) for each in re.findall(r"[🔵🟠] <@(\d+)>", text(message))[:2]]


async def play_rounds(club, overview):
    """Whoever kicks off wins. Gives the champion."""
    while "wins the tournament" not in text(overview):
        call = next(each for each in club.public() if {READY, "Tournament"} <= set(buttons(each)))
        first, second = players(club, call)
        for player in (first, second):
            await club.press(player, call, READY)
        await club.play(call, FIRST_SCORES, first, second)
    return first


def choice(club, control):
    """A value that the control offers, or None for a button."""
    if "options" in control:
        return [control["options"][0]["value"]]
    return {5: [str(club.bob.id)], 6: [], 8: [str(club.channel.id)]}.get(control["type"])


async def unknown_actions(club, boxes):
    """Use one control of each action, and list those that get the refusal of an unknown id.

    `boxes` has, for each text box, the message that it was opened from and what to type.
    """
    unknown = private_text(await club.use_old(club.ann, next(iter(club.then)), "no-such-action:1"))
    controls = {
        part["custom_id"].split(":")[0]: (name, part)
        for name, message in reversed(club.then.items())
        for part in walk(message.components)
        if "custom_id" in part
    }
    assert sorted([*controls, *boxes]) == club.world["actions"]
    # What Discord sends along with a person who was chosen in a menu.
    bob = {"id": str(club.bob.id), "username": "bob", "discriminator": "0", "avatar": None}
    said, chosen = {}, {"users": {bob["id"]: bob}}

    def note(action, result):
        said[action] = [text(each) for each in (result.response, *result.followups) if each]

    for action, (name, fields) in boxes.items():
        if name:
            club.go_to(name)
        user = club.reader(name) if name else club.ann
        note(action, await club.submit_old(user, action, name, **fields))
    for action, (name, control) in reversed(controls.items()):
        club.go_to(name)
        reader, values = club.reader(name), choice(club, control)
        with simulated.overriding(lambda payload: payload["data"].update(resolved=chosen)):
            note(action, await club.use_old(reader, name, control["custom_id"], values))
    return [action for action in said if unknown in said[action]]
