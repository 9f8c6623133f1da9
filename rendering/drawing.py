"""Anti-aliased shapes and numbers, which Pillow does not draw by itself."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Spot = tuple[float, float]

_OVERSAMPLE = 4


def mix(base: Colour, tint: Colour, amount: float) -> Colour:
    """The colour that lies `amount` of the way from `base` to `tint`."""
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(base, tint, strict=True))
    return red, green, blue


def towards(centre: Spot, radius: float, degrees: float) -> Spot:
    """The spot at a compass bearing from `centre`."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def regular(centre: Spot, radius: float, corners: int, degrees: float = 0) -> list[Spot]:
    """The corners of a regular polygon, the first at the given bearing."""
    return [towards(centre, radius, degrees + 360 * i / corners) for i in range(corners)]


def triangle(centre: Spot, radius: float, up: bool) -> list[Spot]:
    x, y = centre
    forward = 0.8 * (-radius if up else radius)
    return [(x, y + forward), (x - radius, y - forward), (x + radius, y - forward)]


class Canvas:
    """An RGBA image. Lengths are in units of `scale` pixels, counted from the pixel `origin`."""

    def __init__(
        self,
        size: tuple[int, int],
        background: Colour | None = None,
        *,
        scale: float = 1,
        origin: Spot = (0, 0),
    ) -> None:
        self.image = Image.new("RGBA", size, background or (0, 0, 0, 0))
        self._scale = scale
        self._origin = origin

    def box(self, corner: Spot, opposite: Spot, colour: Colour) -> None:
        """A rectangle from its top left to its bottom right, snapped to whole pixels."""
        left, top, right, bottom = map(round, (*self._pixel(corner), *self._pixel(opposite)))
        self.image.paste(colour, (left, top, right, bottom))

    def disc(self, centre: Spot, radius: float, colour: Colour, opacity: float = 1) -> None:
        self.line([centre], 2 * radius, colour, opacity)

    def ring(self, centre: Spot, radius: float, width: float, colour: Colour) -> None:
        corners = regular(centre, radius, 72)
        self.line([*corners, corners[0]], width, colour)

    def line(self, path: Sequence[Spot], width: float, colour: Colour, opacity: float = 1) -> None:
        """A line through `path` with round ends and joins."""
        self._fill(path, width / 2, colour, opacity, solid=False)

    def polygon(self, corners: Sequence[Spot], colour: Colour, rounding: float = 0) -> None:
        """A filled polygon, grown by `rounding` on every side."""
        self._fill([*corners, corners[0]], rounding, colour, 1, solid=True)

    def panel(self, corner: Spot, opposite: Spot, radius: float, colour: Colour) -> None:
        """A rectangle with round corners."""
        left, top = corner[0] + radius, corner[1] + radius
        right, bottom = opposite[0] - radius, opposite[1] - radius
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], colour, radius)

    def label(self, at: Spot, text: str, size: float, colour: Colour, anchor: str = "mm") -> None:
        """Plain letters and digits, in Pillow's own font so that every machine draws the same."""
        font = _font(round(size * self._scale))
        ImageDraw.Draw(self.image).text(
            self._pixel(at), text, colour, font, anchor, stroke_width=size * self._scale / 50
        )

    def _pixel(self, spot: Spot) -> Spot:
        return self._origin[0] + spot[0] * self._scale, self._origin[1] + spot[1] * self._scale

    def _fill(
        self, path: Sequence[Spot], radius: float, colour: Colour, opacity: float, *, solid: bool
    ) -> None:
        xs, ys = zip(*map(self._pixel, path), strict=True)
        radius *= self._scale
        left, top = max(0, math.floor(min(xs) - radius)), max(0, math.floor(min(ys) - radius))
        right = min(self.image.width, math.ceil(max(xs) + radius))
        bottom = min(self.image.height, math.ceil(max(ys) + radius))
        if right <= left or bottom <= top:
            return
        mask = Image.new("L", ((right - left) * _OVERSAMPLE, (bottom - top) * _OVERSAMPLE))
        spots = [
            ((x - left) * _OVERSAMPLE, (y - top) * _OVERSAMPLE) for x, y in zip(xs, ys, strict=True)
        ]
        _trace(ImageDraw.Draw(mask), spots, radius * _OVERSAMPLE, round(255 * opacity), solid)
        layer = Image.new("RGBA", (right - left, bottom - top), colour)
        layer.putalpha(mask.reduce(_OVERSAMPLE))
        self.image.alpha_composite(layer, (left, top))


def cross(canvas: Canvas, centre: Spot, reach: float, colour: Colour) -> None:
    x, y = centre
    for slope in (-reach, reach):
        canvas.line([(x - reach, y - slope), (x + reach, y + slope)], 0.7 * reach, colour)


def _trace(
    draw: ImageDraw.ImageDraw, path: Sequence[Spot], radius: float, ink: int, solid: bool
) -> None:
    if solid:
        draw.polygon(path, ink)
    if radius < 1:
        return
    # Pillow fills the pixels on a shape's far edge too, so shapes are drawn a little smaller.
    reach = radius - 0.5
    for x, y in path:
        draw.ellipse((x - reach, y - reach, x + reach, y + reach), ink)
    for (x0, y0), (x1, y1) in pairwise(path):
        if length := math.hypot(x1 - x0, y1 - y0):
            dx, dy = (y1 - y0) / length * reach, (x0 - x1) / length * reach
            sides = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
            draw.polygon(sides, ink)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def encode_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
