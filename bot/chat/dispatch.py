"""Runs the handler of one interaction. Whatever stops it, the person hears why."""

import asyncio
import functools
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any, Concatenate, NamedTuple, ParamSpec

import discord
from discord import app_commands

from bot.chat import ids, words
from bot.chat.actors import bot_is_member
from bot.chat.context import Context
from bot.chat.pacing import hurried
from bot.chat.places import chat_language, require_command, require_manager
from bot.chat.tasks import now
from bot.chat.traffic import SEND_ERRORS, describe_error
from bot.core import people
from bot.core.hooks import Hook
from bot.core.refusal import Refusal, outdated
from bot.i18n import N_
from rules import IllegalStep, UnreadablePath
from storage.errors import StorageBusy, StorageDamaged, StorageUnavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")

# More interactions than this in hand means that they arrive faster than they finish.
BUSY_LIMIT = 400
_LATE_SECONDS = 2.0
_BUSY = N_("I am very busy just now, and did nothing. Try again in a moment.")

# After an interaction has had its answer, when a feature may add a message of its own.
# Not after a step in a match: that is nearly every click, and more words would push its board away.
ANSWERED: Hook[Callable[[Context], Awaitable[None]]] = Hook()


class Action(NamedTuple):
    """What a button, a menu or a text box does. `Feature.action` explains the fields."""

    name: str
    handler: Callable[..., Awaitable[None]]
    kinds: list[type]
    private: bool = False
    managers: bool = False
    even_if_late: bool = False
    command: str | None = None


