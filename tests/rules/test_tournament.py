import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from rules.tournament import PLAYERS, Decision, Draw, Fixture, Format


def play_out(format, size, pick, trouble=lambda draw: draw):
    draw = Draw(format, size)
    while not draw.finished:
        draw = trouble(draw)
        opened = [each if each.decision else pick(each) for each in draw.next_round()]
        draw = replace(draw, fixtures=[*draw.fixtures, *opened])
    return draw


def better_seed(fixture):
    return fixture.awarded(Decision.PLAYED, [min(fixture.players)])


def kick_off_surplus(fixtures):
    surplus = Counter()
    for fixture in fixtures:
        if fixture.decision is Decision.PLAYED:
            surplus.update({fixture.first: 1, fixture.second: -1})
    return surplus


@pytest.mark.parametrize("size", PLAYERS)
def test_a_round_robin_pairs_everyone_once_with_balanced_kick_offs(size):
    draw = play_out(Format.ROUND_ROBIN, size, better_seed)
    pairs = sorted(tuple(sorted(each.players)) for each in draw.fixtures if each.second)
    assert pairs == list(combinations(range(1, size + 1), 2))
    for number in range(1, draw.rounds + 1):
        seen = sorted(seed for each in draw.in_round(number) for seed in each.players)
        assert seen == list(range(1, size + 1))
    assert set(map(abs, kick_off_surplus(draw.fixtures).values())) == {1 - size % 2}
    assert [row.seed for row in draw.table()] == list(range(1, size + 1))
    assert draw.champion == 1


@pytest.mark.parametrize("size", PLAYERS)
def test_a_knockout_gives_byes_to_the_best_seeds_and_keeps_them_apart(size):
    draw = play_out(Format.KNOCKOUT, size, better_seed)
    byes = [each for each in draw.fixtures if each.decision is Decision.BYE]
    assert sorted(each.winner for each in byes) == list(range(1, 2**draw.rounds - size + 1))
    assert {each.round for each in byes} <= {1}
    assert len(draw.fixtures) - len(byes) == size - 1
    for number in range(2, draw.rounds + 1):
        left = sorted(seed for each in draw.in_round(number) for seed in each.players)
        assert left == list(range(1, 2 ** (draw.rounds - number + 1) + 1))
    assert draw.champion == 1


@pytest.mark.parametrize("seed", range(100))
@pytest.mark.parametrize("format", [Format.KNOCKOUT, Format.ROUND_ROBIN])
def test_any_run_of_results_no_shows_and_withdrawals_ends_soundly(format, seed):
    rng = random.Random(seed)
    size = rng.choice(PLAYERS)

    def pick(fixture):
        if rng.random() < 0.2:
            return fixture.awarded(Decision.NO_SHOW, rng.sample(fixture.players, rng.randint(0, 1)))
        return fixture.awarded(Decision.PLAYED, [rng.choice(fixture.players)])

    left_after = {}

    def withdraw(draw):
        if rng.random() < 0.3:
            left_after.setdefault(rng.randint(1, size), draw.round)
        return replace(draw, out=set(left_after))

    draw = play_out(format, size, pick, withdraw)
    assert draw.champion not in draw.out
    for fixture in draw.fixtures:
        assert fixture.winner in (None, *fixture.players)
        assert fixture.round <= left_after.get(fixture.winner, fixture.round)
        if format is Format.KNOCKOUT and fixture.round > 1:
            earlier = [each for each in draw.fixtures if each.round < fixture.round]
            assert set(fixture.players) <= {e.winner for e in draw.in_round(fixture.round - 1)}
            if len(fixture.players) == 2:
                surplus = kick_off_surplus(earlier)
                assert surplus[fixture.first] <= surplus[fixture.second]


def table_of(size, results):
    fixtures = [Fixture(1, 0, a, b, Decision.PLAYED, a) for a, b in results]
    return [row.seed for row in Draw(Format.ROUND_ROBIN, size, fixtures).table()]


def test_ties_go_by_wins_among_the_tied_then_by_the_beaten():
    assert table_of(4, [(2, 1), (1, 3), (1, 4), (2, 4), (3, 2), (4, 3)]) == [2, 1, 4, 3]
    assert table_of(5, [(1, 5), (2, 3), (3, 4), (3, 5)]) == [3, 2, 1, 4, 5]
    assert table_of(3, [(3, 2), (2, 1), (1, 3)]) == [1, 2, 3]


def test_equal_players_share_a_place_and_a_title_and_who_is_out_has_neither():
    results = [(1, 2), (2, 3), (3, 1), (1, 4), (2, 4), (3, 4)]
    fixtures = [Fixture(3, 0, a, b, Decision.PLAYED, a) for a, b in results]
    draw = Draw(Format.ROUND_ROBIN, 4, fixtures)
    assert (draw.places(), draw.champions) == ({1: 1, 2: 1, 3: 1, 4: 4}, [1, 2, 3])
    draw = replace(draw, out={1})
    assert (draw.places(), draw.champions) == ({2: 1, 3: 1, 4: 3}, [2, 3])
    assert [row.wins for row in draw.table()] == [2, 2, 2, 0]


@pytest.mark.parametrize("size", [2, 33])
def test_other_sizes_are_refused(size):
    with pytest.raises(ValueError, match="3 to 32"):
        Draw(Format.KNOCKOUT, size)
