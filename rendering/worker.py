"""A process that draws boards: one JSON line in, and a PNG out after its length."""

import gc
import json
import signal
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from rendering.looks import Look
from rendering.pitch import pitch_png
from rules import Direction, Game, Position, format_path
from rules.notation import read_steps

LENGTH_BYTES = 4
_REMEMBERED = 2000
_drawn: dict[tuple[str, str], Game] = {}


@dataclass(frozen=True, slots=True)
class Board:
    """A picture that can be drawn here by calling it, or sent to the worker."""

    game: Game
    look: Look
    suggestion: Sequence[Direction] = ()

    def __call__(self) -> bytes:
        return pitch_png(self.game, self.look, suggestion=self.suggestion)

    def encode(self) -> bytes:
        paths = map(format_path, (self.game.steps, self.suggestion))
        return json.dumps([self.game.start.encode(), *paths, self.look]).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> "Board":
        start, steps, suggestion, look = json.loads(line)
        return cls(_replay(start, steps), Look(look), read_steps(suggestion))


def _replay(start: str, steps: str) -> Game:
    """Most boards are one step on from one that was drawn before."""
    if before := _drawn.pop((start, steps[:-1]), None):
        game = before.play(read_steps(steps[-1:]))
    else:
        game = Game(Position.decode(start)).play(read_steps(steps))
    _drawn[start, steps] = game
    if len(_drawn) > _REMEMBERED:
        del _drawn[next(iter(_drawn))]
    return game


def main() -> None:
    # Signals reach the whole process group, but the bot still has boards to show as it stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    for look in Look:  # The first picture of a look makes its sprites.
        pitch_png(Game.new(), look)
    gc.disable()  # Drawing makes no cycles, and a pass over the caches would stall every board.
    for line in sys.stdin.buffer:
        png = Board.decode(line)()
        sys.stdout.buffer.write(len(png).to_bytes(LENGTH_BYTES) + png)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
