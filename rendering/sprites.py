"""Everything that stands on the pitch. Lengths are in squares, from the sprite's own point.

A mark keeps to its own edge or point, so that a free edge always looks free. Only the ball is
larger.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache

from rendering.drawing import Canvas, Colour, Spot, cross, mix, regular, towards, triangle
from rendering.looks import BLACK, COLOURS, GOLD, RED, VIOLET, WHITE, Colours, Look
from rendering.tiles import Sprite, cut
from rules import Direction, Side

_HERE = (0, 0)
_REACH = 2
# How far before a step's end its arrowhead or letter stands: the spot farthest from other edges.
_CLEARING = 0.42


class Layer(IntEnum):
    """From the bottom up."""

    LINE, JOINT, TRACK, PATH, SIGN, RING, BALL, LETTER = range(0, 24, 3)

    def of(self, side: Side | None) -> int:
        """Each side has its own, so that where they meet the same one is on top in every tile."""
        return self + (None, *Side).index(side)


Layers = dict[int, Canvas]
Paint = Callable[..., None]
Art = Callable[..., Sprite]
"""`sprite`, for one look and size."""


@lru_cache(maxsize=1000)
def sprite(look: Look, square: int, paint: Paint, *details: object) -> Sprite:
    """What one of the functions below paints, given its details."""
    reach = _REACH * square
    on: Layers = defaultdict(
        lambda: Canvas((2 * reach, 2 * reach), scale=square, origin=(reach, reach))
    )
    paint(on, COLOURS[look], *details)
    return cut({layer: canvas.image for layer, canvas in on.items()}, square, _REACH)


def line(on: Layers, colours: Colours, side: Side | None, step: Direction) -> None:
    """An older line. One that was kept from the game before has no side."""
    colour = colours.played[side] if side else colours.kept
    _stroke(on[Layer.LINE.of(side)], step, 0.086, colour)
    _dots(on[Layer.JOINT], step, 0.085, colours.joint)


def latest(on: Layers, colours: Colours, side: Side, step: Direction) -> None:
    """A step of the last turn."""
    _stroke(on[Layer.PATH], step, 0.125, colours.bright[side])
    _dots(on[Layer.SIGN], step, 0.11, colours.bright[side])
    on[Layer.PATH].polygon(_arrowhead(step), colours.bright[side])


def origin(on: Layers, colours: Colours, side: Side) -> None:
    """Where the last turn began."""
    _ring(on[Layer.RING], colours.bright[side], colours.field)


def trial(on: Layers, colours: Colours, side: Side, step: Direction) -> None:
    """A planned step, dashed on a violet track."""
    _stroke(on[Layer.TRACK], step, 0.125, colours.track)
    _dots(on[Layer.SIGN.of(side)], step, 0.11, colours.bright[side])
    for share in (0.2, 0.4) if step.dx and step.dy else (0.22,):
        dash = [_along(step, share), _along(step, share + 0.04)]
        on[Layer.PATH].line(dash, 0.125, colours.bright[side])
    on[Layer.PATH].polygon(_arrowhead(step), colours.bright[side])


def real_ball(on: Layers, colours: Colours) -> None:
    """Where the plan began."""
    _ring(on[Layer.RING], VIOLET, WHITE)


def hint(on: Layers, colours: Colours, step: Direction) -> None:
    """Beads on a faint track: like neither side's lines."""
    _stroke(on[Layer.TRACK], step, 0.13, mix(colours.field, colours.outline, 0.3))
    beads = 7 if step.dx and step.dy else 5
    for bead in range(beads + 1):
        on[Layer.PATH].disc(_along(step, bead / beads), 0.065, colours.outline)
    on[Layer.PATH].polygon(_arrowhead(step), colours.outline)


def hint_end(on: Layers, colours: Colours) -> None:
    _ring(on[Layer.RING], colours.outline, colours.field)


def proposed(on: Layers, _: Colours, inks: tuple[Colour, ...], step: Direction) -> None:
    """A step in the colours of all who propose it, a stretch for each."""
    on[Layer.TRACK].line([_HERE, (step.dx, step.dy)], 0.21, BLACK)
    for number, ink in enumerate(inks):
        ends = [_along(step, at / len(inks)) for at in (number, number + 1)]
        on[Layer.PATH].line(ends, 0.125, ink)


def proposal_end(on: Layers, _: Colours, ink: Colour) -> None:
    _ring(on[Layer.RING], BLACK, ink, 0.13)


def letter(on: Layers, _: Colours, text: str, ink: Colour, step: Direction) -> None:
    at = clearing(step)
    on[Layer.LETTER].disc(at, 0.245, BLACK)
    on[Layer.LETTER].disc(at, 0.215, ink)
    on[Layer.LETTER].label(at, text, min(0.4, 0.56 / len(text)), BLACK)


