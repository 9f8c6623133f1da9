"""Which servers have had their hello."""

from storage.session import Session


async def claim(db: Session, chat_id: int, joined_at: float) -> bool:
    """Whether the hello for that arrival was still to be said. From now on it is not."""
    sql = "UPDATE chats SET greeted_until = :at WHERE id = :id AND greeted_until < :at RETURNING id"
    return bool(await db.write(sql, {"id": chat_id, "at": joined_at}))
