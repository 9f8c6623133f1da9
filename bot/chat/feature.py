"""How a feature offers its commands, controls, hooks and jobs. A mistake fails at start-up."""

import importlib
import inspect
import pkgutil
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from types import ModuleType
from typing import Any, TypeVar

from discord import app_commands

from bot.chat.context import Context
from bot.chat.dispatch import Action, answered
from bot.chat.pad import path_box
from bot.chat.private_pad import PadActions
from bot.chat.services import Services
from bot.core.events import Event
from bot.core.hooks import Hook
from rules import Direction, parse_path

Command = app_commands.Command[Any, ..., None] | app_commands.ContextMenu
Handler = Callable[..., Coroutine[Any, Any, None]]
Duty = Callable[[Services], Awaitable[float | None]]
H = TypeVar("H", bound=Handler)
E = TypeVar("E", bound=Event)
F = TypeVar("F")

_GATEWAY_EVENTS = {
    "on_ready",
    "on_guild_available",
    "on_guild_unavailable",
    "on_guild_join",
    "on_guild_remove",
    "on_guild_channel_update",
    "on_guild_channel_delete",
    "on_guild_role_create",
    "on_guild_role_update",
    "on_guild_role_delete",
    "on_raw_app_command_permissions_update",
    "on_raw_thread_update",
    "on_raw_thread_delete",
    "on_shard_connect",
    "on_shard_disconnect",
    "on_shard_ready",
    "on_shard_resumed",
}


class WiringError(Exception):
    """A handler is registered in a way that could never work."""


class Feature:
    """What a module of handlers offers. It is found by its name, `feature`."""

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.actions: list[Action] = []
        self.hooks: list[tuple[Hook[Any], object, int]] = []
        self.duties: list[Duty] = []
        self.listeners: list[tuple[type[Event], Callable[[Services, Any], None]]] = []
        self.gateway_listeners: list[tuple[str, Handler]] = []

    def command(
        self, name: str, description: str
    ) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
        """A slash command. Its options are the handler's parameters after the context."""

        def register(handler: Handler) -> app_commands.Command[Any, ..., None]:
            command: app_commands.Command[Any, ..., None] = app_commands.Command(
                name=name, description=description, callback=answered(handler)
            )
            self.commands.append(command)
            return command

        return register

    def user_menu(self, name: str) -> Callable[[Handler], None]:
        """An entry in the menu that opens on a person."""
        return lambda handler: self.commands.append(
            app_commands.ContextMenu(name=name, callback=answered(handler))
        )

    def action(
        self,
        name: str,
        *,
        command: str | None = None,
        private: bool = False,
        managers: bool = False,
        even_if_late: bool = False,
    ) -> Callable[[H], H]:
        """Handle a button, menu or text box. The id's arguments arrive as annotated.

        One that stands in for a `command` is refused where the server has denied that command. If
        its arguments decide which command that is, it calls `places.require_command` itself.

        One that rewrites its own `private` message is refused on any other, so that a forged id
        cannot wipe a board. `managers` refuses anyone who may not manage the server.

        An interaction that arrives too late to answer is dropped, since its sender saw it fail.
        `even_if_late` is for one whose effect shows on a board, and that names the version it saw.
        """

        def register(handler: H) -> H:
            kinds = _kinds(handler)
            self._add(Action(name, handler, kinds, private, managers, even_if_late, command))
            return handler

        return register

    def pad(self, actions: PadActions) -> Callable[[H], H]:
        """Handle a private pad's arrows, menu and typed path with one function.

        It takes the arguments of the pad's ids, and then the steps, however they came.
        """

        def register(play: H) -> H:
            async def step(ctx: Context, *arguments: int | str) -> None:
                await play(ctx, *arguments[:-1], arguments[-1:])

            async def pick(ctx: Context, *arguments: int | str) -> None:
                await play(ctx, *arguments, ctx.chosen_path)

            async def open_path_box(ctx: Context, *arguments: int | str) -> None:
                await ctx.ask(path_box(ctx.t, actions.typed, *arguments))

            async def typed(ctx: Context, *arguments: int | str) -> None:
                await play(ctx, *arguments, parse_path(ctx.field("path")))

            kinds = _kinds(play)[:-1]
            self._add(Action(actions.step, step, [*kinds, Direction], private=True))
            self._add(Action(actions.pick, pick, kinds, private=True))
            self._add(Action(actions.type, open_path_box, kinds, private=True))
            self._add(Action(actions.typed, typed, kinds, private=True))
            return play

        return register

    def _add(self, action: Action) -> None:
        fits = all(isinstance(kind, type) and issubclass(kind, int | str) for kind in action.kinds)
        if ":" in action.name or not fits:
            raise WiringError(f"the action {action.name!r} cannot be written as an id")
        self.actions.append(action)

    def hook(self, hook: Hook[F], function: F, order: int = 0) -> None:
        """Take part in the core's work, or add to a board. A lower `order` comes first."""
        self.hooks.append((hook, function, order))

    def duty(self, duty: Duty) -> Duty:
        """A job that is run at start-up and after every outage, besides when it is woken."""
        self.duties.append(duty)
        return duty

    def on(
        self, *kinds: type[E]
    ) -> Callable[[Callable[[Services, E], None]], Callable[[Services, E], None]]:
        """Hear events that use cases announce. The listener must not block."""

        def register(listener: Callable[[Services, E], None]) -> Callable[[Services, E], None]:
            self.listeners += [(kind, listener) for kind in kinds]
            return listener

        return register

    def gateway(self, listener: H, event: str | None = None) -> H:
        """Hear a discord.py event, with the services first: by default, the one it is named for."""
        if (event := event or listener.__name__) not in _GATEWAY_EVENTS:
            raise WiringError(f"{event} is not among {sorted(_GATEWAY_EVENTS)}")
        self.gateway_listeners.append((event, listener))
        return listener

    def in_a_server(self, *events: str) -> Callable[[H], H]:
        """Hear discord.py events only as the id of the server in which something has changed.

        It hears nothing at start-up, when every server becomes available. That is a duty's work.
        """

        def register(listener: H) -> H:
            async def hear(services: Services, *changed: Any) -> None:
                thing = changed[-1]
                server_id = getattr(thing, "guild_id", None) or getattr(thing, "guild", thing).id
                if services.client.is_ready():
                    await listener(services, server_id)

            for event in events:
                self.gateway(hear, event)
            return listener

        return register


def _kinds(handler: Handler) -> list[type]:
    """Of its parameters after the context."""
    return [each.annotation for each in inspect.signature(handler).parameters.values()][1:]


def features_in(package: ModuleType) -> list[Feature]:
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    modules = [importlib.import_module(each.name) for each in found if ".handlers" in each.name]
    return [module.feature for module in modules if hasattr(module, "feature")]


def actions_by_name(features: Iterable[Feature]) -> dict[str, Action]:
    found: dict[str, Action] = {}
    for action in (action for feature in features for action in feature.actions):
        if found.setdefault(action.name, action) is not action:
            names = [each.handler.__qualname__ for each in (found[action.name], action)]
            raise WiringError(f"{' and '.join(names)} both handle the action {action.name!r}")
    return found
