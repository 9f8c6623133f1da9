"""The drawing process, and how a picture is sent to it.

A request is a pickled call. Every message, either way, follows a `HEADER`. A slow picture is
drawn on a thread, so that boards need not wait: its request has a ticket and gets an empty answer
at once, and the file comes later under that ticket. A file that could not be drawn is empty.
"""

import gc
import io
import pickle
import signal
import struct
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from operator import attrgetter
from typing import cast

from cachetools import LRUCache
from PIL import Image

from rendering.looks import Look
from rendering.pitch import pitch_png
from rendering.proposals import Proposals
from rules import Direction, Game, Position

# A slow picture's ticket or else 0, and the message's length.
HEADER = struct.Struct(">QI")
_DIRECTIONS = tuple(Direction)
_drawn: LRUCache[tuple[str, bytes], Game] = LRUCache(1200)
# Nearly all games have the same start, and then share one copy of it.
_position = lru_cache(maxsize=32)(Position.decode)
_output = threading.Lock()


@dataclass(frozen=True, slots=True)
class PitchPicture:
    """A call of `pitch_png`, as a value."""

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


_after_the_look = attrgetter(*(field.name for field in fields(PitchPicture)[2:]))


def is_picture(make: Callable[[], bytes]) -> bool:
    """Whether it is a `PitchPicture`, or a `partial` of one of this package's functions."""
    function = make.func if isinstance(make, partial) else make
    return str(function.__module__).startswith("rendering.")


def request(picture: Callable[[], bytes], ticket: int = 0) -> bytes:
    if isinstance(picture, PitchPicture):  # Plain values, since each class costs pickle an import.
        message = pickle.dumps((_plain(picture.game), str(picture.look), _after_the_look(picture)))
    else:
        pickler = pickle.Pickler(file := io.BytesIO())
        pickler.dispatch_table = {Game: lambda game: (_replay, _plain(game))}
        pickler.dump(picture)
        message = file.getvalue()
    return HEADER.pack(ticket, len(message)) + message


def read_request(message: bytes) -> Callable[[], bytes]:
    match pickle.loads(message):
        case game, look, rest:
            return PitchPicture(_replay(*game), Look(look), *rest)
        case picture:
            return cast(Callable[[], bytes], picture)


def _plain(game: Game) -> tuple[str, bytes]:
    return game.start.encode(), bytes(game.steps)


def _replay(start: str, steps: bytes) -> Game:
    """Most pictures are of a game that was drawn before, or of one a few steps on."""
    known = next((n for n in range(len(steps), 0, -1) if (start, steps[:n]) in _drawn), 0)
    before = _drawn.pop((start, steps[:known])) if known else Game(_position(start))
    game = _drawn[start, steps] = before.play([_DIRECTIONS[step] for step in steps[known:]])
    return game


def _answer(picture: Callable[[], bytes], ticket: int = 0) -> None:
    try:
        file = picture()
    except Exception:  # The bot tries it again itself, and reports the error with its context.
        file = b""
    with _output:
        sys.stdout.buffer.write(HEADER.pack(ticket, len(file)) + file)
        sys.stdout.buffer.flush()


def main() -> None:
    # Signals reach the whole process group, but the bot still has boards to show as it stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":  # If the bot was killed, end without a traceback.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # After freeing a larger block than this, the C library keeps megabytes that a chart once used.
    Image.core.set_block_size(2**16)  # type: ignore[attr-defined]
    for look in Look:  # The first picture of a look makes its palette.
        pitch_png(Game.new(), look)
    sys.setswitchinterval(0.001)  # So that a board soon gets the interpreter from a slow picture.
    gc.freeze()
    _answer(bytes)  # Ready.
    with ThreadPoolExecutor(1) as thread:
        while header := sys.stdin.buffer.read(HEADER.size):
            ticket, length = HEADER.unpack(header)
            picture = read_request(sys.stdin.buffer.read(length))
            _answer(bytes if ticket else picture)
            if ticket:
                thread.submit(_answer, picture, ticket)


if __name__ == "__main__":
    from rendering import worker  # Requests name this module, which must not be loaded twice over.

    worker.main()
