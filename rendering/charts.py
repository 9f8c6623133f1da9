"""Charts of ratings and of winning chances.

Each stands on a dark card of its own, so it reads the same in Discord's dark and light themes.
Numbers are large because a phone shows the chart at less than half its size.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from PIL import Image

from rendering.drawing import Canvas, Colour, Spot, encode_png, mix, regular, triangle
from rendering.looks import BLACK, GOLD, RED, WHITE
from rules import Side

CARD: Colour = (28, 32, 42)
RULE: Colour = (54, 60, 74)
MUTED: Colour = (168, 176, 192)

_SIZE = (800, 420)
_NUMBERS = 25
SIDES = {Side.FIRST: (100, 188, 252), Side.SECOND: (252, 172, 60)}
_MARKS = ("mistake", "blunder")


@dataclass(frozen=True)
class _Plot:
    """The area inside the axes, showing indices 0 to `last` and values `low` to `high`."""

    last: int
    low: float
    high: float
    left: int = 96
    top: int = 36
    right: int = 756
    bottom: int = 360

    def x(self, index: float) -> float:
        return self.left + (self.right - self.left) * index / self.last

    def y(self, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * (value - self.low) / (self.high - self.low)

    def curve(self, values: Sequence[float]) -> list[Spot]:
        """A lone value is drawn as a level line."""
        values = [*values, *values] if len(values) == 1 else values
        return [(self.x(index), self.y(value)) for index, value in enumerate(values)]


def rating_chart_png(ratings: Sequence[float]) -> bytes:
    """Ratings, oldest first, with the latest on a tag. The axis counts the changes."""
    if not ratings or not all(map(math.isfinite, ratings)):
        raise ValueError("a rating chart needs at least one rating, and all of them finite")
    lowest, highest = min(ratings) - 10, max(ratings) + 10
    step = _round_step((highest - lowest) / 4)
    low, high = math.floor(lowest / step) * step, math.ceil(highest / step) * step
    plot = _Plot(max(1, len(ratings) - 1), low, high, right=668)
    curve, colour = plot.curve(ratings), SIDES[Side.FIRST]

    canvas = _card()
    area = Canvas(_SIZE)
    area.polygon([(plot.left, plot.bottom), *curve, (plot.right, plot.bottom)], colour)
    fade = Image.linear_gradient("L").resize(_SIZE).point(lambda depth: (255 - depth) * 0.45)
    area.image.putalpha(Image.composite(fade, Image.new("L", _SIZE), area.image))
    for value in range(low, high + 1, step):
        _level(canvas, plot, value, str(value))
    canvas.image.alpha_composite(area.image)
    _count_along(canvas, plot, len(ratings) - 1)
    canvas.line(curve, 5 if len(ratings) < 200 else 3, colour)
    if 1 < len(ratings) <= 30:
        for spot in curve:
            canvas.disc(spot, 6, colour)

    x, y = curve[-1]
    canvas.disc((x, y), 12, CARD)
    canvas.disc((x, y), 9, WHITE)
    canvas.panel((x + 20, y - 23), (x + 118, y + 23), 14, colour)
    canvas.label((x + 69, y), str(round(ratings[-1])), 32, BLACK)
    return encode_png(canvas.image)


def chances_chart_png(
    chances: Sequence[float],
    marks: Mapping[int, str] | None = None,
    turning_point: int | None = None,
) -> bytes:
    """The first side's winning chance, 0 to 1, at the kick-off and after each turn.

    `marks` maps a turn's number to "mistake" or "blunder". The turning point gets a dashed line.
    """
    marks = marks or {}
    _check_review(chances, marks, turning_point)
    plot = _Plot(max(1, len(chances) - 1), 0, 1)
    curve, even = plot.curve(chances), round(plot.y(0.5))

    canvas = _card()
    for value in (0, 0.25, 0.75, 1):
        _level(canvas, plot, value, "")
    for side, top, bottom in ((Side.FIRST, 0, even), (Side.SECOND, even, _SIZE[1])):
        colour, half = SIDES[side], Canvas(_SIZE)
        half.polygon([(plot.left, even), *curve, (plot.right, even)], mix(CARD, colour, 0.6))
        half.line(curve, 5, colour)
        canvas.image.alpha_composite(half.image, (0, top), (0, top, _SIZE[0], bottom))
        certain, inwards = (plot.top, 1) if side is Side.FIRST else (plot.bottom, -1)
        canvas.label((plot.left - 14, certain), "100%", _NUMBERS, colour, "rm")
        canvas.polygon(triangle((50, certain + 52 * inwards), 18, side is Side.FIRST), colour, 3)
    _level(canvas, plot, 0.5, "50%", MUTED)
    _count_along(canvas, plot, len(chances) - 1, turning_point)

    if turning_point is not None:
        x = plot.x(turning_point)
        for y in range(plot.top, plot.bottom + 10, 18):
            canvas.line([(x, y), (x, y + 8)], 3, WHITE)
        canvas.panel((x - 30, plot.bottom + 17), (x + 30, plot.bottom + 51), 12, WHITE)
        canvas.label((x, plot.bottom + 34), str(turning_point), _NUMBERS, BLACK)
    # Where marks overlap, the blunder is the one to see.
    for turn in sorted(marks, key=lambda turn: (marks[turn] == "blunder", turn)):
        _mark(canvas, curve[turn], marks[turn])
    return encode_png(canvas.image)


def _check_review(
    chances: Sequence[float], marks: Mapping[int, str], turning_point: int | None
) -> None:
    if not chances or not all(0 <= chance <= 1 for chance in chances):
        raise ValueError("a chart of chances needs at least one chance, and all from 0 to 1")
    for turn in [*marks, turning_point or 0]:
        if not 0 <= turn < len(chances):
            raise ValueError(f"there is no turn {turn} in a game of {len(chances) - 1} turns")
    for mark in marks.values():
        if mark not in _MARKS:
            raise ValueError(f"a mark is 'mistake' or 'blunder', not {mark!r}")


def _card() -> Canvas:
    canvas = Canvas(_SIZE)
    canvas.panel((0, 0), _SIZE, 20, CARD)
    return canvas


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20, 50... that is at least `least`."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _level(canvas: Canvas, plot: _Plot, value: float, text: str, colour: Colour = RULE) -> None:
    y = round(plot.y(value))
    canvas.box((plot.left, y - 1), (plot.right, y + 1), colour)
    canvas.label((plot.left - 14, y), text, _NUMBERS, MUTED, "rm")


def _count_along(canvas: Canvas, plot: _Plot, last: int, avoid: int | None = None) -> None:
    step = _round_step(last / 7)
    for index in range(step, last + 1, step):
        if avoid is None or abs(plot.x(index) - plot.x(avoid)) > 56:
            canvas.label((plot.x(index), plot.bottom + 34), str(index), _NUMBERS, MUTED)


def _mark(canvas: Canvas, spot: Spot, mark: str) -> None:
    """A mistake is "?" on a disc, and a blunder "??" on a diamond."""
    if mark == "mistake":
        canvas.disc(spot, 20, CARD)
        canvas.disc(spot, 17, GOLD)
        canvas.label(spot, "?", 27, BLACK)
    else:
        diamond = regular(spot, 21, 4)
        canvas.polygon(diamond, WHITE, 7)
        canvas.polygon(diamond, RED, 4)
        canvas.label(spot, "??", 25, WHITE)
