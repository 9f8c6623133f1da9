"""/stats and /history."""

import discord
from discord import app_commands

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.features.profile import history as history_of
from bot.features.profile.stats import profile
from bot.features.profile.views.history import history as history_view
from bot.features.profile.views.stats import stats as stats_view
from bot.features.puzzles import overview_of_mistakes
from bot.features.puzzles.views import mistakes_overview
from bot.i18n import N_

feature = Feature()


@feature.command("stats", N_("A player's record, streaks, rivals and rating chart"))
@app_commands.describe(player=N_("Leave empty for your own"))
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    whose = player or ctx.interaction.user
    found = await profile(ctx.app, ctx.actor, whose.id, whose.display_name)
    await ctx.share(stats_view(await places.chat_language(ctx), found))
    # A weakness is for its owner alone to see, or opponents could look it up.
    if whose.id == ctx.actor.user_id:
        mistakes = await overview_of_mistakes(ctx.app, ctx.actor)
        if mistakes.commonest or mistakes.puzzles.due:
            await ctx.tell(mistakes_overview(ctx.t, mistakes, ctx.app.computer_works))


@feature.command("history", N_("Your matches, those waiting on you first"))
async def history(ctx: Context) -> None:
    listed, more = await history_of.page(ctx.app, ctx.actor.user_id, 0)
    await ctx.tell(history_view(ctx.t, listed, 0, more))


@feature.action("history", private=True)
async def turn_history(ctx: Context, page: int) -> None:
    listed, more = await history_of.page(ctx.app, ctx.actor.user_id, page)
    await ctx.update(history_view(ctx.t, listed, page, more))
