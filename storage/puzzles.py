"""Solvers, their attempts at puzzles, and the daily post. A day counts UTC days since 1970."""

from dataclasses import asdict, astuple, dataclass
from enum import StrEnum
from typing import NamedTuple

from storage import users
from storage.database import Row, Session, assignments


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

    def streak_on(self, day: int) -> int:
        return self.streak if self.streak_day >= day - 1 else 0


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

    @property
    def over(self) -> bool:
        return self.stage in (Stage.SOLVED, Stage.FAILED)


class DailyPost(NamedTuple):
    chat_id: int
    channel_id: int
    posted_day: int
    sending_since: float | None
    language: str
    look: str


def _attempt(row: Row | None) -> Attempt | None:
    return Attempt(**{**dict(row), "stage": Stage(row["stage"])}) if row else None


async def solver(db: Session, user_id: int) -> Solver:
    row = await db.row("SELECT * FROM solvers WHERE user_id = ?", (user_id,))
    return Solver(*row) if row else Solver(user_id)


async def save_solver(db: Session, saved: Solver) -> None:
    await db.write("INSERT OR REPLACE INTO solvers VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(saved))


async def enrol(db: Session, chat_id: int, user_id: int) -> None:
    await users.ensure(db, user_id)
    await db.write("INSERT OR IGNORE INTO chat_solvers VALUES (?, ?)", (chat_id, user_id))


async def table(db: Session, chat_id: int, day: int) -> list[Solver]:
    """By the streak that is alive, then by daily puzzles solved, then by rating."""
    rows = await db.rows(
        "SELECT s.* FROM chat_solvers c JOIN solvers s USING (user_id) WHERE c.chat_id = ? "
        "ORDER BY iif(streak_day >= ?, streak, 0) DESC, dailies DESC, rating DESC, user_id",
        (chat_id, day - 1),
    )
    return [Solver(*row) for row in rows]


async def get(db: Session, user_id: int, attempt_id: int) -> Attempt | None:
    sql = "SELECT * FROM puzzle_attempts WHERE id = ? AND user_id = ?"
    return _attempt(await db.row(sql, (attempt_id, user_id)))


async def latest(db: Session, user_id: int, day: int | None) -> Attempt | None:
    """That day's attempt, or with no day the newest practice."""
    sql = "SELECT * FROM puzzle_attempts WHERE user_id = ? AND day IS ? ORDER BY id DESC LIMIT 1"
    return _attempt(await db.row(sql, (user_id, day)))


async def seen(db: Session, user_id: int) -> set[int]:
    sql = "SELECT DISTINCT puzzle_id FROM puzzle_attempts WHERE user_id = ?"
    return {row[0] for row in await db.rows(sql, (user_id,))}


async def begin(db: Session, user_id: int, puzzle_id: int, day: int | None, rated: bool) -> Attempt:
    columns = {"user_id": user_id, "puzzle_id": puzzle_id, "day": day, "rated": rated}
    attempt = await get(db, user_id, await db.insert("puzzle_attempts", columns))
    assert attempt
    return attempt


async def save(db: Session, attempt: Attempt) -> bool:
    """Whether it followed the stored version."""
    columns = asdict(attempt)
    changed = assignments({name: None for name in columns if name != "id"})
    sql = f"UPDATE puzzle_attempts SET {changed} WHERE id = :id AND version = :version - 1"
    return bool(await db.write(f"{sql} RETURNING id", columns))


async def set_post(db: Session, chat_id: int, channel_id: int, due_at: float | None) -> None:
    """`posted_day` outlives switching off and on, so that no day is posted twice."""
    await db.write(
        "INSERT INTO puzzle_posts (chat_id, channel_id, due_at) VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id, due_at = excluded.due_at",
        (chat_id, channel_id, due_at),
    )


async def posts_due(db: Session, now: float) -> list[DailyPost]:
    rows = await db.rows(
        "SELECT chat_id, channel_id, posted_day, sending_since, coalesce(language, locale), look "
        "FROM puzzle_posts JOIN chats ON chats.id = chat_id WHERE due_at <= ? ORDER BY due_at",
        (now,),
    )
    return [DailyPost(*row) for row in rows]


async def next_post(db: Session) -> float | None:
    sql = "SELECT min(due_at) FROM puzzle_posts WHERE due_at IS NOT NULL"
    due_at: float | None = await db.value(sql)
    return due_at


async def note_post(db: Session, post: DailyPost, due_at: float) -> None:
    """It stays off if it was switched off meanwhile."""
    await db.write(
        "UPDATE puzzle_posts SET posted_day = ?, sending_since = ?, "
        "due_at = iif(due_at IS NULL, NULL, ?) WHERE chat_id = ?",
        (post.posted_day, post.sending_since, due_at, post.chat_id),
    )
