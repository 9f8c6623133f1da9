"""Plain facts about turns, for the coach. Only the rules core is asked, and never the net.

A search that grows too big gives up, and then nothing is claimed.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial

from rules import Position, Side, Termination
from rules.tactics import Path, Prover, TooBig, TurnEnd

_MOST_POSITIONS = 1501
# A way back is worth a word if it is this many rows long, and was so much shorter otherwise.
_LONG_WAY, _SHORTER = 3, 2
# A side is in danger if this share of its turns lose.
_DANGER = 0.5
# What it may cost to hold a claim against every reply to the better turn.
_MOST_FOR_ALL_REPLIES = 15_000


class Threat(StrEnum):
    """How a turn wins."""

    GOAL = "goal"
    TRAP = "trap"  # Every answer is a trap or an own goal.
    SURE_GOAL = "sure-goal"  # No answer stops a goal in the next turn.


class Fact(StrEnum):
    """How the turn played differs from the better one, short of a proof of who wins."""

    CUT_OFF = "cut-off"  # After the reply, no free lines lead to the goal that the player attacks.
    DANGER = "danger"  # After the reply, so many of the player's so many turns lose.
    PRESSURE = "pressure"  # After the better turn, so many of the opponent's so many turns lose.
    GROUND = "ground"  # The reply ends so many rows nearer than any reply to the better turn.
    SHUT_IN = "shut-in"  # After the reply, the player can get no further than the row of that name.
    LONG_REPLY = "long-reply"  # The reply gains so many rows, and none to the better turn does.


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


def contrast(
    position: Position, played: Path, reply: Path, better: Path
) -> tuple[Fact, *tuple[int, ...]] | None:
    """A fact and its numbers. What `reply` does counts only if no reply to `better` does it too."""
    after, instead = position.play(played), position.play(better)
    if after.outcome or instead.outcome or (punished := after.play(reply)).outcome:
        return None
    if _is_cut_off(punished) and _no_reply(instead, lambda _, each: _is_cut_off(each)):
        return (Fact.CUT_OFF,)
    if (danger := _danger(punished)) and _no_reply(instead, partial(_is_hard, danger)):
        return Fact.DANGER, *danger
    pressure, left = _danger(instead), losing_turns(after)
    if pressure and left and 2 * _share(left) <= _share(pressure):
        return Fact.PRESSURE, *pressure
    if (nearer := _advance(punished, after.to_move) - _farthest(instead)) >= _SHORTER:
        return Fact.GROUND, nearer
    farthest = _farthest(punished)
    y = -farthest if position.to_move is Side.FIRST else farthest
    on_field = 0 <= y <= position.pitch.length
    if on_field and _no_reply(instead, lambda _, each: not _gets_past(each, farthest)):
        return Fact.SHUT_IN, position.pitch.length + 1 - y
    rows = rows_gained(after, reply)
    return (Fact.LONG_REPLY, rows) if rows >= _SHORTER and rows > longest_way(instead) else None


def rows_gained(position: Position, turn: Path) -> int:
    side = position.to_move
    return _advance(position.play(turn), side) - _advance(position, side)


def longest_way(position: Position) -> int:
    """No turn gains more rows than this, unless it ends in a trap."""
    return _farthest(position) - _advance(position, position.to_move)


def _danger(position: Position) -> tuple[int, int] | None:
    counts = losing_turns(position)
    return counts if counts and _share(counts) >= _DANGER else None


def _share(counts: tuple[int, int]) -> float:
    return counts[0] / counts[1]


def _is_hard(danger: tuple[int, int], prover: Prover, position: Position) -> bool:
    """Whether more than half the share of turns lose that do in `danger`."""
    ends = list(prover.turn_ends(position))
    return 2 * (1 - ends.count(TurnEnd.SAFE) / len(ends)) > _share(danger)


def _no_reply(position: Position, does: Callable[[Prover, Position], bool]) -> bool:
    prover = Prover(position.pitch, _MOST_FOR_ALL_REPLIES)
    try:
        replies = (position.play(turn) for turn in prover.turns(position))
        return not prover.scoring_turn(position) and not any(does(prover, r) for r in replies)
    except TooBig:
        return False


def _gets_past(position: Position, advance: int) -> bool:
    """Whether a turn was found that ends further on, and does not lose at once."""
    side, seen, bounces = position.to_move, {position.ball}, [position]
    for here in bounces:
        for after in map(here.step, here.legal_steps):
            if after.outcome:
                if after.outcome.winner is side:
                    return True
            elif after.to_move is not side:
                if _advance(after, side) > advance:
                    return True
            elif after.ball not in seen:
                seen.add(after.ball)
                bounces.append(after)
    return False


def _is_cut_off(position: Position) -> bool:
    """Whether the side to move can never score, however many turns it takes."""
    seen, points = {position.ball}, [position.ball]
    for point in points:
        here = replace(position, ball=point)
        for target in map(point.towards, here.legal_steps):
            if not position.pitch.in_field(target):
                if (target.y < 0) is (position.to_move is Side.FIRST):
                    return False
            elif target not in seen:
                seen.add(target)
                points.append(target)
    return True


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
