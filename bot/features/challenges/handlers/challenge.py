"""/challenge, and the buttons on an invitation."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.options import first_option, pace_option, rule_options
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core import blocking, paces, people
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.features.challenges import challenging, dropping, finding, sending_back
from bot.features.challenges import views as view
from bot.features.challenges.challenging import ChallengeClosed
from bot.features.challenges.events import ChallengeDropped, ChallengeIssued
from bot.features.challenges.handlers.invitations import (
    Invitations,
    find_or_wait,
    move_to_a_thread,
    offering_to_withdraw,
    post_in_a_thread,
    tell_the_challenger,
)
from bot.features.computer.handlers import start_at_default_level
from bot.i18n import N_, language
from bot.match import access, gate
from rules import Game, Side
from storage.challenges import Challenge, First

feature = Feature()
feature.hook(gate.MATCH_STARTS, dropping.when_a_match_starts)
feature.hook(gate.BANNING, dropping.when_banned)
feature.hook(blocking.BLOCKING, dropping.when_blocked)
feature.hook(people.FORGETTING, dropping.when_forgotten)


@feature.command("challenge", N_("Challenge someone to paper soccer"))
@app_commands.describe(
    opponent=N_("Leave empty, and the first to accept plays"),
    rated=N_("Whether it counts for the leaderboard (it does by default)"),
    thread=N_("Play in a new thread"),
)
@first_option
@rule_options
@pace_option
async def challenge(
    ctx: Context,
    opponent: discord.User | None = None,
    first: str = First.RANDOM.value,
    pitch: str | None = None,
    goal: str | None = None,
    crossing: bool | None = None,
    pace: str | None = None,
    rated: bool = True,
    series: str | None = None,
    thread: bool = False,
) -> None:
    paces.require_offered(ctx.app, pace)
    options = {"pitch": pitch, "goal": goal, "series": series, "pace": pace}
    await _challenge(ctx, opponent, First(first), crossing, options, rated, thread)


@feature.user_menu(N_("Challenge"))
async def challenge_user(ctx: Context, opponent: discord.User) -> None:
    await _challenge(ctx, opponent, First.RANDOM, None, {}, rated=True, thread=False)


async def challenge_from(
    ctx: Context, game: Game, side: Side, opponent: discord.User | None
) -> None:
    _require_present(ctx, opponent)
    chat = await places.chat_to_play_in(ctx)
    draft = challenging.from_position(
        ctx.actor, chat, game, side, opponent.id if opponent else None
    )
    async with offering_to_withdraw(ctx):
        await challenging.issue(ctx.app, ctx.actor, draft, Invitations(ctx))


async def _challenge(
    ctx: Context,
    opponent: discord.User | None,
    first: First,
    crossing: bool | None,
    options: dict[str, str | None],
    rated: bool,
    thread: bool,
) -> None:
    is_computer = opponent is not None and opponent == ctx.interaction.client.user
    if not is_computer:
        _require_present(ctx, opponent)
    thread = thread and not isinstance(ctx.interaction.channel, discord.Thread)
    if thread and not (ctx.actor.place.reachable and _holds_threads(ctx)):
        raise Refusal("I can open threads only in text channels of servers that have added me.")
    needs = ("create_public_threads", "send_messages_in_threads") if thread else ()
    chat = await places.chat_to_play_in(ctx, *needs)
    terms = chat.terms.changed(crossing=crossing, **options)
    if is_computer:
        post = partial(post_in_a_thread, ctx) if thread else None
        keep_pitch = bool(options.get("pitch"))
        await start_at_default_level(ctx, terms, first, keep_pitch=keep_pitch, post=post)
        return
    opponent_id = opponent.id if opponent else None
    place, user_id = ctx.actor.place, ctx.actor.user_id
    draft = Challenge(place, user_id, opponent_id, first, terms, rated, ctx.actor.now, thread)
    draft = replace(draft, any_pace=not (options.get("pace") or chat.pace_chosen))
    if finding.takes_anyone(draft):
        await find_or_wait(ctx, draft)
        return
    async with offering_to_withdraw(ctx):
        await challenging.issue(ctx.app, ctx.actor, draft, Invitations(ctx))


def _holds_threads(ctx: Context) -> bool:
    return isinstance(ctx.interaction.channel, discord.TextChannel)


def _require_present(ctx: Context, opponent: discord.User | None) -> None:
    if opponent and opponent.bot:
        raise Refusal("Other bots do not play paper soccer. I do: try `/play`.")
    places.require_company(ctx)
    if opponent and ctx.interaction.guild_id and not isinstance(opponent, discord.Member):
        raise Refusal("{player} is not in this server.", player=opponent.mention)


@feature.action("withdraw-all", private=True)
async def withdraw_all(ctx: Context) -> None:
    await dropping.all_of(ctx.app, ctx.actor)
    await ctx.update(ctx.t("You have no open challenges now."))


@asynccontextmanager
async def _on_invitation(ctx: Context, challenge_id: int) -> AsyncIterator[None]:
    """Around a click that rewrites its message, which therefore has to be the invitation."""
    if not ctx.carries():
        raise ChallengeClosed
    try:
        yield
    except ChallengeClosed:
        # The clicked message still offers the challenge.
        if not (stored := await challenging.match_from(ctx.app, ctx.actor, challenge_id)):
            t = await places.chat_language(ctx)
            expired = await sending_back.expired(ctx.app, ctx.actor, challenge_id)
            await ctx.update(view.expired(t, expired) if expired else view.closed(t))
        elif access.board_for(stored, ctx.actor).place.message_id == ctx.message_id:
            await ctx.boards.repair(ctx, stored)
        raise


@feature.action("accept")
async def accept(ctx: Context, challenge_id: int) -> None:
    async with _on_invitation(ctx, challenge_id):
        accepted, stored = await challenging.accept(
            ctx.app, ctx.actor, challenge_id, ctx.actor.place
        )
    if accepted.thread and (in_thread := await move_to_a_thread(ctx, stored)):
        await ctx.update(view.started_elsewhere(stored, in_thread))
        return
    await ctx.boards.answer(ctx, stored)
    tell_the_challenger(ctx, stored, accepted)


@feature.action("decline")
async def decline(ctx: Context, challenge_id: int) -> None:
    await _close(ctx, challenge_id, challenging.decline)


@feature.action("decline-block")
async def decline_and_block(ctx: Context, challenge_id: int) -> None:
    """In public it looks like any other decline."""
    await _close(ctx, challenge_id, partial(challenging.decline, block=True))
    await ctx.tell(ctx.t("Blocked. They are not told, and `/preferences` can undo it."))


@feature.action("withdraw")
async def withdraw(ctx: Context, challenge_id: int) -> None:
    await _close(ctx, challenge_id, challenging.withdraw)


async def _close(
    ctx: Context, challenge_id: int, how: Callable[[App, Actor, int], Awaitable[Challenge]]
) -> None:
    async with _on_invitation(ctx, challenge_id):
        closed = await how(ctx.app, ctx.actor, challenge_id)
    await ctx.update(view.answered(await places.chat_language(ctx), closed, ctx.actor.user_id))


@feature.action("send-back", command="challenge")
async def send_back(ctx: Context, challenge_id: int) -> None:
    t = language((await places.chat_to_play_in(ctx)).speaks)
    async with offering_to_withdraw(ctx):
        old = await sending_back.send_back(ctx.app, ctx.actor, challenge_id, Invitations(ctx))
        await ctx.services.messages.edit(old.place, view.expired(t, old, sent_back=True))


@feature.on(ChallengeIssued)
def set_expiry(services: Services, issued: ChallengeIssued) -> None:
    services.scheduler.wake_at(issued.challenge.expires_at, expire_challenges, services)


@feature.duty
async def expire_challenges(services: Services) -> float | None:
    return await dropping.expired(services.app, now())


@feature.on(ChallengeDropped)
def close_invitation(services: Services, dropped: ChallengeDropped) -> None:
    t = language(dropped.language)
    page = view.expired(t, dropped.challenge) if dropped.expired else view.closed(t)
    closing = services.messages.edit(dropped.challenge.place, page)
    services.scheduler.once(closing, f"closing challenge {dropped.challenge.id}")
