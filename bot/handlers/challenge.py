"""/challenge, its buttons, and rematches."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Bot
from bot.handlers import computer
from bot.handlers.options import first_option, pace_option, rule_options
from bot.i18n import N_, language
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.runtime.messages import SEND_ERRORS, describe_error
from bot.runtime.tasks import now
from bot.usecases import challenges, play
from bot.usecases.app import Actor, App
from bot.usecases.challenges import ChallengeClosed
from bot.usecases.computer import DEFAULT_LEVEL
from bot.usecases.refusal import Refusal, outdated
from bot.views import challenge as view
from rules import Pace, Side
from storage import challenges as stored_challenges
from storage import chats, matches
from storage.challenges import Challenge, First
from storage.matches import StoredMatch
from storage.values import Place

log = logging.getLogger(__name__)
feature = Feature()

# After this long the challenger has probably looked away, and an edit would not tell them.
_ATTENTION_SECONDS = 60


@feature.command
@app_commands.command(description=N_("Challenge someone to paper soccer"))
@app_commands.describe(
    opponent=N_("Leave empty, and the first to accept plays"),
    rated=N_("Whether it counts for the leaderboard (it does by default)"),
    thread=N_("Play in a new thread"),
)
@first_option
@rule_options
@pace_option
@answered
async def challenge(
    call: Call,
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
    options = {"pitch": pitch, "goal": goal, "series": series, "pace": pace}
    await _challenge(call, opponent, First(first), crossing, options, rated, thread)


@feature.command
@app_commands.context_menu(name=N_("Challenge"))
@answered
async def challenge_user(call: Call, opponent: discord.User) -> None:
    await _challenge(call, opponent, First.RANDOM, None, {}, rated=True, thread=False)


async def _challenge(
    call: Call,
    opponent: discord.User | None,
    first: First,
    crossing: bool | None,
    options: dict[str, str | None],
    rated: bool,
    thread: bool,
) -> None:
    if opponent and opponent == call.bot.user:
        terms = (await places.admit(call)).terms.changed(pace=Pace.SLOW)
        await computer.start(
            call, terms.changed(crossing=crossing, **options), DEFAULT_LEVEL, first
        )
        return
    if opponent and opponent.bot:
        raise Refusal("Other bots do not play paper soccer. I do: try `/play`.")
    _require_present(call, opponent)
    thread = thread and not isinstance(call.interaction.channel, discord.Thread)
    if thread and not (places.is_reachable(call) and _holds_threads(call)):
        raise Refusal("I can open threads only in text channels of servers that have added me.")
    needs = ("create_public_threads", "send_messages_in_threads") if thread else ()
    terms = (await places.admit(call, *needs)).terms.changed(crossing=crossing, **options)
    opponent_id = opponent.id if opponent else None
    await _issue(
        call,
        Challenge(
            places.here(call), call.user_id, opponent_id, first, terms, rated, call.now, thread
        ),
    )


def _holds_threads(call: Call) -> bool:
    return isinstance(call.interaction.channel, discord.TextChannel)


def _require_present(call: Call, opponent: discord.User | None) -> None:
    if call.interaction.context.dm_channel:
        raise Refusal(
            "Only you and I can see this chat. Try `/play`, or challenge in a shared chat."
        )
    if opponent and call.interaction.guild_id and not isinstance(opponent, discord.Member):
        raise Refusal("{player} is not in this server.", player=opponent.mention)


async def _issue(call: Call, draft: Challenge) -> None:
    issued = await challenges.issue(call.app, draft)
    call.bot.scheduler.wake("expire_challenges", issued.expires_at)
    try:
        message_id = await call.post(view.invitation(await places.chat_language(call), issued))
    except Refusal:
        await stored_challenges.delete(call.app.db, issued.id)
        raise
    await stored_challenges.set_message(call.app.db, issued.id, message_id)


@asynccontextmanager
async def _on_invitation(call: Call, challenge_id: int) -> AsyncIterator[None]:
    """Around a click that rewrites its message, which therefore has to be the invitation."""
    if not call.carries():
        raise ChallengeClosed
    try:
        yield
    except ChallengeClosed:
        await _show_fate(call, challenge_id)
        raise


@feature.action("accept")
async def accept(call: Call, challenge_id: int) -> None:
    async with _on_invitation(call, challenge_id):
        accepted, stored = await challenges.accept(
            call.app, call.actor, challenge_id, call.message_id
        )
    if accepted.thread and (in_thread := await _open_thread(call, stored)):
        await call.update(view.started_elsewhere(in_thread))
        return
    await call.bot.boards.answer(call, stored)
    if call.now - accepted.created_at > _ATTENTION_SECONDS and stored.terms.pace.live:
        side = stored.side_of(accepted.challenger_id)
        if side and stored.players[side].reminders:
            await call.post(view.accepted_notice(stored, accepted.challenger_id))


async def _open_thread(call: Call, stored: StoredMatch) -> StoredMatch | None:
    """None if it fails: the match is then played where it was accepted."""
    assert call.interaction.message
    t = language(stored.language)
    name = t("Paper soccer #{number}", number=stored.id)
    try:
        thread = await call.interaction.message.create_thread(name=name)
    except SEND_ERRORS as error:
        log.warning("match %d: cannot open a thread: %s", stored.id, describe_error(error))
        return None
    return await call.bot.boards.send(stored, Place(call.chat_id, thread.id, reachable=True))


@feature.action("decline")
async def decline(call: Call, challenge_id: int) -> None:
    await _close(call, challenge_id, challenges.decline)


@feature.action("withdraw")
async def withdraw(call: Call, challenge_id: int) -> None:
    await _close(call, challenge_id, challenges.withdraw)


async def _close(
    call: Call, challenge_id: int, how: Callable[[App, Actor, int], Awaitable[Challenge]]
) -> None:
    async with _on_invitation(call, challenge_id):
        closed = await how(call.app, call.actor, challenge_id)
    await call.update(view.answered(await places.chat_language(call), closed, call.user_id))


async def _show_fate(call: Call, challenge_id: int) -> None:
    """The clicked message still offers a challenge that is closed."""
    stored = await matches.from_challenge(call.app.db, challenge_id)
    if not stored:
        await call.update(view.closed(await places.chat_language(call)))
    elif stored.place.chat_id != call.chat_id:
        raise outdated()
    elif stored.place.message_id == call.message_id:
        await call.bot.boards.repair(call, stored, None)


@feature.action("rematch")
async def rematch(call: Call, match_id: int) -> None:
    async with call.app.lock("rematch", match_id):
        stored = await play.find(call.app, call.actor, match_id)
        side = play.side_of(stored, call.actor)
        if stored.playing or stored.tournament:
            raise outdated()
        if played := await matches.rematch_of(call.app.db, match_id):
            raise Refusal("The rematch has already started: {link}", link=played.place.link)
        await places.admit(call)
        if stored.level:
            first = First.OPPONENT if side is Side.FIRST else First.ME
            await computer.start(call, stored.terms, stored.level, first, match_id)
        elif not (offer := await stored_challenges.rematch_of(call.app.db, match_id)):
            place = replace(stored.place, channel_id=call.channel_id, message_id=None)
            await _issue(call, challenges.rematch(stored, side, place, call.now))
        elif offer.challenger_id == call.user_id:
            raise Refusal("You have already offered a rematch: {link}", link=offer.place.link)
        else:
            # Both pressed Rematch, which is agreement enough.
            _, new = await challenges.accept(call.app, call.actor, offer.id, offer.place.message_id)
            await call.bot.boards.show(call, new, call.t("The rematch is on."))


async def show_closed(bot: Bot, closed: Challenge) -> None:
    chat = await chats.get(bot.app.db, closed.place.chat_id)
    if chat:
        await bot.messages.edit(closed.place, view.closed(language(chat.speaks)))


@feature.duty
async def expire_challenges(bot: Bot) -> float | None:
    if (due := await stored_challenges.next_expiry(bot.app.db)) and due <= now():
        for expired in await stored_challenges.delete_expired(bot.app.db, now()):
            bot.tasks.spawn(show_closed(bot, expired), f"expiring challenge {expired.id}")
    return await stored_challenges.next_expiry(bot.app.db)
