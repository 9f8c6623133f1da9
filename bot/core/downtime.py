"""Time that no player is charged for, because the fault was ours or Discord's."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.core.events import Events, OutageBegan


class Cause(StrEnum):
    """Why nobody can play. A shard that is down is a cause too: see `shard_cause`."""

    START_UP = "start-up"
    # The process was stopped, the machine slept, or its clock jumped forward.
    PAUSE = "pause"
    BUSY = "busy"
    STORAGE = "storage"
    DAMAGE = "database damaged"
    DISCORD = "discord"


def shard_cause(shard: int) -> str:
    return f"shard {shard}"


class Span(NamedTuple):
    ended_at: float = 0.0
    since: float = 0.0


class Outage:
    """While it has a cause, every clock stands still. A server can have an outage of its own."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self.causes: set[str] = set()
        self.since = 0.0
        # Since when each unavailable server has been so.
        self.servers: dict[int, float] = {}
        # The last that players could notice, by server, and under None for everyone.
        self.last: dict[int | None, Span] = {}

    def begin(self, cause: str, since: float) -> None:
        self.since = min(self.since, since) if self.causes else since
        if cause not in self.causes:
            self.causes.add(cause)
            self._events.announce(OutageBegan(cause))

    def begin_in(self, server_id: int, now: float) -> None:
        self.servers.setdefault(server_id, self.since if self.causes else now)

    def stopped_since(self, chat_ids: Iterable[int]) -> float | None:
        """For what is played in those chats. None if its clock runs."""
        times = [self.servers[each] for each in chat_ids if each in self.servers]
        return min([*times, self.since] if self.causes else times, default=None)

    def stops(self, *chat_ids: int) -> bool:
        return self.stopped_since(chat_ids) is not None

    @property
    def is_discords(self) -> bool:
        """Whether the bot itself works, so that the touch board does."""
        return not self.causes & (set(Cause) - {Cause.DISCORD})

    def last_in(self, chat_id: int) -> Span:
        return max(self.last.get(None, Span()), self.last.get(chat_id, Span()))


class Holds:
    """One match's clock is held from a change until the mover's board shows it.

    The held time is usually a fraction of a second. It is added up here as the turn's credit, and
    stored only when it matters, so that a click costs one commit.
    """

    def __init__(self) -> None:
        self._since: dict[int, float] = {}
        self._credit: dict[int, float] = {}

    def __contains__(self, match_id: int) -> bool:
        return match_id in self._since

    def hold(self, match_id: int, now: float) -> None:
        self._since.setdefault(match_id, now)

    def release(self, match_id: int, now: float) -> None:
        self._credit[match_id] = self.credit(match_id, now)
        self._since.pop(match_id, None)

    def allow(self, match_id: int, seconds: float) -> None:
        """For the time that a turn and its answer spend on their way."""
        self._credit[match_id] = self._credit.get(match_id, 0.0) + seconds

    def credit(self, match_id: int, now: float) -> float:
        held_for = max(0.0, now - self._since.get(match_id, now))
        return self._credit.get(match_id, 0.0) + held_for

    def clear(self, match_id: int) -> None:
        self._since.pop(match_id, None)
        self._credit.pop(match_id, None)
