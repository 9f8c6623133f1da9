"""The one way that a match starts or changes: whoever moves, it is committed here."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core import limits
from bot.core.app import Actor, App, Lock
from bot.core.events import MatchChanged
from bot.core.refusal import Refusal, stale
from bot.features.computer import auto_level
from bot.features.ladder import ratings
from bot.match import gate, turn_clock
from rules import Direction, Match, Side, parse_path
from storage import boards, chats, matches, prepared, seats, standings
from storage.clocks import Alarm
from storage.database import Session, StorageUnavailable
from storage.matches import Conflict, NewMatch, Status, StoredMatch
from storage.prepared import PreparedReply
from storage.values import Place

log = logging.getLogger(__name__)

# More to write in the same transaction as a change to a match.
Writes = Callable[[Session], Awaitable[None]]
PostBoard = Callable[[StoredMatch], Awaitable[None]]


async def require_room(db: Session, user_id: int) -> None:
    if await seats.count_playing(db, user_id) >= limits.RUNNING_MATCHES:
        raise Refusal(
            "{player} is at the limit of {limit} running matches. One has to end first.",
            player=f"<@{user_id}>",
            limit=limits.RUNNING_MATCHES,
        )


async def start(
    tx: Session, actor: Actor, new: NewMatch, where: Place | Mapping[Side, Place]
) -> StoredMatch:
    """Create a match with one board, or one for each side. After the commit, call `announce`."""
    await gate.require_players(tx, actor, new, where)
    capped = False
    if new.pool is not None and new.first.user and new.second.user:
        pair = (new.first.user.id, new.second.user.id)
        today = await matches.count_rated_between(tx, new.pool, pair, actor.now - 86_400)
        capped = today >= limits.RATED_PER_PAIR_PER_DAY
    clock = turn_clock.first_clock(_mover_first(new), actor.now)
    places: list[tuple[Side | None, Place]]
    places = [(None, where)] if isinstance(where, Place) else [*where.items()]
    first_message_id = min(place.message_id or actor.interaction_id for _, place in places)
    match_id = await matches.add(tx, new, capped, clock, first_message_id, actor.now)
    for side, place in places:
        chat = await chats.get(tx, place.chat_id)
        assert chat
        await boards.add(tx, match_id, place, side, chat.speaks, chat.look)
    stored = await matches.get(tx, match_id)
    assert stored
    log.info("match %d starts in chat %d", stored.id, actor.chat_id)
    return stored


def _mover_first(new: NewMatch) -> NewMatch:
    """A match that is played on from a position may begin with the second side's turn."""
    given = new.sparring and new.sparring.given
    if given and given.position.to_move is Side.SECOND:
        return replace(new, first=new.second, second=new.first)
    return new


def announce(app: App, stored: StoredMatch, now: float, before: StoredMatch | None = None) -> None:
    """Tell the listeners of a committed change, and hold the clock until a board shows it."""
    if stored.clock:
        app.holds.hold(stored.id, now)
    app.events.announce(MatchChanged(stored, before))


async def announce_and_post(app: App, stored: StoredMatch, now: float, post: PostBoard) -> None:
    """For a match that starts without a message. If its board cannot be posted, it is deleted."""
    announce(app, stored, now)
    try:
        await post(stored)
    except Exception:
        async with app.lock(Lock.MATCH, stored.id):
            await matches.delete(app.db, stored.id)
        app.holds.clear(stored.id)
        raise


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
            match = match.play_turn(parse_path(reply.turn))
        except ValueError:
            log.warning("match %d: a prepared reply cannot be played, and is dropped", stored.id)
            break
    after = await commit(app, stored, match, now, also=also)
    with suppress(StorageUnavailable):  # The turn is saved, and a used reply is harmless.
        await prepared.delete(app.db, used)
    return after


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
    after = replace(stored, match=match)
    if match is not stored.match:
        after = replace(after, takeback=None)
    new_turn = restart_turn or after.turn != stored.turn
    try:
        if match.outcome:
            after = await _finish(app, stored, after, now, also)
        else:
            if new_turn:
                clock = turn_clock.next_clock(stored, after, _credit(app, stored, now), now)
                after = replace(after, clock=clock)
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
        app, replace(stored, annulled=True), stored.match.time_out(), now, also=also
    )


async def enforce_deadline(app: App, stored: StoredMatch, now: float) -> StoredMatch:
    """The match, ended if its time has run out. The caller holds the match's lock."""
    if not stored.clock or app.outage.causes or stored.id in app.holds:
        return stored
    if stored.clock.alarm is Alarm.VOTE:
        return stored  # Its leading proposal is played instead.
    if stored.clock.deadline + app.holds.credit(stored.id, now) > now:
        return stored
    return await commit(app, stored, stored.match.time_out(), now)


def _credit(app: App, stored: StoredMatch, now: float) -> float:
    """The part of the running turn that is not charged to the player."""
    outage = now - app.outage.since if app.outage.causes else 0.0
    return app.holds.credit(stored.id, now) + outage


async def _save(
    app: App, before: StoredMatch, after: StoredMatch, also: Writes | None
) -> StoredMatch:
    if not also:
        return await matches.save(app.db, before, after)
    async with app.db.transaction() as tx:
        await also(tx)
        return await matches.save(tx, before, after)


async def _finish(
    app: App, before: StoredMatch, after: StoredMatch, now: float, also: Writes | None
) -> StoredMatch:
    # Played on among kept lines, a game can be won in its first turn.
    counts = bool(after.match.both_have_moved or after.match.game.outcome) and not after.annulled
    status = Status.FINISHED if counts else Status.VOID
    after = replace(after, status=status, clock=None, ended_at=now)
    async with app.db.transaction() as tx:
        if also:
            await also(tx)
        after = await matches.save(tx, before, after)
        if counts and after.rated and len(after.people) == 2:
            after = await ratings.rate(tx, after, now)
        if counts and after.sparring:
            after = await auto_level.follow(tx, after)
        if counts or after.tournament_id:  # There, even the earliest forfeit is a result.
            await standings.add_results(tx, after)
    assert after.match.outcome
    log.info("match %d is %s: %s", after.id, status, after.match.outcome.termination)
    return after
