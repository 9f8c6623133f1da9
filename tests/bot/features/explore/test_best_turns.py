"""The engine in Explore, with the real worker process."""

import asyncio

import pytest

from bot.core import engines, limits
from bot.features.explore import advice
from rules import Game
from tests.support.club import buttons, private_text, text
from tests.support.exploring import empty_pitch, explore, type_path

pytestmark = pytest.mark.usefixtures("valid_requests")


@pytest.fixture
def engine_workers(compiled_engine, monkeypatch):
    monkeypatch.setattr(advice, "_THINK_MS", 30)
    return 1


async def test_the_best_turns_are_played_with_a_tap_and_then_against_the_computer(
    club, monkeypatch
):
    board = await explore(club, club.bob, await club.win())
    assert buttons(board)["Best turns"]["disabled"]
    await club.press(club.bob, board, "◀️")
    plain = await board.attachments[0].read()
    await club.press(club.bob, board, "Best turns")
    assert "**A** · **wins at once" in text(board)
    assert "**C** · **about " in text(board)
    assert await board.attachments[0].read() != plain
    await club.press(club.bob, board, "B")
    assert "Side line from turn 5" in text(board)
    assert "A" not in buttons(board)

    for label in ("Back to the game", "↗️", "Best turns", "A"):
        await club.press(club.bob, board, label)
    assert "Blue won: goal" in text(board)

    with monkeypatch.context() as patch:
        patch.setattr(engines, "QUEUE_LIMIT", 0)
        await club.press(club.bob, board, "◀️")
        assert "busy" in private_text(await club.press(club.bob, board, "Best turns"))
    with monkeypatch.context() as patch:
        patch.setattr(limits, "COSTLY_PER_MINUTE", 1)
        assert "1 a minute" in private_text(await club.press(club.bob, board, "Best turns"))

    for label in ("Play from here", "Swap sides"):
        await club.press(club.bob, board, label)
    match = (await club.press(club.bob, board, "Computer")).response
    assert "🏆 Computer" in text(match)
    assert club.moves().startswith("0000")


async def test_no_route_leads_to_a_running_match_in_another_order_or_a_mirror(club):
    board = await empty_pitch(club, club.ann)
    await type_path(club, club.ann, board, "5 2 07 0 2")
    await club.press(club.ann, board, "Play from here")
    sparring = (await club.press(club.ann, board, "Computer")).response
    # Turned round, and with its first three steps taken the other way.
    await club.play(await club.start(), "0 2 53 4 6")
    assert "still playing" in private_text(await club.press(club.ann, sparring, "Hint"))
    await club.press(club.ann, board, "Swap sides")
    assert "still playing" in private_text(await club.press(club.ann, board, "Computer"))
    await club.press(club.ann, board, "Back")
    assert "still playing" in private_text(await club.press(club.ann, board, "Best turns"))
    await club.press(club.ann, board, "Play from here")
    copy = (await club.ann.select(board, [club.cat])).response
    await club.press(club.cat, copy, "Accept")
    await club.slash(club.cat, "resign")
    assert "still playing" in private_text(await club.slash(club.ann, "review", match="3"))
    await club.press(club.ann, board, "Back")
    await type_path(club, club.ann, board, "2")
    assert "still playing" in private_text(await club.press(club.ann, board, "Best turns"))

    onlookers = await empty_pitch(club, club.cat)
    await type_path(club, club.cat, onlookers, "0 2 53")
    await club.press(club.cat, onlookers, "Best turns")
    assert "A" in buttons(onlookers)
    await type_path(club, club.cat, onlookers, "4 6")
    assert "still playing" in private_text(await club.press(club.cat, onlookers, "Best turns"))


async def test_the_computer_does_not_answer_a_turn_of_ones_own_running_match(club):
    live = await club.start(pace="daily")
    await club.play(live, "0 2 53 4 6 5 6")
    boards = {}
    for user in (club.bob, club.cat):
        boards[user] = (await club.slash(user, "play", level="1")).response
        # The same match in a mirror, with its last turn still to play.
        club.sql("UPDATE matches SET moves = '0635423' WHERE id = (SELECT max(id) FROM matches)")
    refusal = private_text(await club.forge(club.bob, boards[club.bob], "step:2:0:2"))
    assert "playing against a person" in refusal
    await club.forge(club.bob, boards[club.bob], "step:2:0:3")
    await club.forge(club.cat, boards[club.cat], "step:3:0:2")
    played = [moves[:8] for (moves,) in club.sql("SELECT moves FROM matches WHERE id > 1")]
    assert played == ["06354233", "06354232"]


async def test_a_live_turn_waits_for_one_explorer_at_most(compiled_engine, monkeypatch):
    monkeypatch.setattr(engines, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(engines, "_NICENESS", 0)
    pool, answered = engines.EnginePool(1), []
    request = {"position": Game.new().position.encode(), "ms": 20, "level": 5}

    async def ask(how, owner, job):
        await how(owner, {**request, "job": job})
        answered.append(job)

    try:
        explorers = [ask(pool.ask_in_spare_time, owner, "choices") for owner in range(10)]
        await asyncio.gather(*explorers, ask(pool.ask, 99, "turn"))
    finally:
        await pool.close()
    assert answered.index("turn") == 1
