"""Ways to continue a half-typed path: the turn menu, from where that path leads."""

from collections.abc import Sequence

from rules import Direction, Game
from rules.menu import MenuEntry, turn_menu

_LIMIT = 25


def continuations(game: Game, typed: Sequence[Direction]) -> list[MenuEntry]:
    """The typed path, then its extensions. Raises `IllegalStep`."""
    if not typed:
        return turn_menu(game.position)
    after = game.play_turn(typed)
    so_far = MenuEntry(tuple(typed), after.position.ball, after.mid_turn)
    if not after.mid_turn:
        return [] if after.outcome and len(typed) > 1 else [so_far]
    # With the typed steps in front, even the menu's single steps are long paths.
    return [so_far] + [
        entry._replace(path=(*typed, *entry.path))
        for entry in turn_menu(after.position, _LIMIT - 1)
        if not after.position.play(entry.path).outcome
    ]
