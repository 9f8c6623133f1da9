"""Servers and private chats, and their settings."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from storage.session import Session, assignments
from storage.values import Terms


class WaitingRole(NamedTuple):
    """It is pinged when someone is waiting for a match. If it `is_open`, anyone may take it."""

    id: int
    is_open: bool


@dataclass(frozen=True, slots=True)
class Chat:
    """`locale` is what Discord reports, and `language` what a manager chose instead.

    Unless `pace_chosen`, the pace in `terms` is only a default.
    """

    id: int
    locale: str = "en"
    language: str | None = None
    look: str = "green"
    channels: tuple[int, ...] = ()
    terms: Terms = field(default_factory=Terms)
    anywhere: bool = True
    role: WaitingRole | None = None
    role_minutes: int = 60
    pace_chosen: bool = False

    @property
    def speaks(self) -> str:
        return self.language or self.locale


async def get(db: Session, chat_id: int) -> Chat | None:
    row = await db.row("SELECT * FROM chats WHERE id = ?", (chat_id,))
    if not row:
        return None
    channels = tuple(json.loads(row["channels"]))
    return Chat(
        chat_id,
        row["locale"],
        row["language"],
        row["look"],
        channels,
        Terms.from_row(row),
        bool(row["anywhere"]),
        row["role_id"] and WaitingRole(row["role_id"], bool(row["role_is_open"])),
        row["role_minutes"],
        bool(row["pace_chosen"]),
    )


async def ensure(db: Session, chat_id: int, locale: str, is_server: bool, installed: bool) -> None:
    """Call before writing a row that references the chat."""
    await db.write(
        "INSERT INTO chats (id, is_server, installed, locale) VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE "
        "SET locale = excluded.locale, installed = installed OR excluded.installed "
        "WHERE installed < excluded.installed OR locale != excluded.locale",
        (chat_id, is_server, installed, locale),
    )


async def save(db: Session, chat: Chat) -> None:
    columns = {
        "language": chat.language,
        "look": chat.look,
        "channels": json.dumps(chat.channels),
        "anywhere": chat.anywhere,
        "role_id": chat.role and chat.role.id,
        "role_is_open": bool(chat.role and chat.role.is_open),
        "role_minutes": chat.role_minutes,
        "pace_chosen": chat.pace_chosen,
        **chat.terms.columns(),
    }
    sql = f"UPDATE chats SET {assignments(columns)} WHERE id = :id"
    await db.write(sql, {**columns, "id": chat.id})


async def plays_strangers(db: Session, chat_id: int) -> bool:
    """Whether the chat allows matches with other servers, and still has the bot."""
    sql = "SELECT anywhere AND removed_at IS NULL FROM chats WHERE id = ?"
    return bool(await db.value(sql, (chat_id,)))


async def claim_role_ping(db: Session, chat_id: int, now: float) -> bool:
    """Whether the chat's role may be pinged now. If so, its quiet time begins."""
    sql = (
        "UPDATE chats SET role_pinged_at = :now WHERE id = :chat AND role_id IS NOT NULL "
        "AND role_pinged_at + 60 * role_minutes <= :now RETURNING id"
    )
    return bool(await db.write(sql, {"chat": chat_id, "now": now}))


async def set_removed(db: Session, chat_id: int, removed_at: float | None) -> None:
    sql = "UPDATE chats SET removed_at = ?, installed = 1 WHERE id = ?"
    await db.write(sql, (removed_at, chat_id))


async def set_in_use_without_bot(db: Session, chat_id: int) -> None:
    """The server has the commands but not the bot user, whose absence is then no removal."""
    if await db.by_key("SELECT 1 FROM chats WHERE id = ? AND installed", (chat_id,)):
        await db.write("UPDATE chats SET installed = 0, removed_at = NULL WHERE id = ?", (chat_id,))


async def reconcile(db: Session, server_ids: Collection[int], now: float) -> None:
    """Catch up with servers that removed or added the bot while it was not listening."""
    await db.write(
        "UPDATE chats SET removed_at = iif(removed_at IS NULL, :now, NULL) "
        "WHERE is_server AND installed "
        "AND (removed_at IS NULL) != (id IN (SELECT value FROM json_each(:ids)))",
        {"now": now, "ids": json.dumps(list(server_ids))},
    )


async def first_removed(db: Session) -> tuple[int, float] | None:
    row = await db.row(
        "SELECT id, removed_at FROM chats WHERE removed_at IS NOT NULL ORDER BY removed_at LIMIT 1"
    )
    return (row[0], row[1]) if row else None


async def delete(db: Session, chat_id: int) -> None:
    """A match that has a board in another chat too lives on there."""
    # In batches, so that a large server's matches do not hold up everyone's moves.
    while await db.write(
        "DELETE FROM matches WHERE id IN (SELECT match_id FROM boards b WHERE chat_id = :chat "
        "AND NOT EXISTS (SELECT 1 FROM boards WHERE match_id = b.match_id AND +chat_id != :chat) "
        "LIMIT 200) RETURNING id",
        {"chat": chat_id},
    ):
        pass
    await db.write(
        "DELETE FROM results WHERE +chat_id = :chat "
        "AND match_id IN (SELECT match_id FROM boards WHERE chat_id = :chat)",
        {"chat": chat_id},
    )
    await db.write("DELETE FROM chats WHERE id = ?", (chat_id,))


class RoleTrouble(StrEnum):
    """Why the bot cannot give or take a role."""

    NO_PERMISSION = "no-permission"
    TOO_HIGH = "too-high"
    POWERFUL = "powerful"
    # It may open a channel that the bot cannot view.
    HIDDEN_CHANNELS = "hidden-channels"
    # The value is the one that released databases hold.
    MEMBER_LEFT = "champion-left"
