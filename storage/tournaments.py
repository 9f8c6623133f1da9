"""Tournaments, their entrants and their fixtures."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from rules.tournament import Decision, Draw, Fixture, Format
from storage import users
from storage.database import Row, Session, assignments
from storage.values import Place, Terms


class Stage(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Notice(StrEnum):
    OWED = "owed"
    POSTED = "posted"
    STALE = "stale"
    CLOSED = "closed"


class Entrant(NamedTuple):
    id: int
    user_id: int | None
    seed: int | None
    out: bool


class Meeting(NamedTuple):
    """A fixture, and how far its players have come with it."""

    id: int
    fixture: Fixture
    ready: int | None
    deadline: float
    match_id: int | None
    message_id: int | None
    notice: Notice

    @property
    def waiting(self) -> bool:
        return not (self.fixture.decision or self.match_id)

    @property
    def called(self) -> bool:
        """Whether its players' wait is running."""
        return self.waiting and self.notice is not Notice.OWED

    @property
    def notice_after_change(self) -> Notice:
        return Notice.STALE if self.called else self.notice


@dataclass(frozen=True)
class Tournament:
    id: int
    place: Place
    organiser_id: int | None
    name: str
    format: Format
    terms: Terms
    rated: bool
    stage: Stage
    version: int
    shown: int
    announced: bool
    created_at: float
    language: str
    entrants: list[Entrant]
    meetings: list[Meeting]

    @property
    def active(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.RUNNING)

    @property
    def draw(self) -> Draw:
        """Only once it has started."""
        out = {each.seed for each in self.entrants if each.seed and each.out}
        return Draw(self.format, len(self.entrants), [m.fixture for m in self.meetings], out)

    def user_id(self, seed: int | None) -> int | None:
        return next((each.user_id for each in self.entrants if seed and each.seed == seed), None)

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)


def _meeting(row: Row) -> Meeting:
    decision = row["decision"] and Decision(row["decision"])
    fixture = Fixture(
        row["round"], row["slot"], row["first"], row["second"], decision, row["winner"]
    )
    progress = (row[name] for name in ("ready", "deadline", "match_id", "message_id"))
    return Meeting._make((row["id"], fixture, *progress, Notice(row["notice"])))


async def get(db: Session, tournament_id: int) -> Tournament | None:
    """Three reads, so hold the tournament's lock."""
    key = (tournament_id,)
    row = await db.row(
        "SELECT t.*, coalesce(c.language, c.locale) AS language "
        "FROM tournaments t JOIN chats c ON c.id = t.chat_id WHERE t.id = ?",
        key,
    )
    if not row:
        return None
    entrants = await db.rows(
        "SELECT id, user_id, seed, out FROM entrants WHERE tournament_id = ? ORDER BY seed, id", key
    )
    meetings = await db.rows(
        "SELECT * FROM fixtures WHERE tournament_id = ? ORDER BY round, slot", key
    )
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
        language=row["language"],
        entrants=[Entrant(*each) for each in entrants],
        meetings=list(map(_meeting, meetings)),
    )


async def add(
    db: Session,
    place: Place,
    organiser_id: int,
    name: str,
    format: Format,
    terms: Terms,
    rated: bool,
    now: float,
) -> int:
    await users.ensure(db, organiser_id)
    own = {"organiser_id": organiser_id, "name": name, "format": format, "rated": rated}
    columns = {**place.columns(), **terms.columns(), **own, "created_at": now}
    return await db.insert("tournaments", columns)


async def delete(db: Session, tournament_id: int) -> None:
    await db.write("DELETE FROM tournaments WHERE id = ?", (tournament_id,))


async def _update(db: Session, table: str, row_id: int, columns: dict[str, Any]) -> None:
    sql = f"UPDATE {table} SET {assignments(columns)} WHERE id = :id"
    await db.write(sql, {**columns, "id": row_id})


async def update(db: Session, tournament_id: int, **columns: Any) -> None:
    await _update(db, "tournaments", tournament_id, columns)


async def update_entrant(db: Session, entrant: Entrant, **columns: Any) -> None:
    await _update(db, "entrants", entrant.id, columns)


async def update_meeting(db: Session, meeting: Meeting, **columns: Any) -> None:
    await _update(db, "fixtures", meeting.id, columns)


async def touch_involving(db: Session, user_id: int) -> None:
    await db.write(
        "UPDATE tournaments SET version = version + 1 WHERE organiser_id = :user "
        "OR id IN (SELECT tournament_id FROM entrants WHERE user_id = :user)",
        {"user": user_id},
    )


async def touch(db: Session, tournament_id: int) -> None:
    """Note that its message is behind."""
    await db.write("UPDATE tournaments SET version = version + 1 WHERE id = ?", (tournament_id,))


async def enter(db: Session, tournament_id: int, user_id: int) -> None:
    await users.ensure(db, user_id)
    await db.insert("entrants", {"tournament_id": tournament_id, "user_id": user_id})


async def strike_off(db: Session, entrant: Entrant) -> None:
    await db.write("DELETE FROM entrants WHERE id = ?", (entrant.id,))


async def add_round(
    db: Session, tournament_id: int, fixtures: Iterable[Fixture], deadline: float
) -> None:
    for fixture in fixtures:
        notice = Notice.CLOSED if fixture.decision else Notice.OWED
        columns = {"tournament_id": tournament_id, "deadline": deadline, "notice": notice}
        await db.insert("fixtures", asdict(fixture) | columns)


async def needing_care(db: Session) -> list[int]:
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
    sql = "SELECT id, name FROM tournaments WHERE champion_id = ? AND chat_id = ? ORDER BY id DESC"
    return [(row[0], row[1]) for row in await db.rows(sql, (user_id, chat_id))]
