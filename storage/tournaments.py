"""Reading and writing tournaments, their entrants and their fixtures."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from rules import Side
from rules.tournament import Decision, Fixture, Format
from storage import blocks, names, users
from storage.session import Row, Session, assignments
from storage.stored_tournament import (
    Entrant,
    ReadyCheck,
    Removal,
    Setup,
    Stage,
    StoredFixture,
    Tournament,
    TournamentRound,
)
from storage.values import Place, Terms

_COLUMN_OF = {"ready_check": "notice", "thread_id": "thread_channel_id"}


def _fixture(row: Row) -> StoredFixture:
    decision = row["decision"] and Decision(row["decision"])
    fixture = Fixture(
        row["round"], row["slot"], row["first"], row["second"], decision, row["winner"]
    )
    progress = (row[name] for name in ("ready", "deadline", "match_id", "message_id"))
    check = ReadyCheck(row["notice"]), row["thread_channel_id"]
    match = bool(row["match_is_over"]), row["match_winner"] and Side(row["match_winner"])
    return StoredFixture._make((row["id"], fixture, *progress, *check, *match))


async def get(db: Session, tournament_id: int) -> Tournament | None:
    """Several reads, so hold the tournament's lock."""
    key = (tournament_id,)
    row = await db.row(
        "SELECT t.*, coalesce(c.language, c.locale) AS language "
        "FROM tournaments t JOIN chats c ON c.id = t.chat_id WHERE t.id = ?",
        key,
    )
    if not row:
        return None
    entrants = await db.rows(
        "SELECT e.id, user_id, seed, out, resting, reminders, champion FROM entrants e "
        "LEFT JOIN users u ON u.id = user_id WHERE tournament_id = ? ORDER BY seed, e.id",
        key,
    )
    fixtures = await db.rows(
        "SELECT f.*, m.status != 'playing' AS match_is_over, m.winner AS match_winner "
        "FROM fixtures f LEFT JOIN matches m ON m.id = f.match_id "
        "WHERE f.tournament_id = ? ORDER BY round, slot",
        key,
    )
    removals = await db.rows(
        "SELECT id, user_id, official_id, announced FROM removals WHERE tournament_id = ?", key
    )
    people = [row["organiser_id"], row["cancelled_by"], *(each["user_id"] for each in entrants)]
    people += [each["official_id"] for each in removals]
    seeds = {each["user_id"]: each["seed"] for each in entrants if each["user_id"]}
    pairs_freely = row["format"] == Format.ARENA and row["stage"] == Stage.RUNNING
    blocked = await blocks.made(db, seeds, seeds) if pairs_freely else set()
    return Tournament(
        id=row["id"],
        place=Place.from_row(row),
        organiser_id=row["organiser_id"],
        name=row["name"],
        format=Format(row["format"]),
        terms=Terms.from_row(row),
        rated=bool(row["rated"]),
        stage=Stage(row["stage"]),
        version=row["version"],
        shown=row["shown"],
        announced=bool(row["announced"]),
        created_at=row["created_at"],
        first_message_id=row["first_message_id"],
        language=row["language"],
        names=await names.in_chat(db, row["chat_id"], people),
        entrants=[Entrant(*each) for each in entrants],
        fixtures=list(map(_fixture, fixtures)),
        removals=[Removal(*each) for each in removals],
        starts_at=row["starts_at"],
        zone=row["zone"],
        local_start=row["local_start"] and datetime.fromisoformat(row["local_start"]),
        weekly=bool(row["weekly"]),
        idle_weeks=row["idle_weeks"],
        minutes=row["minutes"],
        ends_at=row["ends_at"],
        timed_from=row["timed_from"],
        time_is_up=bool(row["time_is_up"]),
        may_thread=bool(row["may_thread"]),
        thread_id=row["thread_channel_id"],
        shown_at=row["shown_at"],
        cancelled_by=row["cancelled_by"],
        days=row["days"],
        news_at=row["news_at"],
        posted_news_at=row["posted_news_at"],
        news_tried_at=row["news_tried_at"],
        apart={frozenset(seeds[user_id] for user_id in pair) for pair in blocked},
    )


