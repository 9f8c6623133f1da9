"""Keeps a tournament's messages in step with it: the overview, ready checks and news.

A message is noted after it is sent, so a crash can repeat one. Either copy works. They go out one
at a time, so a round of 64 never has more than one request waiting on Discord's rate limits.
"""

from collections.abc import Callable
from typing import Protocol

from bot.core.app import App
from bot.core.delivery import POSTING_SECONDS, Delivery
from bot.features.tournaments import league, progress
from rules.tournament import PLAYERS, Format
from storage import tournaments
from storage.stored_tournament import ReadyCheck, Removal, Stage, StoredFixture, Tournament

# With more players than this, and in any arena, matches are played in a thread.
MOST_IN_A_CHANNEL = 8
# A crowd changes its overview all the time, so that is edited only so often.
_CROWD_EDIT_SECONDS = 15.0


class TournamentMessages(Protocol):
    """A `send` gives the new message's id, or why there is none."""

    async def send_overview(self, tournament: Tournament) -> int | Delivery: ...

    async def edit_overview(self, tournament: Tournament) -> Delivery: ...

    async def keep_overview(self, tournament: Tournament, gap: float) -> Delivery | None:
        """Have `show_overview` run: now, or with None later, so that edits are `gap` apart."""

    async def send_ready_check(
        self, tournament: Tournament, stored: StoredFixture
    ) -> int | Delivery: ...

    async def edit_ready_check(self, tournament: Tournament, stored: StoredFixture) -> Delivery: ...

    async def open_thread(self, tournament: Tournament) -> int | Delivery: ...

    async def send_removal(self, tournament: Tournament, removal: Removal) -> int | Delivery: ...

    async def send_league_news(self, news: league.News) -> int | Delivery: ...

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
    delivery = None
    if unposted or tournament.shown < tournament.version:
        delivery = await messages.keep_overview(tournament, _gap(tournament))
        tournament = await progress.current(app, tournament.id) or tournament
        if not await _open_thread(app, tournament, messages):  # It may have been posted anew.
            return False
    for removal in (each for each in tournament.removals if not each.announced):
        if await messages.send_removal(tournament, removal) is Delivery.FAILED:
            return False
        await tournaments.note_announced(app.db, removal)
    if not await league.post_news(app, tournament, messages.send_league_news, now()):
        return False
    checked = [] if tournament.format is Format.LEAGUE else tournament.fixtures
    # Calling players comes before tidying up.
    for stored in sorted(checked, key=lambda each: each.message_id is not None):
        current = stored.ready_check is ReadyCheck.POSTED and stored.waiting and tournament.active
        if stored.ready_check is not ReadyCheck.CLOSED and not current:
            sent = await _show_ready_check(app, tournament.id, stored.id, messages, now())
            if sent is Delivery.FAILED:
                return False
    if not tournament.active and not tournament.announced:
        if await messages.send_ending(tournament) is Delivery.FAILED:
            return False
        await tournaments.update(app.db, tournament.id, announced=True)
    if delivery is Delivery.REFUSED:  # Sending reopens an archived thread, and editing does not.
        await messages.keep_overview(tournament, 0)
    return True


def _gap(tournament: Tournament) -> float:
    """A start or a new round sets `shown_at` to 0, and is shown at once."""
    crowd = tournament.active and len(tournament.entrants) > PLAYERS[-1]
    return _CROWD_EDIT_SECONDS if crowd and tournament.shown_at else 0


async def show_overview(
    app: App, tournament_id: int, messages: TournamentMessages, now: Callable[[], float]
) -> Delivery:
    """One that was deleted is posted again, while it still has something to tell."""
    if not (tournament := await progress.current(app, tournament_id)):
        return Delivery.GONE
    has_news = tournament.stage is Stage.FINISHED and not tournament.announced
    delivery = await messages.edit_overview(tournament)
    if delivery is Delivery.GONE and (tournament.active or has_news):
        sent = await messages.send_overview(tournament)
        if not isinstance(sent, Delivery):
            await tournaments.update(app.db, tournament.id, message_id=sent)
        delivery = sent if isinstance(sent, Delivery) else Delivery.DONE
    if delivery is not Delivery.FAILED:
        await tournaments.note_shown(app.db, tournament, now())
    return delivery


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
    async with app.lock("ready check", fixture_id):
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
