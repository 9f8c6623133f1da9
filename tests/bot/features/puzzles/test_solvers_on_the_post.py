"""The daily post shows who has solved it, and a manager is offered it once."""

import pytest

from bot.features.puzzles.puzzle_book import DAY, of_the_day
from rules.puzzle import Kind
from tests.bot.features.puzzles.test_puzzles import click, go_to, solve, today, wrong_turn
from tests.support import simulated
from tests.support.club import buttons, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")
OFFER = "Shall I post a puzzle"


def posts(club):
    return [message for message in club.public() if "Solve it" in buttons(message)]


async def solve_the_post(club, user, miss=False):
    board = (await club.press(user, posts(club)[-1], "Solve it")).response
    puzzle = of_the_day(today(club))
    if miss:
        await click(club, user, board, wrong_turn(puzzle))
        await club.press(user, board, "Try again")
    await solve(club, user, board, puzzle)
    await club.env.advance_time(16)


async def test_the_post_follows_its_solvers_from_day_to_day(club):
    await go_to(club, lambda puzzle: puzzle.kind is Kind.SCORE)
    await club.slash(club.boss, "puzzle", post=True)
    assert "Be the first" in text(posts(club)[0])
    await solve_the_post(club, club.ann, miss=True)
    await solve_the_post(club, club.bob)
    assert "Solved by `bob` 🟩, `ann` 🟥🟩\n🔥 This server has solved 1 day" in text(posts(club)[0])

    await club.env.advance_time(DAY)
    _, post = posts(club)
    assert "solved 1 day in a row\n-# Yesterday: `bob` 🟩, `ann` 🟥🟩" in text(post)
    await solve_the_post(club, club.cat)
    assert "Solved by `cat` 🟩\n🔥 This server has solved 2 days" in text(post)

    panel = (await club.slash(club.ann, "preferences")).response
    await club.ann.click(panel, custom_id="prefer:on_daily_post:0")
    await club.press(club.cat, (await club.slash(club.cat, "forget-me")).response, "Forget me")
    await club.env.advance_time(16)
    assert "solve it!\n🔥 This server has solved 2 days in a row\n-# Yesterday: `bob` 🟩" in text(
        post
    )
    assert "ann" not in text(post)

    for _ in range(2):
        await club.env.advance_time(DAY)
    assert "🔥" not in text(posts(club)[-1])
    assert club.pinged() == []


async def test_a_solver_whom_the_post_missed_is_shown_after_a_restart(club):
    await club.slash(club.boss, "puzzle", post=True)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await solve_the_post(club, club.ann)
    await club.env.bot.close()
    simulated.clear_faults(club.env)
    await club.restart()
    (post,) = posts(club)
    assert "Solved by `ann`" in text(post)


async def test_a_solver_from_elsewhere_is_shown_and_can_leave_a_post_that_has_stopped(club):
    await club.slash(club.boss, "puzzle", post=True)
    (post,) = posts(club)
    in_a_dm = (await club.ann.user.slash("puzzle")).response
    await solve(club, club.ann.user, in_a_dm, of_the_day(today(club)))
    await club.press(club.ann, post, "Solve it")
    assert "Solved by `ann` 🟩\n🔥 This server has solved 1 day" in text(post)

    await club.slash(club.boss, "puzzle", post=False)
    await club.env.advance_time(16)
    await club.forget(club.ann)
    assert "ann" not in text(post)


async def test_a_manager_is_offered_the_post_once_after_three_matches(club):
    for _ in range(3):
        assert OFFER not in private_text(await club.slash(club.boss, "history"))
        await club.win()
    assert OFFER not in private_text(await club.slash(club.ann, "history"))
    staff_room = club.guild.create_text_channel("staff")
    assert OFFER not in private_text(await club.slash(club.boss, "history", staff_room))
    (offer,) = (await club.slash(club.boss, "history")).followups
    assert offer.ephemeral and OFFER in text(offer)
    await club.restart()
    assert OFFER not in private_text(await club.slash(club.boss, "history"))
    await club.press(club.boss, offer, "Post it here")
    assert len(posts(club)) == 1
