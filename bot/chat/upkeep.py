"""The daily copy of the database."""

from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core import upkeep

feature = Feature()

# A start has boards to redraw, so the copy waits.
_DELAY_SECONDS = 300.0


@feature.gateway
async def on_ready(services: Services) -> None:
    if services.config.backups_kept:
        services.scheduler.wake_at(now() + _DELAY_SECONDS, copy_database, services)


async def copy_database(services: Services) -> float:
    return await upkeep.copy_database(services.app, services.config.backups_kept, now())
