"""Matches: their terms, seats, steps and clock, read together with their boards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Any, NamedTuple

from cachetools import LRUCache

from rules import Game, Match, Outcome, Pitch, Series, Side, Termination
from storage import seats, teams, tournaments
from storage.boards import Board, BoardState
from storage.clocks import Clock
from storage.database import Parameters, Row, Session, assignments
from storage.seats import RatingChange, Seat, SeatKind
from storage.sparring import Sparring, played_on
from storage.stats import SPARRING_LEVEL
from storage.teams import TeamMode, Teams
from storage.tournaments import Billing
from storage.users import PREFERENCES, User
from storage.values import Place, Terms


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    VOID = "void"


class Takeback(NamedTuple):
    """A request in the current position. One from before schema 5 has no `version`."""

    side: Side
    version: int | None
    declined: bool = False


@dataclass(frozen=True, slots=True)
class NewMatch:
    """`pool` is the ladder that it is rated in: a chat's id, `WHOLE_BOT`, or None for unrated."""

    terms: Terms
    first: Seat
    second: Seat
    pool: int | None = None
    tournament_id: int | None = None
    challenge_id: int | None = None
    rematch_of: int | None = None
    team_mode: TeamMode | None = None
    sparring: Sparring | None = None


@dataclass(frozen=True, slots=True)
class StoredMatch:
    """A match as it was read. `capped` means unrated because of its players' daily limit."""

    id: int
    version: int
    terms: Terms
    seats: Mapping[Side, Seat]
    match: Match
    status: Status
    clock: Clock | None
    pool: int | None
    capped: bool
    tournament_id: int | None
    takeback: Takeback | None
    first_message_id: int
    started_at: float
    ended_at: float | None
    boards: Sequence[Board]
    teams: Teams | None
    # In a match across two chats: the side that has asked for a rematch, and when.
    rematch_asked: tuple[Side, float] | None
    billing: Billing | None = None
    # A manager ended it, or voided its result. Its outcome then means nothing.
    annulled: bool = False
    sparring: Sparring | None = None

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def turn(self) -> tuple[int, int]:
        """Which turn is being played: the game's number, and how many of its turns are complete."""
        game = self.match.game
        return len(self.match.games), len(game.turns) - game.mid_turn

    @property
    def turn_number(self) -> int:
        """How many turns are complete, over all the games."""
        return sum(len(game.turns) for game in self.match.games) - self.match.game.mid_turn

    @property
    def rated(self) -> bool:
        return self.pool is not None

    @property
    def across(self) -> bool:
        """Whether it is played between two chats, whose players are strangers to each other."""
        return self.boards[0].side is not None

    @property
    def people(self) -> dict[Side, User]:
        return {side: seat.user for side, seat in self.seats.items() if seat.user}

    @property
    def computer(self) -> Side | None:
        sides = (side for side, seat in self.seats.items() if seat.kind is SeatKind.COMPUTER)
        return next(sides, None)

    @property
    def given(self) -> Game | None:
        """The game that the match was played on from, as it stood then."""
        return self.sparring.given if self.sparring else None

    @property
    def given_steps(self) -> int:
        return len(self.given.steps) if self.given else 0

    @property
    def level(self) -> int | None:
        if self.sparring:
            return SPARRING_LEVEL
        return next((seat.level for seat in self.seats.values() if seat.level), None)

    @property
    def computer_to_move(self) -> bool:
        return self.playing and self.seats[self.match.to_move].kind is SeatKind.COMPUTER

    def user_id(self, side: Side) -> int | None:
        return user.id if (user := self.seats[side].user) else None

    def user(self, user_id: int) -> User | None:
        """A player of this match, alone or in a team."""
        everyone = (user for seat in self.seats.values() for user in seat.users)
        return next((user for user in everyone if user.id == user_id), None)

    def side_of(self, user_id: int) -> Side | None:
        for side, seat in self.seats.items():
            if any(user.id == user_id for user in seat.users):
                return side
        return None

    def waits_on(self, user_id: int) -> bool:
        movers = [user.id for user in self.seats[self.match.to_move].users]
        is_relay = self.teams and self.teams.mode is TeamMode.RELAY
        return self.playing and user_id in (movers[:1] if is_relay else movers)

    def board_in(self, chat_id: int) -> Board | None:
        return next((board for board in self.boards if board.place.chat_id == chat_id), None)

    def board_of(self, side: Side) -> Board | None:
        """The board that the side plays from, unless it was deleted with its chat."""
        return next((board for board in self.boards if board.side in (side, None)), None)

    def seen_from(self, board: Board) -> "StoredMatch":
        """For showing on that board, whose own player is no stranger there."""
        if not board.side:
            return self
        own = self.seats[board.side]._replace(nickname=None)
        return replace(self, seats={**self.seats, board.side: own})


