"""Whom a person has blocked, and the challenges that they have left unanswered."""

from storage import users
from storage.database import Session

_PAIR = "challenger_id = ? AND opponent_id = ?"


async def blocked_by(db: Session, user_id: int) -> list[int]:
    rows = await db.rows("SELECT blocked_id FROM blocks WHERE user_id = ?", (user_id,))
    return [row[0] for row in rows]


async def between(db: Session, one: int, other: int) -> bool:
    """Whether either has blocked the other."""
    sql = "SELECT 1 FROM blocks WHERE user_id IN (:a, :b) AND blocked_id IN (:a, :b)"
    return bool(await db.value(sql, {"a": one, "b": other}))


async def add(db: Session, user_id: int, blocked_id: int) -> None:
    await users.ensure(db, user_id, blocked_id)
    await db.write("INSERT OR IGNORE INTO blocks VALUES (?, ?)", (user_id, blocked_id))


async def remove(db: Session, user_id: int, blocked_id: int) -> None:
    await db.write("DELETE FROM blocks WHERE user_id = ? AND blocked_id = ?", (user_id, blocked_id))


async def have_played(db: Session, user_id: int, opponent_id: int) -> bool:
    sql = "SELECT 1 FROM results WHERE opponent_id = ? AND user_id = ? LIMIT 1"
    return bool(await db.value(sql, (opponent_id, user_id)))


async def unanswered(db: Session, challenger_id: int, opponent_id: int) -> tuple[int, float]:
    """How many in a row, and the time of the last."""
    sql = f"SELECT count, last_at FROM unanswered WHERE {_PAIR}"
    row = await db.row(sql, (challenger_id, opponent_id))
    return (row[0], row[1]) if row else (0, 0.0)


async def set_unanswered(
    db: Session, challenger_id: int, opponent_id: int, count: int, now: float
) -> None:
    pair = (challenger_id, opponent_id)
    if count:
        await db.write("INSERT OR REPLACE INTO unanswered VALUES (?, ?, ?, ?)", (*pair, count, now))
    else:
        await db.write(f"DELETE FROM unanswered WHERE {_PAIR}", pair)
