"""What every use case works with."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core.downtime import Holds, Outage
from bot.core.engines import EnginePool
from bot.core.events import Events
from bot.core.limits import Allowance
from rules import Position
from storage.database import Database
from storage.values import Place


@dataclass(frozen=True, slots=True)
class Actor:
    """Who asks, where and when. `place` names the message whose control was used, if any."""

    user_id: int
    name: str
    place: Place
    # The server's, or in a private chat the person's.
    locale: str
    interaction_id: int
    now: float

    @property
    def chat_id(self) -> int:
        return self.place.chat_id

    def clicked_before(self, first_message_id: int) -> bool:
        """Whether the clicked message is older than the thing that it names.

        A restored database hands out numbers again, so such a message means something else.
        """
        return bool(self.place.message_id and self.place.message_id < first_message_id)


class Lock(Enum):
    """The kinds of thing that can be locked."""

    MATCH = auto()
    BOARD = auto()
    PING = auto()
    LINEUP = auto()
    FINDING = auto()
    LOBBY = auto()
    REMATCH = auto()
    TOURNAMENT = auto()
    READY_CHECK = auto()
    PUZZLE = auto()
    PUZZLE_MESSAGE = auto()
    REVIEW = auto()
    IMPORT = auto()
    SETTINGS = auto()
    CHAMPION = auto()


class App:
    def __init__(self, db: Database, engines: EnginePool) -> None:
        self.db = db
        self.engines = engines
        self.events = Events()
        self.outage = Outage(self.events)
        self.holds = Holds()
        self.allowance = Allowance()
        # When each person last did something in each match, by (match, person).
        self.active_at: LRUCache[tuple[int, int], float] = LRUCache(5000)
        # The engine's latest hints, by match and position.
        self.hints: LRUCache[tuple[int, Position], dict[str, Any]] = LRUCache(500)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @property
    def computer_works(self) -> bool:
        return self.engines.enabled and not self.engines.broken

    def note_activity(self, match_id: int, actor: Actor) -> None:
        self.active_at[match_id, actor.user_id] = actor.now

    def lock(self, kind: Lock, *key: Hashable) -> asyncio.Lock:
        """The lock of one thing. It is kept only while someone holds or awaits it."""
        return self._locks.setdefault((kind, key), asyncio.Lock())
