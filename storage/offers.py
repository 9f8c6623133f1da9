"""Who is in a live match, and what they have offered to play since it began."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules import Pace
from storage.session import Session

_LIVE = ", ".join(f"'{pace}'" for pace in Pace if pace.live)
_PLAYS_LIVE = " OR ".join(
    f"EXISTS (SELECT 1 FROM {table} p CROSS JOIN matches m ON m.id = p.match_id "
    f"WHERE p.user_id = value AND p.playing = 1 AND m.pace IN ({_LIVE}))"
    for table in ("seats", "members")
)


class Offer(NamedTuple):
    """Where a person has agreed to a match that someone else will start."""

    kind: Literal["challenge", "lineup", "fixture", "rematch"]
    number: int


async def note(db: Session, user_id: int, offer: Offer) -> None:
    """It is stored only if the person is in a live match."""
    sql = f"INSERT OR IGNORE INTO offers SELECT value, ?, ? FROM json_each(?) WHERE {_PLAYS_LIVE}"
    await db.write(sql, (*offer, json.dumps([user_id])))


async def clear(db: Session, user_ids: Iterable[int]) -> None:
    sql = "DELETE FROM offers WHERE user_id IN (SELECT value FROM json_each(?))"
    await db.write(sql, (json.dumps(list(user_ids)),))


async def overtaken(db: Session, user_ids: Iterable[int], offer: Offer | None) -> list[int]:
    """Those of them who are in a live match, and have not made that offer since entering it."""
    rows = await db.rows(
        f"SELECT value FROM json_each(?) WHERE ({_PLAYS_LIVE}) AND NOT EXISTS "
        "(SELECT 1 FROM offers WHERE user_id = value AND kind = ? AND number = ?)",
        (json.dumps(list(user_ids)), *(offer or (None, None))),
    )
    return [row[0] for row in rows]
