"""Keeps a tournament's messages in step with it: the overview, ready checks and news.

A message is noted after it is sent, so a crash can repeat one. Either copy works. They go out one
at a time, so a round of 64 never has more than one request waiting on Discord's rate limits.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from bot.core.app import App, Lock
from bot.core.delivery import POSTING_SECONDS, Delivery
from bot.features.tournaments import progress
from rules.tournament import PLAYERS, Format
from storage import tournaments
from storage.tournaments import ReadyCheck, Removal, Stage, StoredFixture, Tournament

# With more players than this, and in any arena, matches are played in a thread.
MOST_IN_A_CHANNEL = 8
# A crowd changes its overview all the time, so that is edited only so often.
CROWD_EDIT_SECONDS = 15.0


class TournamentMessages(Protocol):
    """A `send` gives the new message's id, or why there is none."""

    async def send_overview(self, tournament: Tournament) -> int | Delivery: ...

    async def edit_overview(self, tournament: Tournament) -> Delivery: ...

    async def send_ready_check(
        self, tournament: Tournament, stored: StoredFixture
    ) -> int | Delivery: ...

    async def edit_ready_check(self, tournament: Tournament, stored: StoredFixture) -> Delivery: ...

    async def open_thread(self, tournament: Tournament) -> int | Delivery: ...

    async def send_removal(self, tournament: Tournament, removal: Removal) -> int | Delivery: ...

    async def send_ending(self, tournament: Tournament) -> int | Delivery: ...


def is_big(tournament: Tournament) -> bool:
    return tournament.format is Format.ARENA or len(tournament.entrants) > MOST_IN_A_CHANNEL


async def publish(
    app: App, tournament: Tournament, messages: TournamentMessages, now: Callable[[], float]
) -> bool:
    """False if Discord is in trouble. What it refuses outright is not tried again."""
    if not await _open_thread(app, tournament, messages):
        return False
    tournament = await progress.current(app, tournament.id) or tournament
    # A crash can come between storing a tournament and posting it.
    unposted = not tournament.place.message_id and now() - tournament.created_at > POSTING_SECONDS
    behind = unposted or (tournament.shown < tournament.version and _may_edit(tournament, now()))
    has_ended = not tournament.active and not tournament.announced
    has_result = has_ended and tournament.stage is Stage.FINISHED
    delivery = await messages.edit_overview(tournament) if behind else None
    if delivery is Delivery.GONE and (tournament.active or has_result):
        sent = await messages.send_overview(tournament)
        if isinstance(sent, Delivery):
            delivery = sent
        else:
            await tournaments.update(app.db, tournament.id, message_id=sent)
            tournament = replace(tournament, place=tournament.place.at(sent))
            if not await _open_thread(app, tournament, messages):
                return False
    for removal in (each for each in tournament.removals if not each.announced):
        if await messages.send_removal(tournament, removal) is Delivery.FAILED:
            return False
        await tournaments.note_announced(app.db, removal)
    # Calling players comes before tidying up.
    for stored in sorted(tournament.fixtures, key=lambda each: each.message_id is not None):
        current = stored.ready_check is ReadyCheck.POSTED and stored.waiting and tournament.active
        if stored.ready_check is not ReadyCheck.CLOSED and not current:
            sent = await _show_ready_check(app, tournament.id, stored.id, messages, now())
            if sent is Delivery.FAILED:
                return False
    if has_ended:
        if await messages.send_ending(tournament) is Delivery.FAILED:
            return False
        await tournaments.update(app.db, tournament.id, announced=True)
    if delivery is Delivery.REFUSED:  # Sending reopens an archived thread, and editing does not.
        delivery = await messages.edit_overview(tournament)
    if behind and delivery is not Delivery.FAILED:
        await tournaments.note_shown(app.db, tournament, now())
    return delivery is not Delivery.FAILED


def _may_edit(tournament: Tournament, now: float) -> bool:
    crowd = tournament.active and len(tournament.entrants) > PLAYERS[-1]
    return not (crowd and 0 <= now - tournament.shown_at < CROWD_EDIT_SECONDS)


async def _open_thread(app: App, tournament: Tournament, messages: TournamentMessages) -> bool:
    """Under the overview, if the tournament needs one. False if Discord is in trouble."""
    wanted = tournament.stage is Stage.RUNNING and tournament.may_thread and is_big(tournament)
    if not wanted or tournament.thread_id or not tournament.place.message_id:
        return True
    opened = await messages.open_thread(tournament)
    if not isinstance(opened, Delivery):
        await tournaments.update(app.db, tournament.id, thread_id=opened)
    elif opened is Delivery.REFUSED:
        await tournaments.update(app.db, tournament.id, may_thread=False)
    return opened is not Delivery.FAILED


async def _show_ready_check(
    app: App, tournament_id: int, fixture_id: int, messages: TournamentMessages, now: float
) -> Delivery | int:
    # Under its lock, the message cannot become the match's board while it is being edited.
    async with app.lock(Lock.READY_CHECK, fixture_id):
        tournament = await progress.current(app, tournament_id)
        if not tournament:
            return Delivery.GONE
        stored = next(each for each in tournament.fixtures if each.id == fixture_id)
        if stored.ready_check is ReadyCheck.CLOSED:
            return Delivery.DONE
        still_open = stored.waiting and tournament.active
        changes: dict[str, float | None] = {}
        if still_open and stored.ready_check is ReadyCheck.UNSENT:
            # One that Discord held up still leaves its players time.
            deadline = max(stored.deadline, now + progress.wait(tournament) / 2)
            stored = stored._replace(deadline=deadline, thread_id=tournament.thread_id)
            sent = await messages.send_ready_check(tournament, stored)
            if stored.thread_id and sent in (Delivery.GONE, Delivery.REFUSED):
                # The thread was deleted or locked, so play goes on in the channel.
                await tournaments.update(app.db, tournament.id, thread_id=None, may_thread=False)
                stored = stored._replace(thread_id=None)
                sent = await messages.send_ready_check(tournament, stored)
            message_id = sent if isinstance(sent, int) else None
            changes = {
                "deadline": deadline,
                "message_id": message_id,
                "thread_id": stored.thread_id,
            }
        else:
            sent = await messages.edit_ready_check(tournament, stored)
        if sent is not Delivery.FAILED:
            state = ReadyCheck.POSTED if still_open else ReadyCheck.CLOSED
            await tournaments.update_fixture(app.db, stored, ready_check=state, **changes)
        return sent
