"""Whether a position makes a good puzzle, and how hard it is."""

from itertools import islice
from math import log2
from typing import NamedTuple

from rules import Position
from rules.puzzle import EASY_BELOW, JudgedTurn, Kind, judge
from rules.tactics import Path, Prover, TooBig

__all__ = ["EASY_STEPS", "Appraisal", "appraise", "appraise_easy"]

# Positions searched for one candidate, and for one verdict that a solver will wait for.
_BUDGET, _VERDICT_BUDGET = 100_000, 25_000
_MOST_POSITIONS_WALKED = 2500
_FIRST_TURNS = range(8, 300)
_MOST_SOLUTIONS = 3
_LONGEST_TURN = 16
EASY_STEPS = range(2, 5)


class _Standard(NamedTuple):
    """`steps` is the least for the first turn, and `surprise` the least in bits."""

    steps: int
    surprise: float
    rating: int


_STANDARDS = {
    Kind.SCORE: _Standard(steps=5, surprise=3, rating=500),
    Kind.DEFEND: _Standard(steps=3, surprise=3, rating=700),
    Kind.WIN_IN_2: _Standard(steps=2, surprise=5, rating=700),
    Kind.WIN_IN_3: _Standard(steps=2, surprise=5, rating=850),
}
_RATING_PER_BIT, _RATING_PER_STEP = 40, 20
# Each bounce is a real hurdle for a newcomer. So the longest easy puzzles come close to the rest,
# and practice has no gap to jump.
_EASY_RATING, _EASY_RATING_PER_STEP = 150, 75
# How much a guesser likes a step up, sideways and down.
_LEANING = {-1: 2.0, 0: 1.0, 1: 0.5}


class Appraisal(NamedTuple):
    """`line` is a solution: the solver's turns with the computer's between them."""

    rating: int
    line: list[Path]


def appraise(position: Position, kind: Kind) -> Appraisal | None:
    """None unless the solver, to move, has a proven puzzle of that kind that is worth solving."""
    study, standard = _Study(position, kind), _STANDARDS[kind]
    try:
        line = study.solution()
        if len(line) != 2 * kind.turns - 1 or len(line[0]) < standard.steps:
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
    return Appraisal(int(round(rating, -1)), line)


def appraise_easy(position: Position) -> Appraisal | None:
    """None unless the solver, to move, can score in a few steps that are easy to find."""
    goal = Prover(position.pitch).scoring_turn(position)
    if len(goal) not in EASY_STEPS:
        return None
    try:
        surprise = -log2(_Study(position, Kind.SCORE).luck(position, 1))
    except TooBig:
        return None
    rating = round(
        _EASY_RATING + _RATING_PER_BIT * surprise + _EASY_RATING_PER_STEP * len(goal), -1
    )
    return Appraisal(int(rating), [goal]) if rating < EASY_BELOW else None


class _Study:
    def __init__(self, position: Position, kind: Kind) -> None:
        self._start, self._kind = position, kind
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
        turns = list(islice(prover.turns(position), _FIRST_TURNS.stop))
        if len(turns) not in _FIRST_TURNS:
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
