"""Pictures put together from small cached tiles.

The ground and every sprite are cut along one grid of half squares. A tile of the picture is
then a short stack of pieces, and the same few stacks recur in every match. Each is blended in
full colour and matched to the palette once, so lines are smooth where they meet and cross,
while drawing a position is little more than joining bytes.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce

from PIL import Image

from rendering.looks import Look, palette

Piece = bytes
"""The RGBA pixels of one tile."""

Sprite = tuple[tuple[int, int, Piece], ...]
"""Pieces, each with its column and row counted from the point that the sprite stands on."""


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
        look, tile, rows = self._look, self._tile, self._rows
        columns, height = len(self._stacks) // rows, rows * tile
        image = Image.new("P", (columns * tile, height), None)
        for column in range(columns):
            stacks = self._stacks[column * rows : (column + 1) * rows]
            pixels = b"".join([half for stack in stacks for half in _blend(look, tile, stack)])
            strip = Image.frombuffer("P", (tile, height), pixels, "raw", "P", 0, 1)
            image.paste(strip, (column * tile, 0))
        image.putpalette(palette(look).rgb)
        return image


@lru_cache(maxsize=2048)
def _shared(piece: Piece) -> Piece:
    """One copy of equal pieces, which saves memory and lets them compare by identity."""
    return piece


# An entry takes about 1 kB.
@lru_cache(maxsize=20_000)
def _blend(look: Look, tile: int, stack: tuple[Piece, ...]) -> tuple[bytes, bytes]:
    """The palette indices of a tile's upper and lower half."""
    layers = (Image.frombuffer("RGBA", (tile, tile), p, "raw", "RGBA", 0, 1) for p in stack)
    pixels = palette(look).apply(reduce(Image.alpha_composite, layers)).tobytes()
    # Each half is under 512 bytes, so Python keeps it in its own pools. Whole tiles would come
    # and go among Pillow's large buffers, and riddle the heap with holes three times their size.
    middle = len(pixels) // 2
    return pixels[:middle], pixels[middle:]
