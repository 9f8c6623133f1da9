"""People, and their personal settings."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from enum import StrEnum
from typing import Any

from storage.database import Session


class Confirm(StrEnum):
    """When a person wants to be asked before their steps are played."""

    NEVER = "never"
    LOSING = "losing"
    EVERY_TURN = "every-turn"


@dataclass(frozen=True, slots=True)
class User:
    id: int
    reminders: bool = True
    text_board: bool = False
    confirm: Confirm = Confirm.NEVER

    @classmethod
    def from_columns(cls, user_id: int, preferences: Sequence[Any]) -> "User":
        reminders, text_board, confirm = preferences
        return cls(user_id, bool(reminders), bool(text_board), Confirm(confirm))


PREFERENCES = [field.name for field in fields(User)][1:]
_COLUMNS = ", ".join(PREFERENCES)


async def get(db: Session, user_id: int) -> User:
    rows = await db.by_key(f"SELECT {_COLUMNS} FROM users WHERE id = ?", (user_id,))
    return User.from_columns(user_id, tuple(rows[0])) if rows else User(user_id)


async def ensure(db: Session, *user_ids: int | None) -> None:
    """Call before writing a row that references these people."""
    for user_id in filter(None, user_ids):
        await db.write("INSERT OR IGNORE INTO users (id) VALUES (?)", (user_id,))


async def save(db: Session, user: User) -> None:
    slots = ", ".join("?" for _ in PREFERENCES)
    changes = ", ".join(f"{name} = excluded.{name}" for name in PREFERENCES)
    sql = f"INSERT INTO users (id, {_COLUMNS}) VALUES (?, {slots}) ON CONFLICT DO UPDATE SET "
    await db.write(sql + changes, astuple(user))


async def delete(db: Session, user_id: int) -> None:
    """Foreign keys carry this to every table."""
    await db.write("DELETE FROM users WHERE id = ?", (user_id,))
