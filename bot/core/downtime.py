"""Time that no player is charged for, because the fault was ours or Discord's."""

from enum import StrEnum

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


class Outage:
    """While it has a cause, every clock stands still."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self.causes: set[str] = set()
        self.since = 0.0
        # When the last one that players could notice ended.
        self.ended_at = 0.0

    def begin(self, cause: str, since: float) -> None:
        self.since = min(self.since, since) if self.causes else since
        if cause not in self.causes:
            self.causes.add(cause)
            self._events.announce(OutageBegan(cause))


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

    def credit(self, match_id: int, now: float) -> float:
        held_for = max(0.0, now - self._since.get(match_id, now))
        return self._credit.get(match_id, 0.0) + held_for

    def clear(self, match_id: int) -> None:
        self._since.pop(match_id, None)
        self._credit.pop(match_id, None)
