"""Keeps tournaments moving, and their messages in step with the database."""

from dataclasses import replace

from bot.client import Bot
from bot.runtime import pulse
from bot.runtime.feature import Feature
from bot.runtime.messages import Delivery
from bot.runtime.tasks import now
from bot.usecases import rounds
from bot.views.tournament import announcement, overview
from bot.views.tournament_prompts import call_to_play
from storage import tournaments
from storage.database import StorageUnavailable
from storage.matches import StoredMatch
from storage.tournaments import Notice, Stage, Tournament

feature = Feature()

_RETRY_SECONDS = 30.0


@feature.duty
async def run_tournaments(bot: Bot) -> None:
    if found := await tournaments.needing_care(bot.app.db):
        await pulse.check(bot)
    for tournament_id in found:
        tend_soon(bot, tournament_id)


@feature.watch
def count_result(bot: Bot, stored: StoredMatch) -> None:
    if stored.tournament and not stored.playing:
        bot.scheduler.wake("run_tournaments")


def tend_soon(bot: Bot, tournament_id: int) -> None:
    bot.tasks.spawn(_tend(bot, tournament_id), f"tournament {tournament_id}")


async def _tend(bot: Bot, tournament_id: int) -> None:
    try:
        async with bot.app.lock("tournament-messages", tournament_id):
            tournament = await rounds.advance(bot.app, tournament_id, now())
            if not tournament:
                return
            delivered = await _publish(bot, tournament)
            # Posting a call starts its wait. In an outage nothing falls due, and its end wakes us.
            tournament = await rounds.current(bot.app, tournament_id) or tournament
            if (due := rounds.next_due(tournament)) and not bot.app.outage.causes:
                bot.scheduler.wake("run_tournaments", due)
    except StorageUnavailable:
        delivered = False
    if not delivered:
        bot.scheduler.wake("run_tournaments", now() + _RETRY_SECONDS)


async def _publish(bot: Bot, tournament: Tournament) -> bool:
    """False if Discord is in trouble. What it refuses outright is not tried again."""
    db, behind = bot.app.db, tournament.shown < tournament.version
    delivery = await bot.messages.edit(tournament.place, overview(tournament)) if behind else None
    news = tournament.stage is Stage.FINISHED and not tournament.announced
    if delivery is Delivery.GONE and (tournament.active or news):
        sent = await bot.messages.send(tournament.place, overview(tournament))
        if isinstance(sent, Delivery):
            delivery = sent
        else:
            await tournaments.update(db, tournament.id, message_id=sent)
            tournament = replace(tournament, place=replace(tournament.place, message_id=sent))
    for meeting in tournament.meetings:
        settled = meeting.notice is Notice.POSTED and meeting.waiting and tournament.active
        if meeting.notice is not Notice.CLOSED and not settled:
            async with bot.app.lock("call", meeting.id):
                if await _notify(bot, tournament.id, meeting.id) is Delivery.FAILED:
                    return False
    if news:
        sent = await bot.messages.send(
            tournament.place, announcement(tournament), f"cup{tournament.id}"
        )
        if sent is Delivery.FAILED:
            return False
        await tournaments.update(db, tournament.id, announced=True)
    if delivery is Delivery.REFUSED:  # Sending reopens an archived thread, and editing does not.
        delivery = await bot.messages.edit(tournament.place, overview(tournament))
    if behind and delivery is not Delivery.FAILED:
        await tournaments.update(db, tournament.id, shown=tournament.version)
    return delivery is not Delivery.FAILED


async def _notify(bot: Bot, tournament_id: int, meeting_id: int) -> Delivery | int:
    """The caller holds the call's lock, so its message cannot become a board meanwhile."""
    tournament = await rounds.current(bot.app, tournament_id)
    if not tournament:
        return Delivery.GONE
    meeting = next(each for each in tournament.meetings if each.id == meeting_id)
    if meeting.notice is Notice.CLOSED:
        return Delivery.DONE
    still_open = meeting.waiting and tournament.active
    if still_open and meeting.notice is Notice.OWED:
        # A call that Discord held up still leaves its players time.
        deadline = max(meeting.deadline, now() + rounds.wait(tournament.terms.pace) / 2)
        page = call_to_play(tournament, meeting._replace(deadline=deadline))
        sent = await bot.messages.send(tournament.place, page, f"call{meeting.id}")
        changes = {"deadline": deadline, "message_id": None if isinstance(sent, Delivery) else sent}
    else:
        place = replace(tournament.place, message_id=meeting.message_id)
        sent, changes = await bot.messages.edit(place, call_to_play(tournament, meeting)), {}
    if sent is not Delivery.FAILED:
        notice = Notice.POSTED if still_open else Notice.CLOSED
        await tournaments.update_meeting(bot.app.db, meeting, notice=notice, **changes)
    return sent
