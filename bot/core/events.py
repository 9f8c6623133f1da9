"""What use cases announce after they commit. Whoever cares listens, and must not block."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeVar

from storage.challenges import Challenge
from storage.matches import StoredMatch


class Event:
    pass


@dataclass(frozen=True)
class MatchChanged(Event):
    """A match has a new version. `before` is None if it has just started."""

    stored: StoredMatch
    before: StoredMatch | None = None


@dataclass(frozen=True)
class TeamChanged(Event):
    """A team's members, votes or rotation changed. The match keeps its version."""

    stored: StoredMatch


@dataclass(frozen=True)
class BoardsOutdated(Event):
    """These matches are as they were, but their boards would now be drawn differently."""

    match_ids: Collection[int]


@dataclass(frozen=True)
class BoardMoved(Event):
    """A board in that chat has a new message, or has lost its message."""

    chat_id: int


@dataclass(frozen=True)
class SettingsChanged(Event):
    chat_id: int


@dataclass(frozen=True)
class ClockRunning(Event):
    alarm_at: float


@dataclass(frozen=True)
class ChallengeIssued(Event):
    challenge: Challenge


@dataclass(frozen=True)
class ChallengesChanged(Event):
    """A challenge in that chat was posted, or closed in any way."""

    chat_id: int


@dataclass(frozen=True)
class ChallengeDropped(Event):
    """It was closed other than by a click on its own message, which still offers it."""

    challenge: Challenge
    language: str


@dataclass(frozen=True)
class TournamentChanged(Event):
    tournament_id: int


@dataclass(frozen=True)
class RecountOwed(Event):
    """That chat's ratings have to be worked out again."""

    chat_id: int


@dataclass(frozen=True)
class SeasonsChanged(Event):
    """That chat's seasons may have a new end, a new champion or a new role."""

    chat_id: int


@dataclass(frozen=True)
class ComputerChanged(Event):
    """The engine has broken down, or works again."""


@dataclass(frozen=True)
class OutageBegan(Event):
    cause: str


@dataclass(frozen=True)
class OutageEnded(Event):
    """Its last cause is gone."""


E = TypeVar("E", bound=Event)


class Events:
    def __init__(self) -> None:
        self._listeners: dict[type[Event], list[Callable[[Any], None]]] = {}

    def listen(self, kind: type[E], listener: Callable[[E], None]) -> None:
        self._listeners.setdefault(kind, []).append(listener)

    def announce(self, event: Event) -> None:
        for listener in self._listeners.get(type(event), ()):
            listener(event)
