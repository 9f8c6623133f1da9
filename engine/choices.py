"""The best few turns of a position, each ending on a point of its own.

A search from the position finds the best turn, but spends next to nothing on the others. So the
likeliest turn to each other point is then searched from the opponent's side.
"""

import heapq
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from engine import jobs
from engine.board import Board, board_of, take_step
from engine.player import Engine
from engine.search import PROVEN, WIN, grow
from engine.study import Prospect
from engine.tree import Tree
from rules import Point, Position, format_path
from rules.tactics import Path

SHOWN = 3
# How much of the time has gone when the best turn is found, and when the others are listed.
_BEST_BY, _LISTED_BY = 0.35, 0.45
_MOST_LISTED = 400
_DESCENTS = 96


class Choice(NamedTuple):
    """`win_in` and `loss_in` count the winner's turns to a proven end. A quicker may exist.

    A turn that scores wins in 1, and an own goal loses in 0.
    """

    turn: str
    win_chance: float
    win_in: int | None
    loss_in: int | None


@dataclass(eq=False)
class _Candidate:
    turn: Path
    board: Board
    # A point, or for all the points in a net its row.
    ending: Point | int
    prospect: Prospect
    looks: int = 0

    @property
    def rank(self) -> tuple[object, ...]:
        return self.prospect.rank, -len(self.turn)

    @property
    def proven(self) -> bool:
        return self.prospect.turns is not None


def best_turns(engine: Engine, position: Position, ms: float) -> list[Choice]:
    """The best first. There are fewer than `SHOWN` only if the turn has fewer ways to end."""
    start, tree = time.perf_counter(), engine._tree
    found = engine.analyse(position, ms * _BEST_BY)
    best = _candidate(tree, found.turn, after := position.play(found.turn), board_of(after))
    best.looks = 1
    if found.winner:
        best.prospect = Prospect(found.win_chance, found.turns)
    others = _likely_turns(tree, position, start + ms * _LISTED_BY / 1000)
    # The other ways to the best turn's point have already been weighed against it.
    candidates = [best, *(each for each in others if each.ending != best.ending)]
    if found.winner is position.to_move.opponent:  # The proof covers every turn.
        for each in (each for each in candidates if not each.proven):
            each.prospect = best.prospect
    while time.perf_counter() < start + ms / 1000 and tree.room > 0:
        # One more than is shown, since a first impression may undersell a turn.
        unproven = [each for each in _leaders(candidates, SHOWN + 1) if not each.proven]
        if not unproven:
            break
        chosen = min(unproven, key=lambda each: each.looks)
        chosen.prospect = _prospect(tree.grow(chosen.board, _DESCENTS))
        chosen.looks += 1
    # A turn that was never searched is shown only for want of others.
    shown = _leaders(candidates, SHOWN, searched_first=True)
    return [_choice(each) for each in sorted(shown, key=lambda each: each.rank, reverse=True)]


def choices_job(engine: Engine, request: jobs.Message) -> dict[str, Any]:
    return {"choices": best_turns(engine, *jobs.position_and_time(request))}


def _likely_turns(tree: Tree, position: Position, deadline: float) -> Iterator[_Candidate]:
    """A turn to each point within reach, and then those that the search has tried most.

    There can be millions, so the rest are left out.
    """
    order, listed, endings = count(), 0, set[Point | int]()
    seen, reached = {position}, {position.ball}
    waiting: list[tuple[bool, float, int, Path, Position, Board]]
    waiting = [(False, 0.0, 0, (), position, board_of(position))]
    while waiting:
        is_detour, _, _, path, here, board = heapq.heappop(waiting)
        is_late = len(endings) >= SHOWN and time.perf_counter() > deadline
        if is_detour and (is_late or listed > _MOST_LISTED):
            return
        visits = tree.nodes[grow(tree.state, tree.nodes, tree.geometry, board, 0)]["visits"]
        for step in here.legal_steps:
            if (after := here.step(step)) in seen:
                continue
            seen.add(after)
            take_step(tree.geometry, onward := board.copy(), int(step))
            if after.outcome or after.to_move is not position.to_move:
                listed += 1
                yield (candidate := _candidate(tree, (*path, step), after, onward))
                endings.add(candidate.ending)
            else:
                urgency = after.ball in reached, -float(visits[step]), next(order)
                heapq.heappush(waiting, (*urgency, (*path, step), after, onward))
                reached.add(after.ball)


def _candidate(tree: Tree, turn: Path, after: Position, board: Board) -> _Candidate:
    ending = after.ball if after.pitch.in_field(after.ball) else after.ball.y
    if after.outcome:
        prospect = Prospect(float(after.outcome.winner is after.to_move), 1)
    else:
        prospect = _prospect(tree.grow(board, 0))
    return _Candidate(turn, board, ending, prospect)


def _prospect(opponents_value: float) -> Prospect:
    if abs(opponents_value) > PROVEN:
        return Prospect(float(opponents_value < 0), round(WIN - abs(opponents_value)) + 1)
    return Prospect(round(min(max((1 - opponents_value) / 2, 0.001), 0.999), 3))


def _leaders(
    candidates: list[_Candidate], most: int, *, searched_first: bool = False
) -> list[_Candidate]:
    """The best turn to each of the best endings."""
    candidates.sort(key=lambda each: each.rank, reverse=True)
    if searched_first:
        candidates.sort(
            key=lambda each: not (each.prospect.won or each.looks * each.prospect.chance)
        )
    by_ending: dict[Point | int, _Candidate] = {}
    for each in candidates:
        by_ending.setdefault(each.ending, each)
        if len(by_ending) == most:
            break
    return list(by_ending.values())


def _choice(candidate: _Candidate) -> Choice:
    prospect, loss_in = candidate.prospect, None
    if prospect.turns and not prospect.won:
        loss_in = Prospect(1, prospect.turns - 1).win_in or 0
    return Choice(format_path(candidate.turn), prospect.chance, prospect.win_in, loss_in)
