"""Pictures of several pitches side by side: the lesson, and a turn beside a better one."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from rendering.drawing import Canvas, encode_png
from rendering.ground import square_size
from rendering.looks import COLOURS, GREEN, RED, WHITE, Look, palette
from rendering.pitch import pitch_image
from rendering.sprites import cross
from rules import Direction, Game, Pitch

# A turn that bounces off a line and then the wall; a goal; a trap in the corner.
LESSONS = ("6 6 3 6 071", "0 7 01", "7 0 6 7")
LESSON_PITCH = Pitch(6, 6)


@cache
def lesson_png(look: Look = Look.GREEN) -> bytes:
    """Three numbered examples: 1 a bounce, 2 a goal, 3 a trap."""
    colours, square = COLOURS[look], square_size(LESSON_PITCH)
    # Each panel shows the north-west of its pitch, in squares of the whole picture.
    left, top, width, height, gap = 0.25, 0.25, 5.25, 6.25, 0.25
    size = round((3 * width + 2 * gap) * square), round(height * square)
    canvas = Canvas(size, scale=square)
    window = (left, top, left + width, top + height)
    x0, y0, x1, y1 = (round(edge * square) for edge in window)
    for index, moves in enumerate(LESSONS):
        x = index * (width + gap)
        image = pitch_image(Game.from_notation(moves, LESSON_PITCH), look, arrows=True)
        canvas.picture(image.crop((x0, y0, x1, y1)), (x, 0), 0.3)
        badge = (x + 0.62, 0.6)
        canvas.disc(badge, 0.44, colours.outline)
        canvas.label(badge, str(index + 1), 0.72, colours.surround)
    return encode_png(canvas.image)


def comparison_png(
    before: Game,
    played: Sequence[Direction],
    better: Sequence[Direction],
    look: Look = Look.GREEN,
) -> bytes:
    """The turn played (left, with a cross) beside a better one (right, with a tick).

    Raises `IllegalStep` if either is not a turn, or part of one, in that game.
    """
    left, right = (
        pitch_image(before.play_turn(steps), look, arrows=True) for steps in (played, better)
    )
    both = Image.new("P", (2 * left.width, left.height))
    both.putpalette(palette(look).rgb)
    for image, x, good in ((left, 0, False), (right, left.width, True)):
        both.paste(_judged(image, square_size(before.pitch), look, good), (x, 0))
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
    image.paste(palette(look).apply(canvas.image))
    return image
