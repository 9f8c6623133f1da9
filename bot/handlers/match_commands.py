"""/move, /board and /resign, which first have to find the match that is meant."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.client import Bot
from bot.i18n import N_
from bot.ids import ID_LIMIT, custom_id
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.runtime.messages import SEND_ERRORS
from bot.usecases import limits, play, tournaments
from bot.usecases.refusal import Refusal
from bot.usecases.suggestions import continuations
from bot.views import board as board_view
from bot.views import prompts, tournament_prompts, words
from bot.views.page import shorten
from rules import Direction, IllegalStep, UnreadablePath, format_path, parse_path
from storage import matches, users
from storage.matches import StoredMatch

feature = Feature()

_UNSEEN_BOARDS = 3


def _no_match() -> Refusal:
    return Refusal("You have no running match here. Start one with `/challenge` or `/play`.")


async def _choose(call: Call, found: Sequence[StoredMatch], action: str, *more: str) -> int | None:
    """The one match's id, or None after asking which.

    A match in another channel is asked about too: the one that was meant may just have ended.
    """
    if not found:
        raise _no_match()
    if len(found) == 1 and (found[0].place.channel_id == call.channel_id or action == "repost"):
        return found[0].id
    if any(len(custom_id(action, each.id, each.version, *more)) > ID_LIMIT for each in found):
        raise Refusal("For so long a path, use **Type a path** on the match's own board.")
    await call.tell(prompts.which_match(call.t, found[: limits.RUNNING_MATCHES], action, *more))
    return None


@feature.command
@app_commands.command(description=N_("Play a whole turn at once"))
@app_commands.describe(path=N_("The steps: n ne e, up up-right right, arrows, or digits 0 to 7"))
@answered
async def move(call: Call, path: str) -> None:
    steps = parse_path(path)
    found = await play.candidates(call.app, call.actor, call.channel_id, on_turn=True)
    if match_id := await _choose(call, found, "move", format_path(steps)):
        await _move(call, match_id, None, steps)


@feature.action("move")
async def move_in_chosen(call: Call, match_id: int, version: int, path: str) -> None:
    await _move(call, match_id, version, parse_path(path))


async def _move(call: Call, match_id: int, version: int | None, steps: Sequence[Direction]) -> None:
    stored = await play.move(call.app, call.actor, match_id, version, steps)
    await call.bot.boards.show(call, stored, call.t("Played {path}.", path=words.arrows(steps)))


@move.autocomplete("path")
async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    call = Call(interaction)
    found = await play.candidates(call.app, call.actor, call.channel_id, on_turn=True)
    if len(found) != 1 or not found[0].waits_on(call.user_id):
        return []
    try:
        paths = continuations(found[0].match.game, parse_path(typed) if typed.strip() else ())
    except (IllegalStep, UnreadablePath) as error:
        reason = words.bad_path(call.t, error).replace("`", "")
        return (
            [app_commands.Choice(name=shorten(reason, 100), value=typed)]
            if len(typed) <= 100
            else []
        )
    return [
        app_commands.Choice(
            name=shorten(
                f"{words.arrows(path)} {format_path(path)} · {call.t(words.EFFECTS[effect])}", 100
            ),
            value=format_path(path),
        )
        for path, effect in paths
        if len(path) <= 100
    ]


@feature.command
@app_commands.command(description=N_("Bring your board back to the bottom of the chat"))
@answered
async def board(call: Call) -> None:
    found = await play.candidates(call.app, call.actor, call.channel_id)
    if not found and (await _show_unseen(call) or await _call_again(call)):
        return
    found = found or await matches.playing_in(call.app.db, call.channel_id, limits.RUNNING_MATCHES)
    if match_id := await _choose(call, found, "repost"):
        await repost(call, match_id)


@feature.action("repost")
async def repost_chosen(call: Call, match_id: int, _version: int) -> None:
    await repost(call, match_id)


@feature.action("board")
async def repost(call: Call, match_id: int) -> None:
    stored = await play.find(call.app, call.actor, match_id)
    if not stored.playing:
        raise Refusal("This match is over: {link}", link=stored.place.link)
    if not stored.side_of(call.user_id):
        text_only = (await users.get(call.app.db, call.user_id)).text_board
        await call.tell(board_view.glance(call.t, stored, text_only))
        return
    if stored.place.channel_id == call.channel_id:
        places.require_permissions(call)
    else:
        await places.admit(call)
    await call.bot.boards.post(call, await play.retire_buttons(call.app, call.actor, match_id))


@feature.command
@app_commands.command(description=N_("Give up your match"))
@answered
async def resign(call: Call) -> None:
    found = await play.candidates(call.app, call.actor, call.channel_id)
    if match_id := await _choose(call, found, "resign-now"):
        await resign_now(call, match_id, 0)


@feature.action("resign-now")
async def resign_now(call: Call, match_id: int, _version: int) -> None:
    stored = await play.resign(call.app, call.actor, match_id)
    await call.bot.boards.show(call, stored, call.t("You resigned."))


async def _show_unseen(call: Call) -> bool:
    await call.bot.boards.keep_books()
    unseen = await matches.unseen_in(call.app.db, call.channel_id, _UNSEEN_BOARDS)
    for stored in unseen:
        await call.bot.boards.post(call, stored)
    return bool(unseen)


async def _call_again(call: Call) -> bool:
    """For a player whose tournament match is waiting, since its call may be buried or deleted."""
    waiting = await tournaments.waiting_for(call.app, call.actor)
    for tournament, meeting in waiting:
        await call.tell(tournament_prompts.call_again(call.t, tournament, meeting))
    return bool(waiting)


@feature.listen
async def on_app_command_completion(bot: Bot, interaction: discord.Interaction, _: Any) -> None:
    """Where the bot can only answer, any command is its chance to show what happened."""
    call = Call(interaction)
    opened_a_box = interaction.response.type is discord.InteractionResponseType.modal
    if not places.is_reachable(call) and not opened_a_box:
        with suppress(Refusal, *SEND_ERRORS):
            await _show_unseen(call)
