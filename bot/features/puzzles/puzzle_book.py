"""The puzzles that ship with the bot, and which is each day's."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from bot.core.app import App
from rules.puzzle import Puzzle, read_puzzles
from storage import puzzles
from storage.puzzles import Rotation
from storage.session import Session

DAY = 86_400
# Every database starts with this one. It begins on a Monday: each seven puzzles get harder.
_FIRST_ROTATION = Rotation(first_day=20_808, skipped=0, size=763)
# In summer time, a post can show tomorrow's puzzle.
_DAYS_KNOWN = 2


@cache
def book() -> list[Puzzle]:
    return read_puzzles(files("bot").joinpath("puzzles.txt").read_text("utf-8"))


def puzzle(puzzle_id: int) -> Puzzle:
    return book()[puzzle_id - 1]


def day_of(now: float) -> int:
    return int(now // DAY)


async def later_rotations(db: Session) -> list[Rotation]:
    return await puzzles.rotations(db, _FIRST_ROTATION.first_day)


def of_the_day(day: int, later: Sequence[Rotation] = ()) -> Puzzle:
    """`later` are the rotations that this bot has added to the first."""
    rotation = next((each for each in reversed(later) if each.first_day <= day), _FIRST_ROTATION)
    return book()[(rotation.skipped + day - rotation.first_day) % rotation.size]


async def daily(app: App, day: int) -> Puzzle:
    return of_the_day(day, await later_rotations(app.db))


async def take_in_new_puzzles(app: App, now: float) -> None:
    """If the book has grown, its new puzzles begin when the old ones next run out.

    The day is stored, since no fixed date is still ahead for every operator who upgrades.
    """
    last = [_FIRST_ROTATION, *await later_rotations(app.db)][-1]
    if len(book()) > last.size:
        earliest = max(day_of(now) + _DAYS_KNOWN, last.first_day + 1)
        first_day = earliest + (last.first_day - last.skipped - earliest) % last.size
        await puzzles.add_rotation(app.db, Rotation(first_day, last.size, len(book())))
