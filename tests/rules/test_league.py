from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from rules.league import at_the_end, opening, rounds_open
from rules.tournament import PLAYERS, Decision, Draw, Fixture, Format


@pytest.mark.parametrize("days", [3, 13, 21, 28, 180])
def test_everyone_meets_once_though_nobody_ever_plays(days):
    for size in PLAYERS:
        draw = Draw(Format.LEAGUE, size, [])
        for week in range(1, max(1, days // 7 - 1) + 1):
            draw = replace(draw, fixtures=[*draw.fixtures, *opening(draw, days, week)])
        pairs = sorted(tuple(sorted(each.players)) for each in draw.fixtures)
        assert pairs == list(combinations(range(1, size + 1), 2))
        kick_offs = Counter(each.first for each in draw.fixtures).values()
        assert max(kick_offs) - min(kick_offs) <= 1


def test_few_fixtures_open_together_and_many_over_the_weeks():
    def by_week(size, days):
        return [rounds_open(Draw(Format.LEAGUE, size), days, week) for week in (1, 2, 3, 4)]

    assert by_week(10, 28) == [9, 9, 9, 9]
    assert by_week(20, 28) == [7, 13, 19, 19]
    assert by_week(32, 180) == [8, 16, 24, 31]
    assert by_week(32, 7) == [31, 31, 31, 31]


@pytest.mark.parametrize(("tried", "winner"), [([], None), ([2], 2), ([1, 2], None)])
def test_an_unplayed_fixture_goes_only_to_one_who_alone_tried(tried, winner):
    closed = at_the_end(Fixture(1, 0, 1, 2), tried)
    assert (closed.winner, closed.decision) == (
        winner,
        Decision.NO_SHOW if winner else Decision.UNPLAYED,
    )
    table = Draw(Format.LEAGUE, 3, [closed]).table()
    assert sum(row.wins for row in table) == sum(row.losses for row in table) == bool(winner)
