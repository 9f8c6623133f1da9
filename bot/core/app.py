"""What every use case works with."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core.downtime import Holds, Outage
from bot.core.engines import BEGINNER, EnginePool
from bot.core.events import Event, Events
from bot.core.hooks import Hooks
from bot.core.limits import Allowance
from bot.core.presence import Presence
from storage.database import Database
from storage.session import Transaction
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
    # Whether they pressed or picked something, and did not type a command.
    by_control: bool = False

    @property
    def chat_id(self) -> int:
        return self.place.chat_id

    def clicked_before(self, first_message_id: int) -> bool:
        """Whether the clicked message is older than the thing that it names.

        A restored database hands out numbers again, so such a message means something else.
        """
        return bool(self.place.message_id and self.place.message_id < first_message_id)


class App:
    def __init__(
        self, db: Database, engines: EnginePool, touch_board: bool = False, demo: bool = False
    ) -> None:
        self.db = db
        self.engines = engines
        self.touch_board, self.demo = touch_board, demo
        self.events = Events()
        self.hooks = Hooks()
        self.outage = Outage(self.events)
        self.holds = Holds()
        self.presence = Presence()
        self.allowance = Allowance()
        # Kept here and not in the database, because the usual cause is a full disk.
        self.backup_failure: str | None = None
        # When each person last did something in each match, by (match, person).
        self.active_at: LRUCache[tuple[int, int], float] = LRUCache(5000)
        self._caches: dict[str, LRUCache[Any, Any]] = {}
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @property
    def computer_works(self) -> bool:
        """At every level, and for hints and reviews."""
        return self.engines.works()

    @property
    def beginner_works(self) -> bool:
        return self.engines.works(BEGINNER)

    def note_activity(self, match_id: int, actor: Actor) -> None:
        self.active_at[match_id, actor.user_id] = actor.now

    def announce_after(self, tx: Transaction, event: Event) -> None:
        """Announce the event if the transaction commits."""
        tx.after_commit(partial(self.events.announce, event))

    def cache(self, name: str, size: int) -> LRUCache[Any, Any]:
        """A feature's own memory, which a restart empties."""
        if name not in self._caches:
            self._caches[name] = LRUCache(size)
        return self._caches[name]

    def lock(self, kind: str, *key: Hashable) -> asyncio.Lock:
        """The lock of one thing. It is kept only while someone holds or awaits it."""
        return self._locks.setdefault((kind, key), asyncio.Lock())
