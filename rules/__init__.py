"""The rules of paper soccer: immutable values, no I/O and no time source."""

from rules.clock import Pace
from rules.errors import IllegalStep, Misspelling, Obstacle, UnreadablePath
from rules.game import Game, Turn
from rules.match import Match, Series
from rules.notation import format_path, parse_path
from rules.pitch import Direction, Pitch, Point, Side
from rules.position import Effect, Outcome, Position, Termination

__all__ = [
    "Direction",
    "Effect",
    "Game",
    "IllegalStep",
    "Match",
    "Misspelling",
    "Obstacle",
    "Outcome",
    "Pace",
    "Pitch",
    "Point",
    "Position",
    "Series",
    "Side",
    "Termination",
    "Turn",
    "UnreadablePath",
    "format_path",
    "parse_path",
]
