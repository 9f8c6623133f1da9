"""Daily puzzles in a row. Only a day that the solver really missed ends a streak."""

from itertools import pairwise

from bot.features.puzzles.puzzle_book import DAY, day_of
from storage import streaks
from storage.session import Session
from storage.streaks import StreakDay

# From early one evening to late the next, two UTC midnights can pass.
_ONE_EVENING_TO_THE_NEXT = 36 * 3600
# This much of a day may be all the time that someone had for its puzzle.
_LOST_DAY_SECONDS = 3600
_EXCUSED_UNTIL = "streaks excused until day"


async def count(db: Session, user_id: int, day: int, now: float) -> int:
    """Count that day's puzzle as solved, and give the streak. Days may come in any order."""
    keeps_until = max((day + 2) * DAY, min(now, (day + 1) * DAY) + _ONE_EVENING_TO_THE_NEXT)
    await streaks.add(db, user_id, StreakDay(day, now, keeps_until))
    await streaks.add_for_chats(db, user_id, day)
    streak = 1
    for later, earlier in pairwise(await streaks.newest_first(db, user_id)):
        # A puzzle that was finished after its day belongs to its day all the same.
        if min(later.solved_at, (later.day + 1) * DAY - 1) >= earlier.keeps_until:
            break
        streak += 1
    return streak


async def note_visit(db: Session, user_id: int, day: int, now: float) -> None:
    """They came for the daily puzzle, and it was still the one that they solved last evening."""
    await streaks.keep(db, user_id, day, now + _ONE_EVENING_TO_THE_NEXT)


async def excuse_outage(db: Session, since: float, until: float) -> None:
    """Nobody needs the puzzle of a day that lost an hour. `since` is 0 if it is unknown."""
    if not since or until - since < _LOST_DAY_SECONDS:
        return
    excused = int(await db.recall(_EXCUSED_UNTIL) or 0)
    for day in range(max(day_of(since), excused + 1), day_of(until) + 1):
        if min(until, (day + 1) * DAY) - max(since, day * DAY) >= _LOST_DAY_SECONDS:
            await streaks.extend_over(db, day, day * DAY, DAY)
            await streaks.excuse_for_chats(db, day)
            await db.note(_EXCUSED_UNTIL, str(day))
