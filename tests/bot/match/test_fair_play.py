"""Which games count as following a running match."""

import time

from bot.core.app import Actor
from bot.core.refusal import Refusal
from bot.match import fair_play
from rules import Game, Match, Pitch, Position, Series, Side, format_path, parse_path
from storage.values import Place

LIVE = "2 0 53 4 7 4 16141 4 720 0 5257 445 2212 35 4 57 41 65"
# The first three steps make the same triangle the other way round.
REORDERED = "1 4 63" + LIVE.removeprefix("2 0 53")


def game(moves, turns=None, *, table="01234567", side=Side.FIRST, pitch=None):
    steps = parse_path(moves.translate(str.maketrans("01234567", table)))
    whole = Game(Position.kick_off(pitch, side)).play(steps)
    return whole.after_turn(turns) if turns else whole


async def test_a_match_is_known_by_its_lines_and_its_opening_stays_open(club):
    await club.start()
    app = club.env.bot.services.app
    people = {
        "player": (club.ann.id, 1),
        "chat": (club.cat.id, club.guild.id),
        "stranger": (club.cat.id, 1),
    }

    async def refused(tried, **how):
        found = []
        for name, (user_id, chat_id) in people.items():
            actor = Actor(user_id, name, Place(chat_id, 2, True), "en", 1, time.time())
            try:
                await fair_play.require_not_running(app, actor, tried, **how)
            except Refusal:
                found.append(name)
        return found

    def stands_at(live):
        club.sql("UPDATE matches SET moves = ?", format_path(live.steps))

    assert await refused(Game.new(), explored=True) == []
    stands_at(game(LIVE, 2))
    assert await refused(game(LIVE, 2), explored=True) == ["player"]
    assert await refused(game(LIVE, 2)) == []
    stands_at(game(LIVE, 4))
    assert await refused(game(REORDERED, 4), explored=True) == ["player", "chat"]
    assert await refused(game(REORDERED, 5), explored=True) == ["player"]
    stands_at(game(LIVE, 7))
    assert await refused(game(REORDERED, 7), explored=True) == [*people]
    assert await refused(game(REORDERED)) == ["player", "chat"]

    stands_at(game(LIVE, 16))
    for copy in (
        game(REORDERED),
        game(REORDERED, 15),
        game(LIVE.replace("16141", "11"), 16),
        game(REORDERED, 16, table="07654321"),
        game(REORDERED, 16, table="45670123", side=Side.SECOND),
        game(REORDERED, 16, table="43210765", side=Side.SECOND),
        game(REORDERED, 16, pitch=Pitch(goal=4)),
    ):
        assert await refused(copy) == [*people]
    assert await refused(game(LIVE, 12), explored=True) == []
    assert await refused(game(LIVE, 12), imported=True) == [*people]
    assert await refused(game(LIVE, 8), imported=True) == ["player", "chat"]

    kept = Match.from_notation("000017/2", series=Series.BEST_OF_3_KEEP_LINES)
    club.sql("UPDATE matches SET moves = ?, series = ?", kept.notation, kept.series)
    assert await refused(kept.game, explored=True) == [*people]
    assert await refused(game("2"), explored=True) == []
    club.sql("UPDATE matches SET moves = ''")
