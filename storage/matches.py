"""Matches: their settings, steps, clocks and messages."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from rules import Match, Outcome, Pace, Pitch, Series, Side, Termination
from storage import users
from storage.database import Parameters, Row, Session, assignments
from storage.users import User
from storage.values import Place, Terms


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    VOID = "void"


class Alarm(StrEnum):
    """The next thing that a turn's clock does."""

    YOUR_TURN = "your-turn"
    WARNING = "warning"
    DEADLINE = "deadline"


class Clock(NamedTuple):
    deadline: float
    alarm: Alarm
    alarm_at: float


class RatingChange(NamedTuple):
    rating: int
    change: int


@dataclass(frozen=True, slots=True)
class Pairing:
    """Who plays what. A side has no id if it is the `computer`'s."""

    place: Place
    terms: Terms
    first_id: int | None
    second_id: int | None
    rated: bool
    level: int | None = None
    tournament: bool = False
    challenge_id: int | None = None
    rematch_of: int | None = None


@dataclass(frozen=True, slots=True)
class StoredMatch:
    """A match with all that its board shows. `players` lacks the computer and the forgotten."""

    id: int
    version: int
    place: Place
    terms: Terms
    match: Match
    status: Status
    players: Mapping[Side, User]
    computer: Side | None
    level: int | None
    rated: bool
    capped: bool
    tournament: bool
    clock: Clock | None
    takeback: Side | None
    takeback_declined: bool
    ratings: Mapping[Side, RatingChange]
    board_game: int
    language: str
    look: str
    started_at: float
    ended_at: float | None

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def computer_to_move(self) -> bool:
        return self.playing and self.computer is self.match.to_move

    def user_id(self, side: Side) -> int | None:
        return self.players[side].id if side in self.players else None

    def side_of(self, user_id: int) -> Side | None:
        return next((side for side, user in self.players.items() if user.id == user_id), None)

    def waits_on(self, user_id: int) -> bool:
        return self.playing and self.user_id(self.match.to_move) == user_id


class Conflict(Exception):
    """The match changed after it was read."""


_SELECT = """
    SELECT m.*, coalesce(c.language, c.locale) AS language, c.look,
           f.reminders AS first_reminders, f.text_board AS first_text_board,
           s.reminders AS second_reminders, s.text_board AS second_text_board
    FROM matches m JOIN chats c ON c.id = m.chat_id
    LEFT JOIN users f ON f.id = m.first_id LEFT JOIN users s ON s.id = m.second_id
"""
_PLAYING_OF = """
    SELECT id FROM matches WHERE first_id = :user AND status = 'playing'
    UNION ALL SELECT id FROM matches WHERE second_id = :user AND status = 'playing'
"""
_NO_CLOCK = dict.fromkeys(Clock._fields)

# The running matches that were saved last, so that the next click need not replay their steps.
# A key is all that its match follows from, so an entry cannot be out of date.
_saved: dict[tuple[str, Pitch, Series], Match] = {}
_SAVED_LIMIT = 2000


def _read(row: Row) -> StoredMatch:
    terms = Terms.from_row(row)
    key = row["moves"], terms.pitch, terms.series
    match = _saved.get(key) or Match.from_notation(*key)
    if row["winner"] and not match.outcome:
        forfeit = Outcome(Side(row["winner"]), Termination(row["termination"]))
        match = replace(match, forfeit=forfeit)
    return StoredMatch(
        id=row["id"],
        version=row["version"],
        place=Place.from_row(row),
        terms=terms,
        match=match,
        status=Status(row["status"]),
        players={
            side: User(user_id, bool(row[f"{side}_reminders"]), bool(row[f"{side}_text_board"]))
            for side in Side
            if (user_id := row[f"{side}_id"])
        },
        computer=row["computer"] and Side(row["computer"]),
        level=row["level"],
        rated=bool(row["rated"]),
        capped=bool(row["capped"]),
        tournament=bool(row["tournament"]),
        clock=row["alarm"] and Clock(row["deadline"], Alarm(row["alarm"]), row["alarm_at"]),
        takeback=row["takeback"] and Side(row["takeback"]),
        takeback_declined=bool(row["takeback_declined"]),
        ratings={
            side: RatingChange(rating, row[f"{side}_change"])
            for side in Side
            if (rating := row[f"{side}_rating"]) is not None
        },
        board_game=row["board_game"],
        language=row["language"],
        look=row["look"],
        started_at=row["started_at"],
        ended_at=row["ended_at"],
    )


