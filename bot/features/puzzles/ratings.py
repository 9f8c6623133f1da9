"""Solvers and puzzles rate each other, and practice is chosen by both ratings."""

import heapq
import random
from collections.abc import Mapping
from dataclasses import replace

from bot.features.puzzles import puzzle_book
from rules.puzzle import Puzzle
from storage import puzzle_ratings, puzzles
from storage.puzzles import Attempt, Solver, Stage
from storage.session import Session

# A newcomer's rating moves fast, so that practice soon fits them.
_SETTLING_PUZZLES, _EARLY_SWING, _SWING = 10, 120, 40
# A puzzle's swing has halved after that many first tries, and never falls below the least.
_PUZZLE_SWING, _HALVING_TRIES, _LEAST_PUZZLE_SWING = 60, 10, 8
# Practice is never more than this above the hardest puzzle that its solver has solved.
_STRETCH = 100
# Practice keeps clear of the coming days' puzzles.
_RESERVED_DAYS = 60
_NEAREST = 12


async def rating_of(db: Session, puzzle_id: int) -> int:
    learned = await puzzle_ratings.learned(db, puzzle_id)
    return round(puzzle_book.puzzle(puzzle_id).rating + learned.shift)


async def rate_first_try(tx: Session, solver: Solver, attempt: Attempt) -> tuple[Solver, Attempt]:
    """Stores the puzzle's change. The solver's is given back, to be saved."""
    learned = await puzzle_ratings.learned(tx, attempt.puzzle_id)
    gap = puzzle_book.puzzle(attempt.puzzle_id).rating + learned.shift - solver.rating
    surprise = (attempt.stage is Stage.SOLVED) - 1 / (1 + 10 ** (gap / 400))
    rated = solver.rated_puzzles + 1
    # A new solver's own rating is a guess, so their result says little about the puzzle.
    trust = min(rated / _SETTLING_PUZZLES, 1)
    swing = max(_PUZZLE_SWING / (1 + learned.tries / _HALVING_TRIES), _LEAST_PUZZLE_SWING)
    shift = -swing * trust * surprise
    await puzzle_ratings.add_first_try(tx, solver.user_id, attempt.puzzle_id, shift)
    change = round((_EARLY_SWING if rated <= _SETTLING_PUZZLES else _SWING) * surprise)
    return (
        replace(solver, rating=solver.rating + change, rated_puzzles=rated),
        replace(attempt, rating_change=change),
    )


async def practice(
    db: Session, user_id: int, seen: Mapping[int, bool], today: int, easy: bool
) -> Puzzle:
    """One of the nearest to the solver's strength, and a new one while any is left."""
    book, later = puzzle_book.book(), await puzzle_book.later_rotations(db)
    shifts = await puzzle_ratings.shifts(db, len(book))
    solved = [puzzle_book.puzzle(puzzle_id).rating for puzzle_id, done in seen.items() if done]
    # With nothing solved this is below every puzzle, so a newcomer meets the very easiest.
    strength = min((await puzzles.solver(db, user_id)).rating, max(solved, default=0) + _STRETCH)
    reserved = {puzzle_book.of_the_day(today + ahead, later).id for ahead in range(_RESERVED_DAYS)}
    fitting = [each for each in book if each.easy] if easy or not solved else book
    free = [each for each in fitting if each.id not in reserved]
    unseen = [each for each in free if each.id not in seen] or free
    # Many share a rating, and without this everyone would meet the same few of them.
    random.shuffle(unseen)
    nearest = heapq.nsmallest(
        _NEAREST, unseen, key=lambda each: abs(each.rating + shifts.get(each.id, 0) - strength)
    )
    return random.choice(nearest)
