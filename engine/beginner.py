"""The Beginner, and the strengths below it. It needs only the rules core: no numba and no numpy."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf

from rules import Direction, Effect, Position, Side
from rules.tactics import Path, Prover

REACH = 3
_MOST_WALKS = 200
# Beyond any hunch. Letting the opponent score is a little better than losing at once.
_WIN, _LETS_SCORE, _LOSS = 3.0, -2.0, -3.0


def beginners_turn(position: Position, strength: float, ms: float, chance: random.Random) -> Path:
    """At strength 1, the Beginner's turn. Under 1, a growing share of its turns are aimless."""
    require_a_turn(position, ms)
    if chance.random() >= strength:
        return _aimless_turn(position, chance)
    glance = Glance(lambda _: chance.uniform(-1, 1))
    return glance.turn(position, deadline=time.perf_counter() + ms / 1000)


def require_a_turn(position: Position, ms: float | None) -> None:
    if ms is not None and not ms >= 0:
        raise ValueError(f"the time to think is 0 ms or more, not {ms}")
    if position.outcome:
        raise ValueError("the game is over, so there is no turn to play")


class Glance:
    """One look at a position: the nearer the goal the better, give or take a `whim` of up to 1."""

    def __init__(self, whim: Callable[[Position], float]) -> None:
        self._whim = whim
        self._values: dict[Position, float] = {}
        self._steps: dict[Position, dict[Direction, float]] = {}

    def turn(self, position: Position, deadline: float) -> Path:
        """A goal, however long the way. Else what looks best, if it is short enough to see."""
        if goal := Prover(position.pitch).scoring_turn(position):
            return goal
        turn = self._settle(position, deadline)
        if 0 < len(turn) <= REACH:
            return turn
        best = max(self._short_turns(position, 1), default=(_LOSS, ()))
        for short in self._short_turns(position, REACH):
            best = max(best, short)
            if best[0] > _LETS_SCORE and time.perf_counter() > deadline:
                break
        return best[1] or turn or self._walk(position, inf)

    def _settle(self, position: Position, deadline: float) -> Path:
        """Each walk may change its mind, so walk until two agree. No steps if none do in time."""
        turn: Path = ()
        for _ in range(_MOST_WALKS):
            before, turn = turn, self._walk(position, deadline)
            if turn == before or not turn:
                return turn
        return ()

    def _walk(self, position: Position, deadline: float) -> Path:
        """Take the best steps to the end of the turn, and note where each of them led."""
        side = position.to_move
        taken: list[tuple[dict[Direction, float], Direction]] = []
        while position.to_move is side and not position.outcome:
            if time.perf_counter() > deadline:
                return ()
            if position not in self._steps:
                self._steps[position] = {
                    step: self._value(position.step(step), side) for step in position.legal_steps
                }
            steps = self._steps[position]
            taken.append((steps, max(steps, key=steps.__getitem__)))
            position = position.step(taken[-1][1])
        value = self._value(position, side)
        for steps, step in reversed(taken):
            steps[step] = value
            value = max(steps.values())
        return tuple(step for _, step in taken)

    def _short_turns(self, position: Position, reach: int) -> Iterator[tuple[float, Path]]:
        """Without own goals and traps, which even a beginner sees."""
        for step in position.legal_steps:
            after = position.step(step)
            if after.to_move is not position.to_move:
                yield self._value(after, position.to_move), (step,)
            elif reach > 1:
                for value, rest in self._short_turns(after, reach - 1):
                    yield value, (step, *rest)

    def _value(self, position: Position, side: Side) -> float:
        if position not in self._values:
            self._values[position] = self._judge(position)
        value = self._values[position]
        return value if position.to_move is side else max(-value, _LETS_SCORE)

    def _judge(self, position: Position) -> float:
        """For the side to move."""
        if position.outcome:
            return _WIN if position.outcome.winner is position.to_move else _LOSS
        if Prover(position.pitch).scoring_turn(position):
            return _WIN
        if all(end.outcome for end in _turn_ends(position)):
            return _LOSS
        northwards = 1 - 2 * position.ball.y / position.pitch.length
        forwards = northwards if position.to_move is Side.FIRST else -northwards
        return 0.6 * forwards + 0.3 * self._whim(position)


def _aimless_turn(position: Position, chance: random.Random) -> Path:
    """It sees only what the pad's colours show: a step that scores, and one that loses."""
    side, turn = position.to_move, []
    while position.to_move is side and not position.outcome:
        effects = {step: position.effect(step) for step in position.legal_steps}
        scoring = [step for step in effects if effects[step] is Effect.SCORES]
        safe = [step for step in effects if effects[step] is not Effect.LOSES]
        turn.append(chance.choice(scoring or safe or list(effects)))
        position = position.step(turn[-1])
    return tuple(turn)


def _turn_ends(position: Position) -> Iterator[Position]:
    """At each point where the turn can end, with none of the turn's own lines in the way."""
    seen, bounces = {position.ball}, [position]
    for here in bounces:
        for step in here.legal_steps:
            if (point := here.ball.towards(step)) in seen:
                continue
            seen.add(point)
            after = here.step(step)
            if after.outcome or after.to_move is not position.to_move:
                yield after
            else:
                bounces.append(replace(position, ball=point))
