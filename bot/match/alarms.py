"""Deadlines: reminders, losses on time, and time that is given back."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.core.app import App, Lock
from bot.core.downtime import Cause
from bot.core.events import BoardsOutdated, ClockRunning, OutageEnded
from bot.features.puzzles import streaks
from bot.match import referee, relay, turn_clock, voting
from storage import boards, clocks, matches
from storage.clocks import Alarm
from storage.matches import StoredMatch

# An outage this long gives the players of a tournament more time to say that they are ready.
_NOTICEABLE_SECONDS = 10
# A larger credit is stored at once, so that a crash cannot lose it.
_SMALL_CREDIT = 3.0
_MOST_PINGS = 50
_RUNNING_AT = "clocks ran at"


class Reminder(NamedTuple):
    stored: StoredMatch
    alarm: Alarm
    user_ids: list[int]


async def run_alarms(
    app: App,
    now: float,
    check_connection: Callable[[], Awaitable[None]],
    remind: Callable[[Reminder], None],
) -> float | None:
    """Act on every alarm that is due, and say when the next one is.

    `check_connection` runs before anyone loses on time, and may begin an outage.
    """
    due = await clocks.due(app.db, now) if not app.outage.causes else {}
    due = {match_id: clock for match_id, clock in due.items() if match_id not in app.holds}
    if any(clock.deadline <= now for clock in due.values()):
        await check_connection()
    for match_id in due:
        if reminder := await _run_alarm(app, match_id, now):
            remind(reminder)
    return None if app.outage.causes else await clocks.next_alarm(app.db, now)


async def _run_alarm(app: App, match_id: int, now: float) -> Reminder | None:
    """A reminder is noted before it is sent, so that none is sent twice."""
    async with app.lock(Lock.MATCH, match_id):
        stored = await matches.get(app.db, match_id)
        if not stored or not stored.clock or app.outage.causes or match_id in app.holds:
            return None
        clock = stored.clock
        if clock.alarm_at > now:
            return None
        if clock.alarm is Alarm.VOTE:
            await voting.close(app, stored, now)
            return None
        if clock.deadline <= now:
            if (await referee.enforce_deadline(app, stored, now)).playing:
                await _store_credit(app, stored, now)
            return None
        if clock.alarm is Alarm.SKIP:
            passed = await relay.skip_if_away(app, stored, now)
            return _reminder(passed, Alarm.YOUR_TURN) if passed else None
        pace, movers = stored.terms.pace, stored.seats[stored.match.to_move].users
        active_at = max((app.active_at.get((match_id, u.id), 0.0) for u in movers), default=0.0)
        thinking = clock.alarm is Alarm.NUDGE and not turn_clock.seems_away(pace, active_at, now)
        idle_since = active_at if thinking else None
        following = turn_clock.with_next_alarm(
            pace, clock, now, idle_since, relay=turn_clock.can_skip(stored)
        )
        if not await clocks.change(app.db, match_id, clock, following) or thinking:
            return None
        return _reminder(stored, clock.alarm)


def _reminder(stored: StoredMatch, alarm: Alarm) -> Reminder | None:
    side = stored.match.to_move
    movers = stored.seats[side].users
    if relay.is_relay(stored) and (member := relay.on_turn(stored)):
        movers = [member.user]
    elif stored.teams:
        movers = [member.user for member in voting.voters(stored, side)]
    user_ids = [user.id for user in movers if user.reminders][:_MOST_PINGS]
    return Reminder(stored, alarm, user_ids) if user_ids else None


async def release(app: App, stored: StoredMatch, now: float) -> None:
    """Let the clock run: the mover's board shows the match, or is not going to."""
    if not stored.clock or stored.id not in app.holds:
        return
    app.holds.release(stored.id, now)
    app.events.announce(ClockRunning(stored.clock.alarm_at))
    if app.holds.credit(stored.id, now) > _SMALL_CREDIT:
        async with app.lock(Lock.MATCH, stored.id):
            latest = await matches.get(app.db, stored.id)
            if latest and stored.id not in app.holds:
                await _store_credit(app, latest, now)


async def _store_credit(app: App, stored: StoredMatch, now: float) -> None:
    """The caller holds the match's lock."""
    if not stored.clock:
        return
    pace, credit = stored.terms.pace, app.holds.credit(stored.id, now)
    extended = turn_clock.extended(pace, stored.clock, credit, now)
    if await clocks.change(app.db, stored.id, stored.clock, extended):
        app.holds.clear(stored.id)
        if turn_clock.noticeable(pace, credit):
            app.events.announce(BoardsOutdated([stored.id]))
    app.events.announce(ClockRunning(extended.alarm_at))


async def stop_for_start_up(app: App, now: float) -> None:
    """Begin the outage that lasts from when clocks last ran until the bot is ready."""
    ran_at = float(await app.db.recall(_RUNNING_AT) or 0)
    # If the machine's clock has gone back, there is no telling how long the bot was down.
    app.outage.begin(Cause.START_UP, ran_at if ran_at <= now else 0)


async def note_running(app: App, now: float) -> None:
    """Record that clocks have run until now, so that the next start knows how long it was down."""
    if not app.outage.causes:
        await app.db.note(_RUNNING_AT, str(now))


async def start_after_start_up(app: App, now: float) -> None:
    """A board that the last run left behind is redrawn before its match's clock runs."""
    behind = await boards.matches_behind(app.db)
    running = {match_id for match_id, _, _ in await clocks.running(app.db)}
    for match_id in running.intersection(behind):
        app.holds.hold(match_id, now)
    app.events.announce(BoardsOutdated(behind))
    await end_outage(app, Cause.START_UP, now)


async def end_outage(app: App, cause: str, now: float) -> None:
    """End one cause of an outage. After the last one, every clock gets the lost time back."""
    outage = app.outage
    if outage.causes != {cause}:
        outage.causes.discard(cause)
        return
    downtime = now - outage.since
    try:
        moved = await _give_back(app, downtime, now)
    except BaseException:
        if len(outage.causes) > 1:  # The write's own fault holds the clocks now.
            outage.causes.discard(cause)
        raise
    outage.causes.discard(cause)
    if downtime > _NOTICEABLE_SECONDS:
        outage.ended_at = now
    app.events.announce(BoardsOutdated(moved))
    if not outage.causes:
        app.events.announce(OutageEnded())


async def _give_back(app: App, downtime: float, now: float) -> list[int]:
    """Gives the matches whose deadline moved by enough to show."""
    async with app.db.transaction() as tx:
        running = await clocks.running(tx)
        changes = {
            match_id: turn_clock.after_outage(pace, clock, downtime, now)
            for match_id, pace, clock in running
        }
        await clocks.replace_all(tx, changes)
        await streaks.excuse_outage(tx, app.outage.since, now)
        # This is also the write that shows whether a full disk has room again.
        await tx.note(_RUNNING_AT, str(now))
    return [
        match_id
        for match_id, pace, clock in running
        if turn_clock.noticeable(pace, changes[match_id].deadline - clock.deadline)
    ]
