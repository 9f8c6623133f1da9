"""The privacy policy, /forget-me, and the data of servers that remove the bot."""

import discord

from bot.chat.application import current_application, owner_of
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.page import literal
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core.refusal import outdated
from bot.features.privacy import erasing
from bot.features.privacy.views import confirm_forgetting, policy
from bot.i18n import N_

feature = Feature()


@feature.action("privacy")
async def show_policy(ctx: Context) -> None:
    services = ctx.services
    application = await current_application(services) or services.client.application
    assert application  # Logging in has read it.
    owner = owner_of(application)
    contact = services.config.operator_contact or (literal(f"@{owner.name}") if owner else None)
    await ctx.conclude(policy(ctx.t, contact, application.privacy_policy_url))


@feature.command("forget-me", N_("Erase everything this bot knows about you"))
async def forget_me(ctx: Context) -> None:
    await ctx.tell(confirm_forgetting(ctx.t, ctx.actor.user_id))


@feature.action("forget", private=True)
async def forget(ctx: Context, user_id: int) -> None:
    if user_id != ctx.actor.user_id:
        raise outdated()
    await erasing.forget(ctx.app, user_id, ctx.actor.now)
    # The same for everyone, so that nobody learns of being blocked.
    await ctx.update(
        ctx.t(
            "Done. Your data is erased. Only a bar, a block or a removal from a tournament would "
            "stay, with a hash in place of your id."
        )
    )


@feature.gateway
async def on_ready(services: Services) -> None:
    await erasing.note_servers(services.app, _servers(services), now())
    services.scheduler.wake(purge_servers, services)


@feature.gateway
async def on_guild_remove(services: Services, guild: discord.Guild) -> None:
    await erasing.note_removal(services.app, guild.id, now())
    services.scheduler.wake(purge_servers, services)


@feature.gateway
async def on_guild_join(services: Services, guild: discord.Guild) -> None:
    await erasing.note_removal(services.app, guild.id, None)


async def purge_servers(services: Services) -> float | None:
    return await erasing.purge_removed_servers(services.app, now(), _servers(services))


def _servers(services: Services) -> set[int]:
    """A server in an outage is still listed, as unavailable."""
    return {guild.id for guild in services.client.guilds}
