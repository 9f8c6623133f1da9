"""Whether a position makes a good puzzle, and how hard it is."""

from itertools import islice
from math import log2
from typing import NamedTuple

from rules import Position
from rules.puzzle import EASY_BELOW, JudgedTurn, Kind, judge
from rules.tactics import Path, Prover, TooBig

__all__ = ["EASY_KINDS", "Appraisal", "appraise"]

# Positions searched for one candidate, and for one verdict that a solver will wait for.
_BUDGET, _VERDICT_BUDGET = 100_000, 25_000
_MOST_POSITIONS_WALKED = 2500
_MOST_SOLUTIONS = 3
_LONGEST_TURN = 16


class _Standard(NamedTuple):
    """`surprise` is the least in bits. `steps` and `choices` are those of the first turn."""

    steps: range
    surprise: float
    rating: int
    choices: range = range(8, 300)


_STANDARDS = {
    Kind.SCORE: _Standard(range(5, _LONGEST_TURN + 1), surprise=3, rating=500),
    Kind.DEFEND: _Standard(range(3, _LONGEST_TURN + 1), surprise=3, rating=700),
    Kind.WIN_IN_2: _Standard(range(2, _LONGEST_TURN + 1), surprise=5, rating=700),
    Kind.WIN_IN_3: _Standard(range(2, _LONGEST_TURN + 1), surprise=5, rating=850),
}
_EASY_STANDARDS = {
    Kind.SCORE: _Standard(range(2, 5), surprise=0, rating=250, choices=range(3, 60)),
    Kind.DEFEND: _Standard(range(1, 3), surprise=0, rating=500, choices=range(3, 20)),
}
EASY_KINDS = tuple(_EASY_STANDARDS)
# A newcomer has to see the goal that punishes each wrong defence.
_LONGEST_EASY_THREAT = 4
_RATING_PER_BIT, _RATING_PER_STEP = 40, 20
# How much a guesser likes a step up, sideways and down.
_LEANING = {-1: 2.0, 0: 1.0, 1: 0.5}


class Appraisal(NamedTuple):
    """`line` is a solution: the solver's turns with the computer's between them."""

    rating: int
    line: list[Path]


def appraise(position: Position, kind: Kind, easy: bool = False) -> Appraisal | None:
    """None unless the solver, to move, has a proven puzzle of that kind that is worth solving."""
    standard = (_EASY_STANDARDS if easy else _STANDARDS)[kind]
    study = _Study(position, kind, standard.choices)
    try:
        line = study.solution()
        if len(line) != 2 * kind.turns - 1 or len(line[0]) not in standard.steps:
            return None
        if max(map(len, line)) > _LONGEST_TURN:
            return None
        surprise = -log2(study.luck(position, kind.turns))
    except TooBig:
        return None
    if surprise < standard.surprise:
        return None
    steps = sum(map(len, line[::2]))
    rating = standard.rating + _RATING_PER_BIT * surprise + _RATING_PER_STEP * steps
    found = Appraisal(int(round(rating, -1)), line)
    if easy and (found.rating >= EASY_BELOW or study.longest_reply() > _LONGEST_EASY_THREAT):
        return None
    return found


class _Study:
    def __init__(self, position: Position, kind: Kind, choices: range) -> None:
        self._start, self._kind, self._choices = position, kind, choices
        self._prover = Prover(position.pitch, _BUDGET)
        self._verdicts: dict[Position, JudgedTurn] = {}
        self._luck: dict[Position, float] = {}

    def solution(self) -> list[Path]:
        """Empty if there is none, a quicker one, or too many."""
        position, line = self._start, []
        turn = self._first_turn()
        for turns_left in reversed(range(self._kind.turns)):
            if not turn:
                break
            line.append(turn)
            position = position.play(turn)
            if turns_left:
                line.append(self._verdict(position, turns_left).reply)
                position = position.play(line[-1])
                turn = () if position.outcome else self._prover.winning_turn(position, turns_left)
        return line

    def luck(self, position: Position, turns: int) -> float:
        """The chance of a guesser who leans forward, takes a green step and shuns red ones.

        This judges every turn that can need a search, so no solver can ask for a bigger one.
        """
        if position not in self._luck:
            if len(self._luck) > _MOST_POSITIONS_WALKED:
                raise TooBig
            self._luck[position] = self._guess(position, turns)
        return self._luck[position]

    def longest_reply(self) -> int:
        """The most steps in an answer to any turn that has been judged."""
        return max((len(verdict.reply) for verdict in self._verdicts.values()), default=0)

    def _guess(self, position: Position, turns: int) -> float:
        options = [(_LEANING[step.dy], position.step(step)) for step in position.legal_steps]
        if any(after.outcome and after.outcome.winner is position.to_move for _, after in options):
            return 1.0
        chance = total = 0.0
        for weight, after in options:
            if after.outcome:
                continue
            total += weight
            if after.to_move is position.to_move:
                chance += weight * self.luck(after, turns)
            elif (verdict := self._verdict(after, turns - 1)).right:
                answered = after.play(verdict.reply)
                done = turns == 1 or answered.outcome
                chance += weight * (1.0 if done else self.luck(answered, turns - 1))
        return chance and chance / total

    def _first_turn(self) -> Path:
        prover, position, kind = self._prover, self._start, self._kind
        turns = list(islice(prover.turns(position), self._choices.stop))
        if len(turns) not in self._choices:
            return ()
        if kind is Kind.SCORE:
            return prover.scoring_turn(position)
        if prover.winning_turn(position, max(kind.turns - 1, 1)):
            return ()
        most = 1 if kind is Kind.DEFEND else _MOST_SOLUTIONS
        right = (turn for turn in turns if self._verdict(position.play(turn), kind.turns - 1).right)
        solutions = list(islice(right, most + 1))
        if not 0 < len(solutions) <= most:
            return ()
        # A defence that only puts the goal off by a turn is no defence.
        if kind is Kind.DEFEND and prover.winning_turn(position.play(solutions[0]), 2):
            return ()
        return min(solutions, key=len)

    def _verdict(self, after: Position, turns_left: int) -> JudgedTurn:
        if after not in self._verdicts:
            prover = self._prover
            prover.budget = min(_BUDGET, prover.work + _VERDICT_BUDGET)
            self._verdicts[after] = judge(prover, self._kind, after, turns_left)
            prover.budget = _BUDGET
        return self._verdicts[after]