def ball(on: Layers, colours: Colours, to_move: Side | None) -> None:
    """The ball in a collar of the mover's colour, which points the way they attack."""
    canvas = on[Layer.BALL]
    if to_move:
        forward = -1 if to_move is Side.FIRST else 1
        pointer = [(0, 0.5 * forward), (-0.24, 0.24 * forward), (0.24, 0.24 * forward)]
        canvas.polygon(pointer, colours.bright[to_move])
        canvas.disc(_HERE, 0.345, colours.bright[to_move])
    _football(canvas)


def scored(on: Layers, _: Colours) -> None:
    rays = [towards(_HERE, 0.34 if i % 2 else 0.47, i * 15) for i in range(24)]
    on[Layer.BALL].polygon(rays, BLACK, 0.025)
    on[Layer.BALL].polygon(rays, GOLD)
    _football(on[Layer.BALL])


def trapped(on: Layers, _: Colours) -> None:
    """A stop sign in the ball's place."""
    sign = regular(_HERE, 0.33, 8, 22.5)
    on[Layer.BALL].polygon(sign, WHITE, 0.05)
    on[Layer.BALL].polygon(sign, RED, 0.01)
    cross(on[Layer.BALL], _HERE, 0.13, WHITE)


def aim(on: Layers, colours: Colours, side: Side) -> None:
    """Chevrons that point the way `side` shoots, to stand beside that goal."""
    forward = -1 if side is Side.FIRST else 1
    for y in (0.1, 0.42):
        arms = [(-0.36, y - 0.14 * forward), (0, y + 0.14 * forward), (0.36, y - 0.14 * forward)]
        on[Layer.SIGN].line(arms, 0.14, colours.bright[side])


def pencil(on: Layers, _: Colours) -> None:
    """The sign of a plan."""
    canvas = on[Layer.SIGN]
    canvas.disc(_HERE, 0.6, VIOLET)
    canvas.polygon([(-0.36, 0.36), (-0.3, 0.1), (-0.1, 0.3)], WHITE)
    canvas.polygon([(-0.26, 0.06), (0.1, -0.3), (0.3, -0.1), (-0.06, 0.26)], WHITE)
    canvas.polygon([(0.14, -0.34), (0.22, -0.42), (0.42, -0.22), (0.34, -0.14)], WHITE)


def cup(on: Layers, colours: Colours, winner: Side) -> None:
    """A cup, engraved with the triangle that stands for the winner in messages."""
    canvas = on[Layer.SIGN]
    canvas.disc(_HERE, 0.76, colours.bright[winner])
    canvas.disc(_HERE, 0.68, BLACK)
    for x in (-0.29, 0.29):
        canvas.ring((x, -0.16), 0.13, 0.06, mix(GOLD, BLACK, 0.2))
    bowl = [towards((0, -0.14), 0.27, degrees) for degrees in range(90, 271, 15)]
    canvas.polygon([(0.27, -0.39), *bowl, (-0.27, -0.39)], GOLD)
    canvas.line([(0, 0.07), (0, 0.32)], 0.11, GOLD)
    canvas.line([(-0.16, 0.36), (0.16, 0.36)], 0.11, GOLD)
    canvas.polygon(triangle((0, -0.17), 0.16, winner is Side.FIRST), BLACK)


def clearing(step: Direction) -> Spot:
    return _before_end(step, _CLEARING)


def _along(step: Direction, share: float) -> Spot:
    return step.dx * share, step.dy * share


def _before_end(step: Direction, distance: float) -> Spot:
    return towards(_HERE, math.hypot(step.dx, step.dy) - distance, 45 * step)


def _stroke(canvas: Canvas, step: Direction, width: float, colour: Colour) -> None:
    """It stops under the dots at its ends, and so reaches into as few tiles as it can."""
    inset = 0.85 * width
    ends = towards(_HERE, inset, 45 * step), _before_end(step, inset)
    # Rounded and sorted, so that a line has the same pixels whichever way it ran.
    canvas.line(sorted((round(x * 64) / 64, round(y * 64) / 64) for x, y in ends), width, colour)


def _dots(canvas: Canvas, step: Direction, radius: float, colour: Colour) -> None:
    for share in (0, 1):
        canvas.disc(_along(step, share), radius, colour)


def _arrowhead(step: Direction) -> list[Spot]:
    tip, base = _before_end(step, _CLEARING - 0.18), _before_end(step, _CLEARING + 0.16)
    return [tip, *(towards(base, 0.17, 45 * step + turn) for turn in (-90, 90))]


def _ring(canvas: Canvas, rim: Colour, middle: Colour, hole: float = 0.1) -> None:
    canvas.disc(_HERE, 0.185, rim)
    canvas.disc(_HERE, hole, middle)


def _football(canvas: Canvas) -> None:
    radius = 0.24
    canvas.disc(_HERE, radius + 0.025, BLACK)
    canvas.disc(_HERE, radius, WHITE)
    canvas.polygon(regular(_HERE, 0.1, 5), BLACK)
    for bearing in range(0, 360, 72):
        inner = towards(_HERE, 0.185, bearing)
        canvas.line([_HERE, inner], 0.018, BLACK)
        rim = [towards(_HERE, radius + 0.01, bearing + turn) for turn in (-15, 0, 15)]
        canvas.polygon([inner, *rim], BLACK)
