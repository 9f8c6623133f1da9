"""The turn menu: the paths from the ball that save a player the most picks."""

from bisect import insort
from typing import NamedTuple

from rules.pitch import Direction, Point
from rules.position import Effect, Position

LONGEST = 20


class MenuEntry(NamedTuple):
    """A path within one turn. If it `bounces`, the turn goes on after it."""

    path: tuple[Direction, ...]
    end: Point
    bounces: bool


def turn_menu(position: Position, limit: int = 25) -> list[MenuEntry]:
    """Every legal step and the likeliest longer paths, clockwise by step."""
    if limit < len(Direction):
        raise ValueError(f"a menu needs room for {len(Direction)} steps, not {limit}")
    menu: list[MenuEntry] = []
    waiting: list[tuple[float, tuple[Direction, ...], Position]] = []
    for step in position.legal_steps:
        after = position.step(step)
        menu.append(MenuEntry((step,), after.ball, position.effect(step) is Effect.BOUNCES))
        if menu[-1].bounces:
            insort(waiting, (1.0, (step,), after))
    while waiting and len(menu) < limit:
        chance, path, before = waiting.pop()
        ways = [(step, before.step(step)) for step in before.legal_steps]
        ways = [(step, after) for step, after in ways if not after.outcome]
        for step, after in ways[: limit - len(menu)]:
            menu.append(MenuEntry((*path, step), after.ball, after.to_move is before.to_move))
            if menu[-1].bounces and len(path) + 1 < LONGEST:
                insort(waiting, (chance / len(ways), (*path, step), after))
    return sorted(menu)
