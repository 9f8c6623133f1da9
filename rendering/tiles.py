"""Pictures put together from small cached tiles.

The ground and every sprite are cut along one grid of half squares. A tile of the picture is
then a short stack of pieces, and the same few stacks recur in every match. Each is blended in
full colour and matched to the palette once, so lines are smooth where they meet and cross,
while drawing a position is little more than joining bytes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import repeat

from PIL import Image

from rendering.looks import Look, palette
from rendering.png import Band, band, png

Piece = bytes
"""The RGBA pixels of one tile."""

Sprite = tuple[tuple[int, int, Piece], ...]
"""Pieces, each with its column and row counted from the point that the sprite stands on."""


@dataclass(frozen=True, slots=True, eq=False)
class _Tile:
    """Palette indices, line by line. It compares by identity, which makes a row a cheap key."""

    lines: tuple[bytes, ...]


def cut(image: Image.Image, tile: int) -> Iterator[tuple[int, int, Piece]]:
    """The tiles of an RGBA image that show anything, column by column."""
    for left in range(0, image.width, tile):
        for top in range(0, image.height, tile):
            part = image.crop((left, top, left + tile, top + tile))
            if part.getbbox():
                yield left // tile, top // tile, _shared(part.tobytes())


class Mosaic:
    """A picture in the making: the stack of pieces on each tile, column by column."""

    def __init__(self, look: Look, tile: int, rows: int, ground: Iterable[Piece]) -> None:
        self._look = look
        self._tile = tile
        self._rows = rows
        self._stacks: list[tuple[Piece, ...]] = [(piece,) for piece in ground]

    def add(self, sprite: Sprite, column: int, row: int) -> None:
        stacks, rows = self._stacks, self._rows
        for across, down, piece in sprite:
            stacks[(column + across) * rows + row + down] += (piece,)

    def image(self) -> Image.Image:
        pixels = b"".join([line for row in self._tile_rows() for line in _lines(row)])
        image = Image.frombytes("P", self._size, pixels)
        image.putpalette(palette(self._look).rgb)
        return image

    def png(self) -> bytes:
        return png(self._size, palette(self._look).rgb, list(map(_band, self._tile_rows())))

    @property
    def _size(self) -> tuple[int, int]:
        return len(self._stacks) // self._rows * self._tile, self._rows * self._tile

    def _tile_rows(self) -> list[tuple[_Tile, ...]]:
        tiles = tuple(map(_blend, repeat(self._look), repeat(self._tile), self._stacks))
        return [tiles[row :: self._rows] for row in range(self._rows)]


def _lines(row: tuple[_Tile, ...]) -> Iterator[bytes]:
    return map(b"".join, zip(*[tile.lines for tile in row], strict=True))


# Enough for the present boards of over a thousand matches, at about 1.5 kB an entry.
@lru_cache(maxsize=30_000)
def _band(row: tuple[_Tile, ...]) -> Band:
    return band(_lines(row))


@lru_cache(maxsize=2048)
def _shared(piece: Piece) -> Piece:
    """One copy of equal pieces, which saves memory and lets them compare by identity."""
    return piece


@lru_cache(maxsize=50_000)
def _shared_line(line: bytes) -> bytes:
    return line


@lru_cache(maxsize=40_000)
def _blend(look: Look, tile: int, stack: tuple[Piece, ...]) -> _Tile:
    layers = (Image.frombuffer("RGBA", (tile, tile), p, "raw", "RGBA", 0, 1) for p in stack)
    pixels = palette(look).apply(reduce(Image.alpha_composite, layers)).tobytes()
    lines = [pixels[at : at + tile] for at in range(0, len(pixels), tile)]
    return _Tile(tuple(map(_shared_line, lines)))
