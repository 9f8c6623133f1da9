"""What use cases announce after they commit. Whoever cares listens, and must not block."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar


class Event:
    pass


@dataclass(frozen=True)
class ChatEvent(Event):
    chat_id: int


class SettingsChanged(ChatEvent):
    """A manager has changed that chat's settings, or something in them was deleted."""


class ComputerChanged(Event):
    """The engine has broken down, or works again."""


class BackupFailed(Event):
    """The daily copy could not be made."""


@dataclass(frozen=True)
class OutageBegan(Event):
    cause: str


class OutageEnded(Event):
    """Its last cause is gone, or a server is back from its own."""


E = TypeVar("E", bound=Event)


class Events:
    def __init__(self) -> None:
        self._listeners: dict[type[Event], list[Callable[[Any], None]]] = {}

    def listen(self, kind: type[E], listener: Callable[[E], None]) -> None:
        self._listeners.setdefault(kind, []).append(listener)

    def announce(self, event: Event) -> None:
        for listener in self._listeners.get(type(event), ()):
            listener(event)
