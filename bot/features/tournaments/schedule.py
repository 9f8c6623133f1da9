"""A tournament's set start, and its weekly repeat."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core import typed_times
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.features.tournaments.events import TournamentChanged
from storage import tournaments
from storage.tournaments import Stage

# A weekly tournament stops after too few have joined it so many times in a row.
IDLE_WEEKS = 4


class Start(NamedTuple):
    at: float
    zone: ZoneInfo


async def usual_zone(app: App, actor: Actor) -> str:
    """The zone of the chat's last tournament that had one, or nothing."""
    return await tournaments.last_zone(app.db, actor.chat_id) or ""


async def read_start(app: App, actor: Actor, typed: str, typed_zone: str) -> Start:
    """It stores nothing: a start counts only once it has been shown back and confirmed."""
    name = typed_zone.strip() or await usual_zone(app, actor)
    if not name and typed_times.needs_zone(typed):
        raise Refusal(
            "Which time zone is that in? Try again with one, such as `Europe/Warsaw`, "
            "`New York` or `UTC+2`."
        )
    zone = typed_times.read_zone(name or "UTC")
    return Start(typed_times.read_time(typed, zone, actor.now), zone)


async def open_next_week(app: App, tournament_id: int, now: float) -> None:
    """For a weekly tournament that is over. The repeat passes to the new one, so it opens once."""
    async with app.lock("tournament", tournament_id), app.db.transaction() as tx:
        last = await tournaments.get(tx, tournament_id)
        if not last or last.active or not (last.weekly and last.starts_at and last.zone):
            return
        await tournaments.update(tx, last.id, weekly=False)
        idle_weeks = last.idle_weeks + 1 if last.stage is Stage.CANCELLED else 0
        if idle_weeks >= IDLE_WEEKS:
            return
        starts_at = typed_times.week_after(last.starts_at, ZoneInfo(last.zone))
        while starts_at <= now:
            starts_at = typed_times.week_after(starts_at, ZoneInfo(last.zone))
        place = last.place.at(None)
        added = await tournaments.add(
            tx, place, last.organiser_id, last.setup, last.first_message_id, now
        )
        repeat = {"starts_at": starts_at, "zone": last.zone, "idle_weeks": idle_weeks}
        await tournaments.update(tx, added, weekly=True, **repeat)
        await tournaments.mark_behind(tx, added)
    app.events.announce(TournamentChanged(added))
