"""How a feature takes part in work that knows nothing of it.

An event tells of what has been committed. A hook is called while the work is being done, so it can
write in the same transaction, refuse, or add to a message.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

F = TypeVar("F")


class Hook(Generic[F]):
    """A place where features can add functions of the type `F`."""


class Hooks:
    def __init__(self) -> None:
        self._added: defaultdict[Hook[Any], list[tuple[int, Any]]] = defaultdict(list)
        self._functions: dict[Hook[Any], Sequence[Any]] = {}

    def add(self, hook: Hook[F], function: F, order: int = 0) -> None:
        """Functions of a lower `order` come first."""
        insort(self._added[hook], (order, function), key=lambda added: added[0])
        self._functions[hook] = [function for _, function in self._added[hook]]

    def __getitem__(self, hook: Hook[F]) -> Sequence[F]:
        return self._functions.get(hook, ())
