"""Pictures put together from small cached tiles.

The ground and every sprite are cut along one grid of half squares. A tile of the picture is
then a short stack of pieces, and the same few stacks recur in every match. Each is blended in
full colour and matched to the palette once, so lines are smooth where they meet and cross,
while drawing a position is little more than joining bytes.

Tiles are compressed in bands, one around each row of points. A step changes two or three.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from PIL import Image

from rendering.looks import Look, palette
from rendering.png import Band, band, lines_of, png

# Squares left of the pitch and above it (the goal and a margin), and the same on the far sides.
MARGIN_X = 1
MARGIN_Y = 2

# Python pools objects of up to 512 bytes. Whole tiles, as they come and go in a cache, leave gaps
# in the heap that grow without end.
_CHUNK_BYTES = 448

Piece = bytes
"""A layer's number, then one tile of compressed RGBA pixels. So pieces sort from the bottom up."""


@dataclass(frozen=True, slots=True, eq=False)
class Strip:
    """A sprite's pieces in one band. It compares by identity.

    Each has its place, which counts the band's tiles in columns: upper, lower, upper, lower.
    """

    pieces: tuple[tuple[int, Piece], ...]


Sprite = tuple[tuple[int, Strip], ...]
"""Strips, each with its band. Bands and places count from the point that the sprite stands on."""

Placed = tuple[Sprite, tuple[int, int]]
"""A sprite and the point that it stands on."""

_Row = tuple[Any, ...]
"""All that is drawn in a band: the ground's strip, and then each other strip and its point's x."""


def cut(layers: Mapping[int, Image.Image], square: int, origin: int = 0) -> Sprite:
    """The tiles that show anything. The sprite's point is `origin` squares from top and left."""
    tile, found = square // 2, defaultdict(list)
    for layer, image in layers.items():
        left, top, right, bottom = image.getbbox() or (0, 0, 0, 0)
        for x, y in product(
            range(left - left % tile, right, tile), range(top - top % tile, bottom, tile)
        ):
            part = image.crop((x, y, x + tile, y + tile)).transpose(Image.Transpose.TRANSPOSE)
            if part.getbbox():
                down, lower = divmod(y // tile - 2 * origin + 1, 2)
                place = 2 * (x // tile - 2 * origin) + lower
                piece = _shared(bytes([layer]) + zlib.compress(part.tobytes(), 1))
                found[down].append(_shared((place, piece)))
    return tuple((down, Strip(tuple(found[down]))) for down in sorted(found))


class Mosaic:
    """A picture in the making. A band that is drawn as before costs only one look-up."""

    def __init__(self, look: Look, square: int, ground: Sprite, placed: Iterable[Placed]) -> None:
        self._look, self._tile = look, square // 2
        rows: list[list[Any]] = [[strip] for _, strip in ground]
        for sprite, (x, y) in placed:
            for down, strip in sprite:
                rows[MARGIN_Y + y + down] += strip, x
        self._rows = list(map(tuple, rows))
        self._size = len(ground[0][1].pieces) * self._tile, (len(ground) - 1) * square

    def image(self) -> Image.Image:
        lines = b"".join([_pixels(self._look, self._tile, row) for row in self._rows])
        image = Image.frombytes("P", self._size, lines[1:], "raw", "P", self._size[0] + 1)
        image.putpalette(palette(self._look).rgb)
        return image

    def png(self) -> bytes:
        bands = [_band(self._look, self._tile, row) for row in self._rows]
        return png(self._size, palette(self._look).rgb, bands)


def forget() -> None:
    """Give up the caches' memory."""
    for cached in (_pixels, _band, _blend, _layer, _shared):
        cached.cache_clear()


def _lines(look: Look, tile: int, row: _Row) -> list[bytes]:
    ground = row[0]
    stacks: list[tuple[Piece, ...]] = [()] * (ground.pieces[-1][0] + 1)
    for strip, x in zip(row[1::2], row[2::2], strict=True):
        first = 4 * (x + MARGIN_X)
        for place, piece in strip.pieces:
            if piece not in stacks[place := first + place]:
                stacks[place] += (piece,)
    halves: tuple[list[bytes], ...] = [], []
    for place, piece in ground.pieces:
        stack = stacks[place]
        halves[place % 2].extend(_blend(look, tile, piece, *(stack and sorted(stack))))
    return [half[line::tile] for half in map(b"".join, halves) if half for line in range(tile)]


# Enough for an animation's next frame.
@lru_cache(maxsize=32)
def _pixels(look: Look, tile: int, row: _Row) -> bytes:
    """From the compressed band, since most animations are of boards that were just drawn."""
    return lines_of(_band(look, tile, row))


# Enough for the present boards of a thousand matches, at about 2 kB an entry.
@lru_cache(maxsize=7200)
def _band(look: Look, tile: int, row: _Row) -> Band:
    return band(_lines(look, tile, row))


# About 1 kB an entry.
@lru_cache(maxsize=5000)
def _blend(look: Look, tile: int, ground: Piece, *stack: Piece) -> tuple[bytes, ...]:
    """A tile's palette indices, column by column, so that tiles side by side simply join."""
    blend = _layer(tile, ground).convert("RGB")
    for piece in stack:
        layer = _layer(tile, piece).im
        blend.im.paste(layer, (0, 0, tile, tile), layer)  # `Image.paste` is mostly checks.
    pixels = palette(look).apply(blend).tobytes()
    return tuple(pixels[at : at + _CHUNK_BYTES] for at in range(0, len(pixels), _CHUNK_BYTES))


@lru_cache(maxsize=400)
def _layer(tile: int, piece: Piece) -> Image.Image:
    return Image.frombytes("RGBA", (tile, tile), zlib.decompress(piece[1:]))


@lru_cache(maxsize=4096)
def _shared(value: Any) -> Any:
    """One copy of equal values, which saves memory and lets them compare by identity."""
    return value
