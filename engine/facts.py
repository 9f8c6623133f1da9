"""Plain facts about turns, for the coach. Only the rules core is asked, and never the net.

A search that grows too big gives up, and then nothing is claimed.
"""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from rules import Position, Side, Termination
from rules.tactics import Path, Prover, TooBig, TurnEnd

_MOST_POSITIONS = 1501
# A way back is worth a word if it is this many rows long, and was so much shorter otherwise.
_LONG_WAY, _SHORTER = 3, 2


class Threat(StrEnum):
    """How a turn wins."""

    GOAL = "goal"
    TRAP = "trap"  # Every answer is a trap or an own goal.
    SURE_GOAL = "sure-goal"  # No answer stops a goal in the next turn.


def threat(position: Position, turn: Path) -> Threat | None:
    after = position.play(turn)
    if outcome := after.outcome:
        return Threat.GOAL if outcome.termination is Termination.GOAL else None
    found = Threat.TRAP
    try:
        for answer in _turn_ends(after):
            if answer is TurnEnd.SAFE:
                return None
            if answer is TurnEnd.ALLOWS_GOAL:
                found = Threat.SURE_GOAL
    except TooBig:
        return None
    return found


def losing_turns(position: Position) -> tuple[int, int] | None:
    """How many turns lose at once or let the opponent score, and how many there are in all."""
    try:
        ends = list(_turn_ends(position))
    except TooBig:
        return None
    return len(ends) - ends.count(TurnEnd.SAFE), len(ends)


def way_back(position: Position, played: Path, answer: Path, better: Path) -> int | None:
    """The rows that `answer` gains, if it is long and `better` would have left no such way."""
    after, instead = position.play(played), position.play(better)
    if after.outcome or instead.outcome:
        return None
    rows = rows_gained(after, answer)
    nearer = _advance(after.play(answer), after.to_move) - _farthest(instead)
    closed = rows - longest_way(instead) >= _SHORTER
    return rows if rows >= _LONG_WAY and nearer >= _SHORTER and closed else None


def rows_gained(position: Position, turn: Path) -> int:
    side = position.to_move
    return _advance(position.play(turn), side) - _advance(position, side)


def longest_way(position: Position) -> int:
    """No turn gains more rows than this, unless it ends in a trap."""
    return _farthest(position) - _advance(position, position.to_move)


def _advance(position: Position, side: Side) -> int:
    return -position.ball.y if side is Side.FIRST else position.ball.y


def _farthest(position: Position) -> int:
    """Each bounce is tried with none of the turn's own lines in the way, so no way is missed."""
    side, seen, bounces, ends = position.to_move, {position.ball}, [position], []
    for here in bounces:
        for after in map(here.step, here.legal_steps):
            if after.outcome or after.to_move is not side:
                ends.append(_advance(after, side))
            elif after.ball not in seen:
                seen.add(after.ball)
                bounces.append(replace(position, ball=after.ball))
    return max(ends, default=_advance(position, side))


def _turn_ends(position: Position) -> Iterator[TurnEnd]:
    return Prover(position.pitch, _MOST_POSITIONS).turn_ends(position)
