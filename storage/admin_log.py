"""What was done to a server's matches, ladder and settings, for its managers to read."""

from enum import StrEnum
from typing import NamedTuple

from storage.session import Session


class Act(StrEnum):
    END = "end"
    VOID = "void"
    RESET_PLAYER = "reset-player"
    RESET_LADDER = "reset-ladder"
    UNDO_PLAYER = "undo-player"
    UNDO_LADDER = "undo-ladder"
    BAN = "bar"
    READMIT = "readmit"
    SEASONS = "seasons"
    # The bot's own.
    CHANNEL_DELETED = "channel-deleted"
    LAST_CHANNEL_DELETED = "last-channel-deleted"
    ROLE_DELETED = "role-deleted"


class Entry(NamedTuple):
    """`user_id` is the player, and `number` the match, that it was about."""

    act: Act
    made_at: float
    manager_id: int | None = None
    user_id: int | None = None
    number: int | None = None


async def add(tx: Session, chat_id: int, entry: Entry) -> None:
    await tx.insert("admin_log", {"chat_id": chat_id, **entry._asdict()})


async def page(db: Session, chat_id: int, offset: int, limit: int) -> list[Entry]:
    """Newest first."""
    sql = (
        f"SELECT {', '.join(Entry._fields)} FROM admin_log WHERE chat_id = ? "
        "ORDER BY id DESC LIMIT ? OFFSET ?"
    )
    return [Entry(Act(row[0]), *row[1:]) for row in await db.rows(sql, (chat_id, limit, offset))]
