"""What the match core announces."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.core.events import ChatEvent, Event
from storage.stored_match import StoredMatch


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
class DetailsChanged(Event):
    """In a way that no board shows: its held clock runs, or a takeback is asked for or declined."""

    match_id: int


@dataclass(frozen=True)
class BoardsOutdated(Event):
    """These matches are as they were, but their boards would now be drawn differently."""

    match_ids: Collection[int]


@dataclass(frozen=True)
class FinalBoardDrawn(Event):
    """The board shows how its match ended, or is not going to. It comes again at each redraw."""

    stored: StoredMatch
    board_id: int


class BoardMoved(ChatEvent):
    """A board in that chat has a new message, or has lost its message."""


@dataclass(frozen=True)
class ClockRunning(Event):
    alarm_at: float
