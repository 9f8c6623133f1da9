"""The self-check: each doubtful thing is done as a match does it, and the owner says how it looks.

Each question is a new private message, so that no question depends on the edit that it is about.
"""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import places, threads
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.page import Page
from bot.chat.recent_errors import discords_answer
from bot.chat.services import Services
from bot.chat.traffic import SEND_ERRORS, describe_error, in_time
from bot.core import upkeep
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal, outdated
from bot.features.owner.checks import CHECKS, Check, Run
from bot.features.owner.handlers.access import require_owner
from bot.features.owner.views import self_check as view
from storage.values import Place

feature = Feature()

# Within the life of the tokens that can delete its messages.
_ABANDONED_SECONDS = 600.0
_THREAD_NAME = "Self-check"


@feature.action("self-check", private=True)
async def start(ctx: Context) -> None:
    await require_owner(ctx)
    places.require_permissions(ctx)
    services, run = ctx.services, Run(ctx.actor.user_id)
    if earlier := _runs(services).get(run.user_id):
        services.scheduler.wake(_tidy, services, earlier)
    _runs(services)[run.user_id] = run
    services.scheduler.wake_at(ctx.actor.now + _ABANDONED_SECONDS, _tidy, services, run)
    await _ask(ctx, run)


@feature.action("self-check-saw", private=True)
async def answer(ctx: Context, step: int, as_described: bool) -> None:
    run = await _run_at(ctx, step)
    if run.check is Check.REPLACING and run.presses < 2:
        verdict = "not tried: the arrow was not pressed twice"
    else:
        verdict = "ok" if as_described else "FAILED: it did not look right"
    await _go_on(ctx, run, verdict)


@feature.action("self-check-box", private=True)
async def open_box(ctx: Context) -> None:
    run = await _run_at(ctx, CHECKS.index(Check.TEXT_BOX))
    try:
        await ctx.ask(view.box())
    except SEND_ERRORS as error:
        await _go_on(ctx, run, _failure(error))


@feature.action("self-check-typed", private=True)
async def read_box(ctx: Context) -> None:
    run = await _run_at(ctx, CHECKS.index(Check.TEXT_BOX))
    await _go_on(ctx, run, "ok" if ctx.field("word") else "FAILED: the word did not arrive")


@feature.action("self-check-step")
async def step_up(ctx: Context) -> None:
    await require_owner(ctx)
    if not ctx.carries():
        raise outdated()
    run = _runs(ctx.services).get(ctx.actor.user_id)
    if not (run and run.pitch and run.pitch.message_id == ctx.message_id):
        await ctx.defer()
        await ctx.services.messages.delete(ctx.actor.place)  # A restart has left it behind.
    elif run.check is Check.REPLACING:
        run.presses += 1
        try:
            await ctx.update(view.pitch(min(run.presses - 1, 1)))
        except SEND_ERRORS as error:
            run.verdicts[Check.REPLACING] = _failure(error)
            raise


@feature.action("self-check-stop", private=True)
async def stop(ctx: Context) -> None:
    await _report(ctx, await _run_at(ctx, None))


def _runs(services: Services) -> dict[int, Run]:
    runs: dict[int, Run] = services.app.cache("self-checks", 1).setdefault("by person", {})
    return runs


async def _run_at(ctx: Context, step: int | None) -> Run:
    await require_owner(ctx)
    run = _runs(ctx.services).get(ctx.actor.user_id)
    if not run or step not in (None, run.step):
        raise outdated()
    return run


async def _go_on(ctx: Context, run: Run, verdict: str) -> None:
    """What Discord refused stays refused, whatever the owner saw."""
    run.verdicts.setdefault(run.check, verdict)
    if run.check is CHECKS[-1]:
        await _report(ctx, run)
    else:
        run.step += 1
        await _ask(ctx, run)


async def _ask(ctx: Context, run: Run) -> None:
    step = run.step
    try:
        if not (verdict := await _try(ctx, run)):
            await _say(ctx, view.question(step))
            return
    except SEND_ERRORS as error:
        verdict = _failure(error)
    run.verdicts[CHECKS[step]] = verdict
    await _say(ctx, view.settled(step, verdict))


async def _say(ctx: Context, page: Page | str) -> None:
    await ctx.tell_instead(("self-check", ctx.actor.user_id), page)