class Conflict(Exception):
    """The match changed after it was read."""


def _seat_columns(seat: str, user: str) -> str:
    own = (f"{seat}.{name}" for name in ("kind", "level", "rating", "rating_change", "user_id"))
    return ", ".join([*own, *(f"{user}.{name}" for name in ("nickname", *PREFERENCES))])


# One row for each board. The two seats come first, so that they can be read by position.
_SEAT_WIDTH = 6 + len(PREFERENCES)
_SELECT = f"""
    SELECT {_seat_columns("f", "fu")}, {_seat_columns("s", "su")}, m.*,
           b.id AS board_id, b.chat_id, b.channel_id, b.message_id, b.reachable, b.private_thread,
           b.side, b.language, b.look, b.game, b.state
    FROM matches m
    CROSS JOIN seats f ON f.match_id = m.id AND f.side = 'first'
    CROSS JOIN seats s ON s.match_id = m.id AND s.side = 'second'
    CROSS JOIN boards b ON b.match_id = m.id
    LEFT JOIN users fu ON fu.id = f.user_id LEFT JOIN users su ON su.id = s.user_id
"""
_PLAYING_OF = """
    SELECT match_id FROM seats WHERE user_id = :user AND playing = 1
    UNION ALL SELECT match_id FROM members WHERE user_id = :user AND playing = 1
"""
_NO_CLOCK = dict.fromkeys(Clock._fields)

# The running matches that were saved last, so that the next click need not replay their steps.
# A key is all that its match follows from, so an entry cannot be out of date.
_saved: LRUCache[tuple[str, Pitch, Series], Match] = LRUCache(2500)


def _seat(columns: Sequence[Any], across: bool) -> Seat:
    kind, level, rating, change, user_id, nickname, *preferences = columns
    return Seat(
        SeatKind(kind),
        User.from_columns(user_id, preferences) if user_id else None,
        level,
        None if rating is None else RatingChange(rating, change),
        nickname=nickname if across else None,
    )


def _board(row: Row) -> Board:
    side, state = row["side"] and Side(row["side"]), BoardState(row["state"])
    place = Place.from_row(row)
    return Board(row["board_id"], place, side, row["language"], row["look"], row["game"], state)


def _read(rows: Sequence[Row]) -> StoredMatch:
    row = rows[0]
    terms = Terms.from_row(row)
    key = row["moves"], terms.pitch, terms.series
    sparring = None if row["strength"] is None else Sparring.from_row(row)
    if sparring and sparring.given:
        match = played_on(sparring.given, row["moves"])
    else:
        match = _saved.get(key) or Match.from_notation(*key)
    if row["winner"] and not match.outcome:
        forfeit = Outcome(Side(row["winner"]), Termination(row["termination"]))
        match = replace(match, forfeit=forfeit)
    takeback = row["takeback"] and Takeback(
        Side(row["takeback"]), row["takeback_version"], bool(row["takeback_declined"])
    )
    across, asked_by = bool(row["side"]), row["rematch_asked_by"]
    return StoredMatch(
        id=row["id"],
        version=row["version"],
        terms=terms,
        seats={
            Side.FIRST: _seat(row[:_SEAT_WIDTH], across),
            Side.SECOND: _seat(row[_SEAT_WIDTH : 2 * _SEAT_WIDTH], across),
        },
        match=match,
        status=Status(row["status"]),
        clock=row["alarm"] and Clock.from_row(row),
        pool=row["pool"],
        capped=bool(row["capped"]),
        tournament_id=row["tournament_id"],
        takeback=takeback,
        first_message_id=row["first_message_id"],
        started_at=row["started_at"],
        ended_at=row["ended_at"],
        boards=list(map(_board, rows)),
        rematch_asked=asked_by and (Side(asked_by), row["rematch_asked_at"]),
        annulled=bool(row["annulled"]),
        teams=row["team_mode"] and Teams(TeamMode(row["team_mode"])),
        sparring=sparring,
    )


