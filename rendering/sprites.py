"""Everything that stands on the pitch. Lengths are in squares, from the sprite's own point."""

import math
from collections.abc import Callable
from enum import IntEnum
from functools import cache

from rendering.drawing import Canvas, Colour, Spot, mix, regular, towards
from rendering.ground import JOINT, triangle
from rendering.looks import BLACK, COLOURS, GOLD, PROPOSALS, RED, VIOLET, WHITE, Look
from rendering.tiles import Sprite, cut
from rules import Direction, Side

_HERE = (0, 0)
_REACH = 2
# How far from a point the last turn's line starts to curve.
_BEND = 0.26
_LANE = 0.13
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Weight(IntEnum):
    """How much a line stands out; heavier lines are drawn over lighter ones."""

    KEPT = 0
    PLAYED = 1
    RECENT = 2


_WIDTHS = {Weight.KEPT: 0.11, Weight.PLAYED: 0.1, Weight.RECENT: 0.16}


class Sprites:
    """The sprites of one look at one size, each drawn when first needed."""

    def __init__(self, look: Look, square: int) -> None:
        self._colours = COLOURS[look]
        self._square = square
        self.line = self._cached(self._line)
        self.joint = self._cached(self._joint)
        self.origin = self._cached(self._origin)
        self.stride = self._cached(self._stride)
        self.arrow = self._cached(self._arrow)
        self.way = self._cached(self._way)
        self.target = self._cached(self._target)
        self.trial = self._cached(self._trial)
        self.trial_joint = self._cached(self._trial_joint)
        self.real_ball = self._cached(self._real_ball)
        self.pencil = self._cached(self._pencil, zoom=1.2)
        self.road = self._cached(self._road)
        self.lane = self._cached(self._lane)
        self.milestone = self._cached(self._milestone)
        self.finish = self._cached(self._finish)
        self.letter = self._cached(self._letter)
        self.hint = self._cached(self._hint)
        self.hint_end = self._cached(self._hint_end)
        self.ball = self._cached(self._ball)
        self.still_ball = self._cached(_football)
        self.scored = self._cached(self._scored)
        self.trapped = self._cached(self._trapped)
        self.cup = self._cached(self._cup, zoom=1.6)

    def _canvas(self, zoom: float = 1) -> Canvas:
        reach = _REACH * self._square
        return Canvas((2 * reach, 2 * reach), scale=zoom * self._square, origin=(reach, reach))

    def _cached(self, paint: Callable[..., None], zoom: float = 1) -> Callable[..., Sprite]:
        @cache
        def sprite(*details: object) -> Sprite:
            canvas = self._canvas(zoom)
            paint(canvas, *details)
            return cut(canvas.image, self._square // 2, origin=2 * _REACH)

        return sprite

    def _line(self, canvas: Canvas, weight: Weight, side: Side, dx: int, dy: int) -> None:
        colours, width, path = self._colours, _WIDTHS[weight], [_HERE, (dx, dy)]
        if weight is Weight.KEPT:
            canvas.line(path, width, colours.kept)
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
        """Where the last turn began: the only square on the pitch, so not a second ball."""
        for half, colour in ((0.29, BLACK), (0.23, WHITE), (0.13, self._colours.of(side))):
            canvas.panel((-half, -half), (half, half), 0.03, colour)

    def _stride(
        self, canvas: Canvas, side: Side, before: Direction | None, step: Direction
    ) -> None:
        """A step of the last turn, curving out of the one before.

        The curve shows which way the ball went on, at a point that it passed more than once.
        """
        path: list[Spot] = [_HERE, _out(step, math.hypot(step.dx, step.dy) - _BEND)]
        lead_in: list[Spot] = []
        if before is not None:
            (x0, y0), (x1, y1) = _out(before, -_BEND), _out(step, _BEND)
            shares = [(((8 - i) / 8) ** 2, (i / 8) ** 2) for i in range(9)]
            path[:1] = [(a * x0 + b * x1, a * y0 + b * y1) for a, b in shares]
            lead_in = [_out(before, -_BEND - 0.14)]  # Covers the edging's round end.
        canvas.line(path, 0.31, BLACK)
        canvas.line([*lead_in, *path], 0.17, self._colours.bright(side))

    def _arrow(self, canvas: Canvas, step: Direction) -> None:
        # Past the middle, or the arrows of two diagonals that cross would hide each other.
        share = 0.64 if step.dx and step.dy else 0.48
        corners = _arrowhead(share, 0.2, step.dx, step.dy)
        canvas.polygon(corners, BLACK, 0.05)
        canvas.polygon(corners, WHITE, 0.012)

    def _way(self, canvas: Canvas, side: Side) -> None:
        """A broad arrow on the ground, up to the goal that `side` attacks."""
        forward = -1 if side is Side.FIRST else 1
        half = [(0, 0.9), (0.95, -0.1), (0.4, -0.1), (0.4, -0.95)]
        outline = [*half, *((-x, y) for x, y in reversed(half[1:]))]
        corners = [(x, y * forward) for x, y in outline]
        canvas.polygon(corners, self._colours.way(side))
        canvas.disc(_HERE, 0.05, self._colours.kept)  # The point that the arrow covers.

    def _target(self, canvas: Canvas, forward: int) -> None:
        """A bull's-eye, in the goal that the mover attacks."""
        for radius, colour in ((0.43, WHITE), (0.38, RED), (0.27, WHITE), (0.15, RED)):
            canvas.disc((0, forward / 2), radius, colour)

    def _trial(self, canvas: Canvas, side: Side, step: Direction) -> None:
        """A planned step, on a violet track: beads for the first side, chevrons for the second."""
        path, colour = [_HERE, (step.dx, step.dy)], self._colours.of(side)
        canvas.line(path, 0.38, VIOLET)
        canvas.line(path, 0.29, self._colours.plan)
        shares = (0.22, 0.41, 0.6, 0.79) if step.dx and step.dy else (0.28, 0.51, 0.74)
        for share in shares:
            if side is Side.FIRST:
                canvas.disc((step.dx * share, step.dy * share), 0.09, colour)
            else:
                canvas.polygon(_arrowhead(share, 0.15, step.dx, step.dy), colour, 0.01)

    def _trial_joint(self, canvas: Canvas) -> None:
        canvas.disc(_HERE, 0.16, self._colours.plan)
        canvas.disc(_HERE, JOINT, self._colours.outline)

    def _real_ball(self, canvas: Canvas) -> None:
        """The ball where the plan began, faded."""
        canvas.disc(_HERE, 0.37, WHITE)
        _football(canvas)
        canvas.disc(_HERE, 0.3, WHITE, 0.3)
        canvas.ring(_HERE, 0.38, 0.06, VIOLET)

    def _pencil(self, canvas: Canvas) -> None:
        """The sign of a plan."""
        canvas.disc(_HERE, 0.6, VIOLET)
        canvas.polygon([(-0.36, 0.36), (-0.3, 0.1), (-0.1, 0.3)], WHITE)
        canvas.polygon([(-0.26, 0.06), (0.1, -0.3), (0.3, -0.1), (-0.06, 0.26)], WHITE)
        canvas.polygon([(0.14, -0.34), (0.22, -0.42), (0.42, -0.22), (0.34, -0.14)], WHITE)

    def _road(self, canvas: Canvas, step: Direction, lanes: int) -> None:
        """The dark ground under the proposals that share a step."""
        canvas.line([_HERE, (step.dx, step.dy)], lanes * _LANE + 0.12, BLACK)

    def _lane(self, canvas: Canvas, number: int, step: Direction, offset: float) -> None:
        """A proposal's step, `offset` lanes to the right of the line."""
        x, y = _out(Direction((step + 2) % 8), offset * _LANE)
        canvas.line([(x, y), (x + step.dx, y + step.dy)], 0.105, PROPOSALS[number % len(PROPOSALS)])

    def _milestone(self, canvas: Canvas, number: int, step: Direction) -> None:
        """A small letter where a proposal parts from the rest, to follow it without colour."""
        at = _out(step, 0.5)
        canvas.disc(at, 0.25, BLACK)
        canvas.label(at, LETTERS[number], 0.44, PROPOSALS[number % len(PROPOSALS)])

    def _letter(self, canvas: Canvas, number: int, x: float, y: float) -> None:
        """A proposal's letter on a disc, pinned to its last point if it stands aside from it."""
        for grow, colour in ((0.05, BLACK), (0, PROPOSALS[number % len(PROPOSALS)])):
            if x or y:
                bearing = math.degrees(math.atan2(x, -y))
                tail = [towards((x, y), 0.1, bearing + turn) for turn in (-90, 90)]
                canvas.polygon([_HERE, *tail], colour, grow)
            canvas.disc((x, y), 0.35 + grow, colour)
        canvas.label((x, y), LETTERS[number], 0.6, BLACK)

    def _finish(self, canvas: Canvas) -> None:
        """The last point of a proposal whose letter stands aside."""
        for radius, colour in ((0.24, BLACK), (0.19, WHITE), (0.1, BLACK)):
            canvas.disc(_HERE, radius, colour)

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
        """The ball in a collar of the mover's colour, with an arrow the way they attack."""
        forward = -1 if to_move is Side.FIRST else 1
        # Short, so that a line straight ahead still shows.
        head = [(0, 0.61 * forward), (-0.28, 0.36 * forward), (0.28, 0.36 * forward)]
        colour = self._colours.of(to_move)
        canvas.polygon(head, WHITE, 0.045)
        canvas.disc(_HERE, 0.41, WHITE)
        canvas.polygon(head, colour, 0.01)
        canvas.disc(_HERE, 0.37, colour)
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
        """A cup, engraved with the triangle that stands for the winner in messages."""
        canvas.disc(_HERE, 0.56, WHITE)
        canvas.disc(_HERE, 0.51, BLACK)
        for x in (-0.2, 0.2):
            canvas.ring((x, -0.11), 0.09, 0.045, mix(GOLD, BLACK, 0.2))
        bowl = [towards((0, -0.1), 0.19, degrees) for degrees in range(90, 271, 15)]
        canvas.polygon([(0.19, -0.27), *bowl, (-0.19, -0.27)], GOLD)
        canvas.line([(0, 0.05), (0, 0.22)], 0.08, GOLD)
        canvas.line([(-0.11, 0.25), (0.11, 0.25)], 0.08, GOLD)
        canvas.polygon(triangle((0, -0.12), 0.115, winner), BLACK)


@cache
def sprites(look: Look, square: int) -> Sprites:
    return Sprites(look, square)


def cross(canvas: Canvas, centre: Spot, reach: float, colour: Colour) -> None:
    x, y = centre
    for slope in (-reach, reach):
        canvas.line([(x - reach, y - slope), (x + reach, y + slope)], 0.7 * reach, colour)


def _out(step: Direction, distance: float) -> Spot:
    return towards(_HERE, distance, 45 * step)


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
