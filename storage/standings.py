"""The rows of the leaderboards, and what their players have gained from each opponent."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from storage.session import Session

# In place of a chat's id: the one ladder of the matches that are played across chats.
WHOLE_BOT = 0
_COLUMNS = "user_id, points, deviation, wins, losses, played_at"
_TABLE = "FROM standings WHERE chat_id = ? AND month = ?"
_LISTED = f"{_TABLE} AND played_at >= ?"
_AMONG = "IN (SELECT value FROM json_each(?))"


class Period(NamedTuple):
    """What a table covers: a UTC month as YYYYMM, a season by its number, or else all time."""

    month: int | None = None
    season: int | None = None


ALL_TIME = Period()
# The net points that a player has had from one opponent, in each period of their last match.
Gains = Mapping[Period, int]


class Standing(NamedTuple):
    """`points` is the rating, or in a month's table the rating gained."""

    user_id: int
    points: float
    deviation: float
    wins: int = 0
    losses: int = 0
    played_at: float = 0

    @property
    def shown(self) -> int:
        """The points that a table shows. Those with as many share a place."""
        return round(self.points)


class Table(NamedTuple):
    """It lists those who have played since `active_since`."""

    chat_id: int
    period: Period
    active_since: float = 0


def _stored(period: Period) -> int:
    """The column `month` holds 0 for all time, and a season's number made negative."""
    return period.month or -(period.season or 0)


def _period(stored: int) -> Period:
    return Period(season=-stored) if stored < 0 else Period(month=stored or None)


def _listed(table: Table) -> tuple[int, int, float]:
    return table.chat_id, _stored(table.period), table.active_since


async def get(db: Session, chat_id: int, period: Period, user_id: int) -> Standing | None:
    sql = f"SELECT {_COLUMNS} {_TABLE} AND user_id = ?"
    row = await db.row(sql, (chat_id, _stored(period), user_id))
    return Standing(*row) if row else None


async def save(db: Session, chat_id: int, rows: Sequence[tuple[Period, Standing]]) -> None:
    slots = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * len(rows))
    values = [value for period, row in rows for value in (chat_id, _stored(period), *row)]
    sql = f"INSERT OR REPLACE INTO standings (chat_id, month, {_COLUMNS}) VALUES {slots}"
    await db.write(sql, values)


async def keys(
    db: Session, chat_id: int, after: tuple[Period, int] | None, limit: int
) -> list[tuple[Period, int]]:
    """The period and the person of a chat's rows, period by period."""
    sql = (
        "SELECT month, user_id FROM standings WHERE chat_id = ? AND (month, user_id) > (?, ?) "
        "ORDER BY month, user_id LIMIT ?"
    )
    start = (_stored(after[0]), after[1]) if after else (-(2**62), 0)
    return [(_period(row[0]), row[1]) for row in await db.rows(sql, (chat_id, *start, limit))]


async def delete(db: Session, chat_id: int, period: Period, user_ids: Sequence[int]) -> None:
    sql = f"DELETE {_TABLE} AND user_id {_AMONG}"
    await db.write(sql, (chat_id, _stored(period), json.dumps(user_ids)))
    if period == ALL_TIME:
        await delete_gains(db, chat_id, user_ids)


async def count(db: Session, table: Table) -> int:
    return int(await db.value(f"SELECT count(*) {_LISTED}", _listed(table)))


async def page(db: Session, table: Table, offset: int, limit: int) -> list[Standing]:
    sql = f"SELECT {_COLUMNS} {_LISTED} ORDER BY points DESC, user_id LIMIT ? OFFSET ?"
    return [Standing(*row) for row in await db.rows(sql, (*_listed(table), limit, offset))]


async def rank(db: Session, table: Table, standing: Standing) -> int | None:
    """None if the table does not list them."""
    if standing.played_at < table.active_since:
        return None
    sql = f"SELECT count(*) + 1 {_LISTED} AND points > ?"
    return int(await db.value(sql, (*_listed(table), standing.shown + 0.5)))


async def leaders(db: Session, table: Table, without: Collection[int]) -> set[int]:
    """Who comes first among those who have won a match, if those others are left out."""
    among = f"{_LISTED} AND wins > 0 AND user_id NOT {_AMONG}"
    values = (*_listed(table), json.dumps(list(without)))
    if (best := await db.value(f"SELECT max(points) {among}", values)) is None:
        return set()
    rows = await db.rows(f"SELECT user_id {among} AND points >= ?", (*values, round(best) - 0.5))
    return {row[0] for row in rows}


async def take_gains(
    tx: Session, chat_id: int, user_id: int, opponent_id: int
) -> tuple[Gains, int | None]:
    """What the player has had from that opponent. Save it again in the same transaction.

    A new opponent stands for a forgotten one who gave points, if they could be that person by
    having no match as old. Then that one's serial number is given too.
    """
    theirs = "WHERE user_id = :user AND chat_id = :chat"
    rows = await tx.rows(
        f"SELECT NULL, points FROM gains {theirs} AND opponent_id = :other UNION ALL "
        f"SELECT former, points FROM gains CROSS JOIN former_players ON id = former {theirs} "
        "AND opponent_id IS NULL AND NOT EXISTS (SELECT 1 FROM seats "
        "WHERE user_id = :other AND playing IN (0, 1) AND match_id <= last_match)",
        values := {"user": user_id, "chat": chat_id, "other": opponent_id},
    )
    found = {
        former: {_period(int(stored)): points for stored, points in json.loads(text).items()}
        for former, text in rows
    }
    if None in found:
        return found[None], None
    most, former = max(((max(found[each].values()), each) for each in found), default=(0, None))
    if most <= 0:
        return {}, None
    await tx.write(f"DELETE FROM gains {theirs} AND former = :former", {**values, "former": former})
    return found[former], former


async def save_gains(db: Session, chat_id: int, rows: Sequence[tuple[int, int, Gains]]) -> None:
    """Each has its player and its opponent, whose number is negative if they are forgotten."""
    encoded = [[*pair, {_stored(p): n for p, n in gains.items()}] for *pair, gains in rows]
    user, other, points = (f"json_extract(value, '$[{n}]')" for n in range(3))
    await db.write(
        f"INSERT OR REPLACE INTO gains SELECT ?, {user}, iif({other} > 0, {other}, NULL), "
        f"iif({other} < 0, -{other}, NULL), {points} FROM json_each(?)",
        (chat_id, json.dumps(encoded)),
    )


async def delete_gains(db: Session, chat_id: int, user_ids: Sequence[int]) -> None:
    sql = f"DELETE FROM gains WHERE +chat_id = ? AND user_id {_AMONG}"
    await db.write(sql, (chat_id, json.dumps(user_ids)))
