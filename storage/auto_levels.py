"""Each person's auto level, which is the same in every chat."""

from typing import NamedTuple

from storage.session import Session


class AutoLevel(NamedTuple):
    """`strength` is for their next match. Only results that counted for it are in the record."""

    strength: int
    wins: int = 0
    losses: int = 0
    best_beaten: int | None = None


async def get(db: Session, user_id: int) -> AutoLevel | None:
    sql = "SELECT strength, wins, losses, best_beaten FROM auto_levels WHERE user_id = ?"
    row = await db.row(sql, (user_id,))
    return AutoLevel(*row) if row else None


async def save(db: Session, user_id: int, level: AutoLevel) -> None:
    await db.write("INSERT OR REPLACE INTO auto_levels VALUES (?, ?, ?, ?, ?)", (user_id, *level))