async def round_of(db: Session, match_id: int) -> TournamentRound | None:
    rows = await db.by_key(
        "SELECT t.id, name, format, (SELECT count(*) FROM entrants WHERE tournament_id = t.id), "
        "round, coalesce(decision = 'played', stage = 'running') "
        "FROM fixtures f JOIN tournaments t ON t.id = f.tournament_id WHERE match_id = ?",
        (match_id,),
    )
    return next((TournamentRound(row[0], row[1], Format(row[2]), *row[3:]) for row in rows), None)


async def last_zone(db: Session, chat_id: int) -> str | None:
    """Before schema 16, a delay with no zone was stored as UTC. Only a delay has odd seconds."""
    zone: str | None = await db.value(
        "SELECT zone FROM tournaments WHERE chat_id = ? AND zone NOT NULL "
        "AND NOT (zone = 'UTC' AND starts_at % 60) ORDER BY id DESC LIMIT 1",
        (chat_id,),
    )
    return zone


async def weekly_starts(db: Session, last: Tournament) -> list[float]:
    """Of a weekly tournament and those that it repeats, oldest first."""
    rows = await db.rows(
        "SELECT starts_at FROM tournaments "
        "WHERE chat_id = ? AND first_message_id = ? AND zone IS ? AND id <= ? ORDER BY id",
        (last.place.chat_id, last.first_message_id, last.zone, last.id),
    )
    return [row[0] for row in rows]


async def add(
    db: Session,
    place: Place,
    organiser_id: int | None,
    setup: Setup,
    first_message_id: int,
    now: float,
) -> int:
    await users.ensure(db, organiser_id)
    own = {name: value for name, value in setup._asdict().items() if name != "terms"}
    origin = {"organiser_id": organiser_id, "first_message_id": first_message_id, "created_at": now}
    return await db.insert("tournaments", place.columns() | setup.terms.columns() | own | origin)


async def delete(db: Session, tournament_id: int) -> None:
    await db.write("DELETE FROM tournaments WHERE id = ?", (tournament_id,))


async def _update(db: Session, table: str, row_id: int, columns: dict[str, Any]) -> None:
    columns = {_COLUMN_OF.get(name, name): value for name, value in columns.items()}
    sql = f"UPDATE {table} SET {assignments(columns)} WHERE id = :id"
    await db.write(sql, {**columns, "id": row_id})


async def update(db: Session, tournament_id: int, **columns: Any) -> None:
    await _update(db, "tournaments", tournament_id, columns)


async def cancel(db: Session, tournament_id: int, official_id: int) -> None:
    await users.ensure(db, official_id)
    await update(db, tournament_id, stage=Stage.CANCELLED, cancelled_by=official_id, weekly=False)


async def update_entrant(db: Session, entrant: Entrant, **columns: Any) -> None:
    await _update(db, "entrants", entrant.id, columns)


async def update_fixture(db: Session, stored: StoredFixture, **columns: Any) -> None:
    await _update(db, "fixtures", stored.id, columns)


async def signed_up_by(db: Session, user_id: int, chat_id: int) -> list[int]:
    """The chat's tournaments that the person has joined, and that have yet to start."""
    sql = (
        "SELECT t.id FROM entrants CROSS JOIN tournaments t ON t.id = tournament_id "
        "WHERE user_id = ? AND chat_id = ? AND stage = 'open'"
    )
    return [row[0] for row in await db.rows(sql, (user_id, chat_id))]


async def mark_behind_involving(db: Session, user_id: int) -> list[int]:
    rows = await db.write(
        "UPDATE tournaments SET version = version + 1 WHERE organiser_id = :user "
        "OR cancelled_by = :user "
        "OR id IN (SELECT tournament_id FROM entrants WHERE user_id = :user) RETURNING id",
        {"user": user_id},
    )
    return [row[0] for row in rows]


