"""The whole chat against the computer, with its real worker process."""

import pytest

from rules import Effect, Game, Pitch, format_path
from tests.support.club import buttons, private_text, text
from tests.support.teams import RIGHT, UP, TeamClub, proposals


@pytest.fixture
def engine_workers(compiled_engine):
    return 1


@pytest.fixture
def club(club):
    return TeamClub(club)


def game(club):
    return Game.from_notation(club.moves(), Pitch())


def a_turn(club, *, to_lose=False):
    """A whole turn that heads up the pitch and avoids a loss, or else does the opposite."""
    position, path = game(club).position, []
    while True:
        step = (max if to_lose else min)(
            position.legal_steps,
            key=lambda step: (position.effect(step) is Effect.LOSES, min(step, 8 - step)),
        )
        path.append(step)
        if position.effect(step) is not Effect.BOUNCES:
            return format_path(path)
        position = position.play([step])


async def test_the_chat_votes_to_the_end_through_a_restart(club):
    ann, bob, cat = club.ann, club.bob, club.cat
    board = (await club.slash(ann, "team", level="1")).response
    assert "The chat: propose a turn" in text(board)
    assert "Hint" not in buttons(board)
    await club.press(bob, board, RIGHT)
    for user in (ann, cat):
        await club.press(user, board, UP)
    assert proposals(board) == [f"A {RIGHT} · 1", f"B {UP} · 2"]
    await club.wait(13)
    assert club.moves().startswith("0")

    await club.restart()
    waits = []
    while not game(club).outcome:
        before = club.moves()
        await club.slash(ann, "move", path=a_turn(club, to_lose=len(waits) >= 3))
        await club.wait(15.5)
        waits.append(15 if club.moves() != before else 45)
        if waits[-1] == 45:
            await club.wait(30)
    # Until the other two have missed three turns, one vote is no majority.
    assert waits[:4] == [45, 45, 45, 15][: len(waits)]
    await club.wait()  # The computer's last turn may be in an edit that is still to be merged.
    won = game(club).outcome.winner == "first"
    record = "This chat against Beginner: " + ("1 win, 0 losses" if won else "0 wins, 1 loss")
    assert record in text(board)
    assert ("Next: Casual" in buttons(board)) == won
    assert "🔵 `bob`, `ann`, `cat`" in text(board)
    assert "Most turns played: `ann`" in text(board)
    assert record in text((await club.slash(cat, "stats")).response)
    assert "Computer (Beginner)" in text((await club.slash(bob, "history")).response)
    again = (await club.press(club.dan, board, "Rematch")).response
    assert "Computer (Beginner) attacks ▼" in text(again)


async def test_a_win_is_reviewed_and_invites_the_chat_to_the_next_level(club):
    board = (await club.slash(club.ann, "team", level="1", pace="daily")).response
    club.sql("UPDATE matches SET moves = '0000'")
    await club.slash(club.bob, "move", path="17")
    await club.wait(580)
    assert club.moves() == "0000"
    await club.wait(21)
    assert "The chat wins" in text(board)
    assert "This chat against Beginner: 1 win, 0 losses" in text(board)
    assert "The chat" in text((await club.press(club.cat, board, "Review")).response)
    harder = (await club.press(club.cat, board, "Next: Casual")).response
    assert "Computer (Casual)" in text(harder)
    assert "Daily" in text(harder)
    assert "already started" in private_text(await club.press(club.ann, board, "Next: Casual"))


async def test_a_newcomer_is_asked_first_if_they_wish_and_cannot_resign_for_others(club):
    club.sql("INSERT OR REPLACE INTO users (id, confirm) VALUES (?, 'every-turn')", club.bob.id)
    board = (await club.slash(club.ann, "team", level="1")).response
    question = (await club.press(club.bob, board, UP)).response
    assert proposals(board) == []
    await club.press(club.bob, question, "Propose it")
    assert proposals(board) == [f"A {UP} · 1"]
    assert "Only those who have played" in private_text(await club.slash(club.cat, "resign"))
    await club.slash(club.bob, "resign")
    assert "Match void" in text(board)
    assert club.sql("SELECT * FROM chat_records") == []


async def test_the_chat_takes_turns_in_a_relay_that_anyone_joins_by_moving(club):
    ann, bob = club.ann, club.bob
    board = (await club.slash(ann, "team", level="1", mode="relay")).response
    assert "anyone may move" in text(board)
    await club.press(ann, board, RIGHT)
    assert f"{ann.mention} to move" in text(board)
    await club.slash(bob, "move", path=a_turn(club))
    refused = await club.slash(bob, "move", path=a_turn(club))
    assert f"This turn is for {ann.mention}" in private_text(refused)