async def _completed(db: Session, stored: StoredMatch) -> StoredMatch:
    if stored.tournament_id:
        return replace(stored, billing=await tournaments.billing(db, stored.id))
    if not stored.teams:
        return stored
    chat_id = stored.boards[0].place.chat_id
    members = await teams.members(db, stored.id, chat_id)
    record = await teams.chat_record(db, chat_id, stored.level or 0)
    return replace(
        stored,
        seats={side: seat._replace(members=members[side]) for side, seat in stored.seats.items()},
        teams=Teams(stored.teams.mode, await teams.proposals(db, stored.id), record),
    )


async def _select(db: Session, condition: str, parameters: Parameters) -> list[StoredMatch]:
    rows = await db.rows(f"{_SELECT} WHERE {condition}", parameters)
    found = [_read(list(own)) for _, own in groupby(rows, lambda row: row["id"])]
    return [await _completed(db, stored) for stored in found]


async def get(db: Session, match_id: int) -> StoredMatch | None:
    rows = await db.by_key(f"{_SELECT} WHERE m.id = ?", (match_id,))
    return await _completed(db, _read(rows)) if rows else None


async def from_challenge(db: Session, challenge_id: int) -> StoredMatch | None:
    return next(iter(await _select(db, "m.challenge_id = ?", (challenge_id,))), None)


async def rematch_of(db: Session, match_id: int) -> StoredMatch | None:
    return next(iter(await _select(db, "m.rematch_of = ?", (match_id,))), None)


async def playing_of(db: Session, user_id: int) -> list[StoredMatch]:
    return await _select(db, f"m.id IN ({_PLAYING_OF}) ORDER BY m.id", {"user": user_id})


async def count_playing(db: Session) -> int:
    return int(await db.value("SELECT count(*) FROM matches WHERE status = 'playing'"))


async def playing_in(db: Session, channel_id: int, limit: int) -> list[StoredMatch]:
    newest = (
        "SELECT p.id FROM matches p INDEXED BY matches_playing "
        "CROSS JOIN boards ON match_id = p.id "
        "WHERE status = 'playing' AND channel_id = ? ORDER BY p.id DESC LIMIT ?"
    )
    return await _select(db, f"m.id IN ({newest}) ORDER BY m.id DESC", (channel_id, limit))


async def count_teams_in(db: Session, channel_id: int) -> int:
    sql = (
        "SELECT count(*) FROM matches m INDEXED BY matches_playing CROSS JOIN boards "
        "ON match_id = m.id WHERE status = 'playing' AND team_mode IS NOT NULL AND channel_id = ?"
    )
    return int(await db.value(sql, (channel_id,)))


async def finished_of(db: Session, user_id: int, offset: int, limit: int) -> list[StoredMatch]:
    """Newest first."""
    page = (
        "SELECT match_id FROM results WHERE user_id = ? "
        "ORDER BY ended_at DESC, match_id DESC LIMIT ? OFFSET ?"
    )
    condition = f"m.id IN ({page}) ORDER BY m.ended_at DESC, m.id DESC"
    return await _select(db, condition, (user_id, limit, offset))


async def latest_of(db: Session, user_id: int, limit: int) -> list[int]:
    """The numbers of the person's newest matches that are over, and of all their running teams'."""
    over = "WHERE user_id = :user AND playing = 0 ORDER BY match_id DESC LIMIT :limit"
    queries = [f"SELECT match_id FROM {table} {over}" for table in ("seats", "members")]
    values = {"user": user_id, "limit": limit}
    return [row[0] for sql in (*queries, _PLAYING_OF) for row in await db.rows(sql, values)]


async def waiting_for_computer(db: Session) -> list[int]:
    sql = "SELECT id FROM matches WHERE status = 'playing' AND deadline IS NULL"
    return [row[0] for row in await db.rows(sql)]


async def unseen_in(db: Session, channel_id: int, limit: int) -> list[StoredMatch]:
    """Those whose board missed an ending, or a turn that no click played."""
    newest = (
        "SELECT match_id FROM boards CROSS JOIN matches l ON l.id = match_id "
        "WHERE state != 'shown' AND state = 'lost' AND channel_id = ? AND (status != 'playing' "
        "OR NOT reachable AND EXISTS "
        "(SELECT 1 FROM seats WHERE match_id = l.id AND kind IN ('computer', 'team'))) "
        "ORDER BY match_id DESC LIMIT ?"
    )
    return await _select(db, f"m.id IN ({newest}) ORDER BY m.id DESC", (channel_id, limit))


