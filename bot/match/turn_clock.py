"""The arithmetic of a match's clock: when a turn ends, and which alarm comes next."""

from rules import Pace, Side
from storage.clocks import Alarm, Clock
from storage.seats import SeatKind
from storage.stored_match import NewMatch, StoredMatch
from storage.teams import TeamMode

# A player who has done nothing for this long seems to have looked away.
_NUDGE_SECONDS = {
    Pace.NORMAL: 60,
    Pace.BANK_1_1: 20,
    Pace.BANK_3_3: 45,
    Pace.BANK_5_5: 60,
    Pace.BANK_15_10: 120,
}
# In each side's first turn, before the bank runs. What is left of it cannot be saved up.
_SECONDS_TO_OPEN_THE_PAGE = {Pace.BANK_1_1: 60}
# No reminder comes sooner than this after the turn began or after another one.
_QUIET_SECONDS = 10
_LONGEST_SHARE_OF_A_BANK = 30


def first_clock(new: NewMatch, now: float) -> Clock | None:
    if new.first.kind is SeatKind.COMPUTER:
        return None
    pace, reminders = (
        new.terms.pace,
        bool(new.team_mode) or new.second.kind is not SeatKind.COMPUTER,
    )
    relay = new.team_mode is TeamMode.RELAY and len(new.first.members) > 1
    free = _SECONDS_TO_OPEN_THE_PAGE.get(pace, 0)
    return _turn_clock(
        pace, now, free, pace.seconds, pace.seconds, reminders=reminders, relay=relay
    )


def next_clock(before: StoredMatch, after: StoredMatch, credit: float, now: float) -> Clock | None:
    """For the turn that has just begun. `credit` is time in the last one that is not charged."""
    pace, mover = after.terms.pace, after.match.to_move
    time_left = dict.fromkeys(Side, float(pace.seconds))
    clock, same_game = before.clock, len(before.match.games) == len(after.match.games)
    if pace.increment and clock and clock.bank is not None and same_game:
        last_mover = before.match.to_move
        played = len(after.match.game.steps) > len(before.match.game.steps)
        left = min(clock.bank, max(0.0, clock.deadline + credit - now))
        time_left[last_mover] = left + (pace.increment if played else 0)
        time_left[last_mover.opponent] = clock.other_bank or 0.0
    if after.computer_to_move:
        return None
    own, other = time_left[mover], time_left[mover.opponent]
    reminders = bool(after.teams) or not after.computer
    free = free_seconds(after)
    return _turn_clock(pace, now, free, own, other, reminders=reminders, relay=can_skip(after))


def free_seconds(stored: StoredMatch) -> int:
    """How long the running turn may take before it costs anything of the bank."""
    turns_played = stored.turn[1] - stored.given_turns
    return _SECONDS_TO_OPEN_THE_PAGE.get(stored.terms.pace, 0) if turns_played < len(Side) else 0


def can_skip(stored: StoredMatch) -> bool:
    """Whether the turn is a relay's, with another member to pass it to."""
    relay = stored.teams and stored.teams.mode is TeamMode.RELAY
    return bool(relay) and len(stored.seats[stored.match.to_move].members) > 1


def with_next_alarm(
    pace: Pace, clock: Clock, now: float, idle_since: float | None = None, *, relay: bool = False
) -> Clock:
    """The clock, set for its next alarm. A nudge is among them only if `idle_since` is given."""
    warning_at = clock.deadline - pace.warning
    if relay:
        # Each member gets a third of what is left. Once time is short, any of them may move.
        share = (clock.deadline - now) / 3
        skip_at = now + (min(share, _LONGEST_SHARE_OF_A_BANK) if pace.increment else share)
        if now < warning_at:
            return clock._replace(alarm=Alarm.SKIP, alarm_at=skip_at)
    elif idle_since is not None and pace in _NUDGE_SECONDS:
        nudge_at = idle_since + _NUDGE_SECONDS[pace]
        if nudge_at + _QUIET_SECONDS < warning_at:
            return clock._replace(alarm=Alarm.NUDGE, alarm_at=nudge_at)
    if warning_at >= now + _QUIET_SECONDS:
        return clock._replace(alarm=Alarm.WARNING, alarm_at=warning_at)
    return clock._replace(alarm=Alarm.DEADLINE, alarm_at=clock.deadline)


def seems_away(pace: Pace, active_at: float, now: float) -> bool:
    return now - active_at >= _NUDGE_SECONDS.get(pace, 0)


def extended(pace: Pace, clock: Clock, seconds: float, now: float) -> Clock:
    """The clock with that time given back, up to what the turn began with."""
    full_time = pace.seconds if clock.bank is None else clock.bank
    return _until(clock, min(clock.deadline + seconds, now + full_time))


def after_outage(pace: Pace, clock: Clock, downtime: float, now: float) -> Clock:
    """The lost time comes back. A turn that is nearly out starts afresh: its player may be away."""
    # Discord asks for a reconnect every so often. A fresh turn each time would never end.
    if not noticeable(pace, downtime):
        return extended(pace, clock, downtime, now)
    downtime = max(downtime, pace.resumed(clock.deadline, now) - clock.deadline)
    # Even a nearly empty bank leaves time to notice that play is back. It cannot be saved up.
    return _until(extended(pace, clock, downtime, now), now + 2 * pace.warning)


def noticeable(pace: Pace, seconds: float) -> bool:
    """Whether so much time matters at this pace."""
    return seconds >= pace.warning / 3


def _until(clock: Clock, deadline: float) -> Clock:
    """The clock with that deadline if it is later, and its alarm moved along."""
    if deadline <= clock.deadline:
        return clock
    if clock.alarm is Alarm.YOUR_TURN:
        return clock._replace(deadline=deadline)
    return clock._replace(deadline=deadline, alarm_at=deadline - (clock.deadline - clock.alarm_at))


def _turn_clock(
    pace: Pace, now: float, free: float, own: float, other: float, *, reminders: bool, relay: bool
) -> Clock:
    deadline = now + free + own
    clock = Clock(deadline, Alarm.DEADLINE, deadline, *((own, other) if pace.increment else ()))
    if not reminders:
        return clock
    if pace.live:
        return with_next_alarm(pace, clock, now, idle_since=now, relay=relay)
    return clock._replace(alarm=Alarm.YOUR_TURN, alarm_at=now)
