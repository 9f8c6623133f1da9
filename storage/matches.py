"""Reading and writing a match."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import inf
from typing import Any

from cachetools import LRUCache

from rules import (
    Game,
    Match,
    Outcome,
    Pace,
    Pitch,
    Position,
    Series,
    Side,
    Termination,
    format_path,
)
from rules.notation import read_steps
from storage import seats, teams, tournaments
from storage.boards import Board, BoardState
from storage.clocks import Clock
from storage.seats import Limited, RatingChange, Seat, SeatKind
from storage.session import Columns, Parameters, Row, Session, assignments
from storage.stored_match import NewMatch, Stakes, Status, StoredMatch, Takeback
from storage.teams import TeamMode, Teams
from storage.users import PREFERENCES, User
from storage.values import Place, Terms


class Conflict(Exception):
    """The match changed after it was read."""


def _seat_columns(seat: str, user: str) -> str:
    names = ("kind", "level", "rating", "rating_change", "limited", "user_id")
    own = (f"{seat}.{name}" for name in names)
    return ", ".join([*own, *(f"{user}.{name}" for name in ("nickname", *PREFERENCES))])


# One row for each board. The two seats come first, so that they can be read by position.
_SEAT_WIDTH = 7 + len(PREFERENCES)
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
# A game at the auto level that is given up sooner says nothing about its player.
_TELLING_TURNS = 10
_NO_CLOCK = dict.fromkeys(Clock._fields)

# Running matches as last saved, by id, so that the next click need not replay their steps.
# Each has beside it all that it follows from, so an entry that is out of date is not used.
_saved: LRUCache[int, tuple[tuple[str, Pitch, Series], Match]] = LRUCache(2500)


def _seat(columns: Sequence[Any], across: bool) -> Seat:
    kind, level, rating, change, limited, user_id, nickname, *preferences = columns
    return Seat(
        SeatKind(kind),
        User.from_columns(user_id, preferences) if user_id else None,
        level,
        None if rating is None else RatingChange(rating, change, limited and Limited(limited)),
        nickname=nickname if across else None,
    )


def _board(row: Columns) -> Board:
    side, state = row["side"] and Side(row["side"]), BoardState(row["state"])
    place = Place.from_row(row)
    return Board(row["board_id"], place, side, row["language"], row["look"], row["game"], state)


def _stakes(row: Columns, against_the_computer: bool) -> Stakes:
    """From columns that only `add` writes."""
    in_tournament, in_teams, across = row["tournament_id"], row["team_mode"], row["side"]
    friendly = row["pool"] is None and not (in_tournament or in_teams or across)
    return Stakes(
        row["pool"],
        bool(row["capped"]),
        early_forfeit_counts=bool(in_tournament),
        counts_from_turn=inf if row["kick_off"] else _TELLING_TURNS * (row["strength"] is not None),
        allows_takebacks=friendly and not against_the_computer,
        allows_help=friendly and against_the_computer,
        allows_rematch=not in_tournament,
    )


def _status(row: Columns) -> Status:
    """A forfeit is stored as void, which is what it is for the ratings."""
    forfeited = row["status"] == Status.VOID and row["tournament_id"] and not row["annulled"]
    return Status.FORFEITED if forfeited else Status(row["status"])


def _read(rows: Sequence[Row]) -> StoredMatch:
    # A `Row` searches its seventy names one by one at every look-up.
    named = [dict(zip(each.keys(), each, strict=True)) for each in rows]
    row = named[0]
    terms = Terms.from_row(row)
    key = row["moves"], terms.pitch, terms.series
    played_on_from = None
    if row["kick_off"]:
        steps, earlier = read_steps(row["moves"]), row["given_steps"]
        played_on_from = Game(Position.decode(row["kick_off"])).play(steps[:earlier])
        match = Match(Series.SINGLE, (played_on_from.play(steps[earlier:]),))
    else:
        saved = _saved.get(row["id"])
        match = saved[1] if saved and saved[0] == key else Match.from_notation(*key)
    if row["winner"] and not match.outcome:
        forfeit = Outcome(Side(row["winner"]), Termination(row["termination"]))
        match = replace(match, forfeit=forfeit)
    takeback = row["takeback"] and Takeback(
        Side(row["takeback"]), row["takeback_version"], bool(row["takeback_declined"])
    )
    across, asked_by = bool(row["side"]), row["rematch_asked_by"]
    first, second = (_seat(rows[0][at : at + _SEAT_WIDTH], across) for at in (0, _SEAT_WIDTH))
    return StoredMatch(
        id=row["id"],
        version=row["version"],
        terms=terms,
        seats={Side.FIRST: first, Side.SECOND: second},
        match=match,
        status=_status(row),
        clock=row["alarm"] and Clock.from_row(row),
        stakes=_stakes(row, SeatKind.COMPUTER in (first.kind, second.kind)),
        tournament_id=row["tournament_id"],
        takeback=takeback,
        first_message_id=row["first_message_id"],
        started_at=row["started_at"],
        ended_at=row["ended_at"],
        boards=list(map(_board, named)),
        rematch_asked=asked_by and (Side(asked_by), row["rematch_asked_at"]),
        annulled=bool(row["annulled"]),
        teams=row["team_mode"] and Teams(TeamMode(row["team_mode"])),
        strength=row["strength"],
        played_on_from=played_on_from,
        next_strength=row["next_strength"],
        later_asked_by=row["later_asked_by"] and Side(row["later_asked_by"]),
        rematch_of=row["rematch_of"],
    )


async def _completed(db: Session, stored: StoredMatch) -> StoredMatch:
    if stored.tournament_id:
        return stored._replace(tournament_round=await tournaments.round_of(db, stored.id))
    if not stored.teams:
        return stored
    chat_id = stored.boards[0].place.chat_id
    members = await teams.members(db, stored.id, chat_id)
    proposals = await teams.proposals(db, stored.id)
    record = await teams.chat_record(db, chat_id, stored.level or 0)
    return stored._replace(
        seats={side: seat._replace(members=members[side]) for side, seat in stored.seats.items()},
        teams=Teams(stored.teams.mode, proposals, record, await teams.last_vote(db, stored.id)),
    )


async def select(db: Session, condition: str, parameters: Parameters) -> list[StoredMatch]:
    rows = await db.rows(f"{_SELECT} WHERE {condition}", parameters)
    found = [_read(list(own)) for _, own in groupby(rows, lambda row: row["id"])]
    return [await _completed(db, stored) for stored in found]


async def get(db: Session, match_id: int) -> StoredMatch | None:
    rows = await db.by_key(f"{_SELECT} WHERE m.id = ?", (match_id,))
    return await _completed(db, _read(rows)) if rows else None


async def from_challenge(db: Session, challenge_id: int) -> StoredMatch | None:
    return next(iter(await select(db, "m.challenge_id = ?", (challenge_id,))), None)


async def rematch_of(db: Session, match_id: int) -> StoredMatch | None:
    return next(iter(await select(db, "m.rematch_of = ?", (match_id,))), None)


async def last_rematch(db: Session, match_id: int) -> int:
    """The newest in the line of rematches that follow it, or else the match itself."""
    while later := await db.by_key("SELECT id FROM matches WHERE rematch_of = ?", (match_id,)):
        match_id = later[0][0]
    return match_id


async def add(
    db: Session, new: NewMatch, capped: bool, clock: Clock | None, first_message_id: int, now: float
) -> int:
    """Add a board in the same transaction: a match is read through its boards."""
    columns = {
        **new.terms.columns(),
        **(clock._asdict() if clock else _NO_CLOCK),
        "strength": new.strength,
        "pool": None if capped else new.pool,
        "capped": capped,
        "tournament_id": new.tournament_id,
        "challenge_id": new.challenge_id,
        "rematch_of": new.rematch_of,
        "team_mode": new.team_mode,
        "first_message_id": first_message_id,
        "started_at": now,
    }
    if game := new.played_on_from:
        moves = format_path(game.steps)
        columns |= {"kick_off": game.start.encode(), "moves": moves, "given_steps": len(moves)}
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
            "status": Status.VOID if after.status is Status.FORFEITED else after.status,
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
    if outcome or after.played_on_from:  # Its steps may follow another kick-off.
        _saved.pop(before.id, None)
    else:
        _saved[before.id] = (columns["moves"], after.match.pitch, after.match.series), after.match
    return after._replace(version=before.version + 1)


async def delete(db: Session, match_id: int) -> None:
    await db.write("DELETE FROM matches WHERE id = ?", (match_id,))


async def ask_for_rematch(db: Session, match_id: int, side: Side, now: float) -> None:
    sql = "UPDATE matches SET rematch_asked_by = ?, rematch_asked_at = ? WHERE id = ?"
    await db.write(sql, (side, now, match_id))


async def ask_to_finish_later(db: Session, match_id: int, side: Side | None) -> None:
    await db.write("UPDATE matches SET later_asked_by = ? WHERE id = ?", (side, match_id))


async def set_pace(db: Session, match_id: int, pace: Pace) -> None:
    sql = "UPDATE matches SET pace = ?, later_asked_by = NULL WHERE id = ?"
    await db.write(sql, (pace, match_id))


async def set_next_strength(db: Session, match_id: int, strength: int) -> None:
    await db.write("UPDATE matches SET next_strength = ? WHERE id = ?", (strength, match_id))


async def set_takeback(db: Session, stored: StoredMatch, takeback: Takeback | None) -> None:
    await db.write(
        "UPDATE matches SET takeback = ?, takeback_version = ?, takeback_declined = ? "
        "WHERE id = ? AND version = ?",
        (*(takeback or (None, None, False)), stored.id, stored.version),
    )
