"""Whom a person has blocked, and the challenges that they have left unanswered."""

import json
from collections.abc import Collection

from storage import users
from storage.session import Session

_PAIR = "challenger_id = ? AND opponent_id = ?"


def _fingerprint(user_id: int, blocked_id: int) -> bytes:
    return users.fingerprint(f"{user_id} blocks", blocked_id)


async def blocked_by(db: Session, user_id: int) -> list[int | None]:
    """None is someone forgotten."""
    rows = await db.rows(
        "SELECT blocked_id FROM blocks WHERE user_id = :user "
        "UNION ALL SELECT NULL FROM blocks_of_forgotten WHERE user_id = :user",
        {"user": user_id},
    )
    return [row[0] for row in rows]


async def made(db: Session, by: Collection[int], of: Collection[int]) -> set[tuple[int, int]]:
    """Who in the first group has blocked whom in the second."""
    rows = await db.rows(
        "SELECT user_id, blocked_id FROM json_each(:people) CROSS JOIN blocks ON user_id = value "
        "UNION ALL SELECT user_id, fingerprint FROM json_each(:people) "
        "CROSS JOIN blocks_of_forgotten ON user_id = value",
        {"people": json.dumps(list(by))},
    )
    hashing = {user_id for user_id, blocked in rows if isinstance(blocked, bytes)}
    wanted: dict[int | bytes, int] = {other: other for other in of}
    wanted |= {_fingerprint(user_id, other): other for user_id in hashing for other in of}
    return {(user_id, wanted[blocked]) for user_id, blocked in rows if blocked in wanted}


async def add(db: Session, user_id: int, blocked_id: int) -> None:
    await users.ensure(db, user_id, blocked_id)
    await db.write("INSERT OR IGNORE INTO blocks VALUES (?, ?)", (user_id, blocked_id))


async def remove(db: Session, user_id: int, blocked_id: int) -> None:
    await db.write("DELETE FROM blocks WHERE user_id = ? AND blocked_id = ?", (user_id, blocked_id))
    sql = "DELETE FROM blocks_of_forgotten WHERE user_id = ? AND fingerprint = ?"
    await db.write(sql, (user_id, _fingerprint(user_id, blocked_id)))


async def remove_all(db: Session, user_id: int) -> None:
    for table in ("blocks", "blocks_of_forgotten"):
        await db.write(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


async def keep_unnamed(tx: Session, blocked_id: int) -> None:
    """Before that person is erased, so that the blocks of them hold."""
    for (user_id,) in await tx.rows(
        "SELECT user_id FROM blocks WHERE blocked_id = ?", (blocked_id,)
    ):
        sql = "INSERT OR IGNORE INTO blocks_of_forgotten VALUES (?, ?)"
        await tx.write(sql, (user_id, _fingerprint(user_id, blocked_id)))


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
