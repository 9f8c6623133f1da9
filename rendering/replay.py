"""A game, a series or a winning turn as an animated GIF."""

import math
from collections.abc import Iterable, Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from rendering.looks import TRANSPARENT, Look, palette
from rendering.pitch import pitch_image
from rules import Game

# Longer replays show several steps to a frame, which bounds their time and size.
_MOST_FRAMES = 400
_WINNING_FRAMES, _WINNING_BYTES = 32, 150_000
# A shorter winning turn is shown with the turns that led to it.
_FEWEST_STEPS = 4

# How long a frame is shown, in milliseconds.
_KICK_OFF = 700
_BOUNCE = 130
_END_OF_TURN = 380
_END_OF_GAME = 2000
_END_OF_REPLAY = 5000

_LEAVE_IN_PLACE = 1
_TRAILER = b";"


def replay_gif(games: Sequence[Game], look: Look = Look.GREEN) -> bytes:
    """One game, or the games of a series in order, step by step. It rests at the end and loops."""
    if len({game.pitch.size for game in games}) != 1:
        raise ValueError("a replay needs at least one game, and all on pitches of one size")
    stride = math.ceil(sum(len(game.steps) for game in games) / _MOST_FRAMES) or 1
    moments = (
        moment
        for number, game in enumerate(games, 1)
        for moment in _moments(
            game, 0, stride, _END_OF_REPLAY if number == len(games) else _END_OF_GAME
        )
    )
    return _gif(moments, look)


def winning_turn_gif(game: Game, look: Look = Look.GREEN) -> bytes:
    """How a game that is over ended, from the winner's last turn on. It is under 150 kB."""
    assert game.outcome
    steps = 0
    for turn in reversed(game.turns):
        steps += len(turn.steps)
        if turn.side is game.outcome.winner and steps >= _FEWEST_STEPS:
            break
    stride = math.ceil(steps / _WINNING_FRAMES)
    while True:
        gif = _gif(_moments(game, len(game.steps) - steps, stride, _END_OF_GAME), look)
        if len(gif) < _WINNING_BYTES or stride >= steps:
            return gif
        stride *= 2


def _gif(moments: Iterable[tuple[Game, int]], look: Look) -> bytes:
    # Frames are written as they are drawn: Pillow's `save_all` would hold them all in memory.
    parts: list[bytes] = []
    previous = None
    for game, duration in moments:
        frame = pitch_image(game, look)
        if previous is None:
            parts += _header(frame.size, look)
        patch, corner = _change(previous, frame)
        parts += GifImagePlugin.getdata(
            patch, corner, duration=duration, transparency=TRANSPARENT, disposal=_LEAVE_IN_PLACE
        )
        previous = frame
    return b"".join(parts) + _TRAILER


def _moments(game: Game, skipped: int, stride: int, rest: int) -> Iterator[tuple[Game, int]]:
    """What each frame shows, and for how long, after the steps that are skipped."""
    steps = game.steps
    shown, duration = Game(game.start).play(steps[:skipped]), _KICK_OFF
    for done in range(skipped, len(steps), stride):
        yield shown, duration
        shown = shown.play(steps[done : done + stride])
        duration = _BOUNCE if shown.mid_turn else _END_OF_TURN
    yield shown, rest


def _header(size: tuple[int, int], look: Look) -> list[bytes]:
    screen = Image.new("P", size)
    screen.putpalette(palette(look).rgb + bytes(3))
    header, _ = GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})
    return header


def _change(before: Image.Image | None, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The pixels that differ, on a transparent patch, and where the patch goes."""
    if before is None:
        return after, (0, 0)
    difference = ImageChops.subtract_modulo(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    shown = after.crop(box)
    changed = Image.frombytes("1", shown.size, difference.crop(box).tobytes(), "raw", "1;8")
    patch = Image.new("P", shown.size, TRANSPARENT)
    patch.paste(shown, mask=changed)
    return patch, box[:2]
