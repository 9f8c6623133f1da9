"""Everything that stands on the pitch. Lengths are in squares, from the sprite's own point."""

import math
from collections.abc import Callable
from enum import IntEnum
from functools import cache

from rendering.drawing import Canvas, Colour, Spot, mix, regular, towards
from rendering.ground import JOINT
from rendering.looks import BLACK, COLOURS, GOLD, RED, WHITE, Look
from rendering.tiles import Sprite, cut
from rules import Side

_HERE = (0, 0)
_REACH = 2


class Weight(IntEnum):
    """How much a line stands out; heavier lines are drawn over lighter ones."""

    KEPT = 0
    PLAYED = 1
    RECENT = 2
    HALO = 3
    LATEST = 4


_WIDTHS = {
    Weight.KEPT: 0.07,
    Weight.PLAYED: 0.1,
    Weight.RECENT: 0.16,
    Weight.HALO: 0.25,
    Weight.LATEST: 0.15,
}


class Sprites:
    """The sprites of one look at one size, each drawn when first needed."""

    def __init__(self, look: Look, square: int) -> None:
        self._look = look
        self._colours = COLOURS[look]
        self._square = square
        self.line = self._cached(self._line)
        self.joint = self._cached(self._joint)
        self.origin = self._cached(self._origin)
        self.arrow = self._cached(self._arrow)
        self.hint = self._cached(self._hint)
        self.hint_end = self._cached(self._hint_end)
        self.ball = self._cached(self._ball)
        self.scored = self._cached(self._scored)
        self.trapped = self._cached(self._trapped)
        self.cup = self._cached(self._cup)

    def _canvas(self) -> Canvas:
        reach = _REACH * self._square
        return Canvas((2 * reach, 2 * reach), scale=self._square, origin=(reach, reach))

    def _cached(self, paint: Callable[..., None]) -> Callable[..., Sprite]:
        @cache
        def sprite(*details: object) -> Sprite:
            canvas = self._canvas()
            paint(canvas, *details)
            return cut(canvas.image, self._square // 2, origin=2 * _REACH)

        return sprite

    def _line(self, canvas: Canvas, weight: Weight, side: Side, dx: int, dy: int) -> None:
        colours, width, path = self._colours, _WIDTHS[weight], [_HERE, (dx, dy)]
        if weight is Weight.KEPT:
            canvas.line(path, width, colours.kept)
        elif weight is Weight.HALO:
            canvas.line(path, width + (0.07 if self._look is Look.PAPER else 0), colours.highlight)
        else:
            canvas.line(path, width, colours.of(side))
            if side is Side.SECOND:
                self._bands(canvas, width, dx, dy)
        # What the joints will cover is left out. Most lines then reach into fewer tiles, which
        # makes far fewer different stacks to cache.
        joints = self._canvas()
        for end in path:
            joints.disc(end, JOINT, WHITE)
        covered = joints.image.getchannel("A").point([0] * 255 + [255])
        canvas.image.paste((0, 0, 0, 0), mask=covered)

    def _bands(self, canvas: Canvas, width: float, dx: int, dy: int) -> None:
        """Bands tell the second side's lines apart without colour, and leave them unbroken."""
        length = math.hypot(dx, dy)
        x, y = dx / length, dy / length
        for share in (0.35, 0.65):
            corners = [
                (dx * share + x * along - y * across, dy * share + y * along + x * across)
                for along, across in _rectangle(0.042, width / 2)
            ]
            canvas.polygon(corners, self._colours.second_gap)

    def _joint(self, canvas: Canvas) -> None:
        """A point where the ball bounces, drawn like those on the outline."""
        canvas.disc(_HERE, JOINT, self._colours.outline)

    def _origin(self, canvas: Canvas, side: Side) -> None:
        """Where the latest turn began."""
        canvas.disc(_HERE, 0.21, self._colours.highlight)
        canvas.disc(_HERE, 0.16, self._colours.of(side))
        canvas.disc(_HERE, 0.075, WHITE)

    def _arrow(self, canvas: Canvas, side: Side, dx: int, dy: int) -> None:
        corners = _arrowhead(0.45, 0.21, dx, dy)
        canvas.polygon(corners, self._colours.highlight, 0.07)
        canvas.polygon(corners, self._colours.of(side), 0.02)

    def _hint(self, canvas: Canvas, dx: int, dy: int) -> None:
        """Beads on a dark track: like neither side's lines."""
        canvas.line([_HERE, (dx, dy)], 0.21, BLACK)
        beads = 8 if dx and dy else 6
        for bead in range(beads + 1):
            canvas.disc((dx * bead / beads, dy * bead / beads), 0.058, WHITE)
        corners = _arrowhead(0.55, 0.2, dx, dy)
        canvas.polygon(corners, BLACK, 0.07)
        canvas.polygon(corners, WHITE, 0.015)

    def _hint_end(self, canvas: Canvas) -> None:
        """A target, where the hint would leave the ball."""
        for radius, colour in ((0.28, BLACK), (0.22, WHITE), (0.15, BLACK), (0.07, WHITE)):
            canvas.disc(_HERE, radius, colour)

    def _ball(self, canvas: Canvas, to_move: Side) -> None:
        """The ball in a collar of the mover's colour, which points the way they attack."""
        bearing = 0 if to_move is Side.FIRST else 180
        shoulders = [towards(_HERE, 0.35, bearing + turn) for turn in (-50, 50)]
        tip = [towards(_HERE, 0.55, bearing), *shoulders]
        for grow, colour in ((0.07, WHITE), (0.025, self._colours.of(to_move))):
            canvas.disc(_HERE, 0.35 + grow, colour)
            canvas.polygon(tip, colour, grow)
        _football(canvas)

    def _scored(self, canvas: Canvas) -> None:
        rays = [towards(_HERE, 0.38 if i % 2 else 0.6, i * 15) for i in range(24)]
        canvas.polygon(rays, BLACK, 0.035)
        canvas.polygon(rays, GOLD)
        _football(canvas)

    def _trapped(self, canvas: Canvas) -> None:
        """The ball on a stop sign, crossed out."""
        sign = regular(_HERE, 0.43, 8, 22.5)
        canvas.polygon(sign, WHITE, 0.06)
        canvas.polygon(sign, RED, 0.015)
        _football(canvas)
        badge = (0.36, -0.36)
        canvas.disc(badge, 0.24, WHITE)
        canvas.disc(badge, 0.2, BLACK)
        cross(canvas, badge, 0.08, WHITE)

    def _cup(self, canvas: Canvas, winner: Side) -> None:
        """A cup on a medal of the winner's colour."""
        canvas.disc(_HERE, 0.6, self._colours.of(winner))
        canvas.disc(_HERE, 0.46, BLACK)
        for x in (-0.2, 0.2):
            canvas.ring((x, -0.11), 0.09, 0.045, mix(GOLD, BLACK, 0.2))
        bowl = [towards((0, -0.1), 0.19, degrees) for degrees in range(90, 271, 15)]
        canvas.polygon([(0.19, -0.27), *bowl, (-0.19, -0.27)], GOLD)
        canvas.line([(0, 0.05), (0, 0.22)], 0.08, GOLD)
        canvas.line([(-0.11, 0.25), (0.11, 0.25)], 0.08, GOLD)


@cache
def sprites(look: Look, square: int) -> Sprites:
    return Sprites(look, square)


def cross(canvas: Canvas, centre: Spot, reach: float, colour: Colour) -> None:
    x, y = centre
    for slope in (-reach, reach):
        canvas.line([(x - reach, y - slope), (x + reach, y + slope)], 0.7 * reach, colour)


def _arrowhead(share: float, radius: float, dx: int, dy: int) -> list[Spot]:
    """An arrowhead that stands `share` of the way along a step."""
    bearing = math.degrees(math.atan2(dx, -dy))
    outline = ((1, 0), (1, 135), (0.3, 180), (1, 225))
    centre = dx * share, dy * share
    return [towards(centre, radius * reach, bearing + turn) for reach, turn in outline]


def _rectangle(along: float, across: float) -> list[Spot]:
    return [(-along, -across), (along, -across), (along, across), (-along, across)]


def _football(canvas: Canvas) -> None:
    radius = 0.26
    canvas.disc(_HERE, radius + 0.025, BLACK)
    canvas.disc(_HERE, radius, WHITE)
    canvas.polygon(regular(_HERE, 0.11, 5), BLACK)
    for bearing in range(0, 360, 72):
        inner = towards(_HERE, 0.195, bearing)
        canvas.line([_HERE, inner], 0.018, BLACK)
        rim = [towards(_HERE, radius + 0.01, bearing + turn) for turn in (-15, 0, 15)]
        canvas.polygon([inner, *rim], BLACK)
