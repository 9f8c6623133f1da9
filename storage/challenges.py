"""Challenges that wait for an answer. An answered one is deleted."""

from dataclasses import dataclass, replace
from enum import StrEnum

from storage import users
from storage.database import Row, Session
from storage.values import Place, Terms


class First(StrEnum):
    """Who kicks off, as the challenger says it."""

    ME = "me"
    OPPONENT = "opponent"
    RANDOM = "random"


@dataclass(frozen=True, slots=True)
class Challenge:
    place: Place
    challenger_id: int
    opponent_id: int | None
    first: First
    terms: Terms
    rated: bool
    created_at: float
    thread: bool = False
    rematch_of: int | None = None
    first_message_id: int = 0
    id: int = 0

    @property
    def expires_at(self) -> float:
        # Ten minutes is inside an interaction token's life, so a user install can show it too.
        return self.created_at + (600 if self.terms.pace.live else 86_400)


def _read(row: Row) -> Challenge:
    return Challenge(
        Place.from_row(row),
        row["challenger_id"],
        row["opponent_id"],
        First(row["first"]),
        Terms.from_row(row),
        bool(row["rated"]),
        row["created_at"],
        bool(row["thread"]),
        row["rematch_of"],
        row["first_message_id"],
        row["id"],
    )


async def add(db: Session, challenge: Challenge) -> Challenge:
    await users.ensure(db, challenge.challenger_id, challenge.opponent_id)
    columns = {
        **challenge.place.columns(),
        **challenge.terms.columns(),
        "challenger_id": challenge.challenger_id,
        "opponent_id": challenge.opponent_id,
        "first": challenge.first,
        "rated": challenge.rated,
        "thread": challenge.thread,
        "rematch_of": challenge.rematch_of,
        "first_message_id": challenge.first_message_id,
        "created_at": challenge.created_at,
        "expires_at": challenge.expires_at,
    }
    return replace(challenge, id=await db.insert("challenges", columns))


async def get(db: Session, challenge_id: int) -> Challenge | None:
    row = await db.row("SELECT * FROM challenges WHERE id = ?", (challenge_id,))
    return _read(row) if row else None


async def rematch_of(db: Session, match_id: int) -> Challenge | None:
    row = await db.row("SELECT * FROM challenges WHERE rematch_of = ?", (match_id,))
    return _read(row) if row else None


async def issued_by(db: Session, user_id: int) -> list[Challenge]:
    rows = await db.rows("SELECT * FROM challenges WHERE challenger_id = ?", (user_id,))
    return list(map(_read, rows))


async def set_message(db: Session, challenge_id: int, message_id: int) -> None:
    await db.write("UPDATE challenges SET message_id = ? WHERE id = ?", (message_id, challenge_id))


async def delete(db: Session, challenge_id: int) -> None:
    await db.write("DELETE FROM challenges WHERE id = ?", (challenge_id,))


async def delete_issued_by(db: Session, user_id: int) -> list[Challenge]:
    sql = "DELETE FROM challenges WHERE challenger_id = ? RETURNING *"
    return [_read(row) for row in await db.write(sql, (user_id,))]


async def delete_involving(db: Session, user_id: int) -> list[Challenge]:
    sql = "DELETE FROM challenges WHERE ? IN (challenger_id, opponent_id) RETURNING *"
    return [_read(row) for row in await db.write(sql, (user_id,))]


async def delete_expired(db: Session, now: float) -> list[Challenge]:
    sql = "DELETE FROM challenges WHERE expires_at <= ? RETURNING *"
    return [_read(row) for row in await db.write(sql, (now,))]


async def next_expiry(db: Session) -> float | None:
    expiry: float | None = await db.value("SELECT min(expires_at) FROM challenges")
    return expiry
