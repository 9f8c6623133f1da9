"""Where a team's proposals go in the picture, so that none hides another."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, groupby, pairwise, product

from rendering.drawing import Spot
from rendering.sprites import LETTERS, Sprites
from rendering.tiles import Placed
from rules import Direction, Game, Point, Position

Lettered = Mapping[str, Sequence[Direction]]
Proposals = Sequence[Sequence[Direction]] | Lettered

_MOST = 4

# Where a letter may stand, from its proposal's last point. On another point, it would seem to
# end there.
_ASIDE = [
    (x * across, y * down)
    for x, y in ((0.5, 0.5), (0.5, 1), (1, 0.5))
    for across, down in product((-1, 1), repeat=2)
]


def lettered(proposals: Proposals) -> Lettered:
    if len(proposals) > _MOST:
        raise ValueError(f"a picture shows at most {_MOST} proposals, not {len(proposals)}")
    if not isinstance(proposals, Mapping):
        return dict(zip(LETTERS, proposals, strict=False))
    for letter in proposals.keys() - set(LETTERS):
        raise ValueError(f"a proposal's letter is one of A to Z, not {letter!r}")
    return dict(sorted(proposals.items()))


def proposal_lines(art: Sprites, position: Position, proposals: Lettered) -> Iterator[Placed]:
    """Their lines, side by side where they share a step."""
    numbered = [(LETTERS.index(letter), steps) for letter, steps in proposals.items()]
    users: dict[tuple[Point, Direction], list[int]] = defaultdict(list)
    for number, steps in numbered:
        if not steps:
            raise ValueError(f"proposal {LETTERS[number]} has no steps")
        Game(position).play_turn(steps)
        for point, step in zip(_points(position, steps), steps, strict=False):
            back = point.towards(step), Direction((step + 4) % 8)
            users[back if back in users else (point, step)].append(number)

    for (point, step), numbers in users.items():
        yield art.road(step, len(numbers)), point
    for (point, step), numbers in users.items():
        for lane, number in enumerate(numbers):
            yield art.lane(number, step, lane - (len(numbers) - 1) / 2), point
    for number, steps in numbered:
        route = _points(position, steps)
        # The ball and the large letter stand on the first step and the last.
        inner = list(zip(route, steps, strict=False))[1:-1]
        for sharing, stretch in groupby(inner, users.get):
            if sharing == [number]:
                point, step = next(stretch)
                yield art.milestone(number, step), point


def proposal_letters(art: Sprites, position: Position, proposals: Lettered) -> Iterator[Placed]:
    """Each letter on its last point or, if that is shared, nearby where it hides the least."""
    pitch = position.pitch
    routes = [_points(position, steps) for steps in proposals.values()]
    visits = Counter(point for route in routes for point in route)
    ends = [route[-1] for route in routes]
    middles = {((a.x + b.x) / 2, (a.y + b.y) / 2) for route in routes for a, b in pairwise(route)}
    lines: set[Spot] = {*visits, *middles}
    discs: list[Spot] = [position.ball, *ends]

    def cost(end: Point, aside: Spot) -> tuple[bool, int, float]:
        x, y = spot = end.x + aside[0], end.y + aside[1]
        hides_coordinates = not (0 <= x <= pitch.width + 0.5 and -1.5 <= y <= pitch.length)
        collisions = sum(math.dist(spot, disc) < 0.8 for disc in discs if disc != end)
        tail = end.x + aside[0] / 2, end.y + aside[1] / 2
        hidden = sum(math.dist(at, line) < 0.4 for line in lines for at in (spot, tail))
        return spot in discs, collisions + hides_coordinates, hidden + math.hypot(*aside)

    for number, end in zip(map(LETTERS.index, proposals), ends, strict=True):
        aside: Spot = (0, 0)
        if visits[end] > 1:
            aside = min(_ASIDE, key=partial(cost, end))
            discs.append((end.x + aside[0], end.y + aside[1]))
        yield art.letter(number, *aside), end
    for end in dict.fromkeys(ends):
        if visits[end] > 1 and end != position.ball:
            yield art.finish(), end


def _points(position: Position, steps: Sequence[Direction]) -> list[Point]:
    return list(accumulate(steps, Point.towards, initial=position.ball))
