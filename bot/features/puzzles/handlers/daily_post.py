"""The channels that get each day's puzzle, and when."""

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import custom_id
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal
from bot.features.puzzles import daily_post, puzzle_book
from bot.features.puzzles.views import daily_post as panels
from bot.features.puzzles.views import puzzle as view
from bot.i18n import language
from storage.puzzles import DailyPost
from storage.values import Place

feature = Feature()


def _require_manager_and_bot(ctx: Context) -> None:
    places.require_manager(ctx)
    if not ctx.actor.place.reachable:
        raise Refusal("To post by myself, I have to be added to this server.")


@feature.action("daily-post")
async def show_panel(ctx: Context) -> None:
    _require_manager_and_bot(ctx)
    schedule = await daily_post.schedule(ctx.app, ctx.actor)
    await ctx.conclude(panels.panel(ctx.t, schedule, ctx.actor.place.channel_id, ctx.actor.now))


@feature.action("daily-switch")
async def switch(ctx: Context, on: bool) -> None:
    _require_manager_and_bot(ctx)
    if on:
        await places.chat_to_play_in(ctx, "read_message_history")
    await daily_post.switch(ctx.app, ctx.actor, on)
    await _show_change(ctx)


@feature.action("daily-time")
async def ask_for_time(ctx: Context) -> None:
    _require_manager_and_bot(ctx)
    await ctx.ask(panels.time_box(ctx.t, (await daily_post.schedule(ctx.app, ctx.actor)).time))


@feature.action("daily-typed")
async def show_time_back(ctx: Context) -> None:
    _require_manager_and_bot(ctx)
    typed = daily_post.read_post_time(ctx.field("time"), ctx.field("zone"))
    schedule = await daily_post.schedule(ctx.app, ctx.actor, typed)
    await ctx.conclude(panels.confirm_time(ctx.t, schedule, ctx.actor.now))


@feature.action("daily-save")
async def save_time(ctx: Context, minute: int, zone: str) -> None:
    _require_manager_and_bot(ctx)
    await daily_post.set_time(ctx.app, ctx.actor, minute, zone)
    await _show_change(ctx)


async def _show_change(ctx: Context) -> None:
    try:
        await show_panel(ctx)
    finally:
        ctx.services.scheduler.wake(post_puzzles, ctx.services)


@feature.duty
async def post_puzzles(services: Services) -> float | None:
    async def send(post: DailyPost, day: int, tried_at: float | None) -> int | Delivery:
        place = Place(post.chat_id, post.channel_id, reachable=True)
        puzzle = await puzzle_book.daily(services.app, day)
        page = view.daily_post(language(post.language), puzzle, day, post.look)
        # A shared result has the first of these buttons too.
        known_by = {custom_id("puzzle-day", day), custom_id("puzzle-table")}
        return await services.messages.send_once(place, page, known_by, tried_at)

    return await daily_post.post_due(services.app, send, now)