async def count_rated_between(db: Session, pool: int, pair: tuple[int, int], since: float) -> int:
    """Their running and finished matches in that pool that started after `since`.

    A match against someone forgotten counts if the other of the pair could be that person, by
    having no match as old.
    """
    finished = "SELECT match_id FROM results WHERE user_id = :user AND ended_at > :since"
    sql = (
        f"SELECT id FROM matches WHERE id IN ({_PLAYING_OF} UNION ALL {finished}) "
        "AND pool = :pool AND started_at > :since "
        "AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND (+user_id = :other "
        "OR kind = 'forgotten' AND NOT EXISTS "
        "(SELECT 1 FROM seats WHERE user_id = :other AND playing IN (0, 1) AND match_id <= id)))"
    )
    found: set[int] = set()
    for user, other in (pair, pair[::-1]):
        values = {"user": user, "other": other, "pool": pool, "since": since}
        found.update(row[0] for row in await db.rows(sql, values))
    return len(found)


async def newest_in(db: Session, chat_id: int, status: Status, limit: int) -> list[StoredMatch]:
    """Running or finished matches that are played in that chat alone."""
    if status is Status.PLAYING:
        newest = (
            "SELECT p.id FROM matches p INDEXED BY matches_playing CROSS JOIN boards "
            "ON match_id = p.id WHERE status = 'playing' AND +chat_id = ? AND side IS NULL "
            "ORDER BY p.id DESC LIMIT ?"
        )
    else:
        newest = (
            "SELECT p.id FROM boards CROSS JOIN matches p ON p.id = match_id "
            "WHERE status = 'finished' AND chat_id = ? AND side IS NULL "
            "ORDER BY boards.id DESC LIMIT ?"
        )
    return await _select(db, f"m.id IN ({newest}) ORDER BY m.id DESC", (chat_id, limit))


async def add(
    db: Session, new: NewMatch, capped: bool, clock: Clock | None, first_message_id: int, now: float
) -> int:
    """Add a board in the same transaction: a match is read through its boards."""
    columns = {
        **new.terms.columns(),
        **(clock._asdict() if clock else _NO_CLOCK),
        **(new.sparring.columns() if new.sparring else {}),
        "pool": None if capped else new.pool,
        "capped": capped,
        "tournament_id": new.tournament_id,
        "challenge_id": new.challenge_id,
        "rematch_of": new.rematch_of,
        "team_mode": new.team_mode,
        "first_message_id": first_message_id,
        "started_at": now,
    }
    match_id = await db.insert("matches", columns)
    for side, seat in zip(Side, (new.first, new.second), strict=True):
        await seats.add(db, match_id, side, seat)
    return match_id


async def save(db: Session, before: StoredMatch, after: StoredMatch) -> StoredMatch:
    """Write the next version, if `before` is still the stored one. Raises `Conflict`."""
    columns: dict[str, Any] = {"moves": after.match.notation}
    if after.clock != before.clock:
        columns |= after.clock._asdict() if after.clock else _NO_CLOCK
    if outcome := after.match.outcome:
        columns |= {
            "status": after.status,
            "winner": outcome.winner,
            "termination": outcome.termination,
            "ended_at": after.ended_at,
            "annulled": after.annulled,
        }
    if before.takeback and not after.takeback:
        columns |= {"takeback": None, "takeback_version": None, "takeback_declined": False}
    sql = (
        f"UPDATE matches SET {assignments(columns)}, version = version + 1 "
        "WHERE id = :id AND version = :version RETURNING id"
    )
    if not await db.write(sql, {**columns, "id": before.id, "version": before.version}):
        raise Conflict
    if not outcome and not after.given:  # Its steps may follow another kick-off.
        _saved[columns["moves"], after.match.pitch, after.match.series] = after.match
    return replace(after, version=before.version + 1)


async def delete(db: Session, match_id: int) -> None:
    await db.write("DELETE FROM matches WHERE id = ?", (match_id,))


async def ask_for_rematch(db: Session, match_id: int, side: Side, now: float) -> None:
    sql = "UPDATE matches SET rematch_asked_by = ?, rematch_asked_at = ? WHERE id = ?"
    await db.write(sql, (side, now, match_id))


async def set_takeback(db: Session, stored: StoredMatch, takeback: Takeback | None) -> None:
    await db.write(
        "UPDATE matches SET takeback = ?, takeback_version = ?, takeback_declined = ? "
        "WHERE id = ? AND version = ?",
        (*(takeback or (None, None, False)), stored.id, stored.version),
    )
