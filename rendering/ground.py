"""The empty pitch: its surface, outline, goals and coordinates, and the space around it."""

import random
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rendering.drawing import Canvas, Colour, mix, towards
from rendering.looks import BLACK, COLOURS, GOLD, RED, VIOLET, WHITE, Colours, Look
from rendering.tiles import MARGIN_X, MARGIN_Y, Sprite, cut
from rules import Pitch, Point, Side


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


def ground(pitch: Pitch, look: Look, surround: Surround) -> Sprite:
    # What does not show is left out, so that fewer grounds are drawn and kept.
    shown = Surround(planning=True) if surround.planning else surround
    return _ground(pitch.width, pitch.length, pitch.goal, look, shown)


# Every ground of the pitches that the bot offers.
@lru_cache(maxsize=100)
def _ground(width: int, length: int, goal: int, look: Look, surround: Surround) -> Sprite:
    pitch = Pitch(width, length, goal)
    colours, square = COLOURS[look], square_size(pitch)
    size = (width + 2 * MARGIN_X) * square, (length + 2 * MARGIN_Y) * square
    corner, end = (-MARGIN_X, -MARGIN_Y), (width + MARGIN_X, length + MARGIN_Y)
    back = colours.won[surround.winner] if surround.winner else colours.surround
    back = colours.plan if surround.planning else back
    canvas = Canvas(size, back, scale=square, origin=(MARGIN_X * square, MARGIN_Y * square))
    if look is Look.PAPER and back == colours.surround:
        _rule(canvas, colours.grid, corner, end, 1 / square)
        margin = width + 0.6
        canvas.box((margin, corner[1]), (margin + 2 / square, end[1]), mix(back, RED, 0.5))
    if surround.planning:
        _dashes(canvas, corner, end)
    elif surround.winner:
        _confetti(canvas, pitch, [colours.bright[surround.winner], GOLD, WHITE])
    elif surround.ended:
        _chequers(canvas, corner, end)
    _coordinates(canvas, pitch, back, colours.outline if surround.winner else colours.coordinates)
    _field(canvas, pitch, colours, 1 / square)
    return cut({0: canvas.image}, square)


def _field(canvas: Canvas, pitch: Pitch, colours: Colours, pixel: float) -> None:
    width, length = pitch.width, pitch.length
    for y in range(length):
        canvas.box((0, y), (width, y + 1), colours.stripe if y % 2 else colours.field)
    _rule(canvas, colours.grid, (0, 0), (width, length), pixel)

    left, right = (width - pitch.goal) // 2, (width + pitch.goal) // 2
    for top in (-1, length):
        # In neither side's colour: players take a goal in their colour for the one they defend.
        canvas.box((left, top), (right, top + 1), colours.net)
        _rule(canvas, colours.grid, (left, top), (right, top + 1), pixel, mesh=4)

    north = [(0, 0), (left, 0), (left, -1), (right, -1), (right, 0), (width, 0)]
    south = [(x, length - y) for x, y in reversed(north)]
    half = round(0.05 / pixel) * pixel
    for (x0, y0), (x1, y1) in map(sorted, pairwise([*north, *south, north[0]])):
        canvas.box((x0 - half, y0 - half), (x1 + half, y1 + half), colours.outline)
    for x in range(width + 1):
        for y in range(length + 1):
            if pitch.on_outline(Point(x, y)):
                canvas.disc((x, y), 0.09, colours.outline)
            else:
                canvas.disc((x, y), 0.045, mix(colours.grid, colours.joint, 0.4))


def _rule(
    canvas: Canvas,
    colour: Colour,
    corner: tuple[int, int],
    end: tuple[int, int],
    pixel: float,
    mesh: int = 1,
) -> None:
    """A grid of `mesh` lines to a square."""
    (left, top), (right, bottom) = corner, end
    for x in range(mesh * left + 1, mesh * right):
        canvas.box((x / mesh - pixel, top), (x / mesh + pixel, bottom), colour)
    for y in range(mesh * top + 1, mesh * bottom):
        canvas.box((left, y / mesh - pixel), (right, y / mesh + pixel), colour)


def _coordinates(canvas: Canvas, pitch: Pitch, back: Colour, ink: Colour) -> None:
    """Numbers on the left and letters along the bottom, where they step round the goal."""
    size = 0.46 if pitch.length <= 12 else 0.58

    def write(x: float, y: float, text: str) -> None:
        canvas.box((x - 0.3, y - 0.3), (x + 0.3, y + 0.3), back)  # Rubs out the paper's ruling.
        canvas.label((x, y), text, size, ink)

    for y in range(pitch.length + 1):
        write(-0.56, y, pitch.point_name(Point(0, y))[1:])
    for x in range(pitch.width + 1):
        below_goal = abs(x - pitch.centre.x) <= pitch.goal // 2
        write(x, pitch.length + below_goal + 0.54, pitch.point_name(Point(x, 0))[0])


def _dashes(canvas: Canvas, corner: tuple[int, int], end: tuple[int, int]) -> None:
    """A dashed frame, whose dashes keep clear of the numbers."""
    (left, top), (right, bottom), thickness = corner, end, 0.12
    for x in range(left, right):
        for edge in (top, bottom - thickness):
            canvas.box((x + 0.25, edge), (x + 0.75, edge + thickness), VIOLET)
    for y in range(top, bottom):
        for edge in (left, right - thickness):
            canvas.box((edge, y + 0.25), (edge + thickness, y + 0.75), VIOLET)


def _chequers(canvas: Canvas, corner: tuple[int, int], end: tuple[int, int]) -> None:
    """A finishing flag across the top."""
    (left, top), right = corner, end[0]
    for column in range(4 * (right - left)):
        for row in range(2):
            x, y = left + column / 4, top + row / 4
            canvas.box((x, y), (x + 0.25, y + 0.25), WHITE if (column + row) % 2 else BLACK)


def _confetti(canvas: Canvas, pitch: Pitch, inks: list[Colour]) -> None:
    """Above the pitch. It repeats, which keeps the file small."""
    chooser = random.Random(4)
    flakes = [
        ((column + chooser.random() * 0.6) * 0.8, -1.8 + row * 0.5 + chooser.random() * 0.3)
        for column in range(5)
        for row in range(3)
    ]
    for number, (x, y) in enumerate(flakes):
        for left in range(-MARGIN_X, pitch.width + MARGIN_X, 4):
            spot = left + x, y
            canvas.line([spot, towards(spot, 0.13, 67 * number)], 0.09, inks[number * 2 // 3 % 3])
