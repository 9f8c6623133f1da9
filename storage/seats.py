"""A match's two seats: who plays each side."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from rules import Side
from storage import teams, users
from storage.session import Session
from storage.teams import Member
from storage.users import User


class SeatKind(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    TEAM = "team"
    # A person who has used /forget-me.
    FORGOTTEN = "forgotten"


class Limited(StrEnum):
    """Where a win gave less, because one opponent can give only so many points."""

    RATING = "rating"
    # In the season's table alone.
    SEASON = "season"


class RatingChange(NamedTuple):
    rating: int
    change: int
    limited: Limited | None = None


class Seat(NamedTuple):
    """A person has a `user`, a team `members`, and the computer a `level` or else a strength.

    The end of a rated match sets `rating`. In a match across two chats, a person has a
    `nickname`, and must be shown by that alone.
    """

    kind: SeatKind
    user: User | None = None
    level: int | None = None
    rating: RatingChange | None = None
    members: Sequence[Member] = ()
    nickname: str | None = None

    @classmethod
    def person(cls, user_id: int) -> "Seat":
        return cls(SeatKind.PERSON, User(user_id))

    @classmethod
    def computer(cls, level: int | None) -> "Seat":
        return cls(SeatKind.COMPUTER, level=level)

    @classmethod
    def team(cls, user_ids: Iterable[int]) -> "Seat":
        return cls(SeatKind.TEAM, members=[Member(User(user_id)) for user_id in user_ids])

    @property
    def users(self) -> list[User]:
        return [self.user] if self.user else [member.user for member in self.members]


async def add(db: Session, match_id: int, side: Side, seat: Seat) -> None:
    user_id = seat.user.id if seat.user else None
    await users.ensure(db, user_id)
    await db.write(
        "INSERT INTO seats (match_id, side, kind, user_id, level) VALUES (?, ?, ?, ?, ?)",
        (match_id, side, seat.kind, user_id, seat.level),
    )
    for member in seat.members:
        await teams.join(db, match_id, member.user.id, side)


async def set_rating(
    db: Session, match_id: int, side: Side, rating: RatingChange, stands_for: int | None
) -> None:
    """`stands_for` is a forgotten person's serial number, from `standings.take_gains`."""
    await db.write(
        "UPDATE seats SET rating = ?, rating_change = ?, limited = ?, stands_for = ? "
        "WHERE match_id = ? AND side = ?",
        (*rating, stands_for, match_id, side),
    )


async def count_playing(db: Session, user_id: int) -> int:
    sql = "SELECT count(*) FROM seats WHERE user_id = ? AND playing = 1"
    return int(await db.value(sql, (user_id,)))
