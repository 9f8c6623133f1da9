"""The channels that get each day's puzzle, and when."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import custom_id
from bot.chat.responder import control_ids
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.chat.traffic import REQUEST_SECONDS, SEND_ERRORS, describe_error, is_passing
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal
from bot.features.puzzles import daily_post, puzzle_book
from bot.features.puzzles.views import daily_post as panels
from bot.features.puzzles.views import puzzle as view
from bot.i18n import language
from storage.puzzles import DailyPost
from storage.values import Place

log = logging.getLogger(__name__)
feature = Feature()

# Allows for a clock that differs from Discord's.
_CLOCK_SLACK = 120.0
_MESSAGES_SEARCHED = 500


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
        await places.admit(ctx, "read_message_history")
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
    return await daily_post.post_due(services.app, _Channels(services), now)


@dataclass
class _Channels:
    services: Services

    async def send(self, post: DailyPost, day: int) -> int | Delivery:
        place = Place(post.chat_id, post.channel_id, reachable=True)
        puzzle = await puzzle_book.daily(self.services.app, day)
        page = view.daily_post(language(post.language), puzzle, day, post.look)
        return await self.services.messages.send(place, page, f"{day}-{post.chat_id}"[:25])

    async def find(self, post: DailyPost, day: int, since: float) -> Delivery | None:
        client = self.services.client
        after = datetime.fromtimestamp(since - _CLOCK_SLACK, UTC)
        channel = client.get_partial_messageable(post.channel_id)
        # A shared result has the first of these buttons too.
        wanted = {custom_id("puzzle-day", day), custom_id("puzzle-table")}
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                async for message in channel.history(after=after, limit=_MESSAGES_SEARCHED):
                    ids = set(control_ids(message.components))
                    if message.author == client.user and wanted <= ids:
                        return Delivery.DONE
        except SEND_ERRORS as error:
            log.warning("cannot read channel %d: %s", post.channel_id, describe_error(error))
            return Delivery.FAILED if is_passing(error) else Delivery.REFUSED
        return None
