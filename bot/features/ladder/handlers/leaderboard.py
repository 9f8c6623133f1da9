"""/leaderboard, and the ratings that a match moves."""

from discord import app_commands

from bot.chat import places
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.options import choices
from bot.chat.services import Services
from bot.features.ladder import ratings, recounts
from bot.features.ladder.events import RecountOwed
from bot.features.ladder.ratings import Leaderboard
from bot.features.ladder.views.leaderboard import leaderboard as leaderboard_view
from bot.features.ladder.views.leaderboard import new_ratings
from bot.i18n import N_
from bot.match import referee

feature = Feature()
feature.hook(referee.MATCH_COUNTS, ratings.rate)
feature.hook(hooks.RESULT, new_ratings)


@feature.command("leaderboard", N_("The best players in this chat"))
@app_commands.describe(
    period=N_("All time, or this month"), scope=N_("This chat, or matches between servers")
)
@app_commands.choices(
    period=choices({"all": N_("All time"), "month": N_("This month")}),
    scope=choices({"here": N_("This chat"), "anywhere": N_("All servers")}),
)
async def leaderboard(ctx: Context, period: str = "all", scope: str = "here") -> None:
    table = await ratings.leaderboard(ctx.app, ctx.actor, period == "month", 0, scope == "anywhere")
    if table.tells_nickname:
        await ctx.tell(leaderboard_view(ctx.t, table, ctx.actor.user_id))
    else:
        await ctx.share(leaderboard_view(await places.chat_language(ctx), table, ctx.actor.user_id))


@feature.action("standings", command="leaderboard")
async def turn_leaderboard(ctx: Context, viewer_id: int, monthly: bool, page: int) -> None:
    await _turn(ctx, viewer_id, await ratings.leaderboard(ctx.app, ctx.actor, monthly, page, False))


@feature.action("standings-all", command="leaderboard")
async def turn_whole_bots(ctx: Context, viewer_id: int, monthly: bool, page: int) -> None:
    await _turn(ctx, viewer_id, await ratings.leaderboard(ctx.app, ctx.actor, monthly, page, True))


@feature.action("season", command="leaderboard")
async def turn_season(ctx: Context, viewer_id: int, number: int, page: int) -> None:
    await _turn(ctx, viewer_id, await ratings.of_season(ctx.app, ctx.actor, number, page))


@feature.action("seasons", command="leaderboard")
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


@feature.duty
async def recount(services: Services) -> None:
    await recounts.work_off(services.app)


@feature.on(RecountOwed)
def start_recount(services: Services, _: RecountOwed) -> None:
    services.scheduler.wake(recount, services)
