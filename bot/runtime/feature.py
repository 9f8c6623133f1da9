"""How a handler module offers its commands, controls and timers to the bot."""

import functools
import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot import ids
from bot.runtime.call import Call
from bot.usecases.refusal import Refusal, outdated
from storage.matches import StoredMatch

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)

P = ParamSpec("P")
Command = app_commands.Command[Any, ..., None] | app_commands.Group | app_commands.ContextMenu
Handler = Callable[..., Coroutine[Any, Any, None]]
Duty = Callable[["Bot"], Awaitable[float | None]]
Watcher = Callable[["Bot", StoredMatch], None]
C = TypeVar("C", bound=Command)
H = TypeVar("H", bound=Handler)


class Feature:
    """Each module in `bot.handlers` has one, named `feature`."""

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.actions: dict[str, tuple[Handler, list[type]]] = {}
        self.duties: dict[str, Duty] = {}
        self.watchers: list[Watcher] = []
        self.listeners: dict[str, list[Handler]] = {}

    def command(self, command: C) -> C:
        self.commands.append(command)
        return command

    def action(self, name: str) -> Callable[[H], H]:
        """Handle a button, menu or text box. The id's arguments arrive as annotated."""

        def register(handler: H) -> H:
            parameters = list(inspect.signature(handler).parameters.values())[1:]
            self.actions[name] = (handler, [parameter.annotation for parameter in parameters])
            return handler

        return register

    def duty(self, duty: Duty) -> Duty:
        """Run at start-up, when woken by its name, and at the time that it last returned."""
        self.duties[duty.__name__] = duty
        return duty

    def watch(self, watcher: Watcher) -> Watcher:
        """Hear of every match that starts or changes. It must not block."""
        self.watchers.append(watcher)
        return watcher

    def listen(self, listener: H) -> H:
        """Hear the discord.py event that the function is named for, with the bot first."""
        self.listeners.setdefault(listener.__name__, []).append(listener)
        return listener


def answered(
    handler: Callable[Concatenate[Call, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Make a command's callback from a function that takes a `Call`."""

    @functools.wraps(handler)
    async def callback(interaction: discord.Interaction, /, *args: P.args, **kw: P.kwargs) -> None:
        call = Call(interaction)
        await call.run(lambda: handler(call, *args, **kw))

    return callback


async def refuse_command(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    """For a command that never reached its handler: a client can hold an old list of them."""
    log.warning("a command was not run: %s", type(error).__name__)

    async def refuse() -> None:
        raise Refusal("That command has changed. Restart Discord, and try it again.")

    if interaction.type is discord.InteractionType.application_command:
        await Call(interaction).run(refuse)


async def route(call: Call, actions: Mapping[str, tuple[Handler, list[type]]]) -> None:
    data: Any = call.interaction.data
    name, *parts = data["custom_id"].split(":")
    try:
        handler, kinds = actions[name]
        arguments = ids.read_arguments(parts, kinds)
    except (KeyError, ValueError):
        raise outdated() from None
    await handler(call, *arguments)
