"""/help, and the buttons that stand in for commands."""

import inspect
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.chat import places
from bot.chat.context import Context
from bot.chat.dispatch import answered
from bot.chat.feature import Feature
from bot.chat.pad import path_box
from bot.core.refusal import outdated
from bot.features.board.views import prompts
from bot.features.help.views import hub as view
from bot.i18n import N_
from bot.match import play

feature = Feature()

_RUN_BY_BUTTON = {
    entry.command for topic in view.TOPICS.values() for entry in topic.entries if not entry.action
}


@feature.command
@app_commands.command(name="help", description=N_("Everything this bot can do, by buttons"))
@answered
async def help_command(ctx: Context) -> None:
    await show_hub(ctx)


@feature.action("help")
async def show_hub(ctx: Context) -> None:
    await ctx.conclude(view.hub(ctx.t, ctx.actor.place.in_server))


@feature.action("help-topic")
async def show_topic(ctx: Context, name: str) -> None:
    if name not in view.TOPICS:
        raise outdated()
    if name == "setup":
        places.require_manager(ctx)
    commands = _commands_here(ctx)
    if not ctx.app.engines.enabled:
        del commands["play"], commands["review"]
    await ctx.conclude(view.topic(ctx.t, view.TOPICS[name], commands))


@feature.action("help-run")
async def run_command(ctx: Context, name: str) -> None:
    if name not in _RUN_BY_BUTTON:
        raise outdated()
    await _run(ctx, name)


@feature.action("help-move")
async def ask_for_path(ctx: Context) -> None:
    _as_if_typed(ctx)
    if not await play.candidates(ctx.app, ctx.actor):
        raise play.no_match()
    await ctx.ask(path_box(ctx.t, "help-moved"))


@feature.action("help-moved")
async def play_path(ctx: Context) -> None:
    await _run(ctx, "move", ctx.field("path"))


@feature.action("help-resign")
async def ask_before_resigning(ctx: Context) -> None:
    """The command acts at once, but a button can be pressed out of curiosity."""
    _as_if_typed(ctx)
    found = await play.candidates(ctx.app, ctx.actor)
    if play.is_meant(found, ctx.actor):
        await ctx.tell(prompts.confirm_resignation(ctx.t, found[0]))
    else:
        await ctx.tell(prompts.which_to_resign(ctx.t, found, ctx.actor))


async def _run(ctx: Context, name: str, *options: str) -> None:
    """Call the command's own handler, so that a button has the same checks and defaults."""
    if not (command := _commands_here(ctx).get(name)):
        raise outdated()
    _as_if_typed(ctx)
    await inspect.unwrap(command.callback)(ctx, *options)


def _as_if_typed(ctx: Context) -> None:
    """The hub belongs to no match, and may be older than any."""
    ctx.actor = replace(ctx.actor, place=ctx.actor.place.at(None))


def _commands_here(ctx: Context) -> dict[str, Any]:
    client: Any = ctx.interaction.client
    return {
        command.name: command
        for command in client.tree.walk_commands()
        if ctx.actor.place.in_server
        or not command.allowed_contexts
        or command.allowed_contexts.dm_channel
    }
