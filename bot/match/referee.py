"""The one way that a match changes: whoever moves, it is committed here."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.core.app import App
from bot.core.hooks import Hook
from bot.core.refusal import stale
from bot.match import turn_clock
from bot.match.events import ClockRunning, MatchChanged
from rules import Direction, Game, Match, parse_path
from storage import matches, prepared, results
from storage.clocks import Alarm
from storage.errors import StorageUnavailable
from storage.matches import Conflict
from storage.prepared import PreparedReply
from storage.session import Session
from storage.stored_match import Status, StoredMatch

log = logging.getLogger(__name__)

# More to write in the same transaction as a change to a match.
Writes = Callable[[Session], Awaitable[None]]
# In the transaction that ends a match as `FINISHED`. Each gives the match as it has left it.
MATCH_COUNTS: Hook[Callable[[Session, StoredMatch, float], Awaitable[StoredMatch]]] = Hook()


def announce(app: App, stored: StoredMatch, now: float, before: StoredMatch | None = None) -> None:
    """Tell the listeners of a committed change, and hold the clock until a board shows it.

    A mover who is at the touch board sees it at once.
    """
    if stored.clock and app.presence.has_mover(stored, now):
        if not before or before.turn != stored.turn:
            app.presence.independent.add(stored.id)
        app.events.announce(ClockRunning(stored.clock.alarm_at))
    else:
        app.presence.independent.discard(stored.id)
        if stored.clock:
            app.holds.hold(stored.id, now)
    app.events.announce(MatchChanged(stored, before))


async def play_turn(
    app: App,
    stored: StoredMatch,
    steps: Sequence[Direction],
    now: float,
    also: Writes | None = None,
) -> StoredMatch:
    """Play some or all of the mover's turn, however it arrived. Raises `IllegalStep`.

    Prepared replies that it sets off are in the same commit, so a crash cannot come between them.
    """
    match, used = stored.match.play_turn(steps), []
    while not stored.terms.pace.live and (reply := await _prepared_reply(app, stored, match)):
        used.append(reply)
        try:
            # Schema 15 may hold such a reply. Nobody loses by a turn that they did not confirm.
            if loses_at_once(match.game, answer := parse_path(reply.turn)):
                break
            match = match.play_turn(answer)
        except ValueError:
            log.warning("match %d: a prepared reply cannot be played, and is dropped", stored.id)
            break
    after = await commit(app, stored, match, now, also=also)
    with suppress(StorageUnavailable):  # The turn is saved, and a used reply is harmless.
        await prepared.delete(app.db, used)
    return after


def loses_at_once(game: Game, steps: Sequence[Direction]) -> bool:
    """Raises `IllegalStep`."""
    outcome = game.play_turn(steps).outcome
    return bool(outcome and outcome.winner is not game.position.to_move)


async def _prepared_reply(app: App, stored: StoredMatch, match: Match) -> PreparedReply | None:
    user_id = stored.user_id(match.to_move)
    if not user_id or match.outcome or match.game.mid_turn:
        return None
    position = match.game.position.encode()
    return await prepared.find(app.db, stored.id, user_id, len(match.games), position)


async def commit(
    app: App,
    stored: StoredMatch,
    match: Match,
    now: float,
    *,
    restart_turn: bool = False,
    also: Writes | None = None,
) -> StoredMatch:
    """Store the match's next state. The caller holds the match's lock."""
    after = stored._replace(match=match)
    if stored.takeback and match is not stored.match:
        after = after._replace(takeback=None)
    new_turn = restart_turn or after.turn != stored.turn
    try:
        if match.outcome:
            after = await _finish(app, stored, after, now, also)
        else:
            if new_turn:
                clock = turn_clock.next_clock(stored, after, _credit(app, stored, now), now)
                after = after._replace(clock=clock)
            after = await _save(app, stored, after, also)
    except Conflict:
        raise stale() from None
    if new_turn or match.outcome:
        app.holds.clear(stored.id)
    announce(app, after, now, stored)
    return after


async def annul(app: App, stored: StoredMatch, now: float, also: Writes) -> StoredMatch:
    """End the match so that it counts for nobody. The caller holds the match's lock."""
    return await commit(
        app, stored._replace(annulled=True), stored.match.time_out(), now, also=also
    )


async def enforce_deadline(app: App, stored: StoredMatch, now: float) -> StoredMatch:
    """The match, ended if its time has run out. The caller holds the match's lock."""
    if not stored.clock or stored.id in app.holds or stopped_since(app, stored, now) is not None:
        return stored
    if stored.clock.alarm is Alarm.VOTE:
        return stored  # Its leading proposal is played instead.
    if stored.clock.deadline + app.holds.credit(stored.id, now) > now:
        return stored
    return await commit(app, stored, stored.match.time_out(), now)


def stopped_since(app: App, stored: StoredMatch, now: float) -> float | None:
    """When an outage stopped its clock. Discord's stops no turn that is played on the page."""
    since, presence = app.outage.stopped_since(stored.chat_ids), app.presence
    if since is not None and stored.id in presence.independent and app.outage.is_discords:
        return None if presence.has_mover(stored, now) else since
    return since


def time_left(app: App, stored: StoredMatch, now: float) -> float:
    """For the running turn."""
    assert stored.clock
    return max(0.0, stored.clock.deadline + _credit(app, stored, now) - now)


def _credit(app: App, stored: StoredMatch, now: float) -> float:
    """The part of the running turn that is not charged to the player."""
    since = stopped_since(app, stored, now)
    return app.holds.credit(stored.id, now) + (0.0 if since is None else now - since)


async def _save(
    app: App, before: StoredMatch, after: StoredMatch, also: Writes | None
) -> StoredMatch:
    if not also:
        return await matches.save(app.db, before, after)
    async with app.db.transaction() as tx:
        await also(tx)
        return await matches.save(tx, before, after)


def _final_status(ended: StoredMatch) -> Status:
    if ended.annulled:
        return Status.VOID
    # Played on from a position, a game can be won in its first turn.
    if ended.both_have_moved or ended.match.game.outcome:
        return Status.FINISHED
    return Status.FORFEITED if ended.stakes.early_forfeit_counts else Status.VOID


async def _finish(
    app: App, before: StoredMatch, after: StoredMatch, now: float, also: Writes | None
) -> StoredMatch:
    after = after._replace(status=_final_status(after), clock=None, ended_at=now)
    async with app.db.transaction(brief=True) as tx:
        if also:
            await also(tx)
        after = await matches.save(tx, before, after)
        for hook in app.hooks[MATCH_COUNTS] if after.status is Status.FINISHED else ():
            after = await hook(tx, after, now)
        await results.add(tx, after)
    assert after.match.outcome
    log.info("match %d is %s: %s", after.id, after.status, after.match.outcome.termination)
    return after
