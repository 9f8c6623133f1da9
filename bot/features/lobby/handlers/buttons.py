"""/lobby, and its buttons."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import discord

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.page import Page
from bot.chat.tasks import now
from bot.chat.visibility import Readers, person_can_see
from bot.core.app import Actor
from bot.core.refusal import Refusal, outdated
from bot.features.challenges.handlers import show_start
from bot.features.lobby import listing as lobbies
from bot.features.lobby import views as view
from bot.features.lobby.handlers.keeping import (
    KeptMessage,
    catch_up_all,
    catch_up_soon,
    digest,
    midnight,
)
from bot.features.lobby.listing import CanSee
from bot.features.lobby.views import Keeping
from bot.i18n import N_, language

feature = Feature()


@feature.command("lobby", N_("See who is waiting, who is playing, and what you can join"))
async def lobby(ctx: Context) -> None:
    await ctx.share(await _page(ctx, kept=False))


@feature.action("lobby-refresh")
async def refresh(ctx: Context) -> None:
    _require_lobby(ctx)
    async with _lock(ctx):
        if not await _is_kept(ctx):
            await ctx.update(await _page(ctx, kept=False))
            return
    catch_up_soon(ctx.services, ctx.actor.chat_id)


@feature.action("lobby-keep")
async def keep(ctx: Context) -> None:
    places.require_manager(ctx)
    _require_lobby(ctx)
    if not _can_be_kept(ctx):
        raise Refusal(
            "I can keep a lobby up to date only in a server that has added me, and not in a thread."
        )
    t, place = language((await places.chat_to_play_in(ctx)).speaks), ctx.actor.place
    async with _lock(ctx):
        if earlier := await lobbies.keep(ctx.app, place):
            retiring = ctx.services.messages.edit(earlier, view.moved(t, place))
            ctx.services.tasks.spawn(retiring, f"retiring the lobby of chat {place.chat_id}")
        ctx.services.scheduler.wake_at(midnight(), catch_up_all, ctx.services)
        catch_up_soon(ctx.services, place.chat_id)
        page = await _page(ctx, kept=True)
        await ctx.update(page)
        await lobbies.note_shown(ctx.app, place.chat_id, digest(page))


@feature.action("lobby-stop")
async def stop(ctx: Context) -> None:
    places.require_manager(ctx)
    _require_lobby(ctx)
    async with _lock(ctx):
        await lobbies.stop_keeping(ctx.app, ctx.actor.place)
        await ctx.update(await _page(ctx, kept=False))


@feature.action("lobby-accept")
async def accept(ctx: Context, challenge_id: int) -> None:
    async with _joining(ctx) as (actor, can_see):
        waited, stored = await lobbies.accept(ctx.app, actor, challenge_id, can_see)
    await show_start(ctx, stored, waited)
    await _show_own_change(ctx)


@feature.action("lobby-enter")
async def enter(ctx: Context, tournament_id: int) -> None:
    async with _joining(ctx) as (actor, can_see):
        tournament = await lobbies.enter(ctx.app, actor, tournament_id, can_see)
    said = ctx.t("You are in. You will be called for each match.")
    await ctx.tell(f"{said} {tournament.place.link}")
    await _show_own_change(ctx)


@feature.action("lobby-team")
async def offer_sides(ctx: Context, match_id: int) -> None:
    async with _joining(ctx) as (actor, can_see):
        stored = await lobbies.team_match(ctx.app, actor, match_id, can_see)
    await ctx.tell(view.choice_of_side(ctx.t, stored))


@asynccontextmanager
async def _joining(ctx: Context) -> AsyncIterator[tuple[Actor, CanSee]]:
    """A lobby is older than what it lists, so the actor comes without its message."""
    if not ctx.carries():
        raise Refusal("That is no longer in the lobby.")
    actor = replace(ctx.actor, place=ctx.actor.place.at(None))
    try:
        yield actor, partial(person_can_see, ctx.interaction)
    except Refusal:
        await refresh(ctx)  # It may be offering something that is over.
        raise


async def _show_own_change(ctx: Context) -> None:
    """After the click was answered by another message. A kept lobby hears of it anyway."""
    if ctx.from_private_message:
        return
    async with _lock(ctx):
        if not await _is_kept(ctx):
            await ctx.services.messages.edit(ctx.actor.place, await _page(ctx, kept=False))


def _lock(ctx: Context) -> asyncio.Lock:
    return ctx.services.kept.lock(KeptMessage(ctx.services, ctx.actor.chat_id))


def _require_lobby(ctx: Context) -> None:
    """So that a forged id cannot turn another message into a lobby."""
    if not ctx.carries():
        raise outdated()


async def _is_kept(ctx: Context) -> bool:
    kept = await lobbies.kept_in(ctx.app, ctx.actor.chat_id)
    return bool(kept and kept.place.message_id == ctx.message_id)


def _can_be_kept(ctx: Context) -> bool:
    """Discord archives a quiet thread, and then refuses edits in it."""
    place, in_thread = ctx.actor.place, isinstance(ctx.interaction.channel, discord.Thread)
    return place.in_server and place.reachable and not (in_thread or ctx.from_private_message)


async def _page(ctx: Context, *, kept: bool) -> Page:
    place = ctx.actor.place
    readers = Readers(ctx.interaction.client, place)
    found = await lobbies.read(ctx.app, place.chat_id, readers.can_see, now())
    otherwise = Keeping.OFF if _can_be_kept(ctx) else Keeping.IMPOSSIBLE
    return view.page(await places.chat_language(ctx), found, Keeping.ON if kept else otherwise)
