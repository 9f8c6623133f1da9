"""Pictures put together from small cached tiles.

The ground and every sprite are cut along one grid of half squares. A tile of the picture is
then a short stack of pieces, and the same few stacks recur in every match. Each is blended in
full colour and matched to the palette once, so lines are smooth where they meet and cross,
while drawing a position is little more than joining bytes.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from typing import Any

from PIL import Image

from rendering.looks import Look, palette
from rendering.png import Band, band, png

# Python pools objects of up to 512 bytes. Larger ones, as they come and go in a cache, leave gaps
# in the heap that cost a busy process over 100 MB.
_CHUNK_BYTES = 448

Piece = bytes
"""The RGBA pixels of one tile."""


@dataclass(frozen=True, slots=True, eq=False)
class Strip:
    """One row of an image's pieces, each with its column. It compares by identity."""

    pieces: tuple[tuple[int, Piece], ...]


Sprite = tuple[tuple[int, Strip], ...]
"""Strips, each with its row. Rows and columns count from the point that the sprite stands on."""

Placed = tuple[Sprite, tuple[int, int]]
"""A sprite and the point that it stands on."""

_Row = tuple[Any, ...]
"""All that is drawn on a row of tiles, bottom first: a strip, its column, a strip, its column."""


def cut(image: Image.Image, tile: int, origin: int = 0) -> Sprite:
    """The tiles of an RGBA image that show anything. `origin` is the row and column that is 0."""
    strips = []
    for top in range(0, image.height, tile):
        parts = (image.crop((x, top, x + tile, top + tile)) for x in range(0, image.width, tile))
        pieces = tuple(
            (column, _shared(part.tobytes()))
            for column, part in enumerate(parts, -origin)
            if part.getbbox()
        )
        if pieces:
            strips.append((top // tile - origin, Strip(pieces)))
    return tuple(strips)


class Mosaic:
    """A picture in the making. A row that is drawn as before costs only one look-up."""

    def __init__(self, look: Look, tile: int, ground: Sprite) -> None:
        self._look = look
        self._tile = tile
        self._rows: list[list[Any]] = [[strip, 0] for _, strip in ground]
        self._size = len(ground[0][1].pieces) * tile, len(ground) * tile

    def add(self, placed: Iterable[Placed], margin: tuple[int, int]) -> None:
        """Sprites, bottom first, each on a point that counts whole squares from `margin`."""
        rows, (left, top) = self._rows, margin
        for sprite, (x, y) in placed:
            column, row = 2 * (x + left), 2 * (y + top)
            for down, strip in sprite:
                rows[row + down] += strip, column

    def image(self) -> Image.Image:
        rows = (_pixels(self._look, self._tile, tuple(row)) for row in self._rows)
        image = Image.frombytes("P", self._size, b"".join(rows))
        image.putpalette(palette(self._look).rgb)
        return image

    def png(self) -> bytes:
        bands = [_band(self._look, self._tile, tuple(row)) for row in self._rows]
        return png(self._size, palette(self._look).rgb, bands)


def _lines(look: Look, tile: int, row: _Row) -> list[bytes]:
    stacks: list[tuple[Piece, ...]] = [()] * len(row[0].pieces)
    for strip, column in zip(row[::2], row[1::2], strict=True):
        for across, piece in strip.pieces:
            stacks[column + across] += (piece,)
    columns = b"".join(chain.from_iterable(map(_blend, repeat(look), repeat(tile), stacks)))
    return [columns[line::tile] for line in range(tile)]


# Enough for an animation's next frame.
@lru_cache(maxsize=100)
def _pixels(look: Look, tile: int, row: _Row) -> bytes:
    return b"".join(_lines(look, tile, row))


# Enough for the present boards of over a thousand matches, at about 2 kB an entry.
@lru_cache(maxsize=30_000)
def _band(look: Look, tile: int, row: _Row) -> Band:
    return band(_lines(look, tile, row))


@lru_cache(maxsize=2048)
def _shared(piece: Piece) -> Piece:
    """One copy of equal pieces, which saves memory and lets them compare by identity."""
    return piece


@lru_cache(maxsize=2048)
def _layer(tile: int, piece: Piece) -> Image.Image:
    return Image.frombytes("RGBA", (tile, tile), piece).transpose(Image.Transpose.TRANSPOSE)


# Most new stacks are the ball or the last turn on top of a common one.
@lru_cache(maxsize=2048)
def _stacked(tile: int, stack: tuple[Piece, ...]) -> Image.Image:
    top = _layer(tile, stack[-1])
    return Image.alpha_composite(_stacked(tile, stack[:-1]), top) if stack[1:] else top


@lru_cache(maxsize=40_000)
def _blend(look: Look, tile: int, stack: tuple[Piece, ...]) -> tuple[bytes, ...]:
    """A tile's palette indices, column by column, so that tiles side by side simply join."""
    pixels = palette(look).apply(_stacked(tile, stack)).tobytes()
    return tuple(pixels[at : at + _CHUNK_BYTES] for at in range(0, len(pixels), _CHUNK_BYTES))