async def select(db: Session, condition: str, parameters: Parameters) -> list[StoredMatch]:
    """For this package's own queries; the table is `m`."""
    return [_read(row) for row in await db.rows(f"{_SELECT} WHERE {condition}", parameters)]


async def get(db: Session, match_id: int) -> StoredMatch | None:
    return next(map(_read, await db.by_key(f"{_SELECT} WHERE m.id = ?", (match_id,))), None)


async def from_challenge(db: Session, challenge_id: int) -> StoredMatch | None:
    return next(iter(await select(db, "m.challenge_id = ?", (challenge_id,))), None)


async def rematch_of(db: Session, match_id: int) -> StoredMatch | None:
    return next(iter(await select(db, "m.rematch_of = ?", (match_id,))), None)


async def playing_of(db: Session, user_id: int) -> list[StoredMatch]:
    return await select(db, f"m.id IN ({_PLAYING_OF}) ORDER BY m.id", {"user": user_id})


async def count_playing_of(db: Session, user_id: int) -> int:
    return int(await db.value(f"SELECT count(*) FROM ({_PLAYING_OF})", {"user": user_id}))


async def count_playing(db: Session) -> int:
    return int(await db.value("SELECT count(*) FROM matches WHERE status = 'playing'"))


async def playing_in(db: Session, channel_id: int, limit: int) -> list[StoredMatch]:
    condition = "m.channel_id = ? AND m.status = 'playing' ORDER BY m.id DESC LIMIT ?"
    return await select(db, condition, (channel_id, limit))


async def finished_of(db: Session, user_id: int, offset: int, limit: int) -> list[StoredMatch]:
    """Newest first."""
    page = (
        "SELECT match_id FROM results WHERE user_id = ? "
        "ORDER BY ended_at DESC, match_id DESC LIMIT ? OFFSET ?"
    )
    condition = f"m.id IN ({page}) ORDER BY m.ended_at DESC, m.id DESC"
    return await select(db, condition, (user_id, limit, offset))


async def count_rated_between(
    db: Session, chat_id: int, pair: tuple[int, int], since: float
) -> int:
    # The unary plus keeps the planner on the first player's index.
    sql = (
        "SELECT count(*) FROM matches WHERE first_id IN (:a, :b) "
        "AND status IN ('playing', 'finished') AND started_at > :since "
        "AND +second_id IN (:a, :b) AND +chat_id = :chat AND rated"
    )
    return int(await db.value(sql, {"a": pair[0], "b": pair[1], "chat": chat_id, "since": since}))


async def add(db: Session, pairing: Pairing, capped: bool, clock: Clock | None, now: float) -> int:
    await users.ensure(db, pairing.first_id, pairing.second_id)
    columns = {
        **pairing.place.columns(),
        **pairing.terms.columns(),
        **(clock._asdict() if clock else _NO_CLOCK),
        "first_id": pairing.first_id,
        "second_id": pairing.second_id,
        "computer": pairing.level and (Side.SECOND if pairing.first_id else Side.FIRST),
        "level": pairing.level,
        "rated": pairing.rated and not capped,
        "capped": capped,
        "tournament": pairing.tournament,
        "challenge_id": pairing.challenge_id,
        "rematch_of": pairing.rematch_of,
        "started_at": now,
    }
    return await db.insert("matches", columns)


