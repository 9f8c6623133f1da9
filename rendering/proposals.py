"""A team's proposals in the picture: each on its own edges, with its letter on one of them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase

from rendering import sprites
from rendering.drawing import Colour, Spot
from rendering.looks import PROPOSALS
from rendering.sprites import Art
from rendering.tiles import Placed
from rules import Direction, Game, Point, Position

Proposals = Sequence[Sequence[Direction]] | Mapping[str, Sequence[Direction]]
_Step = tuple[Point, Direction]

_MOST = 4
_LETTER_WIDTH = 0.46


def proposal_marks(art: Art, position: Position, proposals: Proposals) -> Iterator[Placed]:
    routes = _routes(position, proposals)
    users: dict[_Step, list[str]] = defaultdict(list)
    for letter, route in routes.items():
        for step in route:
            users[min(step, _backwards(step))].append(letter)
    for (point, direction), letters in users.items():
        yield art(sprites.proposed, tuple(map(_colour, letters)), direction), point

    taken: list[Spot] = [position.ball]

    def drawback(step: _Step) -> tuple[bool, int]:
        hidden = any(math.dist(_spot(step), other) < _LETTER_WIDTH for other in taken)
        return hidden, len(users[min(step, _backwards(step))])

    # A letter stands as late on its route as it can, where the route runs alone. Short routes
    # have the least choice, so they choose first.
    for letter, route in sorted(routes.items(), key=lambda item: len(item[1])):
        places = [place for step in reversed(route) for place in (step, _backwards(step))]
        point, direction = place = min(places, key=drawback)
        taken.append(_spot(place))
        yield art(sprites.letter, letter, _colour(letter), direction), point
    ends = {Point.towards(*route[-1]): letter for letter, route in reversed(routes.items())}
    for end, letter in ends.items():
        yield art(sprites.proposal_end, _colour(letter)), end


def _routes(position: Position, proposals: Proposals) -> dict[str, list[_Step]]:
    if len(proposals) > _MOST:
        raise ValueError(f"a picture shows at most {_MOST} proposals, not {len(proposals)}")
    if not isinstance(proposals, Mapping):
        proposals = dict(zip(ascii_uppercase, proposals, strict=False))
    routes = {}
    for letter, steps in sorted(proposals.items()):
        if not re.fullmatch("[A-Z][0-9]*", letter):
            raise ValueError(
                f"a proposal's letter is A to Z, with or without a number, not {letter!r}"
            )
        if not steps:
            raise ValueError(f"proposal {letter} has no steps")
        (turn,) = Game(position).play_turn(steps).turns
        routes[letter] = list(zip(turn.points, turn.steps, strict=False))
    return routes


def _colour(letter: str) -> Colour:
    return PROPOSALS[ascii_uppercase.index(letter[0]) % len(PROPOSALS)]


def _backwards(step: _Step) -> _Step:
    point, direction = step
    return point.towards(direction), Direction((direction + 4) % 8)


def _spot(step: _Step) -> Spot:
    (x, y), (dx, dy) = step[0], sprites.clearing(step[1])
    return x + dx, y + dy
