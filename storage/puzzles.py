"""Solvers, and their attempts at puzzles. A day counts UTC days since 1970."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from typing import NamedTuple

from storage import own_puzzles, users
from storage.own_puzzles import Own
from storage.session import Row, Session, assignments


class Stage(StrEnum):
    SOLVING = "solving"
    # A wrong turn is on show, and another try is left.
    MISSED = "missed"
    SOLVED = "solved"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Solver:
    user_id: int
    rating: int = 1000
    rated_puzzles: int = 0
    dailies: int = 0
    streak: int = 0
    streak_day: int = 0
    best_streak: int = 0
    # Read from `streak_days`, and not saved with the rest.
    streak_until: float = 0.0

    def streak_at(self, now: float) -> int:
        return self.streak if now < self.streak_until else 0


@dataclass(frozen=True, slots=True)
class Attempt:
    id: int
    user_id: int
    puzzle_id: int
    day: int | None
    rated: bool
    steps: str
    misses: int
    stage: Stage
    version: int
    rating_change: int | None
    # At one of the person's own mistakes, in place of a puzzle from the book.
    own: Own | None = None

    @property
    def over(self) -> bool:
        return self.stage in (Stage.SOLVED, Stage.FAILED)


class Rotation(NamedTuple):
    """From `first_day`, the book's first `size` puzzles come in turn, beginning after `skipped`."""

    first_day: int
    skipped: int
    size: int


_SOLVERS = (
    "SELECT s.*, coalesce(keeps_until, 0) AS streak_until FROM solvers s "
    "LEFT JOIN streak_days d ON d.user_id = s.user_id AND d.day = s.streak_day"
)


async def _attempt(db: Session, row: Row | None) -> Attempt | None:
    if not row:
        return None
    columns = {**dict(row), "stage": Stage(row["stage"])}
    own_id = columns.pop("own_id")
    own = await own_puzzles.get(db, own_id) if own_id else None
    return None if own_id and not own else Attempt(**columns, own=own)


async def solver(db: Session, user_id: int) -> Solver:
    row = await db.row(f"{_SOLVERS} WHERE s.user_id = ?", (user_id,))
    return Solver(*row) if row else Solver(user_id)


async def save_solver(db: Session, saved: Solver) -> None:
    sql = "INSERT OR REPLACE INTO solvers VALUES (?, ?, ?, ?, ?, ?, ?)"
    await db.write(sql, astuple(saved)[:-1])


async def enrol(db: Session, chat_id: int, user_id: int) -> bool:
    """True if they are new among the chat's solvers."""
    await users.ensure(db, user_id)
    sql = "INSERT OR IGNORE INTO chat_solvers VALUES (?, ?) RETURNING 1"
    return bool(await db.write(sql, (chat_id, user_id)))


async def table(db: Session, chat_id: int, now: float) -> list[Solver]:
    """By the streak that is alive, then by daily puzzles solved, then by rating."""
    rows = await db.rows(
        f"{_SOLVERS} JOIN chat_solvers c ON c.user_id = s.user_id WHERE c.chat_id = ? "
        "ORDER BY iif(streak_until > ?, streak, 0) DESC, dailies DESC, rating DESC, s.user_id",
        (chat_id, now),
    )
    return [Solver(*row) for row in rows]


async def get(db: Session, user_id: int, attempt_id: int) -> Attempt | None:
    sql = "SELECT * FROM puzzle_attempts WHERE id = ? AND user_id = ?"
    return await _attempt(db, await db.row(sql, (attempt_id, user_id)))


async def of_day(db: Session, user_id: int, day: int) -> Attempt | None:
    sql = "SELECT * FROM puzzle_attempts WHERE user_id = ? AND day = ?"
    return await _attempt(db, await db.row(sql, (user_id, day)))


async def unfinished_practice(db: Session, user_id: int) -> list[Attempt]:
    """The newest first."""
    rows = await db.rows(
        "SELECT * FROM puzzle_attempts WHERE user_id = ? AND day IS NULL AND own_id IS NULL "
        "AND stage IN ('solving', 'missed') ORDER BY id DESC",
        (user_id,),
    )
    return [attempt for row in rows if (attempt := await _attempt(db, row))]


async def seen(db: Session, user_id: int) -> dict[int, bool]:
    """Each puzzle that the person has opened, and whether they have solved it."""
    sql = (
        "SELECT puzzle_id, max(stage = 'solved') FROM puzzle_attempts "
        "WHERE user_id = ? AND own_id IS NULL GROUP BY 1"
    )
    return {row[0]: bool(row[1]) for row in await db.rows(sql, (user_id,))}


async def has_solved(db: Session, user_id: int) -> bool:
    sql = "SELECT 1 FROM puzzle_attempts WHERE user_id = ? AND stage = 'solved' AND own_id IS NULL"
    return bool(await db.value(f"{sql} LIMIT 1", (user_id,)))


async def begin(db: Session, user_id: int, puzzle_id: int, day: int | None, rated: bool) -> Attempt:
    columns = {"user_id": user_id, "puzzle_id": puzzle_id, "day": day, "rated": rated}
    attempt = await get(db, user_id, await db.insert("puzzle_attempts", columns))
    assert attempt
    return attempt


async def take_up_own(tx: Session, own_id: int) -> Attempt | None:
    """The attempt that is under way, or else a new one. None if the puzzle has been erased."""
    over = "own_id = ? AND stage IN ('solved', 'failed')"
    await tx.write(f"DELETE FROM puzzle_attempts WHERE {over}", (own_id,))
    await tx.write(
        "INSERT OR IGNORE INTO puzzle_attempts (user_id, puzzle_id, rated, own_id) "
        "SELECT user_id, 0, 0, id FROM own_puzzles WHERE id = ?",
        (own_id,),
    )
    sql = "SELECT * FROM puzzle_attempts WHERE own_id = ?"
    return await _attempt(tx, await tx.row(sql, (own_id,)))


async def save(db: Session, attempt: Attempt) -> bool:
    """Whether it followed the stored version."""
    changing = ("steps", "misses", "stage", "version", "rating_change")
    columns = {name: getattr(attempt, name) for name in changing}
    sql = (
        f"UPDATE puzzle_attempts SET {assignments(columns)} "
        "WHERE id = :id AND version = :version - 1 RETURNING id"
    )
    return bool(await db.write(sql, {**columns, "id": attempt.id}))


async def add_share(db: Session, attempt_id: int, chat_id: int) -> bool:
    """False if it was shared there already, or has been erased."""
    sql = "INSERT OR IGNORE INTO puzzle_shares SELECT id, ? FROM puzzle_attempts WHERE id = ?"
    return bool(await db.write(f"{sql} RETURNING 1", (chat_id, attempt_id)))


async def drop_share(db: Session, attempt_id: int, chat_id: int) -> None:
    sql = "DELETE FROM puzzle_shares WHERE attempt_id = ? AND chat_id = ?"
    await db.write(sql, (attempt_id, chat_id))


async def rotations(db: Session, after_day: int) -> list[Rotation]:
    sql = "SELECT * FROM puzzle_rotations WHERE first_day > ? ORDER BY first_day"
    return [Rotation(*row) for row in await db.rows(sql, (after_day,))]


async def add_rotation(db: Session, rotation: Rotation) -> None:
    await db.write("INSERT OR IGNORE INTO puzzle_rotations VALUES (?, ?, ?)", rotation)
