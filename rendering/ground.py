"""The empty pitch: its place in the picture, its surface, outline and goals."""

from functools import lru_cache

from rendering.drawing import Canvas, Spot, mix
from rendering.looks import COLOURS, RED, Colours, Look
from rendering.tiles import Sprite, cut
from rules import Pitch, Side

# Squares left of the pitch and above it (the goal and a margin), and the same on the far sides.
MARGIN_X = 1
MARGIN_Y = 2

# The radius of a point where the ball bounces.
JOINT = 0.105


def square_size(pitch: Pitch) -> int:
    """Pixels to a square. Few sizes are used, so that pitches share their tiles."""
    if pitch.length <= 12:
        return 56
    return 44 if pitch.length <= 16 else 36


@lru_cache(maxsize=64)
def ground(width: int, length: int, goal: int, square: int, look: Look) -> Sprite:
    colours = COLOURS[look]
    size = (width + 2 * MARGIN_X) * square, (length + 2 * MARGIN_Y) * square
    origin = MARGIN_X * square, MARGIN_Y * square
    canvas = Canvas(size, colours.surround, scale=square, origin=origin)
    for y in range(length):
        canvas.box((0, y), (width, y + 1), colours.stripe if y % 2 else colours.field)
    if look is Look.PAPER:
        _rule(
            canvas, colours, (-MARGIN_X, -MARGIN_Y), (width + MARGIN_X, length + MARGIN_Y), square
        )
        margin = mix(colours.surround, RED, 0.5)
        canvas.box((-0.6, -MARGIN_Y), (-0.6 + 2 / square, length + MARGIN_Y), margin)
    else:
        _rule(canvas, colours, (0, 0), (width, length), square)

    left, right = (width - goal) // 2, (width + goal) // 2
    _goal(canvas, colours, Side.FIRST, left, right, -1)
    _goal(canvas, colours, Side.SECOND, left, right, length)

    north = [(0, 0), (left, 0), (left, -1), (right, -1), (right, 0), (width, 0)]
    south = [(x, length - y) for x, y in reversed(north)]
    canvas.line([*north, *south, north[0]], (6 if square > 44 else 4) / square, colours.outline)
    for x in range(width + 1):
        for y in range(length + 1):
            if x in (0, width) or (y in (0, length) and not left < x < right):
                canvas.disc((x, y), JOINT, colours.outline)
            else:
                canvas.disc((x, y), 0.05, mix(colours.grid, colours.kept, 0.6))
    return cut(canvas.image, square // 2)


def _rule(
    canvas: Canvas, colours: Colours, corner: tuple[int, int], end: tuple[int, int], square: int
) -> None:
    (left, top), (right, bottom), pixel = corner, end, 1 / square
    for x in range(left + 1, right):
        canvas.box((x - pixel, top), (x + pixel, bottom), colours.grid)
    for y in range(top + 1, bottom):
        canvas.box((left, y - pixel), (right, y + pixel), colours.grid)


def _goal(
    canvas: Canvas, colours: Colours, attacker: Side, left: int, right: int, top: int
) -> None:
    """A net in the attacker's colour, with the triangle that stands for them in messages."""
    net, colour = colours.net(attacker), colours.of(attacker)
    canvas.box((left, top), (right, top + 1), net)
    mesh = mix(net, colour, 0.25)
    for quarter in range(4 * left + 1, 4 * right):
        canvas.line([(quarter / 4, top), (quarter / 4, top + 1)], 0.025, mesh)
    for quarter in range(1, 4):
        canvas.line([(left, top + quarter / 4), (right, top + quarter / 4)], 0.025, mesh)
    corners = triangle(((left + right) / 2, top + 0.5), 0.24, attacker)
    canvas.polygon(corners, net, 0.11)
    canvas.polygon(corners, colour, 0.04)


def triangle(centre: Spot, radius: float, side: Side) -> list[Spot]:
    """A triangle that points the way `side` attacks."""
    x, y = centre
    forward = 0.8 * (-radius if side is Side.FIRST else radius)
    return [(x, y + forward), (x - radius, y - forward), (x + radius, y - forward)]