def _failure(error: Exception) -> str:
    return f"FAILED: {discords_answer(describe_error(error)) or type(error).__name__}"


async def _try(ctx: Context, run: Run) -> str | None:
    """Do what the question is about. Gives a verdict if there is nothing to look at."""
    if run.check is Check.DEFERRED:
        await ctx.defer(thinking=True)
    elif run.check is Check.REPLACING:
        try:
            run.pitch = ctx.actor.place.at(await ctx.post(view.invitation(run.user_id)))
        except Refusal:
            return "not tried: Discord makes the bot's messages private here"
    elif run.check in (Check.LATE_EDIT, Check.THREAD):
        if not run.pitch:
            return "not tried: there is no public pitch"
        await ctx.defer()
        if run.check is Check.LATE_EDIT:
            return await _edit_late(ctx, run.pitch)
        return await _open_thread(ctx, run, run.pitch)
    return None


async def _edit_late(ctx: Context, pitch: Place) -> str | None:
    """A clock edits a board by the last click's token, and once that has expired, by itself."""
    messages, page = ctx.services.messages, view.pitch(2 if pitch.reachable else 3)
    if await messages.edit(replace(pitch, reachable=False), page) is not Delivery.DONE:
        return "FAILED: the edit by an earlier click's token"
    if pitch.reachable:
        messages.forget_token(pitch)
        if await messages.edit(pitch, view.pitch(3)) is not Delivery.DONE:
            return "FAILED: the edit without a token"
    return None


async def _open_thread(ctx: Context, run: Run, pitch: Place) -> str | None:
    if not (pitch.reachable and isinstance(ctx.interaction.channel, discord.TextChannel)):
        return "not tried: it needs a text channel of a server that has added the bot"
    opened = await threads.open_thread(ctx.services.client, pitch, _THREAD_NAME, idle_minutes=60)
    if isinstance(opened, Delivery):
        return "FAILED: opening it, which needs Create Public Threads"
    run.may_delete_thread = ctx.interaction.app_permissions.manage_threads
    run.in_thread = Place(pitch.chat_id, opened, reachable=True)
    sent = await ctx.services.messages.send(run.in_thread, view.pitch(0, with_arrow=False))
    if isinstance(sent, Delivery):
        return "FAILED: posting in it, which needs Send Messages in Threads"
    run.in_thread = run.in_thread.at(sent)
    return None


async def _report(ctx: Context, run: Run) -> None:
    services, place = ctx.services, ctx.actor.place
    services.scheduler.wake(_tidy, services, run)
    where = "a server" if place.in_server else "a private chat"
    where += "" if place.reachable else ", where the bot can only answer"
    troubles = await upkeep.troubles(ctx.app)
    await _say(ctx, view.report(run, where, troubles, services.recent_errors))


async def _tidy(services: Services, run: Run) -> None:
    if _runs(services).get(run.user_id) is run:
        del _runs(services)[run.user_id]
    pitch, in_thread, run.pitch, run.in_thread = run.pitch, run.in_thread, None, None
    if pitch and in_thread:
        await _close_thread(services, in_thread, run.may_delete_thread)
        with suppress(*SEND_ERRORS):
            await in_time(_delete_announcement(services.client, pitch))
    if pitch:
        await services.messages.delete(pitch)


async def _close_thread(services: Services, place: Place, may_delete: bool) -> None:
    """Deleting it takes Manage Threads, which the bot does not ask for. Archiving does not."""
    if place.message_id:
        await services.messages.delete(place)
    with suppress(*SEND_ERRORS):  # Then Discord archives it within the hour.
        thread = await in_time(services.client.fetch_channel(place.channel_id))
        assert isinstance(thread, discord.Thread)
        await in_time(thread.delete() if may_delete else thread.edit(archived=True))


async def _delete_announcement(client: discord.Client, pitch: Place) -> None:
    """Discord announces a thread in its channel, unless the message above it is brand new."""
    channel = client.get_partial_messageable(pitch.channel_id)
    ours = (discord.MessageType.thread_created, client.user and client.user.id, _THREAD_NAME)
    async for message in channel.history(after=discord.Object(pitch.message_id or 0)):
        if (message.type, message.author.id, message.content) == ours:
            await message.delete()
