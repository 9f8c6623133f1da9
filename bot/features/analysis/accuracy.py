"""How well a side played a game, from 0 to 100."""

from collections.abc import Iterable
from math import exp
from statistics import fmean

# A turn's score halves with about every 7 points of winning chance that it gives up.
_STRICTNESS = 10
# Under this chance there is little left to give up, so a turn earns no credit.
_HOPELESS = 0.2


def accuracy(chances: Iterable[tuple[float, float]]) -> int | None:
    """From the chance before and after each of its turns. None if no turn of its mattered."""
    scores = [
        exp(-_STRICTNESS * max(before - after, 0))
        for before, after in chances
        if before >= _HOPELESS and after < 1
    ]
    return round(100 * fmean(scores)) if scores else None
