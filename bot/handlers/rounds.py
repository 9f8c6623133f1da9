"""Keeps tournaments moving, and their messages in step with the database."""

from dataclasses import replace

from bot.client import Bot
from bot.runtime.feature import Feature
from bot.runtime.messages import Delivery
from bot.runtime.tasks import now
from bot.usecases import rounds
from bot.views.tournament import announcement, overview
from bot.views.tournament_prompts import call_to_play
from storage import tournaments
from storage.database import StorageUnavailable
from storage.matches import StoredMatch
from storage.tournaments import Meeting, Notice, Stage, Tournament

feature = Feature()

_RETRY_SECONDS = 30.0


@feature.duty
async def run_tournaments(bot: Bot) -> None:
    for tournament_id in await tournaments.needing_care(bot.app.db):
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
            # During an outage nothing falls due. Its end wakes this duty.
            if (due := rounds.next_due(tournament)) and not bot.app.outage.causes:
                bot.scheduler.wake("run_tournaments", due)
            delivered = await _publish(bot, tournament)
    except StorageUnavailable:
        delivered = False
    if not delivered:
        bot.scheduler.wake("run_tournaments", now() + _RETRY_SECONDS)


async def _publish(bot: Bot, tournament: Tournament) -> bool:
    """False if Discord is in trouble. What it refuses outright is not tried again."""
    db = bot.app.db
    if tournament.shown < tournament.version:
        delivery = await bot.messages.edit(tournament.place, overview(tournament))
        if delivery is Delivery.GONE and tournament.stage is not Stage.CANCELLED:
            sent = await bot.messages.send(tournament.place, overview(tournament))
            if isinstance(sent, Delivery):
                delivery = sent
            else:
                await tournaments.update(db, tournament.id, message_id=sent)
                tournament = replace(tournament, place=replace(tournament.place, message_id=sent))
        if delivery is Delivery.FAILED:
            return False
    for meeting in tournament.meetings:
        if meeting.notice is not Notice.CLOSED and not await _notify(bot, tournament, meeting):
            return False
    if tournament.stage is Stage.FINISHED and not tournament.announced:
        nonce = f"cup{tournament.id}"
        sent = await bot.messages.send(tournament.place, announcement(tournament), nonce)
        if sent is Delivery.FAILED:
            return False
        await tournaments.update(db, tournament.id, announced=True)
    if tournament.shown < tournament.version:
        await tournaments.update(db, tournament.id, shown=tournament.version)
    return True


async def _notify(bot: Bot, tournament: Tournament, meeting: Meeting) -> bool:
    db, page = bot.app.db, call_to_play(tournament, meeting)
    if not (meeting.waiting and tournament.active):
        place = replace(tournament.place, message_id=meeting.message_id)
        if await bot.messages.edit(place, page) is Delivery.FAILED:
            return False
        await tournaments.update_meeting(db, meeting, notice=Notice.CLOSED)
    elif meeting.notice is Notice.OWED:
        sent = await bot.messages.send(tournament.place, page, f"call{meeting.id}")
        if sent is Delivery.FAILED:
            return False
        message_id = None if isinstance(sent, Delivery) else sent
        await tournaments.note_posted(db, meeting, message_id)
    return True
