"""The people whom a server has banned from play.

Players read "barred", because Discord's own bans remove a person from the server.
"""

from storage import users
from storage.session import Session


def _key(chat_id: int, user_id: int) -> tuple[int, bytes]:
    return chat_id, users.fingerprint(f"{chat_id} bars", user_id)


async def holds(db: Session, chat_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM bars WHERE chat_id = ? AND fingerprint = ?"
    return bool(await db.by_key(sql, _key(chat_id, user_id)))


async def in_chat(db: Session, chat_id: int) -> list[int | None]:
    """None is someone forgotten."""
    rows = await db.rows("SELECT user_id FROM bars WHERE chat_id = ?", (chat_id,))
    return [row[0] for row in rows]


async def add(tx: Session, chat_id: int, user_id: int) -> None:
    await users.ensure(tx, user_id)
    await tx.write("INSERT INTO bars VALUES (?, ?, ?)", (*_key(chat_id, user_id), user_id))


async def remove(tx: Session, chat_id: int, user_id: int) -> None:
    await tx.write("DELETE FROM bars WHERE chat_id = ? AND fingerprint = ?", _key(chat_id, user_id))
