import random
from itertools import islice

import pytest

from engine import facts
from engine.facts import Threat
from rules import Game, Pitch, Termination, parse_path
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
            if len(list(islice(game.after_turn(turn).position.turns(), 60))) < 60:
                yield game.after_turn(turn).position


def test_a_threat_is_a_win_in_two_by_the_prover():
    seen, trap = set(), "3 5 3 5 31 76 47 5 0 223 30601 74 5050 35 5030221"
    for position in [*endings(Pitch(6, 8)), Game.from_notation(trap).position]:
        prover = Prover(position.pitch)
        for turn, after in position.turns():
            if not after.outcome and (threat := facts.threat(position, turn)):
                seen.add(threat)
                assert not prover.escape(after, 1)
                trapped = not any(prover.turns(after))
                assert (threat is Threat.TRAP) == trapped
    assert seen == {Threat.TRAP, Threat.SURE_GOAL}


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


def test_the_losing_turns_are_counted():
    position = Game.from_notation("0 0 0").position
    losing, turns = facts.losing_turns(position)
    prover = Prover(position.pitch)
    assert turns == 7
    assert losing == sum(bool(prover.scoring_turn(after)) for _, after in position.turns()) > 0
