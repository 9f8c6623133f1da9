import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.features.tournaments.matching import cheapest_matching
from rules.arena import arena_fixtures
from rules.swiss import swiss_round
from rules.tournament import Decision, Draw, Fixture, Format


def with_round(draw, pick):
    opened = swiss_round(draw, cheapest_matching)
    played = [f if f.decision else f.awarded(Decision.PLAYED, [pick(f.players)]) for f in opened]
    return replace(draw, fixtures=[*draw.fixtures, *played])


def won(*results):
    return [Fixture(n, 0, a, b, Decision.PLAYED, a) for n, (a, b) in enumerate(results, 1)]


def pairs(fixtures):
    return [set(each.players) for each in fixtures]


@pytest.mark.parametrize("size", [*range(4, 20), 33, 64])
def test_a_swiss_repeats_no_pairing_or_bye_and_shares_out_kick_offs(size):
    draw, rng = Draw(Format.SWISS, size), random.Random(size)
    while not draw.finished:
        draw = with_round(draw, rng.choice)
        seen = sorted(seed for each in draw.in_round(draw.round) for seed in each.players)
        assert seen == list(range(1, size + 1))
    assert max(Counter(frozenset(each.players) for each in draw.fixtures).values()) == 1
    assert sum(each.decision is Decision.BYE for each in draw.fixtures) == size % 2 * draw.rounds
    assert max(map(abs, draw.kick_off_surplus().values())) <= 2
    assert sum(not row.losses for row in draw.table()) <= 1
    assert draw.champion == draw.table()[0].seed


@pytest.mark.parametrize("size", [16, 34, 128])
def test_a_swiss_leaves_one_player_unbeaten_when_the_favourites_win(size):
    draw = Draw(Format.SWISS, size)
    while not draw.finished:
        draw = with_round(draw, min)
    assert [row.seed for row in draw.table() if not row.losses] == [1]
    assert max(map(abs, draw.kick_off_surplus().values())) <= 3


def test_a_swiss_pairs_halves_then_equal_scores_and_gives_the_last_seed_the_bye():
    draw = with_round(Draw(Format.SWISS, 9), min)
    assert pairs(draw.fixtures) == [{1, 5}, {2, 6}, {3, 7}, {4, 8}, {9}]
    draw = with_round(replace(draw, size=11), min)
    assert sum(pair <= {1, 2, 3, 4, 9} for pair in pairs(draw.in_round(2))) == 2
    assert pairs(draw.in_round(2))[-1] == {8}  # And not one of the two who came late.


@pytest.mark.parametrize("seed", range(30))
def test_a_swiss_ends_soundly_whoever_comes_and_goes(seed):
    rng = random.Random(seed)
    draw = Draw(Format.SWISS, rng.randint(4, 10))
    while not draw.finished:
        draw = with_round(draw, rng.choice)
        assert not any(set(draw.out) & pair for pair in pairs(draw.in_round(draw.round)))
        late = rng.randint(0, 2) if draw.takes_late_entries else 0
        leavers = rng.sample(range(1, draw.size + 1), rng.randint(0, 3))
        draw = replace(draw, size=draw.size + late, out={*draw.out, *leavers})
    met = [frozenset(pair) for pair in pairs(draw.fixtures) if len(pair) == 2]
    assert len(met) == len(set(met))
    assert draw.champion not in draw.out


def test_a_swiss_tie_goes_to_whoever_met_the_stronger_opponents():
    draw = Draw(Format.SWISS, 6, won((1, 5), (2, 6), (3, 2), (3, 4), (4, 1)))
    assert [draw.buchholz()[seed] for seed in (4, 2, 1)] == [3, 2, 1]
    assert [row.seed for row in draw.table()] == [3, 4, 2, 1, 5, 6]


def test_an_arena_prefers_a_new_opponent_and_leaves_nobody_out_twice():
    assert pairs(arena_fixtures(Draw(Format.ARENA, 3, won((1, 2))), [])) in ([{3, 1}], [{3, 2}])
    assert pairs(arena_fixtures(Draw(Format.ARENA, 3, won((1, 2))), [3])) == [{1, 2}]
    twice = won((1, 2), (2, 1))
    assert pairs(arena_fixtures(Draw(Format.ARENA, 2, twice), [])) == [{1, 2}]
    assert {1, 2} not in pairs(arena_fixtures(Draw(Format.ARENA, 4, twice), []))


@pytest.mark.parametrize("size", [4, 5, 6, 8])
def test_in_an_arena_whose_matches_end_one_by_one_nobody_meets_twice_in_a_row(size):
    fixtures, rng = [], random.Random(size)
    for _ in range(size * size):
        fixtures += arena_fixtures(Draw(Format.ARENA, size, fixtures), [])
        at, oldest = next((n, each) for n, each in enumerate(fixtures) if not each.decision)
        fixtures[at] = oldest.awarded(Decision.PLAYED, [rng.choice(oldest.players)])
    last = {}
    for a, b in (each.players for each in fixtures):
        assert (last.get(a), last.get(b)) != (b, a)
        last |= {a: b, b: a}
    assert len({frozenset(pair) for pair in pairs(fixtures)}) >= 1.5 * size


def test_in_an_arena_who_played_and_lost_is_above_who_never_came():
    assert [row.seed for row in Draw(Format.ARENA, 4, won((3, 4))).table()] == [3, 4, 1, 2]


def test_an_arena_tie_goes_to_fewer_losses_and_a_no_show_scores_nothing():
    fixtures = [*won((1, 3), (3, 1), (2, 3)), Fixture(4, 0, 1, 3, Decision.NO_SHOW, 1)]
    assert [row[:3] for row in Draw(Format.ARENA, 3, fixtures).table()] == [
        (2, 1, 0),
        (1, 1, 1),
        (3, 1, 2),
    ]
