"""/leaderboard, /stats, /history and /rules."""

import discord
from discord import app_commands

from bot.chat import places
from bot.chat.context import Context
from bot.chat.dispatch import answered
from bot.chat.feature import Feature
from bot.chat.options import choices
from bot.core.chats import chat_of
from bot.features.help.views.rules import rules_card
from bot.features.ladder import ratings
from bot.features.ladder.ratings import Leaderboard
from bot.features.ladder.views.leaderboard import leaderboard as leaderboard_view
from bot.features.profile import history as history_of
from bot.features.profile.stats import profile
from bot.features.profile.views.history import history as history_view
from bot.features.profile.views.stats import stats as stats_view
from bot.i18n import N_

feature = Feature()


@feature.command
@app_commands.command(description=N_("The best players in this chat"))
@app_commands.describe(
    period=N_("All time, or this month"), scope=N_("This chat, or matches between servers")
)
@app_commands.choices(
    period=choices({"all": N_("All time"), "month": N_("This month")}),
    scope=choices({"here": N_("This chat"), "anywhere": N_("All servers")}),
)
@answered
async def leaderboard(ctx: Context, period: str = "all", scope: str = "here") -> None:
    table = await ratings.leaderboard(ctx.app, ctx.actor, period == "month", 0, scope == "anywhere")
    if table.tells_nickname:
        await ctx.tell(leaderboard_view(ctx.t, table, ctx.actor.user_id))
    else:
        await ctx.share(leaderboard_view(await places.chat_language(ctx), table, ctx.actor.user_id))


@feature.action("standings")
async def turn_leaderboard(ctx: Context, viewer_id: int, monthly: bool, page: int) -> None:
    await _turn(ctx, viewer_id, await ratings.leaderboard(ctx.app, ctx.actor, monthly, page, False))


@feature.action("standings-all")
async def turn_whole_bots(ctx: Context, viewer_id: int, monthly: bool, page: int) -> None:
    await _turn(ctx, viewer_id, await ratings.leaderboard(ctx.app, ctx.actor, monthly, page, True))


@feature.action("season")
async def turn_season(ctx: Context, viewer_id: int, number: int, page: int) -> None:
    await _turn(ctx, viewer_id, await ratings.of_season(ctx.app, ctx.actor, number, page))


@feature.action("seasons")
async def choose_season(ctx: Context, viewer_id: int) -> None:
    await turn_season(ctx, viewer_id, ctx.chosen_number, 0)


async def _turn(ctx: Context, viewer_id: int, table: Leaderboard) -> None:
    """Anyone but the person who asked gets a private copy, with their own rank."""
    gives_them_away = table.tells_nickname and not ctx.from_private_message
    if viewer_id != ctx.actor.user_id or not ctx.carries() or gives_them_away:
        await ctx.tell(leaderboard_view(ctx.t, table, ctx.actor.user_id))
    else:
        t = ctx.t if ctx.from_private_message else await places.chat_language(ctx)
        await ctx.update(leaderboard_view(t, table, ctx.actor.user_id))


@feature.command
@app_commands.command(description=N_("A player's record, streaks, rivals and rating chart"))
@app_commands.describe(player=N_("Leave empty for your own"))
@answered
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    whose = player or ctx.interaction.user
    found = await profile(ctx.app, ctx.actor, whose.id, whose.display_name)
    await ctx.share(stats_view(await places.chat_language(ctx), found))


@feature.command
@app_commands.command(description=N_("Your matches, those waiting on you first"))
@answered
async def history(ctx: Context) -> None:
    listed, more = await history_of.page(ctx.app, ctx.actor.user_id, 0)
    await ctx.tell(history_view(ctx.t, listed, 0, more))


@feature.action("history")
async def turn_history(ctx: Context, page: int) -> None:
    ctx.require_private_message()
    listed, more = await history_of.page(ctx.app, ctx.actor.user_id, page)
    await ctx.update(history_view(ctx.t, listed, page, more))


@feature.action("rules")
async def teach(ctx: Context) -> None:
    look = (await chat_of(ctx.app, ctx.actor)).look
    await ctx.tell(rules_card(ctx.t, await places.chat_language(ctx), look, ctx.app.computer_works))


@feature.command
@app_commands.command(description=N_("Learn paper soccer in a minute"))
@answered
async def rules(ctx: Context) -> None:
    await teach(ctx)
