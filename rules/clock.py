"""Time per turn. Times are seconds, and are always passed in."""

from enum import StrEnum

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


class Pace(StrEnum):
    BLITZ = "blitz"
    NORMAL = "normal"
    DAILY = "daily"
    SLOW = "slow"

    @property
    def seconds(self) -> int:
        """The time for one whole turn, bounces included."""
        return {"blitz": 45, "normal": 5 * _MINUTE, "daily": _DAY, "slow": 3 * _DAY}[self]

    @property
    def live(self) -> bool:
        """Whether the players are expected to be watching the board."""
        return self in (Pace.BLITZ, Pace.NORMAL)

    @property
    def warning(self) -> int:
        """How long before the deadline time counts as running short."""
        return {"blitz": 15, "normal": _MINUTE, "daily": 3 * _HOUR, "slow": 12 * _HOUR}[self]

    def resumed(self, deadline: float, now: float) -> float:
        """The deadline after an outage: a turn that is overdue or nearly so gets its time again."""
        return now + self.seconds if deadline - now < 2 * self.warning else deadline
