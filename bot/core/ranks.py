"""Places in a table."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")


def ranked(rows: Iterable[T], shown: Callable[[T], object]) -> list[tuple[int, T]]:
    """Each row, best first, with its rank. Those that show the same share one: 1, 1, 3."""
    found: list[tuple[int, T]] = []
    for _, equal in groupby(rows, shown):
        rank = len(found) + 1
        found += [(rank, row) for row in equal]
    return found
