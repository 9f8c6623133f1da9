"""The channels that get each day's puzzle, and when."""

from dataclasses import dataclass

import discord

from bot.chat import places
from bot.chat.context import Context
from bot.chat.dispatch import ANSWERED
from bot.chat.feature import Feature
from bot.chat.ids import custom_id
from bot.chat.page import Page
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core import people
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal
from bot.features.puzzles import daily_post, day_results
from bot.features.puzzles.day_results import SolversChanged
from bot.features.puzzles.views import daily_post as view
from bot.i18n import language
from storage.daily_posts import DailyPost
from storage.values import Place

feature = Feature()
feature.hook(people.FORGETTING, day_results.follow)
feature.hook(people.SWITCHING, day_results.follow)

# Many solve a new puzzle at once.
_EDIT_SECONDS = 15.0


def _require_manager_and_bot(ctx: Context) -> None:
    places.require_manager(ctx)
    if not ctx.actor.place.reachable:
        raise Refusal("To post by myself, I have to be added to this server.")


@feature.action("daily-post", command="puzzle")
async def show_panel(ctx: Context) -> None:
    _require_manager_and_bot(ctx)
    schedule = await daily_post.schedule(ctx.app, ctx.actor)
    await ctx.conclude(view.panel(ctx.t, schedule, ctx.actor.place.channel_id, ctx.actor.now))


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
    await ctx.ask(view.time_box(ctx.t, (await daily_post.schedule(ctx.app, ctx.actor)).time))


@feature.action("daily-typed")
async def show_time_back(ctx: Context) -> None:
    _require_manager_and_bot(ctx)
    typed = daily_post.read_post_time(ctx.field("time"), ctx.field("zone"))
    schedule = await daily_post.schedule(ctx.app, ctx.actor, typed)
    await ctx.conclude(view.confirm_time(ctx.t, schedule, ctx.actor.now))


@feature.action("daily-save")
async def save_time(ctx: Context, minute: int, zone: str) -> None:
    _require_manager_and_bot(ctx)
    await daily_post.set_time(ctx.app, ctx.actor, minute, zone)
    await _show_change(ctx)


async def offer_the_post(ctx: Context) -> None:
    """Not in a thread, which Discord archives, nor in the middle of something private."""
    in_a_channel = isinstance(ctx.interaction.channel, discord.TextChannel)
    is_manager = in_a_channel and ctx.interaction.permissions.manage_guild
    suits = is_manager and ctx.actor.place.reachable and not ctx.from_private_message
    if suits and await daily_post.claim_offer(ctx.app, ctx.actor):
        await ctx.tell(view.offer(ctx.t))


feature.hook(ANSWERED, offer_the_post)


async def _show_change(ctx: Context) -> None:
    try:
        await show_panel(ctx)
    finally:
        ctx.services.scheduler.wake(post_puzzles, ctx.services)


@feature.duty
async def post_puzzles(services: Services) -> float | None:
    async def send(post: DailyPost, day: int, tried_at: float | None) -> int | Delivery:
        place = Place(post.chat_id, post.channel_id, reachable=True)
        page = await _page(services, post, day)
        # A shared result has the first of these buttons too.
        known_by = {custom_id("puzzle-day", day), custom_id("puzzle-table")}
        return await services.messages.send_once(place, page, known_by, tried_at)

    return await daily_post.post_due(services.app, send, now)


@feature.on(SolversChanged)
def show_solvers(services: Services, change: SolversChanged) -> None:
    services.kept.outdate(_KeptPost(services, change.chat_id), gap=_EDIT_SECONDS)


@feature.duty
async def show_missed_solvers(services: Services) -> None:
    behind = await day_results.chats_behind(services.app)
    services.kept.outdate_many([_KeptPost(services, chat_id) for chat_id in behind])


async def _page(services: Services, post: DailyPost, day: int) -> Page:
    results = await day_results.read(services.app, post.chat_id, day)
    return view.post(language(post.language), results, post.look)


@dataclass(frozen=True)
class _KeptPost:
    services: Services
    chat_id: int

    async def redraw(self) -> Delivery:
        post = await day_results.post_in(self.services.app, self.chat_id)
        if not (post and post.newest):
            return Delivery.GONE
        page = await _page(self.services, post, post.posted_day)
        delivery = await self.services.messages.edit(post.newest, page)
        if delivery is not Delivery.FAILED:
            await day_results.note_shown(self.services.app, post)
        return delivery
