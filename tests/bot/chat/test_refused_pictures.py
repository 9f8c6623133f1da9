"""Discord refuses a picture that is edited into a deferred answer."""

import pytest

from bot.chat import dispatch
from bot.features.help.views.rules import rules_card
from tests.support import simulated
from tests.support.club import picture, text


@pytest.fixture
def refusing(monkeypatch):
    """Every interaction counts as late, and so is deferred."""
    monkeypatch.setattr(dispatch, "_LATE_SECONDS", -1)
    with simulated.refusing_pictures_in_replies():
        yield


def in_channel(club):
    return simulated.messages(club.env, club.channel.id)


async def test_a_private_reply_and_its_updates_come_as_new_messages(club, refusing, valid_requests):
    await club.slash(club.ann, "learn")
    (lesson,) = in_channel(club)
    before = await picture(lesson, "pitch.png")
    await club.press(club.ann, lesson, "⬆️")
    await club.env.advance_time(2)  # The next lesson follows by itself.
    (stepped,) = in_channel(club)
    assert "Bounce off a line" in text(stepped)
    assert stepped.ephemeral
    assert await picture(stepped, "pitch.png") != before


async def test_a_board_is_drawn_through_its_channel(club, refusing):
    await club.slash(club.ann, "challenge", opponent=club.bob, first="me")
    board = club.public()[0]
    await club.press(club.bob, board, "Accept")
    await club.env.advance_time(15)
    assert f"{club.ann.mention} to move" in text(board)
    assert await picture(board, "pitch.png")


async def test_a_picture_that_ends_some_progress_comes_as_a_new_message(club, refusing):
    """As a review's chart does, which would need the engine."""

    async def work(ctx):
        replace = await ctx.progress("Working")
        for _ in range(2):
            await replace(rules_card(ctx.t, ctx.t, "green", offer_computer=False))

    club.env.bot.actions["work"] = dispatch.Action("work", work, [])
    await club.slash(club.ann, "help")
    await club.forge(club.ann, in_channel(club)[0], "work")
    _, result = in_channel(club)
    assert result.ephemeral
    assert await picture(result, "goal.png")
