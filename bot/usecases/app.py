"""What every use case works with."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.usecases.engines import EnginePool
from bot.usecases.limits import Allowance
from storage.database import Database
from storage.matches import StoredMatch


@dataclass(frozen=True, slots=True)
class Actor:
    """Who asks, in which chat, and when."""

    user_id: int
    chat_id: int
    now: float


class Locks:
    """A lock for each key, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, *key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


@dataclass
class Outage:
    """Reasons why players cannot move just now. While there is one, nobody loses on time."""

    causes: set[str] = field(default_factory=set)
    since: float = 0.0
    # When the last one that players could notice ended.
    ended_at: float = 0.0

    def begin(self, cause: str, since: float) -> None:
        self.since = min(self.since, since) if self.causes else since
        self.causes.add(cause)


@dataclass
class App:
    db: Database
    engines: EnginePool
    # Called after every commit that starts or changes a match.
    on_match_change: Callable[[StoredMatch], None]
    lock: Locks = field(default_factory=Locks)
    outage: Outage = field(default_factory=Outage)
    heavy: Allowance = field(default_factory=Allowance)
