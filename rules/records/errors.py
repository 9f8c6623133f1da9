"""Why a record was refused, in fields that callers can word themselves."""

from enum import Enum

from rules.errors import Obstacle

_MEBIBYTES = 32
MAX_RECORD_BYTES = _MEBIBYTES * 2**20


class Flaw(Enum):
    """What is wrong with a record."""

    TOO_LARGE = f"the text is over the limit of {_MEBIBYTES} MiB: split it into smaller files"
    TOO_MANY = "the text has too many games or lines: split it into smaller files"
    NOT_TEXT = "the file is not text, or is damaged: save it again as UTF-8"
    NO_GAME = "no game was found: expected moves such as '1. 2 0 2. 53 4'"
    HEADER = "the header {token!r} is unreadable, or contradicts the rest of the record"
    UNREADABLE = "{token!r} is not a turn: steps are digits from 0 (up) clockwise to 7"
    ILLEGAL_STEP = "{token!r} ends in an illegal step"
    NUMBERING = "the move number {token!r} does not fit the turns: a step may be missing or wrong"
    SPACING = "{token!r} is not one whole turn: a step or a space may be missing or wrong"
    RESULT = (
        "the result {token!r} does not fit the game: "
        "0-1 means that White won, 1-0 that Black won, and there are no draws"
    )
    SERIES = "it does not continue the match of the games before it"


class BrokenRecord(ValueError):
    """A game cannot be read. `game` and `turn` count from 1; `token` is the text at fault.

    `obstacle` is set for an illegal step, which is the last digit of `token`.
    """

    def __init__(
        self,
        flaw: Flaw,
        game: int = 1,
        turn: int | None = None,
        token: str = "",
        obstacle: Obstacle | None = None,
    ) -> None:
        self.flaw = flaw
        self.game = game
        self.turn = turn
        self.token = token[:30] if obstacle is None else token[-30:]
        self.obstacle = obstacle
        # These arguments let the error be pickled, and so come back from a worker process.
        super().__init__(flaw, game, turn, self.token, obstacle)

    def __str__(self) -> str:
        cause = self.flaw.value.format(token=self.token)
        if self.flaw in (Flaw.TOO_LARGE, Flaw.TOO_MANY, Flaw.NOT_TEXT, Flaw.NO_GAME):
            return cause
        place = f"game {self.game}, turn {self.turn}" if self.turn else f"game {self.game}"
        return f"{place}: {cause}: {self.obstacle.value}" if self.obstacle else f"{place}: {cause}"
