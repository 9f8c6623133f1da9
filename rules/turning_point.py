"""Where a game was lost, read from the winning chances that a review gives each turn.

The engine asks in order to look closer there, and the bot for the reviews that it has kept.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.pitch import Side

# In a game that nobody has lost yet, a smaller loss of winning chance is not worth showing.
_LEAST_COST = 0.05
# A player has come back from a turn once their chance has risen by this much, to a fighting one.
_COMEBACK, FIGHTING_CHANCE = 0.15, 0.3
# A slide begins on about even terms, and has no fall this large.
_EVEN, _SUDDEN = 0.45, 0.3


class Swing(NamedTuple):
    """A turn, with its player's chance before and after it."""

    side: Side
    before: float
    after: float
    label: str | None
    has_better: bool

    @property
    def cost(self) -> float:
        return round(self.before - self.after, 3)

    def leaves(self, side: Side) -> float:
        return self.after if side is self.side else 1 - self.after


def turning_point(swings: Sequence[Swing], winner: Side | None) -> int | None:
    """Of the turns that left the loser behind for good, the last blunder or the costliest.

    If the game was given up with no such turn, it is the loser's costliest. It counts from 1.
    """
    own = {
        turn: swing
        for turn, swing in enumerate(swings, 1)
        if swing.side is not winner and swing.has_better
    }
    lasting = [turn for turn in own if own[turn].after < 0.5 and not _came_back(swings, turn)]
    if blunders := [turn for turn in lasting if own[turn].label == "blunder"]:
        return blunders[-1]
    least = 0.001 if winner else _LEAST_COST
    notable = [
        turn
        for turn in lasting
        if own[turn].label
        or (own[turn].cost >= least and swings[-1].leaves(own[turn].side) < FIGHTING_CHANCE)
    ]
    return max(
        notable or (own if winner else ()),
        key=lambda turn: (bool(own[turn].label), own[turn].cost),
        default=None,
    )


def slide(swings: Sequence[Swing], turning: int) -> tuple[int, int] | None:
    """The first and last of the turns over which the game slipped away, if no one turn lost it.

    It runs from the loser's last even position to the turn that left them next to no chance.
    """
    side = swings[turning - 1].side
    own = {turn: swing for turn, swing in enumerate(swings, 1) if swing.side is side}
    if swings[-1].leaves(side) >= FIGHTING_CHANCE:
        return None
    first = max(
        (turn for turn in own if turn <= turning),
        key=lambda turn: (min(own[turn].before, _EVEN), turn),
    )
    last = min(
        (turn for turn in own if turn >= turning),
        key=lambda turn: (max(own[turn].after, _LEAST_COST), turn),
    )
    sudden = any(own[turn].cost >= _SUDDEN for turn in own if first <= turn <= last)
    return (first, last) if first < last and not sudden else None


def _came_back(swings: Sequence[Swing], turn: int) -> bool:
    swing = swings[turn - 1]
    peak = max(later.leaves(swing.side) for later in swings[turn - 1 :])
    return peak >= max(swing.after + _COMEBACK, FIGHTING_CHANCE)