def answered(
    handler: Callable[Concatenate[Context, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Make a command's callback from a function that takes a `Context`."""

    @functools.wraps(handler)
    async def callback(interaction: discord.Interaction, /, *args: P.args, **kw: P.kwargs) -> None:
        ctx = Context(interaction)

        async def command() -> None:
            await handler(ctx, *args, **kw)

        await _run(ctx, command)

    return callback


async def route(interaction: discord.Interaction, actions: Mapping[str, Action]) -> None:
    """Hand a button, a menu or a text box to the action that its id names."""
    ctx = Context(interaction)
    data: Any = interaction.data
    action = actions.get(data["custom_id"].partition(":")[0])
    act = functools.partial(perform, ctx, actions, data["custom_id"])
    await _run(ctx, act, even_if_late=bool(action and action.even_if_late))


async def perform(ctx: Context, actions: Mapping[str, Action], custom_id: str) -> None:
    """Do what a control with that id does, with all of its checks."""
    name, *parts = custom_id.split(":")
    if not (action := actions.get(name)):
        raise outdated()
    try:
        arguments = ids.read_arguments(parts, action.kinds)
    except ValueError:
        raise outdated() from None
    if action.managers:
        require_manager(ctx)
    if action.private and not ctx.from_private_message:
        raise outdated()
    if action.command:
        await require_command(ctx, action.command)
    await action.handler(ctx, *arguments)


async def refuse_command(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    """For a command that never reached its handler: a client can hold an old list of them."""
    log.warning("a command was not run: %s", type(error).__name__)

    async def refuse() -> None:
        raise Refusal("That command has changed. Restart Discord, and try it again.")

    if interaction.type is discord.InteractionType.application_command:
        await _run(Context(interaction), refuse)


async def _run(
    ctx: Context, handler: Callable[[], Awaitable[None]], *, even_if_late: bool = False
) -> None:
    services, task = ctx.services, asyncio.current_task()
    if ctx.interaction.id in services.seen_interactions:
        return
    if services.traffic.banned and not even_if_late:
        return  # No answer could be sent, so the person is going to see it fail.
    services.seen_interactions[ctx.interaction.id] = None
    services.outages.pauses.check()
    hurried.set(True)
    assert task
    services.tasks.watch(task)
    timer = asyncio.get_running_loop().call_at(ctx.defer_at, _defer_soon, ctx)
    services.metrics.in_hand += 1
    try:
        if ctx.lateness > _LATE_SECONDS and not even_if_late:
            # If Discord has told the person that it failed, this raises and nothing is done.
            await ctx.defer()
            services.lateness.was_in_time(ctx.age)
        with ctx.services.redraws.first_chance(ctx.actor.chat_id):
            reason = await _attempt(ctx, handler)
        if reason:
            await ctx.tell(reason)
        await ctx.defer()
        await _afterwards(ctx)
    except SEND_ERRORS as error:
        services.metrics.failures.labels("discord").inc()
        log.warning("cannot answer %s: %s", _name(ctx), describe_error(error))
    finally:
        timer.cancel()
        ctx.interaction.message = None  # Most of its size. The rest waits for the collector.
        services.metrics.in_hand -= 1
        services.metrics.interactions.observe(now() - ctx.actor.now)


async def _attempt(ctx: Context, handler: Callable[[], Awaitable[None]]) -> str | None:
    """Gives the reason, if the handler did not finish."""
    t, services = ctx.t, ctx.services
    if services.scheduler.stopped:
        return t("I am restarting, and did nothing. Try again in a moment.")
    if services.metrics.in_hand > BUSY_LIMIT:
        services.metrics.failures.labels("busy").inc()
        services.outages.turned_someone_away()
        return t(_BUSY)
    try:
        await handler()
    except Refusal as refusal:
        reason = words.refusal(t, refusal)
        with suppress(StorageUnavailable):
            reason = (
                t.with_buttons_in(await chat_language(ctx), reason) if "**" in reason else reason
            )
        return reason
    except (IllegalStep, UnreadablePath) as error:
        return f"{words.bad_path(t, error)} {t('Nothing was played.')}"
    except StorageBusy:
        services.metrics.failures.labels("busy").inc()
        return t(_BUSY)
    except StorageUnavailable as error:
        services.metrics.failures.labels("storage").inc()
        log.warning("%s: the database is unavailable: %s", _name(ctx), error)
        if isinstance(error, StorageDamaged):
            return t(
                "That was **not saved**: my database is damaged or missing. Nobody loses on time "
                "meanwhile. Please tell whoever runs this bot."
            )
        return t(
            "That was **not saved**: my database is full or locked. Nobody loses on time "
            "meanwhile. Try again shortly, and tell whoever runs this bot if it lasts."
        )
    except SEND_ERRORS:
        raise
    except Exception:
        services.metrics.failures.labels("bug").inc()
        reference = secrets.token_hex(3)
        log.exception("reference %s: %s failed", reference, _name(ctx))
        return t(
            "Something went wrong on my side (reference `{reference}`). "
            "`/board` shows where a match stands.",
            reference=reference,
        )
    return None


async def _afterwards(ctx: Context) -> None:
    interaction = ctx.interaction
    if ctx.services.metrics.in_hand > BUSY_LIMIT:
        return
    with suppress(StorageUnavailable, Refusal):
        await _note_seen(ctx)
        is_command = interaction.type is discord.InteractionType.application_command
        opened_a_box = interaction.response.type is discord.InteractionResponseType.modal
        # Where the bot can only answer, any command is its chance to show what happened.
        if is_command and not ctx.actor.place.reachable and not opened_a_box:
            await ctx.boards.post_unseen(ctx)
        for hook in () if opened_a_box or ctx.in_mid_match else ctx.app.hooks[ANSWERED]:
            await hook(ctx)


async def _note_seen(ctx: Context) -> None:
    """Of a player's steps on one board, only the first can have news, unless their name changes."""
    actor, names = ctx.actor, ctx.app.cache("names on boards", 2000)
    key, is_step = (actor.user_id, ctx.message_id), ctx.in_mid_match and actor.place.reachable
    if is_step and names.get(key) == actor.name:
        return
    await people.note_seen(ctx.app, actor, bot_is_member=bot_is_member(ctx.interaction))
    if is_step:
        names[key] = actor.name


def _defer_soon(ctx: Context) -> None:
    async def quietly() -> None:
        with suppress(*SEND_ERRORS):  # The answer itself will meet the fault, and log it.
            await ctx.defer()

    ctx.services.tasks.spawn(quietly(), f"deferring {_name(ctx)}")


def _name(ctx: Context) -> str:
    data: Any = ctx.interaction.data
    return repr(data.get("custom_id") or f"/{data.get('name')}")
