import random
from itertools import islice

import pytest

from engine import facts
from engine.facts import Fact, Threat
from rules import Game, Pitch, Position, Side, Termination, parse_path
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


def open_ends(position):
    return {end for _, end in position.turns() if not end.outcome}


def share_lost(position):
    ends = {end for _, end in position.turns()}
    return sum(loses(end, position.to_move) for end in ends), len(ends)


def can_reach_the_goal(position):
    """Along free lines, whoever moves."""
    drawn, pitch = set(map(frozenset, position.lines)), position.pitch
    points = [position.ball]
    for point in points:
        for way in pitch._grid.exits.get(point, {}).values():
            if frozenset((point, way.target)) not in drawn and way.target not in points:
                points.append(way.target)
    return (-1 if position.to_move is Side.FIRST else pitch.length + 1) in {p.y for p in points}


def holds(fact, numbers, after, punished, instead):
    """Worked out afresh, by trying every turn. Rows count up towards the goal attacked."""
    replies, first = open_ends(instead), punished.to_move is Side.FIRST

    def row(position):
        return 11 - position.ball.y if first else position.ball.y + 1

    def best_row(position):
        return 99 if shortest_goal(position) else max(map(row, open_ends(position)), default=0)

    lowest = min(map(row, replies), default=99)
    if fact is Fact.CUT_OFF:
        return not can_reach_the_goal(punished) and all(map(can_reach_the_goal, replies))
    if fact is Fact.DANGER:
        worst = max((lost / every for lost, every in map(share_lost, replies)), default=0)
        return share_lost(punished) == numbers and worst < 0.501 * numbers[0] / numbers[1]
    if fact is Fact.PRESSURE:
        lost, every = share_lost(after)
        return share_lost(instead) == numbers and lost / every < numbers[0] / numbers[1]
    if fact is Fact.GROUND:
        return lowest - row(punished) >= numbers[0] >= 2
    if fact is Fact.SHUT_IN:
        limit = numbers[0] if first else 12 - numbers[0]
        return best_row(punished) <= limit < min(map(best_row, replies), default=99)
    return row(after) - row(punished) == numbers[0] > row(instead) - lowest


# From real games: a position, and then the turn played, the reply and the better turn.
CONTRASTS = {
    Fact.CUT_OFF: (
        "4,8 first 34c00000002e100000001d20fea28008218fffc0000306b269800b4df3dfd0bf8aa20b0db00280",
        "70 22077574170355241475252131413225765 7770016063635235611133503222577100714",
    ),
    Fact.DANGER: (
        "1,7 first da632fa00003bfd7e400015ffbffd007dfffdfe008110077800a000000",
        "4276363 13123 4616325",
    ),
    Fact.PRESSURE: (
        "1,7 second 100002e14d20000010002040000148000c00007f6009000007080600000000000",
        "22 1 527235",
    ),
    Fact.GROUND: ("5,3 first 92200000001f7c000000206d90000002dfd000012cb7800007abc000", "2 53 0"),
    Fact.SHUT_IN: (
        "5,7 second 2e60000027f00004c1dea0000012ddb40000006ff950000002bbf4000000006000000000",
        "2 002 75",
    ),
    Fact.LONG_REPLY: (
        "6,3 second 42000000013f6400000002fd000000000b64000000000000000000",
        "63 01 7",
    ),
}


@pytest.mark.parametrize("fact", Fact)
def test_each_contrast_agrees_with_trying_every_turn(fact):
    encoded, paths = CONTRASTS[fact]
    position = Position.decode(f"8x10 2 crossing {encoded}")
    played, reply, better = map(parse_path, paths.split())
    found, *numbers = facts.contrast(position, played, reply, better)
    assert found is fact
    after = position.play(played)
    assert holds(fact, tuple(numbers), after, after.play(reply), position.play(better))
    assert not facts.contrast(position, played, reply, played)
