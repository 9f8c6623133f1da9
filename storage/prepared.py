"""Prepared replies: turns that a player has chosen in advance, each for one position."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from storage.session import Session

_THEIRS = "FROM prepared_replies WHERE match_id = ? AND user_id = ?"


class PreparedReply(NamedTuple):
    """`line` is the steps of `game` that reach `position`, and `turn` the answer, as digits."""

    game: int
    position: str
    line: str
    turn: str
    id: int = 0


async def of(db: Session, match_id: int, user_id: int) -> list[PreparedReply]:
    sql = f"SELECT game, position, line, turn, id {_THEIRS} ORDER BY line"
    return [PreparedReply(*row) for row in await db.rows(sql, (match_id, user_id))]


async def find(
    db: Session, match_id: int, user_id: int, game: int, position: str
) -> PreparedReply | None:
    sql = f"SELECT game, position, line, turn, id {_THEIRS} AND game = ? AND position = ?"
    rows = await db.by_key(sql, (match_id, user_id, game, position))
    return PreparedReply(*rows[0]) if rows else None


async def put(db: Session, match_id: int, user_id: int, reply: PreparedReply) -> None:
    """It replaces any earlier reply for the same position."""
    await db.write(
        "INSERT OR REPLACE INTO prepared_replies (match_id, user_id, game, position, line, turn) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (match_id, user_id, *reply[:4]),
    )


async def delete(db: Session, replies: Iterable[PreparedReply]) -> None:
    if ids := [reply.id for reply in replies]:
        sql = "DELETE FROM prepared_replies WHERE id IN (SELECT value FROM json_each(?))"
        await db.write(sql, (json.dumps(ids),))