async def mark_behind(db: Session, tournament_id: int) -> None:
    await db.write("UPDATE tournaments SET version = version + 1 WHERE id = ?", (tournament_id,))


async def note_shown(db: Session, drawn: Tournament, now: float) -> None:
    await update(db, drawn.id, shown=drawn.version, shown_at=now)


async def enter(db: Session, tournament_id: int, user_id: int, seed: int | None) -> None:
    await users.ensure(db, user_id)
    await db.insert("entrants", {"tournament_id": tournament_id, "user_id": user_id, "seed": seed})


async def add_removal(db: Session, tournament_id: int, user_id: int, official_id: int) -> None:
    await users.ensure(db, official_id)
    people = {"user_id": user_id, "official_id": official_id}
    await db.insert("removals", {"tournament_id": tournament_id, **people})


def _fingerprint(tournament_id: int, user_id: int) -> bytes:
    return users.fingerprint(f"{tournament_id} removes", user_id)


async def was_removed(db: Session, tournament_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM removals WHERE tournament_id = ? AND (+user_id = ? OR fingerprint = ?)"
    return bool(await db.row(sql, (tournament_id, user_id, _fingerprint(tournament_id, user_id))))


async def keep_removals_unnamed(tx: Session, user_id: int) -> None:
    """Before that person is erased, so that they stay out of the unfinished tournaments."""
    rows = await tx.rows(
        "SELECT r.id, t.id FROM removals r CROSS JOIN tournaments t ON t.id = r.tournament_id "
        "WHERE r.user_id = ? AND +t.stage IN ('open', 'running')",
        (user_id,),
    )
    for removal_id, tournament_id in rows:
        columns = {"fingerprint": _fingerprint(tournament_id, user_id)}
        await _update(tx, "removals", removal_id, columns)


async def note_announced(db: Session, removal: Removal) -> None:
    await _update(db, "removals", removal.id, {"announced": True})


async def strike_off(db: Session, entrant: Entrant) -> None:
    await db.write("DELETE FROM entrants WHERE id = ?", (entrant.id,))


async def add_round(
    db: Session, tournament_id: int, fixtures: Iterable[Fixture], deadline: float
) -> None:
    for fixture in fixtures:
        notice = ReadyCheck.CLOSED if fixture.decision else ReadyCheck.UNSENT
        columns = {"tournament_id": tournament_id, "deadline": deadline, "notice": notice}
        await db.insert("fixtures", asdict(fixture) | columns)


async def needing_work(db: Session) -> list[int]:
    sql = "SELECT id FROM tournaments WHERE stage IN ('open', 'running') OR shown < version"
    return [row[0] for row in await db.rows(sql)]


async def organised_by(db: Session, user_id: int, chat_id: int) -> list[int]:
    """Only the unfinished."""
    sql = (
        "SELECT id FROM tournaments "
        "WHERE organiser_id = ? AND +chat_id = ? AND +stage IN ('open', 'running')"
    )
    return [row[0] for row in await db.rows(sql, (user_id, chat_id))]


async def running_with(db: Session, user_id: int, chat_id: int) -> list[int]:
    sql = (
        "SELECT t.id FROM entrants e JOIN tournaments t ON t.id = e.tournament_id "
        "WHERE e.user_id = ? AND +t.chat_id = ? AND +t.stage = 'running'"
    )
    return [row[0] for row in await db.rows(sql, (user_id, chat_id))]


async def titles(db: Session, user_id: int, chat_id: int) -> list[tuple[int, str]]:
    """The number and name of each tournament that they won, newest first."""
    sql = (
        "SELECT t.id, name FROM entrants CROSS JOIN tournaments t ON t.id = tournament_id "
        "WHERE user_id = ? AND champion AND chat_id = ? ORDER BY t.id DESC"
    )
    return [(row[0], row[1]) for row in await db.rows(sql, (user_id, chat_id))]
