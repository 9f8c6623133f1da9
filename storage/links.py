"""Links to the touch board."""

import sys
from functools import cache
from typing import NamedTuple

from storage import users
from storage.session import Session
from storage.values import Place


class Link(NamedTuple):
    """It opens one `kind` of room, whose feature knows what `subject` and `rights` mean.

    `language` is its owner's. The fields from `name` on are those of the click that asked for it.
    """

    digest: bytes
    kind: str
    subject: str
    rights: frozenset[str]
    expires_at: float
    user_id: int
    language: str
    name: str
    place: Place
    locale: str
    interaction_id: int


async def add(db: Session, link: Link) -> None:
    columns = link._asdict() | link.place.columns() | {"rights": " ".join(sorted(link.rights))}
    del columns["place"]
    names, slots = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    await users.ensure(db, link.user_id)
    await db.write(f"INSERT INTO links ({names}) VALUES ({slots})", columns)


async def get(db: Session, digest: bytes) -> Link | None:
    for row in await db.by_key("SELECT * FROM links WHERE digest = ?", (digest,)):
        own = {name: row[name] for name in Link._fields if name not in ("rights", "place")}
        own |= {name: sys.intern(row[name]) for name in ("kind", "language", "locale")}
        return Link(**own, rights=_rights(row["rights"]), place=Place.from_row(row))
    return None


@cache
def _rights(names: str) -> frozenset[str]:
    """Each open page holds its link, so thousands share what they can."""
    return frozenset(names.split())


async def set_subject(db: Session, digest: bytes, subject: str) -> None:
    await db.write("UPDATE links SET subject = ? WHERE digest = ?", (subject, digest))


async def keep_newest(db: Session, user_id: int, count: int) -> None:
    await db.write(
        "DELETE FROM links WHERE digest IN (SELECT digest FROM links WHERE user_id = ? "
        "ORDER BY interaction_id DESC LIMIT -1 OFFSET ?)",
        (user_id, count),
    )


async def delete_in(db: Session, chat_id: int, user_id: int) -> None:
    await db.write("DELETE FROM links WHERE user_id = ? AND +chat_id = ?", (user_id, chat_id))


async def delete_expired(db: Session, now: float) -> None:
    await db.write("DELETE FROM links WHERE expires_at <= ?", (now,))


async def next_expiry(db: Session) -> float | None:
    expires_at: float | None = await db.value("SELECT min(expires_at) FROM links")
    return expires_at
