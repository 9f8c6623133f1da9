"""The `go` protocol, which lets other programs play against the engine."""

import random
import re
from collections.abc import Iterable
from functools import partial
from typing import TextIO

import engine
from engine.beginner import beginners_turn
from engine.jobs import Chooser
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
    if level not in engine.LEVELS:
        raise ValueError(f"the level is a number from 1 to 5, not {level!r}")
    choose_at = partial(beginners_turn, chance=random.Random()) if level == 1 else _search(pitch)
    for line in lines:
        if line.strip():
            position, ms = read_request(pitch, line)
            print(format_path(choose_at(position, level, ms)), file=out, flush=True)


def _search(pitch: Pitch) -> Chooser:
    player = engine.Engine()
    player.analyse(Position.kick_off(pitch), nodes=1)  # Sets the pitch up before a clock runs.
    return player.choose_at
