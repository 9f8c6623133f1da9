"""How much time players have. Times are seconds, and are always passed in."""

from enum import StrEnum
from typing import NamedTuple

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


class _Times(NamedTuple):
    seconds: int
    warning: int
    increment: int = 0


_TIMES = {
    "blitz": _Times(45, 15),
    "normal": _Times(5 * _MINUTE, _MINUTE),
    "daily": _Times(_DAY, 3 * _HOUR),
    "slow": _Times(3 * _DAY, 12 * _HOUR),
    "1+1": _Times(_MINUTE, 10, increment=1),
    "3+3": _Times(3 * _MINUTE, 20, increment=3),
    "5+5": _Times(5 * _MINUTE, 30, increment=5),
    "15+10": _Times(15 * _MINUTE, _MINUTE, increment=10),
}


class Pace(StrEnum):
    """Time for each turn, or a bank for the whole game: minutes, plus seconds after each turn."""

    BLITZ = "blitz"
    NORMAL = "normal"
    DAILY = "daily"
    SLOW = "slow"
    BANK_1_1 = "1+1"
    BANK_3_3 = "3+3"
    BANK_5_5 = "5+5"
    BANK_15_10 = "15+10"

    @property
    def seconds(self) -> int:
        """The time for one whole turn, bounces included, or the bank that a game starts with."""
        return _TIMES[self].seconds

    @property
    def increment(self) -> int:
        """What a bank gains after each turn. It is 0 where the time is for each turn."""
        return _TIMES[self].increment

    @property
    def live(self) -> bool:
        """Whether the players are expected to be watching the board."""
        return self.seconds < _HOUR

    @property
    def warning(self) -> int:
        """How long before the deadline time counts as running short."""
        return _TIMES[self].warning

    def resumed(self, deadline: float, now: float) -> float:
        """The deadline after an outage: a turn that is overdue or nearly so gets its time again."""
        return now + self.seconds if deadline - now < 2 * self.warning else deadline
