"""The lessons that people have passed."""

from storage import users
from storage.session import Session


async def passed(db: Session, user_id: int) -> set[str]:
    rows = await db.rows("SELECT lesson FROM lessons_passed WHERE user_id = ?", (user_id,))
    return {row[0] for row in rows}


async def note_passed(db: Session, user_id: int, lesson: str) -> None:
    await users.ensure(db, user_id)
    await db.write("INSERT OR IGNORE INTO lessons_passed VALUES (?, ?)", (user_id, lesson))
