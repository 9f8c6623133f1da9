"""Boards, the messages that show a match, and the notices that stand beside them."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rules import Side
from storage.session import Session, assignments
from storage.values import Place


class BoardState(StrEnum):
    SHOWN = "shown"
    BEHIND = "behind"
    # Behind, and its message cannot be edited.
    LOST = "lost"


class Board(NamedTuple):
    """It shows `game` of a series. `side` plays from it, or both sides do if that is None."""

    id: int
    place: Place
    side: Side | None
    language: str
    look: str
    game: int
    state: BoardState


class Notice(StrEnum):
    """A board has at most one standing notice of each kind."""

    TAKEBACK = "takeback"
    PING = "ping"


async def add(
    db: Session, match_id: int, place: Place, side: Side | None, language: str, look: str
) -> None:
    own = {"match_id": match_id, "side": side, "language": language, "look": look}
    await db.insert("boards", place.columns() | own)


async def move(db: Session, board_id: int, place: Place, game: int) -> None:
    columns = {**place.columns(), "game": game}
    sql = f"UPDATE boards SET {assignments(columns)} WHERE id = :id"
    await db.write(sql, {**columns, "id": board_id})


async def restyle_running(db: Session, chat_id: int, language: str, look: str) -> list[int]:
    """Change the chat's boards of running matches. Gives the matches of those that differed."""
    rows = await db.write(
        "UPDATE boards SET language = :language, look = :look "
        "WHERE match_id IN (SELECT id FROM matches WHERE status = 'playing') "
        "AND +chat_id = :chat AND (language, look) != (:language, :look) RETURNING match_id",
        {"chat": chat_id, "language": language, "look": look},
    )
    return [row[0] for row in rows]


async def mark(db: Session, state: BoardState, versions: Mapping[int, int]) -> None:
    """Set each board's state, unless its match has moved on from the version given for it."""
    await db.write(
        "UPDATE boards SET state = ? FROM json_each(?) AS seen "
        "WHERE boards.id = CAST(seen.key AS INTEGER) "
        "AND seen.value = (SELECT version FROM matches WHERE id = boards.match_id)",
        (state, json.dumps(versions)),
    )


async def of_matches(db: Session, match_ids: Collection[int]) -> list[tuple[int, int]]:
    sql = "SELECT match_id, boards.id FROM json_each(?) CROSS JOIN boards ON match_id = value"
    return [(row[0], row[1]) for row in await db.rows(sql, (json.dumps(list(match_ids)),))]


async def running_in(db: Session, chat_ids: Collection[int]) -> dict[int, int]:
    """The running matches with a board in those chats, each with one such chat."""
    rows = await db.rows(
        "SELECT match_id, chat_id FROM boards "
        "WHERE match_id IN (SELECT id FROM matches WHERE status = 'playing') "
        "AND +chat_id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(chat_ids)),),
    )
    return {row[0]: row[1] for row in rows}


async def mark_behind(db: Session, match_ids: Collection[int]) -> None:
    """For a change that leaves the version alone. A restart can only redraw what it can reach."""
    await db.write(
        "UPDATE boards SET state = 'behind' WHERE match_id IN (SELECT value FROM json_each(?)) "
        "AND reachable AND +state = 'shown'",
        (json.dumps(list(match_ids)),),
    )


async def matches_behind(db: Session) -> list[int]:
    # The first condition lets the planner use the partial index.
    sql = "SELECT match_id FROM boards WHERE state != 'shown' AND state = 'behind'"
    return [row[0] for row in await db.rows(sql)]


async def take_news(db: Session, board: Board) -> bool:
    """Whether the news of its match's end was still owed. It is not afterwards."""
    sql = "UPDATE boards SET owes_news = 0 WHERE id = ? AND owes_news RETURNING 1"
    return bool(await db.write(sql, (board.id,)))


async def put_notice(db: Session, board_id: int, kind: Notice, place: Place) -> None:
    await db.write(
        "INSERT OR REPLACE INTO notices SELECT id, ?, ?, ? FROM boards WHERE id = ?",
        (kind, place.channel_id, place.message_id, board_id),
    )


async def take_notice(db: Session, board: Board, kind: Notice) -> Place | None:
    """Forget the board's notice of that kind, and say where it stands."""
    where, key = "FROM notices WHERE board_id = ? AND kind = ?", (board.id, kind)
    if not await db.by_key(f"SELECT 1 {where}", key):
        return None
    rows = await db.write(f"DELETE {where} RETURNING channel_id, message_id", key)
    return replace(board.place, channel_id=rows[0][0], message_id=rows[0][1]) if rows else None


async def drop_notice_at(db: Session, board: Board, kind: Notice, place: Place) -> bool:
    """Forget the board's notice of that kind if it stands there, and say whether it did."""
    sql = "DELETE FROM notices WHERE board_id = ? AND kind = ? AND message_id = ? RETURNING 1"
    return bool(await db.write(sql, (board.id, kind, place.message_id)))
