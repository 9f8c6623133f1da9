"""The display name that each person last had in each chat."""

import json
from collections.abc import Iterable, Mapping

from storage.session import Session

Names = Mapping[int, str]


async def save(db: Session, user_id: int, chat_id: int, name: str) -> None:
    """Only for a person and a chat that are already stored, so an onlooker leaves no trace."""
    known = await db.by_key(
        "SELECT n.name FROM users u JOIN chats c ON c.id = :chat "
        "LEFT JOIN names n ON n.user_id = u.id AND n.chat_id = c.id WHERE u.id = :user",
        {"user": user_id, "chat": chat_id},
    )
    if known and known[0][0] != name:
        await put(db, user_id, chat_id, name)


async def put(db: Session, user_id: int, chat_id: int, name: str) -> None:
    """As `save`, without first looking whether it is needed."""
    await db.write(
        "INSERT OR REPLACE INTO names "
        "SELECT u.id, c.id, ? FROM users u, chats c WHERE u.id = ? AND c.id = ?",
        (name, user_id, chat_id),
    )


async def in_chat(db: Session, chat_id: int, user_ids: Iterable[int | None]) -> dict[int, str]:
    rows = await db.rows(
        "SELECT user_id, name FROM json_each(?) "
        "CROSS JOIN names ON user_id = value AND chat_id = ?",
        (json.dumps(list(user_ids)), chat_id),
    )
    return {row[0]: row[1] for row in rows}
