"""What the headers mean: the rules, the starting position and the result."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from rules.match import Series
from rules.pitch import GOALS, Pitch, Side
from rules.position import Position, Termination
from rules.records.errors import BrokenRecord, Flaw

T = TypeVar("T")

# kurnik's result reads Black-White, and White is the side that attacks north.
RESULTS = {Side.FIRST: "0-1", Side.SECOND: "1-0", None: "*"}
DASHES = "‐‑‒–—―−"

_WINNERS = {result: side for side, result in RESULTS.items()} | dict.fromkeys(("", "?", "-"))
_GOALS = {str(goal): goal for goal in GOALS}
_SIDES = {"white": Side.FIRST, "black": Side.SECOND} | {side.value: side for side in Side}
_WINNERS |= {name + verb: side for name, side in _SIDES.items() for verb in ("", "wins", "won")}
_ANSWERS = dict.fromkeys(("yes", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "false", "off", "0"), False
)
_SERIES = {series.replace("-", ""): series for series in Series}
_TERMINATIONS = {termination.replace("-", ""): termination for termination in Termination} | {
    "resign": Termination.RESIGNATION,
    "resigned": Termination.RESIGNATION,
    "time": Termination.TIMEOUT,
    "timeforfeit": Termination.TIMEOUT,
}


def start_tags(start: Position) -> dict[str, str]:
    """The headers for whatever differs from the standard kick-off."""
    pitch, standard = start.pitch, Pitch()
    if start.ball != pitch.centre:
        raise ValueError("a record can only hold a game that starts on the centre spot")
    tags = {}
    if pitch.size != standard.size:
        tags["Pitch"] = pitch.size
    if pitch.width > pitch.length:
        tags["Width"] = str(pitch.width)
    if pitch.goal != standard.goal:
        tags["Goal"] = str(pitch.goal)
    if not pitch.crossing:
        tags["Crossing"] = "no"
    if start.to_move is Side.SECOND:
        tags["KickOff"] = "Black"
    if start.lines:
        tags["KeptLines"] = start.encode().split()[-1]
    return tags


class Headers:
    """Reads the headers of game `number`. A bad value raises `BrokenRecord`."""

    def __init__(self, tags: Mapping[str, str], number: int) -> None:
        self._tags = tags
        self._number = number

    def start(self, kick_off: Side) -> Position:
        """The starting position; `kick_off` stands unless a header names a side."""
        size = self._read("Pitch", Pitch.parse, Pitch())
        size = self._read("Width", lambda width: _turned(size, int(width)), size)
        goal = self._read("Goal", _GOALS.__getitem__, size.goal)
        crossing = self._read("Crossing", _ANSWERS.__getitem__, True)
        side = self._read("KickOff", _SIDES.__getitem__, kick_off)
        start = Position.kick_off(Pitch(size.width, size.length, goal, crossing), side)
        return self._read("KeptLines", lambda lines: _with_lines(start, lines), start)

    def series(self) -> Series:
        return self._read("Series", _SERIES.__getitem__, Series.SINGLE)

    def termination(self) -> Termination | None:
        """None also for other programs' words, such as `normal`, which name no ending."""
        return self._read("Termination", _TERMINATIONS.get, None)

    def winner(self, result: str) -> Side | None:
        spelt = re.sub(f"[:{DASHES}]", "-", "".join(result.lower().split()))
        if spelt not in _WINNERS:
            raise BrokenRecord(Flaw.RESULT, self._number, token=result)
        return _WINNERS[spelt]

    def broken(self, name: str) -> BrokenRecord:
        return BrokenRecord(Flaw.HEADER, self._number, token=f'{name} "{self._tags[name]}"')

    def _read(self, name: str, parse: Callable[[str], T], default: T) -> T:
        if name not in self._tags:
            return default
        try:
            return parse(re.sub(rf"[\s>_{DASHES}-]", "", self._tags[name].lower()))
        except (KeyError, ValueError):
            raise self.broken(name) from None


def _turned(size: Pitch, width: int) -> Pitch:
    """`Pitch.parse` takes the longer number for the length, so a squat pitch names its width."""
    return Pitch(width, {size.width: size.length, size.length: size.width}[width])


def _with_lines(start: Position, lines: str) -> Position:
    kept = Position.decode(f"{start.encode().rpartition(' ')[0]} {lines}")
    if kept.outcome:
        raise ValueError("the kept lines leave no step from the centre spot")
    return kept
