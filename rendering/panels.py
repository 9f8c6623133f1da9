"""Pictures that explain: the rules' examples, and a turn beside a better one."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from rendering.drawing import Canvas, cross, encode_png
from rendering.ground import square_size
from rendering.looks import GREEN, RED, WHITE, Look, palette
from rendering.pitch import pitch_image
from rules import Direction, Game, Pitch

# The bounce is off a line and then off the outline, and the trap is in a corner.
LESSONS = {"bounce": "0 1 2 4 713", "goal": "0 7 01", "trap": "7 0 6 6 7"}
LESSON_PITCH = Pitch(8, 6)


@cache
def lesson_png(example: str, look: Look = Look.GREEN) -> bytes:
    """A `bounce`, a `goal` or a `trap`, on the north half of a pitch."""
    if example not in LESSONS:
        raise ValueError(f"the examples are {', '.join(LESSONS)}, not {example!r}")
    image = pitch_image(Game.from_notation(LESSONS[example], LESSON_PITCH), look)
    square = square_size(LESSON_PITCH)
    return encode_png(image.crop((0, 0, image.width, (image.height + square) // 2)))


def comparison_png(
    before: Game,
    played: Sequence[Direction],
    better: Sequence[Direction],
    look: Look = Look.GREEN,
    *,
    reply: Sequence[Direction] = (),
    judged: bool = True,
) -> bytes:
    """The turn played (left, with a cross) beside a better one (right, with a tick).

    `reply` is dotted on from the turn played. Unless `judged`, the cross and the tick are left out.
    Raises `IllegalStep` if one of the paths is not a turn, or part of one, in that game.
    """
    left = pitch_image(before.play_turn(played), look, reply)
    right = pitch_image(before.play_turn(better), look)
    both = Image.new("P", (2 * left.width, left.height))
    both.putpalette(palette(look).rgb)
    for image, x, good in ((left, 0, False), (right, left.width, True)):
        shown = _judged(image, square_size(before.pitch), look, good) if judged else image
        both.paste(shown, (x, 0))
    return encode_png(both)


def _judged(image: Image.Image, square: int, look: Look, good: bool) -> Image.Image:
    """The pitch with a tick or a cross in the corner beside the north goal."""
    canvas = Canvas((2 * square, round(1.75 * square)), scale=square)
    canvas.image.paste(image.crop((0, 0, *canvas.image.size)).convert("RGBA"))
    x, y = centre = (1.1, 1.0)
    canvas.disc(centre, 0.7, WHITE)
    canvas.disc(centre, 0.63, GREEN if good else RED)
    if good:
        canvas.line([(x - 0.3, y + 0.03), (x - 0.09, y + 0.25), (x + 0.31, y - 0.22)], 0.17, WHITE)
    else:
        cross(canvas, centre, 0.24, WHITE)
    image.paste(palette(look).apply(canvas.image.convert("RGB")))
    return image
