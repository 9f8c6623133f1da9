"""Deadlines: reminders, losses on time, and time given back after an outage."""

from bot.usecases import referee
from bot.usecases.app import App
from rules import Pace
from storage import matches
from storage.matches import Alarm, Clock, StoredMatch

_NOTICEABLE_SECONDS = 10


async def ring(app: App, match_id: int, now: float) -> tuple[StoredMatch, Alarm] | None:
    """Do what the match's clock has due. It is stored first, so no reminder is sent twice."""
    async with app.lock("match", match_id):
        stored = await matches.get(app.db, match_id)
        if not stored or not stored.clock or stored.clock.alarm_at > now or app.outage.causes:
            return None
        clock = stored.clock
        if clock.deadline <= now:
            return await referee.enforce_deadline(app, stored, now), Alarm.DEADLINE
        following = referee.warning_clock(stored.terms.pace, clock.deadline)
        if following.alarm_at <= now:
            following = Clock(clock.deadline, Alarm.DEADLINE, clock.deadline)
        rung = await matches.set_clock(app.db, match_id, clock, following)
        return (stored, clock.alarm) if rung else None


async def resume(app: App, cause: str, now: float) -> list[int]:
    """End one cause of an outage. After the last, give the matches whose deadlines moved."""
    if app.outage.causes != {cause}:
        app.outage.causes.discard(cause)
        return []
    moved = []
    async with app.db.transaction() as tx:
        for match_id, pace, clock in await matches.running_clocks(tx):
            resumed = _resumed(pace, clock, now - app.outage.since, now)
            if resumed != clock and await matches.set_clock(tx, match_id, clock, resumed):
                moved.append(match_id)
        # A full disk shows only when something is written.
        await tx.note("clocks resumed", str(now))
    app.outage.causes.discard(cause)
    if now - app.outage.since > _NOTICEABLE_SECONDS:
        app.outage.ended_at = now
    return moved


def _resumed(pace: Pace, clock: Clock, downtime: float, now: float) -> Clock:
    deadline = pace.resumed(clock.deadline, now)
    if deadline == clock.deadline:
        return clock
    if downtime < pace.warning / 3:
        # Discord asks for a reconnect every so often. A fresh clock each time would never end.
        return Clock(clock.deadline + downtime, clock.alarm, clock.alarm_at + downtime)
    if clock.alarm is Alarm.WARNING:
        return referee.warning_clock(pace, deadline)
    return Clock(deadline, clock.alarm, deadline if clock.alarm is Alarm.DEADLINE else now)
