"""A tournament as it is stored, with its entrants and its fixtures."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rules import Side
from rules.tournament import Draw, Fixture, Format
from storage.names import Names
from storage.values import Place, Terms


class Stage(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class ReadyCheck(StrEnum):
    """The state of the message that asks a fixture's players to say that they are ready."""

    # The values are those that released databases hold.
    UNSENT = "owed"
    POSTED = "posted"
    BEHIND = "stale"
    # It needs no more edits.
    CLOSED = "closed"


class Entrant(NamedTuple):
    id: int
    user_id: int | None
    seed: int | None
    out: bool
    resting: bool
    reminders: bool
    champion: bool


class Removal(NamedTuple):
    id: int
    user_id: int | None
    official_id: int | None
    announced: bool


class Setup(NamedTuple):
    """What `/tournament` settles. Only an arena has `minutes`, and only a league `days`."""

    name: str
    format: Format
    terms: Terms
    rated: bool
    minutes: int | None = None
    may_thread: bool = False
    days: int | None = None


class TournamentRound(NamedTuple):
    """Where in a tournament a match is played."""

    tournament_id: int
    name: str
    format: Format
    size: int
    round: int
    # False if a removal or a cancellation left the match to go on outside the tournament.
    counts: bool


class StoredFixture(NamedTuple):
    """A fixture, and how far its players have come. `ready` is the seed that said so first."""

    id: int
    fixture: Fixture
    ready: int | None
    deadline: float
    match_id: int | None
    message_id: int | None
    ready_check: ReadyCheck
    thread_id: int | None
    match_is_over: bool
    match_winner: Side | None

    @property
    def waiting(self) -> bool:
        return not (self.fixture.decision or self.match_id)

    @property
    def counting_down(self) -> bool:
        """Whether its players have been asked, so that their deadline counts."""
        return self.waiting and self.ready_check is not ReadyCheck.UNSENT


@dataclass(frozen=True)
class Tournament:
    id: int
    place: Place
    organiser_id: int | None
    name: str
    format: Format
    terms: Terms
    rated: bool
    stage: Stage
    version: int
    shown: int
    announced: bool
    created_at: float
    first_message_id: int
    language: str
    names: Names
    entrants: list[Entrant]
    fixtures: list[StoredFixture]
    removals: list[Removal]
    starts_at: float | None
    zone: str | None
    local_start: datetime | None
    weekly: bool
    idle_weeks: int
    minutes: int | None
    ends_at: float | None
    timed_from: float
    time_is_up: bool
    may_thread: bool
    thread_id: int | None
    shown_at: float
    cancelled_by: int | None
    days: int | None
    news_at: float
    posted_news_at: float
    news_tried_at: float | None
    # In a running arena, the pairs of seeds with a block between them.
    apart: set[frozenset[int]]

    @property
    def setup(self) -> Setup:
        return Setup._make(getattr(self, name) for name in Setup._fields)

    @property
    def started(self) -> bool:
        return any(entrant.seed for entrant in self.entrants)

    @property
    def active(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.RUNNING)

    @cached_property
    def draw(self) -> Draw:
        """Only once it has started."""
        out = {each.seed for each in self.entrants if each.seed and each.out}
        return Draw(self.format, len(self.entrants), [m.fixture for m in self.fixtures], out)

    @property
    def champion_ids(self) -> list[int | None]:
        """None is someone who has been forgotten since."""
        return [entrant.user_id for entrant in self.entrants if entrant.champion]

    def user_id(self, seed: int | None) -> int | None:
        return next((each.user_id for each in self.entrants if seed and each.seed == seed), None)

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def to_ping(self, user_ids: Iterable[int | None]) -> list[int]:
        """Those of these people who have not switched reminders off."""
        quiet = {each.user_id for each in self.entrants if not each.reminders}
        return [user_id for user_id in user_ids if user_id and user_id not in quiet]

    def in_thread(self, thread_id: int | None) -> Place:
        """That thread, or else the tournament's own channel."""
        return replace(self.place, channel_id=thread_id or self.place.channel_id, message_id=None)

    def place_of(self, stored: StoredFixture) -> Place:
        return self.in_thread(stored.thread_id).at(stored.message_id)
