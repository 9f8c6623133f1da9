"""The application's icon: a few steps on squared paper. Discord crops it to a circle."""

import io
import math

from PIL import Image, ImageDraw

_PIXELS, _OVERSAMPLE, _SQUARES = 512, 3, 4
_FIELD, _GRID, _WHITE, _BLACK = "#1c643c", "#3c8458", "#fcfcfc", "#141820"
# The grid's lines lie at half squares, and the ball ends the last path.
_PATHS = {
    "#fcac3c": [(0.5, 2.5), (1.5, 3.5), (2.5, 3.5)],
    "#64bcfc": [(2.5, 3.5), (1.5, 2.5), (2.5, 1.5)],
}
_LINE, _BALL = 0.22, 0.72


def icon_png() -> bytes:
    size = _PIXELS * _OVERSAMPLE
    square = size / _SQUARES
    image = Image.new("RGB", (size, size), _FIELD)
    draw = ImageDraw.Draw(image)
    for number in range(_SQUARES):
        at = (number + 0.5) * square
        draw.line([(at, 0), (at, size)], _GRID, round(square / 24))
        draw.line([(0, at), (size, at)], _GRID, round(square / 24))
    for colour, path in _PATHS.items():
        points = [(x * square, y * square) for x, y in path]
        draw.line(points, colour, round(_LINE * square))
        for point in points:
            draw.circle(point, _LINE * square / 2, colour)
    _draw_ball(draw, points[-1], _BALL * square)
    file = io.BytesIO()
    image.reduce(_OVERSAMPLE).save(file, "PNG")
    return file.getvalue()


def _draw_ball(draw: ImageDraw.ImageDraw, centre: tuple[float, float], radius: float) -> None:
    seam = round(radius / 12)
    draw.circle(centre, radius, _WHITE, _BLACK, seam)
    draw.regular_polygon((centre, radius * 0.45), 5, fill=_BLACK)
    for corner in range(5):
        angle = math.tau * corner / 5
        reach = radius - seam / 2
        end = centre[0] + reach * math.sin(angle), centre[1] - reach * math.cos(angle)
        draw.line([centre, end], _BLACK, seam)
