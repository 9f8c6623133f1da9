"""Gives back the time in which a player could not see the board, or could not be heard."""

import json
from collections.abc import Awaitable, Callable

from bot.core.app import App
from bot.core.downtime import Cause, Span
from bot.core.events import OutageEnded
from bot.core.hooks import Hook
from bot.match import turn_clock
from bot.match.events import BoardsOutdated, ClockRunning, DetailsChanged
from storage import boards, clocks, matches
from storage.session import Session
from storage.stored_match import StoredMatch

# An outage this long gives the players of a tournament more time to say that they are ready.
_NOTICEABLE_SECONDS = 10
# A larger credit is stored at once, so that a crash cannot lose it.
_SMALL_CREDIT = 3.0
_RUNNING_AT = "clocks ran at"
_UNAVAILABLE = "unavailable servers"

# While clocks get an outage's time back: when it began, or 0 if that is unknown, and when it ended.
OUTAGE_ENDS: Hook[Callable[[Session, float, float], Awaitable[None]]] = Hook()


async def release(app: App, stored: StoredMatch, now: float) -> None:
    """Let the clock run: the mover's board shows the match, or is not going to."""
    if not stored.clock or stored.id not in app.holds:
        return
    app.holds.release(stored.id, now)
    app.events.announce(ClockRunning(stored.clock.alarm_at))
    app.events.announce(DetailsChanged(stored.id))
    if app.holds.credit(stored.id, now) > _SMALL_CREDIT:
        async with app.lock("match", stored.id):
            latest = await matches.get(app.db, stored.id)
            if latest and stored.id not in app.holds:
                await store_credit(app, latest, now)


async def store_credit(app: App, stored: StoredMatch, now: float) -> None:
    """The caller holds the match's lock."""
    if not stored.clock:
        return
    pace, credit = stored.terms.pace, app.holds.credit(stored.id, now)
    extended = turn_clock.extended(pace, stored.clock, credit, now)
    if await clocks.change(app.db, stored.id, stored.clock, extended):
        app.holds.clear(stored.id)
        if turn_clock.noticeable(pace, credit):
            await boards.mark_behind(app.db, [stored.id])
            app.events.announce(BoardsOutdated([stored.id]))
    app.events.announce(ClockRunning(extended.alarm_at))


async def stop_for_start_up(app: App, now: float) -> None:
    """Begin the outage that lasts from when clocks last ran until the bot is ready."""
    ran_at = float(await app.db.recall(_RUNNING_AT) or 0)
    # If the machine's clock has gone back, there is no telling how long the bot was down.
    app.outage.begin(Cause.START_UP, ran_at if ran_at <= now else 0)
    unavailable = json.loads(await app.db.recall(_UNAVAILABLE) or "[]")
    app.outage.servers.update(unavailable)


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
        async with app.db.transaction() as tx:
            moved = await _give_back(tx, lambda _: downtime, now)
            for hook in app.hooks[OUTAGE_ENDS]:
                await hook(tx, outage.since, now)
            # This is also the write that shows whether a full disk has room again.
            await tx.note(_RUNNING_AT, str(now))
    except BaseException:
        if len(outage.causes) > 1:  # The write's own fault holds the clocks now.
            outage.causes.discard(cause)
        raise
    outage.causes.discard(cause)
    if downtime > _NOTICEABLE_SECONDS:
        outage.last[None] = Span(now, outage.since)
    app.events.announce(BoardsOutdated(moved))
    if not outage.causes:
        app.events.announce(OutageEnded())


async def follow_servers(app: App, is_unavailable: Callable[[int], bool], now: float) -> None:
    """End the outages of the servers that are back, and store the others for after a restart."""
    outage = app.outage
    if not outage.servers:
        return
    # In a general outage, such as start-up, there is no telling which are back.
    back = {n: at for n, at in outage.servers.items() if not (outage.causes or is_unavailable(n))}
    async with app.db.transaction() as tx:
        since = {n: back[chat_id] for n, chat_id in (await boards.running_in(tx, back)).items()}
        moved = await _give_back(tx, lambda n: now - since.get(n, now), now) if since else []
        left = [each for each in outage.servers.items() if each[0] not in back]
        await tx.note(_UNAVAILABLE, json.dumps(left))
    for server_id, began in back.items():
        del outage.servers[server_id]
        if now - began > _NOTICEABLE_SECONDS:
            outage.last[server_id] = Span(now, began)
        if is_unavailable(server_id):  # Again, during that write.
            outage.begin_in(server_id, now)
    if back:
        app.events.announce(BoardsOutdated(moved))
        app.events.announce(OutageEnded())


async def _give_back(tx: Session, downtime: Callable[[int], float], now: float) -> list[int]:
    """`downtime` is by match. Gives the matches whose deadline moved by enough to show."""
    running = await clocks.running(tx)
    changes = {
        match_id: turn_clock.after_outage(pace, clock, downtime(match_id), now)
        for match_id, pace, clock in running
    }
    await clocks.replace_all(tx, changes)
    moved = [
        match_id
        for match_id, pace, clock in running
        if turn_clock.noticeable(pace, changes[match_id].deadline - clock.deadline)
    ]
    await boards.mark_behind(tx, moved)
    return moved
