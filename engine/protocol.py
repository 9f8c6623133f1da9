"""The `go` protocol, which lets other programs play against the engine."""

import re
from collections.abc import Iterable
from typing import TextIO

from engine.player import LEVELS, Engine
from rules import Direction, Pitch, Position, format_path

_GO = re.compile(r"go\s+([0-9]{1,9})\s+(-|[0-7][0-7\s]*)")


def read_request(pitch: Pitch, line: str) -> tuple[Position, int]:
    """The position and the milliseconds in a `go` line."""
    found = _GO.fullmatch(line.strip())
    if not found:
        raise ValueError(
            f"cannot read {line.strip()[:40]!r}: expected 'go MILLISECONDS DIGITS', "
            "with the steps so far as digits from 0 to 7, or '-' for none"
        )
    steps = [Direction(int(digit)) for digit in found[2] if digit.isdigit()]
    return Position.kick_off(pitch).play(steps), int(found[1])


def serve(pitch: Pitch, level: int, lines: Iterable[str], out: TextIO) -> None:
    """Answer each line `go MILLISECONDS DIGITS` with one whole turn. Raises ValueError."""
    if level not in LEVELS:
        raise ValueError(f"the level is a number from 1 to 5, not {level!r}")
    engine = Engine()
    engine.analyse(Position.kick_off(pitch), nodes=1)  # Sets the pitch up before a clock runs.
    for line in lines:
        if line.strip():
            position, ms = read_request(pitch, line)
            print(format_path(engine.choose(position, level, ms)), file=out, flush=True)
