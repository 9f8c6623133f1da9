"""The colours of each look, and the fixed palette that keeps its pictures small."""

import math
import threading
from dataclasses import astuple, dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations

from PIL import Image

from rendering.drawing import Colour, mix
from rules import Side


class Look(StrEnum):
    GREEN = "green"
    PAPER = "paper"


# Every channel is a multiple of 4, the precision at which Pillow matches colours to a palette.
WHITE: Colour = (252, 252, 252)
BLACK: Colour = (20, 24, 32)
GOLD: Colour = (252, 212, 64)
RED: Colour = (220, 40, 56)
GREEN: Colour = (24, 160, 88)
VIOLET: Colour = (148, 92, 236)
# One for each of a team's proposals, and none like a side's.
PROPOSALS: tuple[Colour, ...] = ((252, 240, 96), (252, 124, 204), (108, 244, 164), WHITE)


@dataclass(frozen=True)
class Colours:
    surround: Colour
    field: Colour
    stripe: Colour
    grid: Colour
    outline: Colour
    kept: Colour
    first: Colour
    second: Colour
    second_gap: Colour
    first_bright: Colour
    second_bright: Colour
    first_way: Colour
    second_way: Colour
    net: Colour
    plan: Colour

    def of(self, side: Side) -> Colour:
        return self.first if side is Side.FIRST else self.second

    def way(self, side: Side) -> Colour:
        """A side's colour on the ground, faint enough for its own lines to show on it."""
        return self.first_way if side is Side.FIRST else self.second_way

    def bright(self, side: Side) -> Colour:
        """A side's colour where it is edged with black."""
        return self.first_bright if side is Side.FIRST else self.second_bright


COLOURS = {
    Look.GREEN: Colours(
        surround=(12, 48, 36),
        field=(28, 100, 60),
        stripe=(24, 88, 52),
        grid=(48, 116, 76),
        outline=(236, 244, 236),
        kept=(184, 196, 188),
        first=(100, 188, 252),
        second=(252, 172, 60),
        second_gap=(140, 96, 28),
        first_bright=(132, 208, 252),
        second_bright=(252, 188, 80),
        first_way=(36, 116, 184),
        second_way=(160, 108, 32),
        net=(36, 48, 48),
        plan=(56, 28, 104),
    ),
    Look.PAPER: Colours(
        surround=(244, 240, 228),
        field=(252, 252, 244),
        stripe=(252, 252, 244),
        grid=(200, 216, 228),
        outline=(44, 48, 64),
        kept=(104, 108, 116),
        first=(28, 84, 200),
        second=(228, 108, 8),
        second_gap=(248, 196, 144),
        first_bright=(84, 148, 252),
        second_bright=(252, 148, 40),
        first_way=(164, 196, 248),
        second_way=(252, 204, 152),
        net=(228, 228, 228),
        plan=(228, 212, 252),
    ),
}

# The last index is left free for the unchanged pixels of a GIF frame.
TRANSPARENT = 255


class Palette:
    """Some exact colours, and an even spread of the blends that anti-aliasing makes of them."""

    def __init__(self, exact: list[Colour]) -> None:
        chosen = list(dict.fromkeys(exact))
        blends = {mix(a, b, i / 8) for a, b in combinations(chosen, 2) for i in range(1, 8)}
        gaps = {blend: min(math.dist(blend, c) for c in chosen) for blend in sorted(blends)}
        while len(chosen) < TRANSPARENT:
            worst = max(gaps, key=gaps.__getitem__)
            chosen.append(worst)
            gaps = {blend: min(gap, math.dist(blend, worst)) for blend, gap in gaps.items()}
        self.rgb = bytes(channel for colour in chosen for channel in colour)
        self._matcher = Image.new("P", (1, 1))
        self._matcher.putpalette(self.rgb)
        # Pillow fills a look-up table inside the matcher as it goes, without the GIL.
        self._lock = threading.Lock()

    def apply(self, image: Image.Image) -> Image.Image:
        with self._lock:
            return image.convert("RGB").quantize(palette=self._matcher, dither=Image.Dither.NONE)


@cache
def palette(look: Look) -> Palette:
    return Palette([*astuple(COLOURS[look]), WHITE, BLACK, GOLD, RED, GREEN, VIOLET, *PROPOSALS])
