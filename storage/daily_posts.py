"""A chat's daily post of the puzzle: when it comes, where the newest stands, and whom it names."""

from typing import NamedTuple

from storage.session import Row, Session
from storage.values import Place


class PostTime(NamedTuple):
    """Minutes after midnight, on the clocks of a time zone."""

    minute: int = 0
    zone: str = "UTC"


class DailyPost(NamedTuple):
    """`newest` is the message of `posted_day`, which has yet to show so many `changes`."""

    chat_id: int
    channel_id: int
    posted_day: int
    sending_since: float | None
    language: str
    look: str
    is_on: bool
    changes: int
    time: PostTime
    newest: Place | None


_POSTS = (
    "SELECT chat_id, channel_id, posted_day, sending_since, coalesce(language, locale), look, "
    "due_at IS NOT NULL, changes, minute, zone, message_channel_id, message_id "
    "FROM puzzle_posts JOIN chats ON chats.id = chat_id"
)


def _post(row: Row) -> DailyPost:
    *columns, minute, zone, channel_id, message_id = row
    newest = message_id and Place(row["chat_id"], channel_id, True, message_id)
    return DailyPost._make([*columns, PostTime(minute, zone), newest])


async def switch(db: Session, chat_id: int, channel_id: int, due_at: float | None) -> None:
    """`posted_day` outlives switching off and on, so that no day is posted twice."""
    await db.write(
        "INSERT INTO puzzle_posts (chat_id, channel_id, due_at) VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id, due_at = excluded.due_at",
        (chat_id, channel_id, due_at),
    )


async def set_time(db: Session, chat_id: int, channel_id: int, time: PostTime, now: float) -> None:
    """A post that is on falls due, so that its next moment is worked out again."""
    await db.write(
        "INSERT INTO puzzle_posts (chat_id, channel_id, minute, zone) VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET minute = excluded.minute, zone = excluded.zone, "
        "due_at = iif(due_at IS NULL, NULL, ?)",
        (chat_id, channel_id, *time, now),
    )


async def get(db: Session, chat_id: int) -> DailyPost | None:
    row = await db.row(f"{_POSTS} WHERE chat_id = ?", (chat_id,))
    return _post(row) if row else None


async def due(db: Session, now: float) -> list[DailyPost]:
    rows = await db.rows(f"{_POSTS} WHERE due_at <= ? ORDER BY due_at", (now,))
    return [_post(row) for row in rows]


async def next_due(db: Session) -> float | None:
    sql = "SELECT min(due_at) FROM puzzle_posts WHERE due_at IS NOT NULL"
    due_at: float | None = await db.value(sql)
    return due_at


async def note(db: Session, post: DailyPost, due_at: float) -> None:
    """It stays off if it was switched off meanwhile, and due if its time was changed."""
    await db.write(
        "UPDATE puzzle_posts SET posted_day = ?, sending_since = ?, "
        "due_at = iif(due_at IS NOT NULL AND minute = ? AND zone = ?, ?, due_at) WHERE chat_id = ?",
        (post.posted_day, post.sending_since, *post.time, due_at, post.chat_id),
    )


async def note_message(db: Session, chat_id: int, place: Place | None) -> None:
    sql = "UPDATE puzzle_posts SET message_channel_id = ?, message_id = ? WHERE chat_id = ?"
    await db.write(sql, (place and place.channel_id, place and place.message_id, chat_id))


async def claim_offer(db: Session, chat_id: int, channel_id: int) -> bool:
    """True once, and only for a chat whose managers have never set the post up."""
    sql = "INSERT OR IGNORE INTO puzzle_posts (chat_id, channel_id) VALUES (?, ?) RETURNING 1"
    return bool(await db.write(sql, (chat_id, channel_id)))


async def mark_behind(db: Session, user_id: int) -> list[int]:
    """The posts that could name this solver, though posting has stopped. Gives their chats."""
    sql = (
        "UPDATE puzzle_posts SET changes = changes + 1 "
        "WHERE chat_id IN (SELECT chat_id FROM chat_solvers WHERE user_id = :user) "
        "AND (due_at IS NOT NULL OR EXISTS (SELECT 1 FROM puzzle_attempts "
        "WHERE user_id = :user AND day IN (posted_day, posted_day - 1))) RETURNING chat_id"
    )
    return [row[0] for row in await db.write(sql, {"user": user_id})]


async def behind(db: Session) -> list[int]:
    sql = "SELECT chat_id FROM puzzle_posts WHERE due_at IS NOT NULL AND changes > 0"
    return [row[0] for row in await db.rows(sql)]


async def note_shown(db: Session, post: DailyPost) -> None:
    sql = "UPDATE puzzle_posts SET changes = changes - ? WHERE chat_id = ?"
    await db.write(sql, (post.changes, post.chat_id))


async def solvers(db: Session, chat_id: int, day: int) -> dict[int, int]:
    """The tries of each of the chat's solvers who may be named: fewest first, then earliest."""
    rows = await db.rows(
        "SELECT c.user_id, misses + 1 FROM chat_solvers c "
        "CROSS JOIN puzzle_attempts a ON a.user_id = c.user_id AND day = ? "
        "CROSS JOIN users u ON u.id = c.user_id "
        "WHERE chat_id = ? AND stage = 'solved' AND on_daily_post ORDER BY misses, a.id",
        (day, chat_id),
    )
    return {row[0]: row[1] for row in rows}
