"""/help, and the buttons that stand in for commands."""

import inspect
from typing import Any

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.core.refusal import outdated
from bot.features.help.views import hub as view
from bot.i18n import N_

feature = Feature()

_RUN_BY_BUTTON = {
    entry.command for topic in view.TOPICS.values() for entry in topic.entries if not entry.action
}


@feature.command("help", N_("Everything this bot can do, by buttons"))
async def help_command(ctx: Context) -> None:
    await show_hub(ctx)


@feature.action("help", command="help")
async def show_hub(ctx: Context) -> None:
    await ctx.conclude(view.hub(ctx.t, ctx.actor.place.in_server))


@feature.action("help-topic", command="help")
async def show_topic(ctx: Context, name: str) -> None:
    if name not in view.TOPICS:
        raise outdated()
    if name == "setup":
        places.require_manager(ctx)
    working = _commands_here(ctx).keys() - ([] if ctx.app.beginner_works else ["play"])
    allows = ctx.services.command_permissions.allows
    commands = [each for each in working if await allows(ctx.interaction, each) is not False]
    await ctx.conclude(view.topic(ctx.t, view.TOPICS[name], commands, ctx.app.computer_works))


@feature.action("help-run")
async def run_command(ctx: Context, name: str) -> None:
    """Calls the command's own handler, so that a button has the same checks and defaults."""
    if name not in _RUN_BY_BUTTON or not (command := _commands_here(ctx).get(name)):
        raise outdated()
    await places.require_command(ctx, name)
    ctx.leave_message_behind()
    await inspect.unwrap(command.callback)(ctx)


def _commands_here(ctx: Context) -> dict[str, Any]:
    client: Any = ctx.interaction.client
    return {
        command.name: command
        for command in client.tree.walk_commands()
        if ctx.actor.place.in_server
        or not command.allowed_contexts
        or command.allowed_contexts.dm_channel
    }
