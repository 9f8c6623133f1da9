"""How much was played in a span of time. Only that span's matches are read."""

from typing import NamedTuple

from storage.session import Session


class Activity(NamedTuple):
    servers: int
    players: int
    matches: int


async def between(db: Session, start: float, end: float) -> Activity:
    """Of the matches that began in that time."""
    span = "BETWEEN :first AND :last"
    # The plus keeps SQLite from walking a whole index for the sake of its order.
    rows = await db.rows(
        f"SELECT (SELECT count(DISTINCT +chat_id) FROM boards WHERE match_id {span} "
        "AND chat_id != channel_id), "
        f"(SELECT count(DISTINCT user_id) FROM (SELECT user_id FROM seats WHERE match_id {span} "
        f"UNION ALL SELECT user_id FROM members WHERE match_id {span})), "
        f"(SELECT count(*) FROM matches WHERE id {span})",
        {"first": await _first_since(db, start), "last": await _first_since(db, end) - 1},
    )
    return Activity(*rows[0])


async def _first_since(db: Session, moment: float) -> int:
    """Matches are numbered in the order of their starts, so halving finds it without an index."""
    low, high = 0, (await db.value("SELECT max(id) FROM matches") or 0) + 1
    while low < high:
        middle = (low + high) // 2
        sql = "SELECT started_at < ? FROM matches WHERE id >= ? ORDER BY id LIMIT 1"
        low, high = (middle + 1, high) if await db.value(sql, (moment, middle)) else (low, middle)
    return low