async def save(db: Session, before: StoredMatch, after: StoredMatch) -> StoredMatch:
    """Write the next version, if `before` is still the stored one. Raises `Conflict`."""
    columns: dict[str, Any] = {"moves": after.match.notation, "board": "owed"}
    if after.clock != before.clock:
        columns |= after.clock._asdict() if after.clock else _NO_CLOCK
    if outcome := after.match.outcome:
        columns |= {
            "status": after.status,
            "winner": outcome.winner,
            "termination": outcome.termination,
            "ended_at": after.ended_at,
        }
    for side, rating in after.ratings.items():
        columns |= {f"{side}_rating": rating.rating, f"{side}_change": rating.change}
    if after.match is not before.match:
        after = replace(after, takeback=None, takeback_declined=False)
        columns |= {"takeback": None, "takeback_declined": False}
    sql = (
        f"UPDATE matches SET {assignments(columns)}, version = version + 1 "
        "WHERE id = :id AND version = :version RETURNING id"
    )
    if not await db.write(sql, {**columns, "id": before.id, "version": before.version}):
        raise Conflict
    if not outcome:
        _saved[columns["moves"], after.match.pitch, after.match.series] = after.match
        if len(_saved) > _SAVED_LIMIT:
            del _saved[next(iter(_saved))]
    return replace(after, version=before.version + 1)


async def delete(db: Session, match_id: int) -> None:
    await db.write("DELETE FROM matches WHERE id = ?", (match_id,))


async def set_takeback(db: Session, stored: StoredMatch, side: Side, declined: bool) -> None:
    await db.write(
        "UPDATE matches SET takeback = ?, takeback_declined = ? WHERE id = ? AND version = ?",
        (side, declined, stored.id, stored.version),
    )


async def set_clock(db: Session, match_id: int, before: Clock, after: Clock) -> bool:
    """Leaves the version alone, so that the buttons on the board stay good."""
    return bool(
        await db.write(
            "UPDATE matches SET deadline = ?, alarm = ?, alarm_at = ? "
            "WHERE id = ? AND deadline = ? AND alarm = ? RETURNING id",
            (*after, match_id, before.deadline, before.alarm),
        )
    )


async def running_clocks(db: Session) -> list[tuple[int, Pace, Clock]]:
    rows = await db.rows(
        "SELECT id, pace, deadline, alarm, alarm_at FROM matches WHERE alarm_at IS NOT NULL"
    )
    return [(row[0], Pace(row[1]), Clock(row[2], Alarm(row[3]), row[4])) for row in rows]


async def ringing(db: Session, now: float) -> list[int]:
    sql = "SELECT id FROM matches WHERE alarm_at <= ? ORDER BY alarm_at"
    return [row[0] for row in await db.rows(sql, (now,))]


async def next_alarm(db: Session) -> float | None:
    sql = "SELECT min(alarm_at) FROM matches WHERE alarm_at IS NOT NULL"
    alarm_at: float | None = await db.value(sql)
    return alarm_at


async def replies_owed(db: Session) -> list[int]:
    sql = "SELECT id FROM matches WHERE status = 'playing' AND deadline IS NULL"
    return [row[0] for row in await db.rows(sql)]


async def set_board(db: Session, match_id: int, place: Place, game: int) -> None:
    columns = {**place.columns(), "board_game": game}
    sql = f"UPDATE matches SET {assignments(columns)} WHERE id = :id"
    await db.write(sql, {**columns, "id": match_id})


async def mark_boards(db: Session, state: str, versions: Mapping[int, int]) -> None:
    """Record that these versions are 'shown' or 'lost', unless the match has moved on."""
    await db.write(
        "UPDATE matches SET board = ? FROM json_each(?) AS seen "
        "WHERE matches.id = CAST(seen.key AS INTEGER) AND version = seen.value",
        (state, json.dumps(versions)),
    )


async def boards_owed(db: Session) -> list[int]:
    sql = "SELECT id FROM matches WHERE board != 'shown' AND board = 'owed'"
    return [row[0] for row in await db.rows(sql)]


async def unseen_in(db: Session, channel_id: int, limit: int) -> list[StoredMatch]:
    """Boards that missed an ending or the computer's reply, which no click is going to mend."""
    condition = (
        "m.board != 'shown' AND m.board = 'lost' AND m.channel_id = ? "
        "AND (m.status != 'playing' OR m.computer IS NOT NULL AND NOT m.reachable) "
        "ORDER BY m.id DESC LIMIT ?"
    )
    return await select(db, condition, (channel_id, limit))
