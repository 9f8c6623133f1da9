"""A match's two seats: who plays each side."""

from enum import StrEnum
from typing import NamedTuple

from rules import Side
from storage import users
from storage.database import Session
from storage.users import User


class SeatKind(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    # A person who has used /forget-me.
    FORGOTTEN = "forgotten"


class RatingChange(NamedTuple):
    rating: int
    change: int


class Seat(NamedTuple):
    """A person has a `user`, and the computer a `level`. A rated match's end sets `rating`."""

    kind: SeatKind
    user: User | None = None
    level: int | None = None
    rating: RatingChange | None = None

    @classmethod
    def person(cls, user_id: int) -> "Seat":
        return cls(SeatKind.PERSON, User(user_id))

    @classmethod
    def computer(cls, level: int) -> "Seat":
        return cls(SeatKind.COMPUTER, level=level)


async def add(db: Session, match_id: int, side: Side, seat: Seat) -> None:
    user_id = seat.user.id if seat.user else None
    await users.ensure(db, user_id)
    await db.write(
        "INSERT INTO seats (match_id, side, kind, user_id, level) VALUES (?, ?, ?, ?, ?)",
        (match_id, side, seat.kind, user_id, seat.level),
    )


async def set_rating(db: Session, match_id: int, side: Side, rating: RatingChange) -> None:
    sql = "UPDATE seats SET rating = ?, rating_change = ? WHERE match_id = ? AND side = ?"
    await db.write(sql, (*rating, match_id, side))


async def count_playing(db: Session, user_id: int) -> int:
    sql = "SELECT count(*) FROM seats WHERE user_id = ? AND playing = 1"
    return int(await db.value(sql, (user_id,)))
