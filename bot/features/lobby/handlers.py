"""/lobby, its buttons, and what makes a kept lobby catch up."""

import hashlib
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial

import discord
from discord import app_commands

from bot.chat import places
from bot.chat.context import Context
from bot.chat.dispatch import answered
from bot.chat.feature import Feature
from bot.chat.page import Page
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.chat.visibility import Readers, person_can_see
from bot.core.app import Actor, Lock
from bot.core.delivery import Delivery
from bot.core.events import (
    BoardMoved,
    ChallengesChanged,
    MatchChanged,
    SettingsChanged,
    TournamentChanged,
)
from bot.core.refusal import Refusal, outdated
from bot.features.challenges.handlers.invitations import show_start
from bot.features.lobby import listing as lobbies
from bot.features.lobby import views as view
from bot.features.lobby.listing import CanSee, Lobby
from bot.features.lobby.views import Keeping
from bot.features.puzzles.puzzle_book import DAY, day_of
from bot.i18n import N_, language
from storage.values import Place

feature = Feature()

# A kept lobby is edited this long after a change, and shows all that came meanwhile.
MERGE_SECONDS = 2.0
# When every lobby is due at once, they leave most of Discord's global limit to the boards.
_LOBBIES_A_SECOND = 5


@feature.command
@app_commands.command(description=N_("See who is waiting, who is playing, and what you can join"))
@answered
async def lobby(ctx: Context) -> None:
    await ctx.share(await _page(ctx, kept=False))


@feature.action("lobby-refresh")
async def refresh(ctx: Context) -> None:
    _require_lobby(ctx)
    async with ctx.app.lock(Lock.LOBBY, ctx.actor.chat_id):
        if not await _is_kept(ctx):
            await ctx.update(await _page(ctx, kept=False))
            return
    _catch_up_soon(ctx.services, ctx.actor.chat_id)


@feature.action("lobby-keep")
async def keep(ctx: Context) -> None:
    places.require_manager(ctx)
    _require_lobby(ctx)
    if not _can_be_kept(ctx):
        raise Refusal(
            "I can keep a lobby up to date only in a server that has added me, and not in a thread."
        )
    t, place = language((await places.admit(ctx)).speaks), ctx.actor.place
    async with ctx.app.lock(Lock.LOBBY, place.chat_id):
        if earlier := await lobbies.keep(ctx.app, place):
            retiring = ctx.services.messages.edit(earlier, view.moved(t, place))
            ctx.services.tasks.spawn(retiring, f"retiring the lobby of chat {place.chat_id}")
        ctx.services.scheduler.wake_at(_midnight(), catch_up_all, ctx.services)
        _catch_up_soon(ctx.services, place.chat_id)
        page = await _page(ctx, kept=True)
        await ctx.update(page)
        await lobbies.note_shown(ctx.app, place.chat_id, _digest(page))


@feature.action("lobby-stop")
async def stop(ctx: Context) -> None:
    places.require_manager(ctx)
    _require_lobby(ctx)
    async with ctx.app.lock(Lock.LOBBY, ctx.actor.chat_id):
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
    async with ctx.app.lock(Lock.LOBBY, ctx.actor.chat_id):
        if not await _is_kept(ctx):
            await ctx.services.messages.edit(ctx.actor.place, await _page(ctx, kept=False))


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


@feature.on(MatchChanged)
def follow_a_match(services: Services, change: MatchChanged) -> None:
    if not change.before or not change.stored.playing:
        for board in change.stored.boards:
            _changed(services, board.place.chat_id)


@feature.on(ChallengesChanged)
def follow_challenges(services: Services, change: ChallengesChanged) -> None:
    _changed(services, change.chat_id)


@feature.on(BoardMoved)
def follow_a_board(services: Services, change: BoardMoved) -> None:
    _changed(services, change.chat_id)


@feature.on(SettingsChanged)
def follow_the_language(services: Services, change: SettingsChanged) -> None:
    _changed(services, change.chat_id)


@feature.on(TournamentChanged)
def follow_a_tournament(services: Services, change: TournamentChanged) -> None:
    async def follow() -> None:
        if chat_id := await lobbies.chat_of_tournament(services.app, change.tournament_id):
            await _catch_up_if_kept(services, chat_id)

    services.tasks.spawn(follow(), f"the lobby of tournament {change.tournament_id}")


@feature.gateway
async def on_guild_available(services: Services, server: discord.Guild) -> None:
    # At start-up every server becomes available, and `catch_up_all` spreads out their edits.
    if services.client.is_ready():
        await _catch_up_if_kept(services, server.id)


@feature.gateway
async def on_guild_channel_update(
    services: Services, _: discord.abc.GuildChannel, channel: discord.abc.GuildChannel
) -> None:
    await _catch_up_if_kept(services, channel.guild.id)


@feature.gateway
async def on_guild_channel_delete(services: Services, channel: discord.abc.GuildChannel) -> None:
    await _catch_up_if_kept(services, channel.guild.id)


@feature.gateway
async def on_raw_thread_update(services: Services, event: discord.RawThreadUpdateEvent) -> None:
    await _catch_up_if_kept(services, event.guild_id)


@feature.gateway
async def on_raw_thread_delete(services: Services, event: discord.RawThreadDeleteEvent) -> None:
    await _catch_up_if_kept(services, event.guild_id)


@feature.gateway
async def on_guild_role_create(services: Services, role: discord.Role) -> None:
    await _catch_up_if_kept(services, role.guild.id)


@feature.gateway
async def on_guild_role_update(services: Services, _: discord.Role, role: discord.Role) -> None:
    await _catch_up_if_kept(services, role.guild.id)


@feature.gateway
async def on_guild_role_delete(services: Services, role: discord.Role) -> None:
    await _catch_up_if_kept(services, role.guild.id)


def _changed(services: Services, chat_id: int) -> None:
    services.tasks.spawn(_catch_up_if_kept(services, chat_id), f"the lobby of chat {chat_id}")


async def _catch_up_if_kept(services: Services, chat_id: int) -> None:
    if await lobbies.kept_in(services.app, chat_id):
        _catch_up_soon(services, chat_id)


def _catch_up_soon(services: Services, chat_id: int, delay: float = 0.0) -> None:
    services.scheduler.wake_at(now() + MERGE_SECONDS + delay, catch_up, services, chat_id)


@feature.duty
async def catch_up_all(services: Services) -> float | None:
    """For what happened while the bot was away, and for each day's new puzzle."""
    kept = await lobbies.kept_among(services.app, [each.id for each in services.client.guilds])
    for number, chat_id in enumerate(kept):
        _catch_up_soon(services, chat_id, number / _LOBBIES_A_SECOND)
    return _midnight() if kept else None


async def catch_up(services: Services, chat_id: int) -> float | None:
    return await lobbies.bring_up_to_date(services.app, chat_id, _KeptMessage(services), now)


def _midnight() -> float:
    return (day_of(now()) + 1) * DAY


def _digest(page: Page) -> str:
    return hashlib.sha256(json.dumps(page.components).encode()).hexdigest()


@dataclass
class _KeptMessage:
    services: Services

    def readers_can_see(self, lobby: Place) -> CanSee:
        return Readers(self.services.client, lobby).can_see

    def digest(self, lobby: Lobby, locale: str) -> str:
        return _digest(view.page(language(locale), lobby, Keeping.ON))

    async def edit(self, place: Place, lobby: Lobby, locale: str) -> Delivery:
        page = view.page(language(locale), lobby, Keeping.ON)
        return await self.services.messages.edit(place, page)
