"""What is announced of teams that are forming."""

from dataclasses import dataclass

from bot.core.events import Event
from storage.lineups import Lineup


@dataclass(frozen=True)
class LineupChanged(Event):
    """It was posted, its people changed, or it was closed in any way."""

    lineup: Lineup


@dataclass(frozen=True)
class LineupDropped(Event):
    """It was closed other than by a click on its own message, which still offers it."""

    lineup: Lineup
