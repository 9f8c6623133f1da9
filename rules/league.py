"""A league: a round robin whose fixtures open by the calendar, and never wait for each other."""

from collections.abc import Collection
from dataclasses import replace
from math import ceil

from rules.tournament import Decision, Draw, Fixture

DAYS = range(3, 181)
_ROUNDS_AT_ONCE = 9


def rounds_open(draw: Draw, days: int, week: int) -> int:
    """In that week, counted from 1. The last to open still have two weeks, if the league has."""
    batches = min(ceil(draw.rounds / _ROUNDS_AT_ONCE), max(1, days // 7 - 1))
    return min(draw.rounds, ceil(draw.rounds * week / batches))


def opening(draw: Draw, days: int, week: int) -> list[Fixture]:
    """The fixtures that are due by that week, and not yet in the draw."""
    return [
        draw.settled(Fixture(number, slot, first, second))
        for number in range(draw.round + 1, rounds_open(draw, days, week) + 1)
        for slot, (first, second) in enumerate(draw.round_robin(number))
        if first and second
    ]


def at_the_end(fixture: Fixture, tried: Collection[int]) -> Fixture:
    """One without a result goes to the player who alone tried to play it, or else to nobody."""
    if len(tried) == 1:
        return fixture.awarded(Decision.NO_SHOW, tried)
    return replace(fixture, decision=Decision.UNPLAYED)
