"""The hello to a server that has added the bot."""

from collections.abc import Coroutine, Sequence
from typing import Any

import discord

from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import RETRY_SECONDS, now
from bot.core.delivery import Delivery
from bot.features.help import hello
from bot.features.help.handlers.hub import entries_of
from bot.features.help.views import hub as view
from bot.i18n import language
from storage.values import Place

feature = Feature()

# Within this time, Discord knows a repeated post by its nonce.
_TRYING_SECONDS = 60.0


@feature.gateway
def on_guild_join(services: Services, guild: discord.Guild) -> Coroutine[Any, Any, None]:
    # The channels are read at once: the hello is for the server as it was when the bot came.
    return _greet(services, guild, guild.text_channels)


@feature.gateway
def on_guild_available(services: Services, guild: discord.Guild) -> Coroutine[Any, Any, None]:
    """A server that was in an outage when the bot connected."""
    return on_guild_join(services, guild)


@feature.gateway
async def on_ready(services: Services) -> None:
    """A server may have added the bot while it was down."""
    for guild in services.client.guilds:
        await on_guild_join(services, guild)


async def _greet(
    services: Services, guild: discord.Guild, channels: Sequence[discord.TextChannel]
) -> None:
    if not (guild.me and guild.me.joined_at):
        return
    joined_at, locale = guild.me.joined_at.timestamp(), guild.preferred_locale.value
    if not (chat := await hello.claim(services.app, guild.id, locale, joined_at, now())):
        return
    allowed = [each for each in channels if not chat.channels or each.id in chat.channels]
    if channel := _best_channel(guild, allowed):
        place = Place(guild.id, channel.id, reachable=True)
        services.scheduler.wake(say_hello, services, place, chat.speaks, chat.look, now())


async def say_hello(
    services: Services, place: Place, locale: str, look: str, since: float
) -> float | None:
    client: Any = services.client
    entries = entries_of(services, [command.name for command in client.tree.walk_commands()])
    page = view.hub(language(locale), look, True, entries)
    sent = await services.messages.send(place, page, f"hello{place.chat_id}"[:25])
    try_again = sent is Delivery.FAILED and now() < since + _TRYING_SECONDS
    return now() + RETRY_SECONDS if try_again else None


def _best_channel(
    guild: discord.Guild, channels: Sequence[discord.TextChannel]
) -> discord.TextChannel | None:
    """Where people talk, before rules, announcements and staff rooms."""

    def may_write(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        granted = channel.permissions_for(who)
        return granted.view_channel and granted.send_messages

    return max(
        (
            each
            for each in channels
            if may_write(each, guild.me) and each.permissions_for(guild.me).attach_files
        ),
        key=lambda each: (may_write(each, guild.default_role), each == guild.system_channel),
        default=None,
    )
