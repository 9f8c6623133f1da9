"""Replays a record's moves, and checks that its numbers and spaces agree with the turns."""

import re
from bisect import bisect_right
from itertools import accumulate, islice
from typing import NamedTuple

from rules.errors import IllegalStep
from rules.game import Game
from rules.notation import read_steps
from rules.pitch import Side
from rules.position import Position
from rules.records.errors import BrokenRecord, Flaw

_TOKEN = re.compile(r"([0-9]++)[^\S\n]*+([.)]++)|([0-7]++)(?![^\s()/])|([^\s.()/]\S*+)|(\n)")
# Every pitch runs out of lines long before these, so the cut changes no verdict.
MAX_TOKENS = 10_000
_MAX_STEPS = 2_000


class _Number(NamedTuple):
    """A move number, and how many steps stand before it. Three dots mark Black's turn."""

    offset: int
    digits: str
    black: bool


class Moves:
    """The move text of game `number`, read up to the first word that is not a turn."""

    def __init__(self, lines: list[str], number: int) -> None:
        self._game_number = number
        self._steps = ""
        self._numbers: list[_Number] = []
        # Offsets into the steps: where each group of digits starts, and where a line does.
        self._groups: list[int] = []
        self._line_starts: set[int] = set()
        self._unreadable = ""
        self._read("\n".join(lines))

    @property
    def kick_off(self) -> Side:
        opening = self._numbers[:1]
        return Side.SECOND if opening == [_Number(0, "1", black=True)] else Side.FIRST

    def play(self, start: Position) -> Game:
        """Raises `BrokenRecord` for the earliest flaw, which is the nearest to its cause."""
        steps = read_steps(self._steps[:_MAX_STEPS])
        try:
            game = Game(start).play(steps)
        except IllegalStep as error:
            game = Game(start).play(steps[: error.number - 1])
            self._check_layout(game)
            token = self._group_at(error.number - 1, stop=error.number)
            raise BrokenRecord(
                Flaw.ILLEGAL_STEP, self._game_number, _next_turn(game), token, error.obstacle
            ) from None
        self._check_layout(game)
        if self._unreadable:
            raise self._broken(Flaw.UNREADABLE, _next_turn(game), self._unreadable)
        return game

    def _read(self, text: str) -> None:
        for token in islice(_TOKEN.finditer(text), MAX_TOKENS):
            number, dots, steps, word, _ = token.groups()
            if steps:
                self._add_steps(steps)
            elif number:
                self._add_number(number, dots)
            elif word:
                self._unreadable = word
                return
            else:
                self._line_starts.add(len(self._steps))
        self._settle_last_number()

    def _add_steps(self, steps: str) -> None:
        if len(self._steps) < _MAX_STEPS:
            self._groups.append(len(self._steps))
            self._steps += steps[:_MAX_STEPS]

    def _add_number(self, digits: str, dots: str) -> None:
        # A dropped line end glues a turn to the next number, as `25` and `9.` in `259.`.
        expected = str(len(self._numbers) + 1)
        glued = digits.removesuffix(expected)
        if self._numbers and glued not in ("", digits) and not glued.strip("01234567"):
            self._add_steps(glued)
            digits = expected
        self._numbers.append(_Number(len(self._steps), digits, black=len(dots) > 2))

    def _settle_last_number(self) -> None:
        """In `2 0 53 4.` the dot ends a sentence; in `1. 2 0 2.` it marks a move yet to come."""
        if not self._numbers or self._numbers[-1].offset < len(self._steps) or not self._steps:
            return
        last = self._numbers.pop()
        since = self._numbers[-1].offset if self._numbers else len(self._steps)
        if sum(start >= since for start in self._groups) < 2 and not last.digits.strip("01234567"):
            self._add_steps(last.digits)
        elif last.digits != str(len(self._numbers) + 1):
            self._unreadable = f"{last.digits}."

    def _check_layout(self, game: Game) -> None:
        *starts, played = accumulate((len(turn.steps) for turn in game.turns), initial=0)
        self._check_numbers(game, starts, played)
        self._check_spaces(starts, played)

    def _check_numbers(self, game: Game, starts: list[int], played: int) -> None:
        shift = game.start.to_move is Side.SECOND
        numbers = [number for number in self._numbers if number.offset < played]
        turns = {start: index for index, start in enumerate(starts)}
        first_misfits = []
        # A number covers White's turn and Black's, or the kick-off side's first, or just one turn.
        styles = [(shift, 2), (0, 2)]
        if [number.offset for number in numbers] == starts[: len(numbers)]:
            styles.append((0, 1))
        for skipped, turns_per_number in styles:
            for number in numbers:
                if number.offset not in turns:
                    break
                move, place = divmod(turns[number.offset] + skipped, turns_per_number)
                if number.digits.lstrip("0") != str(move + 1) or place != number.black:
                    break
            else:
                return
            first_misfits.append(number)
        misfit = max(first_misfits)
        raise self._broken(Flaw.NUMBERING, bisect_right(starts, misfit.offset), f"{misfit.digits}.")

    def _check_spaces(self, starts: list[int], played: int) -> None:
        """Numbers vouch for the turns before them. After the last, only spaces can show a slip."""
        since = self._numbers[-1].offset if self._numbers else 0
        groups = {start for start in self._groups if start > since}
        # A line may be wrapped anywhere, so its end is not evidence.
        spaces = groups - self._line_starts
        step_by_step = len(groups) == len(self._steps) - since - 1
        if not spaces or step_by_step:
            return
        turns = {start for start in starts if start > since}
        misfits = [offset for offset in (spaces - turns) | (turns - groups) if offset < played]
        if misfits:
            step = min(misfits) - 1
            raise self._broken(Flaw.SPACING, bisect_right(starts, step), self._group_at(step))

    def _group_at(self, offset: int, stop: int | None = None) -> str:
        bounds = [*self._groups, len(self._steps)]
        index = bisect_right(bounds, offset)
        return self._steps[bounds[index - 1] : stop or bounds[index]]

    def _broken(self, flaw: Flaw, turn: int, token: str) -> BrokenRecord:
        return BrokenRecord(flaw, self._game_number, turn, token)


def _next_turn(game: Game) -> int:
    return len(game.turns) + (not game.mid_turn)
