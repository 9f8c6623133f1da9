"""/leaderboard, /stats, /history and /rules."""

import discord
from discord import app_commands

from bot.handlers.options import choices
from bot.i18n import N_
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.usecases import history as history_of
from bot.usecases import ratings
from bot.usecases.stats import profile
from bot.views.history import history as history_view
from bot.views.leaderboard import leaderboard as leaderboard_view
from bot.views.lesson import lesson
from bot.views.stats import stats as stats_view

feature = Feature()


@feature.command
@app_commands.command(description=N_("The best players in this chat"))
@app_commands.describe(period=N_("All time, or this month"))
@app_commands.choices(period=choices({"all": N_("All time"), "month": N_("This month")}))
@answered
async def leaderboard(call: Call, period: str = "all") -> None:
    table = await ratings.leaderboard(call.app, call.actor, period == "month", 0)
    await call.share(leaderboard_view(await places.chat_language(call), table, call.user_id))


@feature.action("standings")
async def turn_leaderboard(call: Call, viewer_id: int, monthly: bool, page: int) -> None:
    """Anyone but the person who asked gets a private copy, with their own rank."""
    table = await ratings.leaderboard(call.app, call.actor, monthly, page)
    if viewer_id != call.user_id or not call.carries():
        await call.tell(leaderboard_view(call.t, table, call.user_id))
    else:
        t = call.t if call.from_private_message else await places.chat_language(call)
        await call.update(leaderboard_view(t, table, call.user_id))


@feature.command
@app_commands.command(description=N_("A player's record, streaks, rivals and rating chart"))
@app_commands.describe(player=N_("Leave empty for your own"))
@answered
async def stats(call: Call, player: discord.User | None = None) -> None:
    found = await profile(call.app, call.actor, player.id if player else call.user_id)
    await call.share(stats_view(await places.chat_language(call), found))


@feature.command
@app_commands.command(description=N_("Your matches, those waiting on you first"))
@answered
async def history(call: Call) -> None:
    listed, more = await history_of.page(call.app, call.user_id, 0)
    await call.tell(history_view(call.t, call.user_id, listed, 0, more))


@feature.action("history")
async def turn_history(call: Call, page: int) -> None:
    call.require_private_message()
    listed, more = await history_of.page(call.app, call.user_id, page)
    await call.update(history_view(call.t, call.user_id, listed, page, more))


@feature.action("rules")
async def teach(call: Call) -> None:
    look = (await places.chat_of(call)).look
    await call.tell(lesson(call.t, look, bool(call.app.engines.workers)))


@feature.command
@app_commands.command(description=N_("Learn paper soccer in a minute"))
@answered
async def rules(call: Call) -> None:
    await teach(call)
