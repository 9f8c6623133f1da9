"""Why a path was refused. Each error names its cause, so that callers can word it themselves."""

from enum import Enum

from rules.pitch import Direction


class Obstacle(Enum):
    """What makes a step illegal."""

    LINE = "that line is already drawn"
    WALL = "it runs along the outline or leaves the pitch"
    CROSSING = "it crosses a diagonal"
    TURN_OVER = "the turn has already ended"
    GAME_OVER = "the game has already ended"


class IllegalStep(ValueError):
    """A step breaks the rules. `number` counts from 1 within the path."""

    def __init__(self, number: int, direction: Direction, obstacle: Obstacle) -> None:
        super().__init__(f"step {number} ({direction.name}) is illegal: {obstacle.value}")
        self.number = number
        self.direction = direction
        self.obstacle = obstacle


class Misspelling(Enum):
    """What makes a path unreadable."""

    EMPTY = "the path has no steps"
    TOO_LONG = "the path is too long"
    NUMBER_PAD = "{token!r} is not a step: digits run from 0 (up) clockwise to 7"
    AMBIGUOUS = "{token!r} could mean more than one path: put spaces between the steps"
    UNKNOWN = "{token!r} is not a direction"


class UnreadablePath(ValueError):
    """Text does not spell a path. `token` is the start of the part at fault."""

    def __init__(self, misspelling: Misspelling, token: str = "") -> None:
        self.misspelling = misspelling
        self.token = token[:30]
        super().__init__(misspelling.value.format(token=self.token))
