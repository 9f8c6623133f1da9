"""What happens as a turn's time passes: reminders, closing votes, and losses on time."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.core import limits
from bot.core.app import App
from bot.match import referee, relay, turn_clock, voting
from bot.match.lost_time import store_credit
from storage import boards, clocks, matches
from storage.clocks import Alarm
from storage.stored_match import StoredMatch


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
    cut_off = await boards.running_in(app.db, app.outage.servers) if app.outage.servers else {}
    due = {n: clock for n, clock in due.items() if n not in app.holds and n not in cut_off}
    if any(clock.deadline <= now for clock in due.values()):
        await check_connection()
    for match_id in due:
        if reminder := await _run_alarm(app, match_id, now):
            remind(reminder)
    return None if app.outage.causes else await clocks.next_alarm(app.db, now)


async def _run_alarm(app: App, match_id: int, now: float) -> Reminder | None:
    """A reminder is noted before it is sent, so that none is sent twice."""
    async with app.lock("match", match_id):
        stored = await matches.get(app.db, match_id)
        if not stored or not stored.clock:
            return None
        if app.outage.stops(*stored.chat_ids) or match_id in app.holds:
            return None
        clock = stored.clock
        if clock.alarm_at > now:
            return None
        if clock.alarm is Alarm.VOTE:
            await voting.close(app, stored, now)
            return None
        if clock.deadline <= now:
            if (await referee.enforce_deadline(app, stored, now)).playing:
                await store_credit(app, stored, now)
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
    user_ids = [user.id for user in movers if user.reminders][: limits.TEAM_PINGS]
    return Reminder(stored, alarm, user_ids) if user_ids else None
