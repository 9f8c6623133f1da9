"""The one way that a match starts or changes: whoever moves, it is committed here."""

import logging
from dataclasses import replace

from bot.usecases import limits, ratings
from bot.usecases.app import App
from bot.usecases.refusal import Refusal
from rules import Match, Pace
from storage import matches, standings
from storage.database import Session
from storage.matches import Alarm, Clock, Conflict, Pairing, Status, StoredMatch

log = logging.getLogger(__name__)


def stale() -> Refusal:
    return Refusal("The board had already changed, so that did nothing. Have another look.")


def warning_clock(pace: Pace, deadline: float) -> Clock:
    return Clock(deadline, Alarm.WARNING, deadline - pace.warning)


def _new_clock(pace: Pace, against_computer: bool, now: float) -> Clock:
    deadline = now + pace.seconds
    if against_computer:
        return Clock(deadline, Alarm.DEADLINE, deadline)
    return warning_clock(pace, deadline) if pace.live else Clock(deadline, Alarm.YOUR_TURN, now)


async def require_room(db: Session, user_id: int) -> None:
    if await matches.count_playing_of(db, user_id) >= limits.RUNNING_MATCHES:
        raise Refusal(
            "{player} is at the limit of {limit} running matches. One has to end first.",
            player=f"<@{user_id}>",
            limit=limits.RUNNING_MATCHES,
        )


async def start(tx: Session, pairing: Pairing, now: float) -> StoredMatch:
    """Create a match. After the transaction commits, pass it to `app.on_match_change`."""
    capped = False
    if pairing.rated and pairing.first_id and pairing.second_id:
        pair = (pairing.first_id, pairing.second_id)
        today = await matches.count_rated_between(tx, pairing.place.chat_id, pair, now - 86_400)
        capped = today >= limits.RATED_PER_PAIR_PER_DAY
    clock = _new_clock(pairing.terms.pace, bool(pairing.level), now) if pairing.first_id else None
    stored = await matches.get(tx, await matches.add(tx, pairing, capped, clock, now))
    assert stored
    log.info("match %d starts in chat %d", stored.id, pairing.place.chat_id)
    return stored


async def commit(
    app: App, stored: StoredMatch, match: Match, now: float, *, new_turn: bool = False
) -> StoredMatch:
    """Store the match's next state. The caller holds the match's lock."""
    after = replace(stored, match=match)
    try:
        if match.outcome:
            after = await _finish(app, stored, after, now)
        else:
            if new_turn or _turn(match) != _turn(stored.match):
                clock = _new_clock(stored.terms.pace, bool(stored.computer), now)
                after = replace(after, clock=None if after.computer_to_move else clock)
            after = await matches.save(app.db, stored, after)
    except Conflict:
        raise stale() from None
    app.on_match_change(after)
    return after


async def enforce_deadline(app: App, stored: StoredMatch, now: float) -> StoredMatch:
    """The match, ended if its time has run out. The caller holds the match's lock."""
    if stored.clock and stored.clock.deadline <= now and not app.outage.causes:
        return await commit(app, stored, stored.match.time_out(), now)
    return stored


def _turn(match: Match) -> tuple[int, int]:
    return len(match.games), len(match.game.turns) - match.game.mid_turn


async def _finish(app: App, before: StoredMatch, after: StoredMatch, now: float) -> StoredMatch:
    counts = after.match.both_have_moved
    status = Status.FINISHED if counts else Status.VOID
    after = replace(after, status=status, clock=None, ended_at=now)
    async with app.db.transaction() as tx:
        if counts and after.rated and len(after.players) == 2:
            after = replace(after, ratings=await ratings.rate(tx, after, now))
        after = await matches.save(tx, before, after)
        if counts:
            await standings.add_results(tx, after)
    assert after.match.outcome
    log.info("match %d is %s: %s", after.id, status, after.match.outcome.termination)
    return after
