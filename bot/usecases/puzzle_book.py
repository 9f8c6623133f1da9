"""The puzzles that ship with the bot, and which one a solver gets."""

import random
from collections.abc import Collection
from functools import cache
from importlib.resources import files

from rules.puzzle import Puzzle, read_puzzles

DAY = 86_400
# A Monday, since each seven puzzles in the book climb from easy to hard.
_FIRST_DAY = 20_808
# Practice keeps clear of the coming days' puzzles.
_RESERVED_DAYS = 60
_NEAREST = 12


@cache
def book() -> list[Puzzle]:
    return read_puzzles(files("bot").joinpath("puzzles.txt").read_text("utf-8"))


def puzzle(puzzle_id: int) -> Puzzle:
    return book()[puzzle_id - 1]


def day_of(now: float) -> int:
    return int(now // DAY)


def of_the_day(day: int) -> Puzzle:
    return book()[(day - _FIRST_DAY) % len(book())]


def near(rating: int, seen: Collection[int], day: int) -> Puzzle:
    """One of the closest to that rating, and a new one while any is left."""
    reserved = {of_the_day(day + ahead).id for ahead in range(_RESERVED_DAYS)}
    free = [each for each in book() if each.id not in reserved]
    unseen = [each for each in free if each.id not in seen]
    ranked = sorted(unseen or free, key=lambda each: abs(each.rating - rating))
    return random.choice(ranked[:_NEAREST])
