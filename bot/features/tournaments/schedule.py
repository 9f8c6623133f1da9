"""A tournament's set start, and its weekly repeat."""

from datetime import UTC, datetime, timedelta, tzinfo
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core import paces, typed_times
from bot.core.app import Actor, App
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.progress import one_at_a_time
from storage import tournaments
from storage.session import Session
from storage.stored_tournament import Stage, Tournament

# A weekly tournament stops after too few have joined it so many times in a row.
IDLE_WEEKS = 4
_WEEK = timedelta(weeks=1)


class Start(NamedTuple):
    """A delay needs no zone. Without one, a weekly start goes by UTC."""

    at: float
    zone: ZoneInfo | None

    @property
    def zone_key(self) -> str | None:
        return self.zone.key if self.zone else None

    @property
    def local(self) -> datetime:
        return _on_clocks(self.at, self.zone or UTC)


async def usual_zone(app: App, actor: Actor) -> str:
    """The zone of the chat's last tournament that had one, or nothing."""
    return await tournaments.last_zone(app.db, actor.chat_id) or ""


async def read_start(app: App, actor: Actor, typed: str, typed_zone: str) -> Start:
    """It stores nothing: a start counts only once it has been shown back and confirmed."""
    name = typed_zone.strip() or await usual_zone(app, actor)
    zone = typed_times.read_zone(name) if name else None
    return Start(typed_times.read_time(typed, zone, actor.now), zone)


async def open_next_week(app: App, tournament_id: int, now: float) -> None:
    """For a weekly tournament that is over. The repeat passes to the new one, so it opens once."""
    async with (
        app.lock("tournament", tournament_id),
        one_at_a_time(app),
        app.db.transaction() as tx,
    ):
        last = await tournaments.get(tx, tournament_id)
        if not last or last.active or not (last.weekly and last.starts_at):
            return
        await tournaments.update(tx, last.id, weekly=False)
        idle_weeks = last.idle_weeks + 1 if last.stage is Stage.CANCELLED else 0
        if idle_weeks >= IDLE_WEEKS:
            return
        zone = ZoneInfo(last.zone) if last.zone else UTC
        local = (last.local_start or await _first_asked_for(tx, last, zone)) + _WEEK
        while (starts_at := _moment(local, zone)) <= now:
            local += _WEEK
        place = last.place.at(None)
        setup = last.setup._replace(terms=paces.playable(app, last.terms))
        added = await tournaments.add(
            tx, place, last.organiser_id, setup, last.first_message_id, now
        )
        repeat = {"starts_at": starts_at, "zone": last.zone, "idle_weeks": idle_weeks}
        await tournaments.update(tx, added, weekly=True, local_start=local.isoformat(), **repeat)
        await tournaments.mark_behind(tx, added)
    app.events.announce(TournamentChanged(added))


async def _first_asked_for(tx: Session, last: Tournament, zone: tzinfo) -> datetime:
    """Before schema 16, a time that the clocks skipped stayed an hour late in all later weeks."""
    starts = [_on_clocks(at, zone) for at in await tournaments.weekly_starts(tx, last)]
    asked_for = starts[0]
    for before, start in pairwise(starts):
        weeks = round((start - before) / _WEEK) * _WEEK
        repeated = _on_clocks(_moment(before + weeks, zone), zone) == start
        asked_for = asked_for + weeks if repeated else start
    return asked_for


def _on_clocks(moment: float, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)


def _moment(local: datetime, zone: tzinfo) -> float:
    """A time that the clocks skip comes an hour later. One that they show twice is the first."""
    return local.replace(tzinfo=zone).timestamp()
