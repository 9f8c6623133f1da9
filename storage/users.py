"""People, and their personal settings."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, fields
from enum import StrEnum
from typing import Any

from storage.session import Session


class Confirm(StrEnum):
    """When a person wants to be asked before their steps are played."""

    NEVER = "never"
    LOSING = "losing"
    EVERY_TURN = "every-turn"


class Challengers(StrEnum):
    """Who may challenge a person by name. Rivals are those that they have played."""

    ANYONE = "anyone"
    RIVALS = "rivals"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class User:
    id: int
    reminders: bool = True
    text_board: bool = False
    confirm: Confirm = Confirm.NEVER
    challengers: Challengers = Challengers.ANYONE
    on_daily_post: bool = True

    @classmethod
    def from_columns(cls, user_id: int, preferences: Sequence[Any]) -> "User":
        reminders, text_board, confirm, challengers, on_daily_post = preferences
        choices = Confirm(confirm), Challengers(challengers)
        return cls(user_id, bool(reminders), bool(text_board), *choices, bool(on_daily_post))


PREFERENCES = [field.name for field in fields(User)][1:]
_COLUMNS = ", ".join(PREFERENCES)


def fingerprint(purpose: str, user_id: int) -> bytes:
    """It outlives /forget-me. It knows the person again, but does not name them."""
    return hashlib.sha256(f"{purpose} {user_id}".encode()).digest()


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


async def nicknames(db: Session, user_ids: Iterable[int]) -> dict[int, str]:
    rows = await db.rows(
        "SELECT users.id, nickname FROM json_each(?) CROSS JOIN users ON users.id = value "
        "WHERE nickname IS NOT NULL",
        (json.dumps(list(user_ids)),),
    )
    return {row[0]: row[1] for row in rows}


async def offer_nickname(db: Session, user_id: int, nickname: str) -> None:
    """Does nothing if someone else has it."""
    await db.write("UPDATE OR IGNORE users SET nickname = ? WHERE id = ?", (nickname, user_id))


async def delete(db: Session, user_id: int) -> None:
    """Foreign keys carry this to every table."""
    await db.write("DELETE FROM users WHERE id = ?", (user_id,))
