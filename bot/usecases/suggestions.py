"""Ways to continue a half-typed path."""

from collections.abc import Sequence

from rules import Direction, Effect, Game

Path = tuple[Direction, ...]

_LIMIT = 25
# Short on purpose: a suggestion helps with typing, and must not find a goal for the player.
_DEPTH = 3


def continuations(game: Game, typed: Sequence[Direction]) -> list[tuple[Path, Effect]]:
    """The typed path, then its legal extensions, shortest first. Raises `IllegalStep`."""
    found: list[tuple[Path, Effect]] = []
    position = game.play_turn(typed).position
    if typed:
        found.append((tuple(typed), game.position.play(typed[:-1]).effect(typed[-1])))
        if found[0][1] is not Effect.BOUNCES:
            return found
    open_paths = [(tuple(typed), position)]
    for path, position in open_paths:
        for step in position.legal_steps:
            effect = position.effect(step)
            found.append(((*path, step), effect))
            if effect is Effect.BOUNCES and len(path) + 1 - len(typed) < _DEPTH:
                open_paths.append(((*path, step), position.step(step)))
        if len(found) >= _LIMIT:
            break
    return found[:_LIMIT]
