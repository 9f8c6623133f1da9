"""The colours of each look, and the fixed palette that keeps its pictures small."""

import math
import threading
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import chain, product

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
# For a team's proposals, from A on and then round again. None is like a side's.
PROPOSALS: tuple[Colour, ...] = (
    (252, 236, 80),
    (252, 124, 204),
    (108, 244, 164),
    WHITE,
    (188, 156, 252),
    (252, 112, 104),
    (180, 216, 48),
)


@dataclass(frozen=True)
class Colours:
    surround: Colour
    field: Colour
    stripe: Colour
    grid: Colour
    net: Colour
    outline: Colour
    coordinates: Colour
    joint: Colour
    kept: Colour
    plan: Colour
    track: Colour
    # Each side's older lines, its own bright colour, and the surround when it has won.
    played: dict[Side, Colour]
    bright: dict[Side, Colour]
    won: dict[Side, Colour]


COLOURS = {
    Look.GREEN: Colours(
        surround=(12, 40, 32),
        field=(20, 84, 52),
        stripe=(20, 76, 48),
        grid=(36, 100, 68),
        net=(16, 56, 40),
        outline=(236, 244, 236),
        coordinates=(164, 196, 180),
        joint=(176, 208, 192),
        kept=(140, 160, 148),
        plan=(48, 28, 92),
        track=VIOLET,
        played={Side.FIRST: (72, 152, 216), Side.SECOND: (196, 144, 60)},
        bright={Side.FIRST: (144, 224, 252), Side.SECOND: (252, 192, 80)},
        won={Side.FIRST: (16, 68, 148), Side.SECOND: (180, 76, 8)},
    ),
    Look.PAPER: Colours(
        surround=(244, 240, 228),
        field=(252, 252, 244),
        stripe=(252, 252, 244),
        grid=(216, 228, 236),
        net=(236, 236, 232),
        outline=(44, 48, 64),
        coordinates=(92, 96, 112),
        joint=(100, 108, 128),
        kept=(144, 148, 156),
        plan=(228, 212, 252),
        track=(200, 168, 252),
        played={Side.FIRST: (100, 136, 204), Side.SECOND: (224, 152, 88)},
        bright={Side.FIRST: (0, 64, 228), Side.SECOND: (236, 84, 0)},
        won={Side.FIRST: (200, 220, 252), Side.SECOND: (252, 220, 180)},
    ),
}

# The last index is left free for the unchanged pixels of a GIF frame.
TRANSPARENT = 255


class Palette:
    """Exact colours, and an even spread of the blends that anti-aliasing makes of them."""

    def __init__(self, grounds: list[Colour], inks: list[Colour]) -> None:
        chosen = list(dict.fromkeys([*grounds, *inks]))
        blends = {mix(a, b, i / 6) for a, b in product(grounds, chosen) for i in range(1, 6)}
        gaps = {blend: min(math.dist(blend, c) for c in chosen) for blend in sorted(blends)}
        while len(chosen) < TRANSPARENT:
            worst = max(gaps, key=gaps.__getitem__)
            chosen.append(worst)
            gaps = {blend: min(gap, math.dist(blend, worst)) for blend, gap in gaps.items()}
        self.rgb = bytes(chain.from_iterable(chosen))
        self._matcher = Image.new("P", (1, 1))
        self._matcher.putpalette(self.rgb)
        # Pillow fills a look-up table inside the matcher as it goes, without the GIL.
        self._lock = threading.Lock()

    def apply(self, image: Image.Image) -> Image.Image:
        """An RGB image as the nearest of the palette's indices."""
        with self._lock:
            return image.quantize(palette=self._matcher, dither=Image.Dither.NONE)


@cache
def palette(look: Look) -> Palette:
    of = COLOURS[look]
    grounds = [of.field, of.surround, of.plan, *of.won.values(), BLACK, WHITE]
    markings = [of.stripe, of.grid, of.net, of.outline, of.coordinates, of.track]
    lines = [of.joint, of.kept, *of.played.values(), *of.bright.values(), *PROPOSALS]
    return Palette(grounds, [*markings, *lines, GOLD, RED, GREEN, VIOLET])
