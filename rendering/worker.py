"""A process that draws pitches: one JSON line in, and a PNG out after its length."""

import gc
import json
import signal
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import LRUCache

from rendering.looks import Look
from rendering.pitch import pitch_png
from rendering.proposals import Proposals, lettered
from rules import Direction, Game, Position, format_path
from rules.notation import read_steps

LENGTH_BYTES = 4
_drawn: LRUCache[tuple[str, str], Game] = LRUCache(2000)


@dataclass(frozen=True, slots=True)
class PitchPicture:
    """A picture that can be drawn here by calling it, or sent to the worker."""

    game: Game
    look: Look
    suggestion: Sequence[Direction] = ()
    trial: Sequence[Direction] = ()
    planning: bool = False
    over: bool = False
    proposals: Proposals = ()

    def __call__(self) -> bytes:
        return pitch_png(
            self.game,
            self.look,
            suggestion=self.suggestion,
            trial=self.trial,
            planning=self.planning,
            over=self.over,
            proposals=self.proposals,
        )

    def encode(self) -> bytes:
        paths = map(format_path, (self.game.steps, self.suggestion, self.trial))
        proposals = {letter: format_path(path) for letter, path in lettered(self.proposals).items()}
        fields = [self.game.start.encode(), self.look, self.planning, self.over, proposals, *paths]
        return json.dumps(fields).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> "PitchPicture":
        start, look, planning, over, proposed, steps, *paths = json.loads(line)
        suggestion, trial = map(read_steps, paths)
        proposals = {letter: read_steps(path) for letter, path in proposed.items()}
        game = _replay(start, steps)
        return cls(game, Look(look), suggestion, trial, planning, over, proposals)


def _replay(start: str, steps: str) -> Game:
    """Most pictures are of a game that was drawn before, or of one a few steps on."""
    for known in range(len(steps), 0, -1):
        if before := _drawn.pop((start, steps[:known]), None):
            game = before.play(read_steps(steps[known:]))
            break
    else:
        game = Game(Position.decode(start)).play(read_steps(steps))
    _drawn[start, steps] = game
    return game


def _send(png: bytes) -> None:
    sys.stdout.buffer.write(len(png).to_bytes(LENGTH_BYTES) + png)
    sys.stdout.buffer.flush()


def main() -> None:
    # Signals reach the whole process group, but the bot still has boards to show as it stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":  # If the bot was killed, end without a traceback.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for look in Look:  # The first picture of a look makes its sprites.
        pitch_png(Game.new(), look)
    gc.disable()  # Drawing makes no cycles, and a pass over the caches would stall every board.
    _send(b"")  # Ready.
    for line in sys.stdin.buffer:
        _send(PitchPicture.decode(line)())


if __name__ == "__main__":
    main()
