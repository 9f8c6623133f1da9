"""The private message to the owner about trouble that will not pass by itself."""

import logging

import discord

from bot.chat.application import current_application, owner_of
from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import now, retry_time
from bot.chat.traffic import SEND_ERRORS, describe_error, in_time, is_passing
from bot.core.delivery import Delivery
from bot.core.downtime import Cause
from bot.core.events import BackupFailed, ComputerChanged, Event, OutageBegan
from bot.features.owner import notices
from bot.features.owner.views import panel as view
from storage.values import Place

log = logging.getLogger(__name__)

feature = Feature()

# After that, the next day's notice takes over.
_TRYING_SECONDS = 6 * 3600.0


@feature.on(OutageBegan, BackupFailed, ComputerChanged)
def notice_trouble(services: Services, event: Event) -> None:
    if not isinstance(event, OutageBegan) or event.cause == Cause.DAMAGE:
        services.scheduler.wake(tell_owner, services)


async def tell_owner(services: Services) -> float | None:
    if not await notices.to_tell(services.app):
        return None
    if await notices.next_allowed(services.app, now()) <= now():
        await notices.note_told(services.app, now())  # First, so that a crash cannot repeat it.
        services.scheduler.wake(_deliver, services, now())
    return await notices.next_allowed(services.app, now())


async def _deliver(services: Services, since: float) -> float | None:
    if not (troubles := await notices.to_tell(services.app)):
        return None
    if await _send(services, troubles, since) is Delivery.FAILED:
        return retry_time(since) if now() < since + _TRYING_SECONDS else None
    await notices.note_told(services.app, now())
    return None


async def _send(services: Services, troubles: list[str], since: float) -> int | Delivery:
    application = await current_application(services)
    if not (owner := application and owner_of(application)):
        return Delivery.FAILED
    try:
        channel = await in_time(services.client.create_dm(discord.Object(owner.id)))
    except SEND_ERRORS as error:
        log.warning("cannot write to the owner: %s", describe_error(error))
        return Delivery.FAILED if is_passing(error) else Delivery.REFUSED
    page = view.notice(owner.id, troubles, services.app.backup_failure)
    place = Place(channel.id, channel.id, reachable=True)
    return await services.messages.send_once(place, page, {view.opener()["custom_id"]}, since)
