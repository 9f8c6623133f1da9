"""The turn menu: the paths from the ball that save a player the most picks.

It starts with the legal steps. While there is room, a bouncing entry then gives way to all its
continuations, the likeliest continuations first, with every step counted as equally likely. The
single steps always stay. That costs a few places, but lets menus alone play any turn.

It must not coach, so beyond the first step it is built as if both goals were walled up, and never
asks who is to move. No entry is kept, continued or left out because a goal follows it: an open goal
changes nothing in the menu's shape. Longer paths into dead ends are left out too, so the step that
ends a game is always a pick of its own.
"""

from bisect import insort
from functools import cache
from typing import NamedTuple

from rules.pitch import Direction, Pitch, Point
from rules.position import Position

MOST_STEPS = 20  # So that an entry's label fits.

_Path = tuple[Direction, ...]


class MenuEntry(NamedTuple):
    """A path within one turn. If it `bounces`, the turn goes on after it."""

    path: _Path
    end: Point
    bounces: bool


class _Way(NamedTuple):
    """A step out of a point. It bounces if any line of `bouncers` is drawn."""

    step: Direction
    end: Point
    line: int
    blockers: int
    bouncers: int


def turn_menu(position: Position, limit: int = 25) -> list[MenuEntry]:
    """At most `limit` entries, in the order of their digits. Empty only if the game is over."""
    if limit < len(Direction):
        raise ValueError(f"a menu needs room for {len(Direction)} single steps, not {limit}")
    ways = _ways_in_field(position.pitch)
    menu: dict[_Path, tuple[Point, bool]] = {}
    # Entries that may yet be continued, by the chance of each continuation: the likeliest is last.
    waiting: list[tuple[float, _Path, int, list[_Way]]] = []

    def queue(path: _Path, end: Point, drawn: int, chance: float) -> bool:
        """Queue a bouncing path to be continued, unless it is a dead end."""
        onward = [way for way in ways[end] if not way.blockers & drawn]
        if onward and len(path) < MOST_STEPS:
            insort(waiting, (chance / len(onward), path, drawn, onward))
        return bool(onward)

    for step in position.legal_steps:
        after = position.step(step)
        bounces = not after.outcome and after.to_move is position.to_move
        menu[(step,)] = after.ball, bounces
        if bounces:
            queue((step,), after.ball, after._drawn, 1.0)
    while waiting:
        chance, path, drawn, onward = waiting.pop()
        gives_way = len(path) > 1
        if len(menu) + len(onward) - gives_way > limit:
            continue
        if gives_way:
            del menu[path]
        for step, end, line, _, bouncers in onward:
            longer, bounces = (*path, step), bool(bouncers & drawn)
            if not bounces or queue(longer, end, drawn | line, chance):
                menu[longer] = end, bounces
    return [MenuEntry(path, *menu[path]) for path in sorted(menu)]


@cache
def _ways_in_field(pitch: Pitch) -> dict[Point, list[_Way]]:
    """The steps out of each point, less those into a goal."""
    grid = pitch._grid
    bouncers = grid.touching | dict.fromkeys(grid.outline, (1 << len(grid.lines)) - 1)
    return {
        point: [
            _Way(step, end, line, blockers, bouncers[end])
            for step, (end, line, blockers) in exits.items()
            if pitch.in_field(end)
        ]
        for point, exits in grid.exits.items()
    }
