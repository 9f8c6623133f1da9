"""The channels and roles that a server's settings name, and that Discord can delete."""

import json

from storage.session import Session

# Each is a table with its chat's column, the column that names the thing, and how to do without.
_CHANNELS = [
    ("puzzle_posts", "chat_id", "iif(due_at, channel_id, NULL)", "due_at = NULL"),
    ("season_plans", "chat_id", "channel_id", "channel_id = NULL"),
]
_ROLES = [
    ("chats", "id", "role_id", "role_id = NULL, role_is_open = 0"),
    ("season_plans", "chat_id", "role_id", "role_id = NULL, trouble = NULL"),
]


async def _named(db: Session, chat_id: int, places: list[tuple[str, str, str, str]]) -> set[int]:
    sql = " UNION ".join(
        f"SELECT {column} FROM {table} WHERE {chat} = :chat" for table, chat, column, _ in places
    )
    return {row[0] for row in await db.by_key(sql, {"chat": chat_id}) if row[0]}


async def allowed_channels(db: Session, chat_id: int) -> list[int]:
    rows = await db.by_key("SELECT channels FROM chats WHERE id = ?", (chat_id,))
    return list(json.loads(rows[0][0])) if rows else []


async def channels(db: Session, chat_id: int) -> set[int]:
    return {*await allowed_channels(db, chat_id), *await _named(db, chat_id, _CHANNELS)}


async def roles(db: Session, chat_id: int) -> set[int]:
    return await _named(db, chat_id, _ROLES)


async def drop(tx: Session, chat_id: int, deleted_id: int) -> None:
    """A channel or a role."""
    for table, chat, column, without in (*_CHANNELS, *_ROLES):
        sql = f"UPDATE {table} SET {without} WHERE {chat} = ? AND {column} = ?"
        await tx.write(sql, (chat_id, deleted_id))
    left = [each for each in await allowed_channels(tx, chat_id) if each != deleted_id]
    await tx.write("UPDATE chats SET channels = ? WHERE id = ?", (json.dumps(left), chat_id))
