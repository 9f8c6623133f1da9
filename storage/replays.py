"""Imported records, and the reviews that are kept."""

import json
from enum import StrEnum
from typing import Any

from storage import users
from storage.session import Session


class Source(StrEnum):
    MATCH = "match"
    IMPORT = "import"


async def add_import(db: Session, user_id: int, record: str, now: float, keep: int) -> int:
    """Only the person's newest `keep` imports stay."""
    await users.ensure(db, user_id)
    import_id = await db.insert(
        "imports", {"user_id": user_id, "record": record, "imported_at": now}
    )
    await db.write(
        "DELETE FROM imports WHERE id IN "
        "(SELECT id FROM imports WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (user_id, keep),
    )
    return import_id


async def get_import(db: Session, user_id: int, import_id: int) -> str | None:
    sql = "SELECT record FROM imports WHERE id = ? AND user_id = ?"
    record: str | None = await db.value(sql, (import_id, user_id))
    return record


async def latest_import(db: Session, user_id: int, since: float) -> int | None:
    sql = "SELECT max(id) FROM imports WHERE user_id = ? AND imported_at >= ?"
    newest: int | None = await db.value(sql, (user_id, since))
    return newest


async def get_review(db: Session, source: Source, source_id: int, game: int) -> Any:
    sql = f"SELECT verdicts FROM reviews WHERE {source}_id = ? AND game = ?"
    return json.loads(await db.value(sql, (source_id, game)) or "null")


async def keep_review(
    db: Session, source: Source, source_id: int, game: int, verdicts: Any
) -> None:
    """Does nothing if the game was deleted while the engine worked."""
    table = "matches" if source is Source.MATCH else "imports"
    await db.write(
        f"INSERT OR REPLACE INTO reviews ({source}_id, game, verdicts) "
        f"SELECT id, ?, ? FROM {table} WHERE id = ?",
        (game, json.dumps(verdicts), source_id),
    )
