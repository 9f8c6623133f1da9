"""A league's buttons."""

from bot.chat import pings, places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.page import literal
from bot.features.tournaments import league_actions
from bot.features.tournaments.handlers.managing import is_moderator
from bot.features.tournaments.league_actions import Free
from bot.features.tournaments.views import league as view
from bot.features.tournaments.views import prompts
from bot.match import gate

feature = Feature()


@feature.action("league-fixtures")
async def show_fixtures(ctx: Context, tournament_id: int, _news_at: int) -> None:
    own = await league_actions.own_fixtures(ctx.app, ctx.actor, tournament_id)
    await ctx.conclude(view.own_fixtures(ctx.t, own, ctx.actor.now))


@feature.action("league-call")
async def call_one(ctx: Context, tournament_id: int) -> None:
    await say_free(ctx, tournament_id, ctx.chosen_number)


@feature.action("league-free")
async def say_free(ctx: Context, tournament_id: int, opponent: int) -> None:
    places.require_permissions(ctx)
    said = await league_actions.say_free(ctx.app, ctx.actor, tournament_id, opponent)
    if isinstance(said, Free):
        await (
            ctx.post(view.call(said)) if said.called else ctx.tell(view.called_lately(ctx.t, said))
        )
        return
    ctx.leave_message_behind()
    stored, user_id = said
    await gate.post_or_delete(ctx.app, stored, ctx.post_board)
    if user_id:
        pings.ping(
            ctx.services,
            stored,
            stored.boards[0],
            lambda _, board: prompts.kick_off(board, user_id),
            any_turn=True,
        )


@feature.action("league-extend")
async def extend(ctx: Context, tournament_id: int) -> None:
    days, moderator = ctx.chosen_number, is_moderator(ctx)
    found, ends_at = await league_actions.extend(ctx.app, ctx.actor, tournament_id, days, moderator)
    await ctx.share(view.extended(found, literal(ctx.actor.name), ends_at))
