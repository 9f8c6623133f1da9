"""Challenges that wait for an answer. An answered one is deleted, an expired one set aside."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum

from rules import Game, Pace
from storage import users
from storage.offers import Offer
from storage.session import Row, Session
from storage.values import Place, Terms, game_columns, game_from_row

# Ten minutes is inside an interaction token's life, so a user install can show the expiry too.
_LIVE_SECONDS, _DAY = 600, 86_400
_EXPIRED_KEPT = 7 * _DAY


class First(StrEnum):
    """Who kicks off, as the challenger says it."""

    ME = "me"
    OPPONENT = "opponent"
    RANDOM = "random"

    def is_challenger(self) -> bool:
        """Whether the challenger kicks off. This tosses the coin."""
        return random.random() < 0.5 if self is First.RANDOM else self is First.ME


class Scope(StrEnum):
    """Where `/find` looks for an opponent."""

    HERE = "here"
    ANYWHERE = "anywhere"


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
    # Set if it was made by `/find`.
    scope: Scope | None = None
    id: int = 0
    # Nobody chose the pace in `terms`, which holds only until `live_until`.
    any_pace: bool = False
    # The game that the match goes on from. `first` then says who plays the first side.
    played_on_from: Game | None = None

    @property
    def expires_at(self) -> float:
        return self.created_at + (_DAY if self.any_pace else lifetime(self.terms))

    @property
    def live_until(self) -> float:
        return self.created_at + _LIVE_SECONDS

    def is_late(self, now: float) -> bool:
        return self.any_pace and now >= self.live_until

    def as_of(self, now: float) -> "Challenge":
        """What would be played. Late, whoever accepts kicks off, since they are the one there."""
        if not self.is_late(now):
            return self
        first = First.OPPONENT if self.first is First.RANDOM else self.first
        return replace(self, terms=replace(self.terms, pace=Pace.DAILY), first=first)

    @property
    def offer(self) -> Offer:
        return Offer("challenge", self.id)


def lifetime(terms: Terms) -> int:
    return _LIVE_SECONDS if terms.pace.live else _DAY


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
        row["scope"] and Scope(row["scope"]),
        row["id"],
        bool(row["any_pace"]),
        game_from_row(row) if row["kick_off"] else None,
    )


async def add(db: Session, challenge: Challenge) -> Challenge:
    await users.ensure(db, challenge.challenger_id, challenge.opponent_id)
    return replace(challenge, id=await db.insert("challenges", _columns(challenge)))


def _columns(challenge: Challenge) -> dict[str, object]:
    return {
        **challenge.place.columns(),
        **challenge.terms.columns(),
        "challenger_id": challenge.challenger_id,
        "opponent_id": challenge.opponent_id,
        "first": challenge.first,
        "rated": challenge.rated,
        "thread": challenge.thread,
        "rematch_of": challenge.rematch_of,
        "first_message_id": challenge.first_message_id,
        "scope": challenge.scope,
        "created_at": challenge.created_at,
        "expires_at": challenge.expires_at,
        "any_pace": challenge.any_pace,
        **(game_columns(challenge.played_on_from) if challenge.played_on_from else {}),
    }


async def get(db: Session, challenge_id: int) -> Challenge | None:
    row = await db.row("SELECT * FROM challenges WHERE id = ?", (challenge_id,))
    return _read(row) if row else None


async def rematch_of(db: Session, match_id: int) -> Challenge | None:
    row = await db.row("SELECT * FROM challenges WHERE rematch_of = ?", (match_id,))
    return _read(row) if row else None


async def issued_by(db: Session, user_id: int) -> list[Challenge]:
    rows = await db.rows("SELECT * FROM challenges WHERE challenger_id = ?", (user_id,))
    return list(map(_read, rows))


async def waiting_for(
    db: Session, seek: Challenge, start_rating: int, limit: int
) -> list[Challenge]:
    """The open challenges for the match that the seeker wants, nearest in rating first.

    `limit` is how many running matches a person may have.
    """
    pool = "iif(c.chat_id = :chat, :chat, 0)"
    rating = f"""coalesce((SELECT points FROM standings
        WHERE chat_id = {pool} AND month = 0 AND user_id = {{}}), :start)"""
    rows = await db.rows(
        f"""SELECT c.* FROM challenges c INDEXED BY challenges_open
        JOIN chats ON chats.id = c.chat_id
        WHERE opponent_id IS NULL AND c.pace = :pace AND c.pitch = :pitch AND c.goal = :goal
        AND c.crossing = :crossing AND c.series = :series AND rated AND challenger_id != :user
        AND message_id IS NOT NULL AND expires_at > :now
        AND NOT (any_pace AND created_at + {_LIVE_SECONDS} <= :now)
        AND (c.chat_id = :chat
             OR :anywhere AND scope = 'anywhere' AND anywhere AND removed_at IS NULL)
        AND (SELECT count(*) FROM seats WHERE user_id = challenger_id AND playing = 1) < :limit
        ORDER BY abs({rating.format("challenger_id")} - {rating.format(":user")}), c.id""",
        {
            **seek.terms.columns(),
            "chat": seek.place.chat_id,
            "user": seek.challenger_id,
            "now": seek.created_at,
            "anywhere": seek.scope is Scope.ANYWHERE,
            "start": start_rating,
            "limit": limit,
        },
    )
    return list(map(_read, rows))


async def set_message(db: Session, challenge_id: int, message_id: int | None) -> None:
    await db.write("UPDATE challenges SET message_id = ? WHERE id = ?", (message_id, challenge_id))


async def delete(db: Session, challenge_id: int) -> bool:
    """Whether it was still there."""
    return bool(await db.write("DELETE FROM challenges WHERE id = ? RETURNING 1", (challenge_id,)))


async def involving(db: Session, user_id: int) -> list[Challenge]:
    sql = "SELECT * FROM challenges WHERE challenger_id = :user OR opponent_id = :user"
    return list(map(_read, await db.rows(sql, {"user": user_id})))


async def expired(db: Session, now: float) -> list[Challenge]:
    sql = "SELECT * FROM challenges WHERE expires_at <= ?"
    return list(map(_read, await db.rows(sql, (now,))))


async def next_expiry(db: Session) -> float | None:
    """Of an open challenge, or of the time for which an expired one is kept."""
    of_open = await db.value("SELECT min(expires_at) FROM challenges")
    of_kept = await db.value("SELECT min(expires_at) FROM expired_challenges")
    return min(filter(None, (of_open, of_kept and of_kept + _EXPIRED_KEPT)), default=None)


async def keep_expired(db: Session, challenge: Challenge) -> None:
    await db.insert("expired_challenges", {**_columns(challenge), "id": challenge.id})


async def get_expired(db: Session, challenge_id: int) -> Challenge | None:
    row = await db.row("SELECT * FROM expired_challenges WHERE id = ?", (challenge_id,))
    return _read(row) if row else None


async def delete_expired(db: Session, challenge_id: int) -> None:
    await db.write("DELETE FROM expired_challenges WHERE id = ?", (challenge_id,))


async def delete_long_expired(db: Session, now: float) -> None:
    await db.write("DELETE FROM expired_challenges WHERE expires_at <= ?", (now - _EXPIRED_KEPT,))
