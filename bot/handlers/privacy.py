"""/forget-me, and the data of servers that remove the bot."""

import discord
from discord import app_commands

from bot.client import Bot
from bot.handlers.challenge import show_closed
from bot.i18n import N_
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.runtime.tasks import now
from bot.usecases import privacy
from bot.usecases.refusal import outdated
from bot.views.settings import confirm_forgetting
from storage import chats

feature = Feature()


@feature.command
@app_commands.command(name="forget-me", description=N_("Erase everything this bot knows about you"))
@answered
async def forget_me(call: Call) -> None:
    await call.tell(confirm_forgetting(call.t, call.user_id))


@feature.action("forget")
async def forget(call: Call, user_id: int) -> None:
    call.require_private_message()
    if user_id != call.user_id:
        raise outdated()
    resigned, closed = await privacy.forget(call.app, user_id, call.now)
    call.bot.boards.refresh_soon(resigned)
    for challenge in closed:
        call.bot.tasks.spawn(show_closed(call.bot, challenge), f"closing challenge {challenge.id}")
    # Whatever was waiting for this person can move on.
    call.bot.scheduler.wake_all()
    await call.update(call.t("Done. This bot no longer knows anything about you."))


@feature.listen
async def on_ready(bot: Bot) -> None:
    # A server in an outage is still listed, as unavailable.
    await chats.reconcile(bot.app.db, [guild.id for guild in bot.guilds], now())
    bot.scheduler.wake("purge_servers")


@feature.listen
async def on_guild_remove(bot: Bot, guild: discord.Guild) -> None:
    await chats.set_removed(bot.app.db, guild.id, now())
    bot.scheduler.wake("purge_servers")


@feature.listen
async def on_guild_join(bot: Bot, guild: discord.Guild) -> None:
    await chats.set_removed(bot.app.db, guild.id, None)


@feature.duty
async def purge_servers(bot: Bot) -> float | None:
    return await privacy.purge_removed_servers(bot.app, now(), {guild.id for guild in bot.guilds})
