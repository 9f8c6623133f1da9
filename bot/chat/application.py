"""The bot's application at Discord, whose owner, team and policy can change while it runs."""

import logging

import discord

from bot.chat.services import Services
from bot.chat.tasks import now
from bot.chat.traffic import SEND_ERRORS, describe_error, in_time

log = logging.getLogger(__name__)

_FRESH_SECONDS = 60.0
_PATIENCE_SECONDS = 5.0


async def current_application(services: Services) -> discord.AppInfo | None:
    """As it was at most a minute ago, or None if Discord does not say."""
    known = services.app.cache("application", 1)
    asked_at, application = known.get("latest", (0.0, None))
    if not 0 <= now() - asked_at < _FRESH_SECONDS:
        try:
            application = await in_time(services.client.application_info(), _PATIENCE_SECONDS)
        except SEND_ERRORS as error:
            log.warning("cannot read the application: %s", describe_error(error))
            return None
        known["latest"] = now(), application
    return application  # type: ignore[no-any-return]


def owner_of(application: discord.AppInfo) -> discord.User | discord.TeamMember | None:
    """A team's application names a made-up user as its `owner`."""
    return application.team.owner if application.team else application.owner
