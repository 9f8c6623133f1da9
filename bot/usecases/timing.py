"""The arithmetic of a match's clock: when a turn ends, and which alarm comes next."""

from rules import Pace
from storage.clocks import Alarm, Clock
from storage.matches import NewMatch, StoredMatch


def first_clock(new: NewMatch, now: float) -> Clock | None:
    if not new.first.user:
        return None
    return _turn_clock(new.terms.pace, now, reminders=bool(new.second.user))


def next_clock(stored: StoredMatch, now: float) -> Clock | None:
    """For the turn that has just begun. The computer has no clock."""
    if stored.computer_to_move:
        return None
    return _turn_clock(stored.terms.pace, now, reminders=not stored.computer)


def after_alarm(pace: Pace, clock: Clock, now: float) -> Clock:
    warning_at = clock.deadline - pace.warning
    if warning_at > now and clock.alarm is not Alarm.WARNING:
        return clock._replace(alarm=Alarm.WARNING, alarm_at=warning_at)
    return clock._replace(alarm=Alarm.DEADLINE, alarm_at=clock.deadline)


def extended(pace: Pace, clock: Clock, seconds: float, now: float) -> Clock:
    """The clock with that time given back, up to the turn's full time."""
    deadline = max(clock.deadline, min(clock.deadline + seconds, now + pace.seconds))
    if clock.alarm is Alarm.YOUR_TURN:
        return clock._replace(deadline=deadline)
    return clock._replace(deadline=deadline, alarm_at=deadline - (clock.deadline - clock.alarm_at))


def after_outage(pace: Pace, clock: Clock, downtime: float, now: float) -> Clock:
    """The lost time comes back. A turn that is nearly out starts afresh: its player may be away."""
    # Discord asks for a reconnect every so often. A fresh turn each time would never end.
    if noticeable(pace, downtime):
        downtime = max(downtime, pace.resumed(clock.deadline, now) - clock.deadline)
    return extended(pace, clock, downtime, now)


def noticeable(pace: Pace, seconds: float) -> bool:
    """Whether so much time matters at this pace."""
    return seconds >= pace.warning / 3


def _turn_clock(pace: Pace, now: float, *, reminders: bool) -> Clock:
    deadline = now + pace.seconds
    if not reminders:
        return Clock(deadline, Alarm.DEADLINE, deadline)
    if pace.live:
        return Clock(deadline, Alarm.WARNING, deadline - pace.warning)
    return Clock(deadline, Alarm.YOUR_TURN, now)
