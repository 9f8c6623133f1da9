"""The pitch: its points, the two sides, and the lines that may be drawn on it."""

import re
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cache, cached_property
from typing import NamedTuple

WIDTHS = range(6, 17, 2)
LENGTHS = range(6, 21, 2)
GOALS = (2, 4)


class Side(StrEnum):
    """A player, named by their end: FIRST always attacks north."""

    FIRST = "first"
    SECOND = "second"

    @property
    def opponent(self) -> "Side":
        return Side.SECOND if self is Side.FIRST else Side.FIRST


class Direction(IntEnum):
    """A step, numbered clockwise from north as in the notation."""

    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7

    @property
    def dx(self) -> int:
        return (0, 1, 1, 1, 0, -1, -1, -1)[self]

    @property
    def dy(self) -> int:
        return (-1, -1, 0, 1, 1, 1, 0, -1)[self]


class Point(NamedTuple):
    """x runs from the left touchline, y from the north goal line; goals are one row outside."""

    x: int
    y: int

    def towards(self, direction: Direction) -> "Point":
        return Point(self.x + direction.dx, self.y + direction.dy)


@dataclass(frozen=True)
class Pitch:
    """A pitch's size in squares, its goal width, and whether diagonals may cross."""

    width: int = 8
    length: int = 10
    goal: int = 2
    crossing: bool = True

    def __post_init__(self) -> None:
        if self.width not in WIDTHS or self.length not in LENGTHS:
            raise ValueError(
                f"there is no {self.size} pitch: the width is an even number from 6 to 16, "
                "and the length an even number from 6 to 20"
            )
        if self.goal not in GOALS:
            raise ValueError(f"a goal is 2 or 4 squares wide, not {self.goal}")

    @classmethod
    def parse(cls, size: str, goal: int = 2, crossing: bool = True) -> "Pitch":
        """Read a size such as `8x10`. The longer number is the length."""
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*[xX\u00d7]\s*([0-9]{1,3})\s*", size)
        if not found:
            raise ValueError(f"{size[:20]!r} is not a pitch size such as 8x10")
        width, length = sorted(map(int, found.groups()))
        return cls(width, length, goal, crossing)

    @property
    def size(self) -> str:
        return f"{self.width}x{self.length}"

    @property
    def centre(self) -> Point:
        return Point(self.width // 2, self.length // 2)

    def point_name(self, point: Point) -> str:
        """As on a chessboard: the bottom left corner is `A1`."""
        return f"{chr(ord('A') + point.x)}{self.length + 1 - point.y}"

    def in_field(self, point: Point) -> bool:
        return 0 <= point.x <= self.width and 0 <= point.y <= self.length

    def on_outline(self, point: Point) -> bool:
        """Whether the point is on the wall. Posts are; the goal mouth between them is not."""
        if not self.in_field(point):
            return False
        on_goal_line = point.y in (0, self.length)
        return point.x in (0, self.width) or (on_goal_line and not self._between_posts(point.x))

    def _between_posts(self, x: float) -> bool:
        return abs(x - self.width // 2) < self.goal // 2

    def _has_line(self, start: Point, end: Point) -> bool:
        # The middle of a line is strictly inside the pitch or its goals unless it is wall.
        x, y = (start.x + end.x) / 2, (start.y + end.y) / 2
        return (0 < x < self.width and 0 < y < self.length) or self._between_posts(x)

    @cached_property
    def _grid(self) -> "Grid":
        return _build_grid(self)


class Exit(NamedTuple):
    """A line out of a point. Sets of lines are bit masks."""

    target: Point
    line: int
    blockers: int


class Grid(NamedTuple):
    """A pitch's geometry, worked out once so that a step is a few look-ups."""

    exits: dict[Point, dict[Direction, Exit]]
    touching: dict[Point, int]
    outline: frozenset[Point]
    lines: tuple[tuple[Point, Point], ...]


@cache
def _build_grid(pitch: Pitch) -> Grid:
    points = [Point(x, y) for y in range(pitch.length + 1) for x in range(pitch.width + 1)]
    steps = [
        (point, direction, point.towards(direction))
        for point in points
        for direction in Direction
        if pitch._has_line(point, point.towards(direction))
    ]
    lines = sorted({(min(start, end), max(start, end)) for start, _, end in steps})
    bits = {frozenset(line): 1 << index for index, line in enumerate(lines)}
    exits: dict[Point, dict[Direction, Exit]] = {point: {} for point in points}
    touching = dict.fromkeys(points, 0)
    for start, direction, end in steps:
        line = blockers = bits[frozenset((start, end))]
        if not pitch.crossing:
            blockers |= bits.get(frozenset((Point(start.x, end.y), Point(end.x, start.y))), 0)
        exits[start][direction] = Exit(end, line, blockers)
        touching[start] |= line
    return Grid(exits, touching, frozenset(filter(pitch.on_outline, points)), tuple(lines))
