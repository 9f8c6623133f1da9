"""Only a day that the solver really missed ends a streak."""

import sqlite3
from contextlib import closing

from bot.features.puzzles.puzzle_book import DAY, of_the_day
from rules import format_path
from storage.schema import migrate
from tests.bot.features.puzzles.test_puzzles import now, open_puzzle, today
from tests.support import released
from tests.support.club import buttons, text

HOUR = 3600


async def wait_until(club, day, hour):
    await club.env.advance_time(day * DAY + hour * HOUR - now(club))


async def solve(club, user, board=None, day=None):
    """Gives what the solved puzzle says."""
    board, puzzle = board or await open_puzzle(club, user), of_the_day(day or today(club))
    for turn in puzzle.game(puzzle.solution).turns[len(puzzle.game().turns) :: 2]:
        box = await club.press(user, board, "Type a path")
        await user.submit_modal(box, {"path": format_path(turn.steps)})
    assert "Solved!" in text(board)
    return text(board)


async def table(club):
    return text((await club.slash(club.cat, "puzzle", show="table")).response)


async def test_days_on_which_the_bot_was_down_are_excused_and_no_others(club):
    first = today(club)
    await wait_until(club, first, 9)
    for user in (club.ann, club.bob):
        await solve(club, user)
    await wait_until(club, first + 1, 8)
    await club.restart(downtime=2 * HOUR)
    await club.restart(downtime=2 * DAY - 10 * HOUR)  # Back as the third day after it begins.
    await wait_until(club, first + 3, 20)
    assert (await table(club)).count("🔥 **1**") == 2
    assert "2 days in a row" in await solve(club, club.ann)
    await club.restart(downtime=600)
    await wait_until(club, first + 4, 20)
    assert "1 day in a row" in await solve(club, club.bob)


async def test_evenings_on_both_sides_of_midnight_keep_a_streak(club):
    first = today(club)
    await wait_until(club, first, 23.5)
    for user in (club.ann, club.bob):
        await solve(club, user)
    await wait_until(club, first + 2, 0.5)
    assert "2 days in a row" in await solve(club, club.ann)
    await wait_until(club, first + 2, 23.5)
    assert "Solved!" in text(await open_puzzle(club, club.ann))
    assert "1 day in a row" in await solve(club, club.bob)  # He did miss an evening.
    await wait_until(club, first + 4, 0.5)
    assert "3 days in a row" in await solve(club, club.ann)


async def test_yesterdays_puzzle_may_be_finished_after_todays(club):
    first = today(club)
    await wait_until(club, first, 12)
    await solve(club, club.ann)
    await wait_until(club, first + 1, 12)
    await open_puzzle(club, club.ann)
    await wait_until(club, first + 2, 12)
    todays = await open_puzzle(club, club.ann)
    await solve(club, club.ann, todays)
    yesterdays = (await club.press(club.ann, todays, "Finish yesterday's puzzle")).response
    assert "3 days in a row" in await solve(club, club.ann, yesterdays, first + 1)
    assert "Finish yesterday's puzzle" not in buttons(yesterdays)
    await wait_until(club, first + 3, 12)
    assert "4 days in a row" in await solve(club, club.ann)
    assert club.sql("SELECT best_streak FROM solvers") == [(4,)]


def test_a_released_streak_becomes_its_days(tmp_path):
    path = tmp_path / "bot.db"
    released.write_database(path)
    with closing(sqlite3.connect(path)) as connection:
        with connection:
            connection.execute("UPDATE solvers SET streak = 400 WHERE streak")
        migrate(path)
        days = connection.execute("SELECT count(*), min(day), max(day) FROM streak_days")
        assert days.fetchall() == [(400, 20_059, 20_458)]


async def test_equal_solvers_share_a_place(club):
    for user in (club.ann, club.bob):
        await solve(club, user)
    club.sql("UPDATE solvers SET rating = 1000")
    assert (await table(club)).count("**1.** 🥇") == 2
