"""People, and their personal settings."""

from dataclasses import dataclass

from storage.database import Session


@dataclass(frozen=True, slots=True)
class User:
    id: int
    reminders: bool = True
    text_board: bool = False


async def get(db: Session, user_id: int) -> User:
    row = await db.row("SELECT reminders, text_board FROM users WHERE id = ?", (user_id,))
    return User(user_id, *map(bool, row or ()))


async def ensure(db: Session, *user_ids: int | None) -> None:
    """Call before writing a row that references these people."""
    for user_id in filter(None, user_ids):
        await db.write("INSERT OR IGNORE INTO users (id) VALUES (?)", (user_id,))


async def save(db: Session, user: User) -> None:
    await db.write(
        "INSERT INTO users VALUES (?, ?, ?) ON CONFLICT DO UPDATE "
        "SET reminders = excluded.reminders, text_board = excluded.text_board",
        (user.id, user.reminders, user.text_board),
    )


async def delete(db: Session, user_id: int) -> None:
    """Foreign keys carry this to every table."""
    await db.write("DELETE FROM users WHERE id = ?", (user_id,))
