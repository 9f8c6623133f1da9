import random
from itertools import islice

import pytest

from engine import facts
from engine.facts import Threat
from rules import Game, Pitch, Side, Termination, parse_path
from rules.tactics import Prover


def endings(pitch, games=40):
    """The last few positions of random games that lose by no single step if they can help it."""
    chance = random.Random(1)
    for _ in range(games):
        game = Game.new(pitch)
        while not game.outcome:
            position = game.position
            safe = [step for step in position.legal_steps if not position.step(step).outcome]
            game = game.play([chance.choice(safe or position.legal_steps)])
        for turn in range(max(len(game.turns) - 4, 0), len(game.turns)):
            if is_small(game.after_turn(turn).position):
                yield game.after_turn(turn).position


def shortest_goal(position):
    """Its length, by trying every turn, or 0 if there is none."""
    side = position.to_move
    goals = (turn for turn, end in position.turns() if end.outcome and end.outcome.winner is side)
    return min(map(len, goals), default=0)


def loses(end, side):
    """A goal is proved by playing it."""
    if not end.outcome:
        end = end.play(Prover(end.pitch).scoring_turn(end))
    return bool(end.outcome) and end.outcome.winner is not side


def is_small(position):
    return len(list(islice(position.turns(), 60))) < 60


@pytest.mark.parametrize("crossing", [True, False])
def test_threats_and_losing_turns_agree_with_trying_every_turn(crossing):
    seen, trap = set(), "3 5 3 5 31 76 47 5 0 223 30601 74 5050 35 5030221"
    for position in [*endings(Pitch(6, 8, crossing=crossing)), Game.from_notation(trap).position]:
        assert len(Prover(position.pitch).scoring_turn(position)) == shortest_goal(position)
        for turn, after in position.turns():
            if after.outcome or not is_small(after):
                continue
            ends = {end for _, end in after.turns()}
            losing = sum(loses(end, after.to_move) for end in ends)
            assert facts.losing_turns(after) == (losing, len(ends))
            kind = Threat.TRAP if all(end.outcome for end in ends) else Threat.SURE_GOAL
            seen.add(threat := facts.threat(position, turn))
            assert threat is (kind if losing == len(ends) else None)
    assert seen == {Threat.TRAP, Threat.SURE_GOAL, None}


def is_trapped(position):
    return position.outcome and position.outcome.termination is Termination.TRAPPED


@pytest.mark.parametrize("crossing", [True, False])
def test_no_turn_gains_more_rows_than_the_longest_way(crossing):
    tight = []
    for position in endings(Pitch(6, 8, crossing=crossing)):
        turns = [turn for turn, after in position.turns() if not is_trapped(after)]
        gains = [facts.rows_gained(position, turn) for turn in turns]
        assert all(gain <= facts.longest_way(position) for gain in gains)
        tight.append(facts.longest_way(position) in gains)
    assert sum(tight) > 0.8 * len(tight) > 0


def test_a_way_back_counts_only_if_the_better_turn_closes_it():
    position = Game.from_notation("3 6 3 05 23 6 6 0302 41 63 0361616 6").position
    played, answer, better = map(parse_path, ("1", "4506353", "41471"))
    assert facts.way_back(position, played, answer, better) == 4
    assert facts.way_back(position, played, answer, played) is None


def test_a_line_kept_in_a_goal_gives_no_bounce_there():
    # Orange's own goal leaves a line in the goal that Orange defends.
    kept = Game.from_notation("0 0 0 0 0 0").position.restart(Side.SECOND)
    position = kept.play(parse_path("1007"))
    ends = {end for _, end in position.turns()}
    losing = sum(loses(end, position.to_move) for end in ends)
    assert facts.losing_turns(position) == (losing, len(ends))
