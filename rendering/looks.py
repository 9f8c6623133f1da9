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


@dataclass(frozen=True)
class Colours:
    surround: Colour
    field: Colour
    stripe: Colour
    grid: Colour
    outline: Colour
    kept: Colour
    highlight: Colour
    first: Colour
    second: Colour
    second_gap: Colour
    first_net: Colour
    second_net: Colour

    def of(self, side: Side) -> Colour:
        return self.first if side is Side.FIRST else self.second

    def net(self, attacker: Side) -> Colour:
        return self.first_net if attacker is Side.FIRST else self.second_net


COLOURS = {
    Look.GREEN: Colours(
        surround=(12, 48, 36),
        field=(28, 100, 60),
        stripe=(24, 88, 52),
        grid=(48, 116, 76),
        outline=(236, 244, 236),
        kept=(116, 160, 132),
        highlight=WHITE,
        first=(100, 188, 252),
        second=(252, 172, 60),
        second_gap=(140, 96, 28),
        first_net=(20, 68, 104),
        second_net=(96, 64, 24),
    ),
    Look.PAPER: Colours(
        surround=(244, 240, 228),
        field=(252, 252, 244),
        stripe=(252, 252, 244),
        grid=(200, 216, 228),
        outline=(44, 48, 64),
        kept=(172, 172, 176),
        highlight=(252, 232, 112),
        first=(28, 84, 200),
        second=(228, 108, 8),
        second_gap=(248, 196, 144),
        first_net=(208, 224, 252),
        second_net=(252, 224, 192),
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
    return Palette([*astuple(COLOURS[look]), WHITE, BLACK, GOLD, RED, GREEN])
