"""Running a command from a button, and which commands work where a person is."""

import inspect
from typing import Any

from bot.chat import places
from bot.chat.context import Context
from bot.core.refusal import outdated


async def run(ctx: Context, name: str, **options: object) -> None:
    """Calls the command's own handler, so that a button has the same checks and defaults."""
    if not (command := _here(ctx).get(name)):
        raise outdated()
    await places.require_command(ctx, name)
    ctx.leave_message_behind()
    await inspect.unwrap(command.callback)(ctx, **options)


async def working(ctx: Context) -> set[str]:
    names = _here(ctx).keys() - ([] if ctx.app.beginner_works else ["play"])
    allows = ctx.services.command_permissions.allows
    return {name for name in names if await allows(ctx.interaction, name) is not False}


def _here(ctx: Context) -> dict[str, Any]:
    client: Any = ctx.interaction.client
    return {
        command.name: command
        for command in client.tree.walk_commands()
        if ctx.actor.place.in_server
        or not command.allowed_contexts
        or command.allowed_contexts.dm_channel
    }
