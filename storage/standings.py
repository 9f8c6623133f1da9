"""The rows of the leaderboards."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from storage.database import Row, Session

ALL_TIME = 0
# In place of a chat's id: the one ladder of the matches that are played across chats.
WHOLE_BOT = 0
_COLUMNS = (
    "user_id, points, deviation, wins, losses, beaten, played_at, one_beaten_id, other_beaten_id"
)
_TABLE = "FROM standings WHERE chat_id = ? AND month = ?"
_LISTED = f"{_TABLE} AND played_at >= ?"


class Standing(NamedTuple):
    """`points` is the rating, or in a month's table the rating gained.

    `beaten` is how many different people they have beaten, counted as 1 to 3. Until it is 3,
    `victims` says whom.
    """

    user_id: int
    points: float
    deviation: float
    wins: int = 0
    losses: int = 0
    beaten: int = 1
    played_at: float = 0
    victims: tuple[int, ...] = ()


class Table(NamedTuple):
    """`period` is `ALL_TIME`, a month as YYYYMM, or a season's number made negative.

    It lists those who have played since `active_since`.
    """

    chat_id: int
    period: int
    active_since: float = 0


def _read(row: Row) -> Standing:
    return Standing._make([*row[:-2], tuple(filter(None, row[-2:]))])


async def get(db: Session, chat_id: int, period: int, user_id: int) -> Standing | None:
    row = await db.row(f"SELECT {_COLUMNS} {_TABLE} AND user_id = ?", (chat_id, period, user_id))
    return _read(row) if row else None


async def save(db: Session, chat_id: int, rows: Sequence[tuple[int, Standing]]) -> None:
    """Each standing comes with its period."""
    slots = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"] * len(rows))
    values = [
        value
        for period, standing in rows
        for value in (chat_id, period, *standing[:-1], *(*standing.victims, None, None)[:2])
    ]
    sql = f"INSERT OR REPLACE INTO standings (chat_id, month, {_COLUMNS}) VALUES {slots}"
    await db.write(sql, values)


async def keys(
    db: Session, chat_id: int, after: tuple[float, int], limit: int
) -> list[tuple[int, int]]:
    """The period and the person of a chat's rows, in that order."""
    sql = (
        "SELECT month, user_id FROM standings WHERE chat_id = ? AND (month, user_id) > (?, ?) "
        "ORDER BY month, user_id LIMIT ?"
    )
    return [(row[0], row[1]) for row in await db.rows(sql, (chat_id, *after, limit))]


async def delete(db: Session, chat_id: int, period: int, user_ids: Sequence[int]) -> None:
    sql = f"DELETE {_TABLE} AND user_id IN (SELECT value FROM json_each(?))"
    await db.write(sql, (chat_id, period, json.dumps(user_ids)))


async def count(db: Session, table: Table) -> int:
    return int(await db.value(f"SELECT count(*) {_LISTED}", table))


async def page(db: Session, table: Table, offset: int, limit: int) -> list[Standing]:
    order = "ORDER BY beaten DESC, points DESC, user_id"
    sql = f"SELECT {_COLUMNS} {_LISTED} {order} LIMIT ? OFFSET ?"
    return list(map(_read, await db.rows(sql, (*table, limit, offset))))


async def rank(db: Session, table: Table, standing: Standing) -> int | None:
    """None if the table does not list them."""
    if standing.played_at < table.active_since:
        return None
    sql = f"SELECT count(*) {_LISTED} AND (beaten, points, -user_id) >= (?, ?, ?)"
    return int(await db.value(sql, (*table, standing.beaten, standing.points, -standing.user_id)))
