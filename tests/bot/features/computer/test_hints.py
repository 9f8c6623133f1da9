"""Hints, with the real worker process."""

import pytest
from discord import ComponentType

from rules import Game
from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import ARROWS, buttons, picture, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")


@pytest.fixture
def engine_workers(compiled_engine):
    return 1


async def playing_at(club, moves):
    """A match with the computer that stands after these moves, with Ann to move."""
    board = (await club.slash(club.ann, "play", level="2")).response
    club.sql("UPDATE matches SET moves = ?", moves.replace(" ", ""))
    return board


def hints(club):
    found = simulated.messages(club.env, club.channel.id)
    return [message for message in found if message.ephemeral and "💡" in text(message)]


async def test_a_hint_gives_the_idea_first_and_then_the_path(club):
    board = await playing_at(club, "0 0 0 0")
    hint = (await club.press(club.ann, board, "Hint")).response
    assert hint.ephemeral
    assert text(hint) == "💡 You can score in this turn."
    assert not hint.attachments
    await club.restart()
    await club.press(club.ann, hint, "Show the path")
    assert "You can score in this turn." in text(hint)
    assert any(path in text(hint) for path in ("↗️↖️", "↖️↗️"))
    assert await picture(hint, "pitch.png")
    # Small and beside the words, so that the pad stays on a phone's screen.
    kinds = [part["type"] for part in walk(hint.components) if "media" in part]
    assert kinds == [ComponentType.thumbnail.value]
    assert club.moves() == "0000"
    assert "not playing" in private_text(await club.press(club.cat, board, "Hint"))


async def test_a_hint_replaces_the_last_and_starts_over_in_a_new_position(club):
    board = (await club.slash(club.ann, "play", level="2")).response
    for has_path in (False, True, True):
        await club.press(club.ann, board, "Hint")
        (hint,) = hints(club)
        assert any(arrow in text(hint) for arrow in ARROWS) == has_path
        assert "This is my estimate." in text(hint)
    await club.press(club.ann, board, "⬆️")
    await club.press(club.ann, board, "Hint")
    (hint,) = hints(club)
    assert "Show the path" in buttons(hint)


async def test_the_path_of_an_old_hint_is_refused(club):
    board = (await club.slash(club.ann, "play", level="2")).response
    hint = (await club.press(club.ann, board, "Hint")).response
    await club.press(club.ann, board, "⬆️")
    refusal = private_text(await club.press(club.ann, hint, "Show the path"))
    assert not any(arrow in refusal + text(hint) for arrow in ARROWS)


async def test_a_hint_warns_of_a_goal_that_most_turns_allow(club):
    moves = "4 4 4 3"
    position = Game.from_notation(moves).position
    said = private_text(await club.press(club.ann, await playing_at(club, moves), "Hint"))
    assert "Defend first." in said
    assert f"of {len({after for _, after in position.turns()})}." in said


async def test_on_the_text_board_the_path_is_in_words(club):
    board = await playing_at(club, "0 0 0 0")
    club.sql("UPDATE users SET text_board = 1")
    hint = (await club.press(club.ann, board, "Hint")).response
    await club.press(club.ann, hint, "Show the path")
    assert "up-right" in text(hint)
    assert not hint.attachments


async def test_there_is_no_hint_against_a_person(club):
    board = await club.start()
    assert "against the computer" in private_text(await club.forge(club.ann, board, "hint:1:0"))


async def test_there_is_no_hint_where_a_match_between_people_stands(club):
    board = await playing_at(club, "2 0 6 0 2 2")
    await club.play(await club.start(), "6 0 2 0 6 6")
    assert "still playing" in private_text(await club.press(club.ann, board, "Hint"))
