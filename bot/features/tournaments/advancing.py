"""Tournaments. Whatever happens to one takes the same path:

1. Something changes it: a person (`actions`), the end of one of its matches, or a deadline.
2. That wakes this tournament alone, and `advance` runs for it.
3. `progress` works out what follows: results, no-shows, the next round, the champions.
   When a weekly one is over, `schedule` opens the next.
4. `posting` brings its messages up to date.

Each step reads only the database, so a restart can pick it up anywhere.
"""

from collections.abc import Awaitable, Callable

from bot.core.app import App
from bot.core.delivery import POSTING_SECONDS, Unanswered
from bot.features.tournaments import posting, progress, schedule
from bot.features.tournaments.posting import TournamentMessages
from storage import tournaments

_RETRY_SECONDS = 30.0


async def needing_work(app: App) -> list[int]:
    return await tournaments.needing_work(app.db)


async def advance(
    app: App,
    tournament_id: int,
    messages: TournamentMessages,
    check_connection: Callable[[], Awaitable[None]],
    is_member: progress.IsMember,
    now: Callable[[], float],
) -> float | None:
    """Gives the time at which it is next due. `check_connection` may begin an outage."""
    tournament = await progress.current(app, tournament_id)
    if tournament and (due := progress.next_due(tournament)) and due <= now():
        await check_connection()
    while tournament := await progress.bring_up_to_date(app, tournament_id, now()):
        if not progress.is_played_out(tournament):
            break
        try:
            await progress.finish(app, tournament, is_member)
        except Unanswered:
            return now() + _RETRY_SECONDS
    if not tournament:
        return None
    if tournament.weekly and not tournament.active:
        await schedule.open_next_week(app, tournament_id, now())
    if not await posting.publish(app, tournament, messages, now):
        return now() + _RETRY_SECONDS
    # Posting a ready check starts its wait. In an outage nothing falls due, and its end wakes us.
    tournament = await progress.current(app, tournament_id)
    if not tournament or app.outage.stops(tournament.place.chat_id):
        return None
    times = [progress.next_due(tournament)]
    if not tournament.place.message_id and now() <= tournament.created_at + POSTING_SECONDS:
        times.append(tournament.created_at + POSTING_SECONDS + 1)
    return min(filter(None, times), default=None)
