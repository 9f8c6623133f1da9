"""The empty pitch: its place in the picture, its surface, outline, goals and coordinates."""

from functools import lru_cache
from typing import NamedTuple

from rendering.drawing import Canvas, Colour, Spot, mix
from rendering.looks import BLACK, COLOURS, RED, VIOLET, WHITE, Colours, Look
from rendering.tiles import Sprite, cut
from rules import Pitch, Point, Side

# Squares left of the pitch and above it (the goal and a margin), and the same on the far sides.
MARGIN_X = 1
MARGIN_Y = 2

# The radius of a point where the ball bounces.
JOINT = 0.105


class Surround(NamedTuple):
    """What the space around the pitch says: that this is a plan, or that the game has ended."""

    planning: bool = False
    ended: bool = False
    winner: Side | None = None


def square_size(pitch: Pitch) -> int:
    """Pixels to a square. Few sizes are used, so that pitches share their tiles."""
    if pitch.length <= 12:
        return 56
    return 44 if pitch.length <= 16 else 36


@lru_cache(maxsize=128)
def ground(pitch: Pitch, look: Look, surround: Surround) -> Sprite:
    colours, square = COLOURS[look], square_size(pitch)
    width, length = pitch.width, pitch.length
    size = (width + 2 * MARGIN_X) * square, (length + 2 * MARGIN_Y) * square
    corner, end = (-MARGIN_X, -MARGIN_Y), (width + MARGIN_X, length + MARGIN_Y)
    back, ink = _surround_colours(colours, surround)
    canvas = Canvas(size, back, scale=square, origin=(MARGIN_X * square, MARGIN_Y * square))
    if look is Look.PAPER and back == colours.surround:
        _rule(canvas, colours, corner, end, square)
        margin = width + 0.6
        canvas.box((margin, corner[1]), (margin + 2 / square, end[1]), mix(back, RED, 0.5))
    for y in range(length):
        canvas.box((0, y), (width, y + 1), colours.stripe if y % 2 else colours.field)
    _rule(canvas, colours, (0, 0), (width, length), square)
    _coordinates(canvas, pitch, back, ink)
    if surround.planning:
        _dashes(canvas, corner, end)
    if surround.ended:
        _chequers(canvas, corner, end)

    left, right = (width - pitch.goal) // 2, (width + pitch.goal) // 2
    for top in (-1, length):
        _net(canvas, colours, left, right, top)

    north = [(0, 0), (left, 0), (left, -1), (right, -1), (right, 0), (width, 0)]
    south = [(x, length - y) for x, y in reversed(north)]
    canvas.line([*north, *south, north[0]], (6 if square > 44 else 4) / square, colours.outline)
    for x in range(width + 1):
        for y in range(length + 1):
            if x in (0, width) or (y in (0, length) and not left < x < right):
                canvas.disc((x, y), JOINT, colours.outline)
            else:
                canvas.disc((x, y), 0.05, mix(colours.grid, colours.kept, 0.35))
    return cut(canvas.image, square // 2)


def _surround_colours(colours: Colours, surround: Surround) -> tuple[Colour, Colour]:
    """The colour around the pitch, and one that can be read on it."""
    if surround.planning:
        return colours.plan, colours.outline
    if surround.winner:
        back = colours.of(surround.winner)
        return back, BLACK if back[1] > 100 else WHITE
    return colours.surround, colours.outline


def _rule(
    canvas: Canvas, colours: Colours, corner: tuple[int, int], end: tuple[int, int], square: int
) -> None:
    (left, top), (right, bottom), pixel = corner, end, 1 / square
    for x in range(left + 1, right):
        canvas.box((x - pixel, top), (x + pixel, bottom), colours.grid)
    for y in range(top + 1, bottom):
        canvas.box((left, y - pixel), (right, y + pixel), colours.grid)


def _coordinates(canvas: Canvas, pitch: Pitch, back: Colour, ink: Colour) -> None:
    """Numbers on the left and letters along the bottom, where they step round the goal."""
    size = 0.56 if pitch.length <= 12 else 0.66

    def write(x: float, y: float, text: str) -> None:
        canvas.box((x - 0.4, y - 0.3), (x + 0.4, y + 0.3), back)  # Rubs out the paper's ruling.
        canvas.label((x, y), text, size, ink)

    for y in range(pitch.length + 1):
        write(-0.54, y, pitch.point_name(Point(0, y))[1:])
    for x in range(pitch.width + 1):
        below_goal = abs(x - pitch.centre.x) <= pitch.goal // 2
        write(x, pitch.length + (1.42 if below_goal else 0.55), pitch.point_name(Point(x, 0))[0])


def _dashes(canvas: Canvas, corner: tuple[int, int], end: tuple[int, int]) -> None:
    """A dashed frame, whose dashes keep clear of the numbers."""
    (left, top), (right, bottom), thickness = corner, end, 0.16
    for x in range(left, right):
        for edge in (top, bottom - thickness):
            canvas.box((x + 0.25, edge), (x + 0.75, edge + thickness), VIOLET)
    for y in range(top, bottom):
        for edge in (left, right - thickness):
            canvas.box((edge, y + 0.25), (edge + thickness, y + 0.75), VIOLET)


def _chequers(canvas: Canvas, corner: tuple[int, int], end: tuple[int, int]) -> None:
    """A finishing flag across the top."""
    (left, top), right = corner, end[0]
    for column in range(3 * (right - left)):
        for row in range(2):
            x, y = left + column / 3, top + row / 3
            canvas.box((x, y), (x + 1 / 3, y + 1 / 3), WHITE if (column + row) % 2 else BLACK)


def _net(canvas: Canvas, colours: Colours, left: int, right: int, top: int) -> None:
    """In neither side's colour: players take a goal in their colour for the one they defend."""
    canvas.box((left, top), (right, top + 1), colours.net)
    mesh = mix(colours.net, colours.outline, 0.25)
    for quarter in range(4 * left + 1, 4 * right):
        canvas.line([(quarter / 4, top), (quarter / 4, top + 1)], 0.025, mesh)
    for quarter in range(1, 4):
        canvas.line([(left, top + quarter / 4), (right, top + quarter / 4)], 0.025, mesh)


def triangle(centre: Spot, radius: float, side: Side) -> list[Spot]:
    """A triangle that points the way `side` attacks."""
    x, y = centre
    forward = 0.8 * (-radius if side is Side.FIRST else radius)
    return [(x, y + forward), (x - radius, y - forward), (x + radius, y - forward)]
