"""Keeps a tournament's messages in step with it: the overview, ready checks and the result.

A message is noted after it is sent, so a crash can repeat one. Either copy works.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from bot.usecases.app import App, Lock
from bot.usecases.delivery import POSTING_SECONDS, Delivery
from bot.usecases.tournaments import progress
from storage import tournaments
from storage.tournaments import ReadyCheck, Stage, StoredFixture, Tournament


class TournamentMessages(Protocol):
    """A `send` gives the new message's id, or why there is none."""

    async def send_overview(self, tournament: Tournament) -> int | Delivery: ...

    async def edit_overview(self, tournament: Tournament) -> Delivery: ...

    async def send_ready_check(
        self, tournament: Tournament, stored: StoredFixture
    ) -> int | Delivery: ...

    async def edit_ready_check(self, tournament: Tournament, stored: StoredFixture) -> Delivery: ...

    async def send_result(self, tournament: Tournament) -> int | Delivery: ...


async def publish(
    app: App, tournament: Tournament, messages: TournamentMessages, now: Callable[[], float]
) -> bool:
    """False if Discord is in trouble. What it refuses outright is not tried again."""
    # A crash can come between storing a tournament and posting it.
    unposted = not tournament.place.message_id and now() - tournament.created_at > POSTING_SECONDS
    behind = unposted or tournament.shown < tournament.version
    has_news = tournament.stage is Stage.FINISHED and not tournament.announced
    delivery = await messages.edit_overview(tournament) if behind else None
    if delivery is Delivery.GONE and (tournament.active or has_news):
        sent = await messages.send_overview(tournament)
        if isinstance(sent, Delivery):
            delivery = sent
        else:
            await tournaments.update(app.db, tournament.id, message_id=sent)
            tournament = replace(tournament, place=tournament.place.at(sent))
    for stored in tournament.fixtures:
        current = stored.ready_check is ReadyCheck.POSTED and stored.waiting and tournament.active
        if stored.ready_check is not ReadyCheck.CLOSED and not current:
            sent = await _show_ready_check(app, tournament.id, stored.id, messages, now())
            if sent is Delivery.FAILED:
                return False
    if has_news:
        if await messages.send_result(tournament) is Delivery.FAILED:
            return False
        await tournaments.update(app.db, tournament.id, announced=True)
    if delivery is Delivery.REFUSED:  # Sending reopens an archived thread, and editing does not.
        delivery = await messages.edit_overview(tournament)
    if behind and delivery is not Delivery.FAILED:
        await tournaments.update(app.db, tournament.id, shown=tournament.version)
    return delivery is not Delivery.FAILED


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
            deadline = max(stored.deadline, now + progress.wait(tournament.terms.pace) / 2)
            sent = await messages.send_ready_check(tournament, stored._replace(deadline=deadline))
            changes = {"deadline": deadline, "message_id": sent if isinstance(sent, int) else None}
        else:
            sent = await messages.edit_ready_check(tournament, stored)
        if sent is not Delivery.FAILED:
            state = ReadyCheck.POSTED if still_open else ReadyCheck.CLOSED
            await tournaments.update_fixture(app.db, stored, ready_check=state, **changes)
        return sent
