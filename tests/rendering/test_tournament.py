import io
from dataclasses import replace

import pytest
from PIL import Image

from rendering import tournament_png
from rendering.looks import GOLD
from rules.tournament import Decision, Draw, Format


def gold_pixels(png):
    colours = Image.open(io.BytesIO(png)).convert("RGB").getcolors(1 << 20)
    return sum(count for count, colour in colours if colour == GOLD)


@pytest.mark.parametrize("size", [3, 4, 7, 9])
@pytest.mark.parametrize("format", Format)
def test_every_result_changes_the_picture_and_the_champion_is_gold(format, size):
    draw, pictures = Draw(format, size), []
    while not draw.finished:
        earlier, opened = draw.fixtures, draw.next_round()
        pictures.append(tournament_png(replace(draw, fixtures=[*earlier, *opened])))
        played = [f if f.decision else f.awarded(Decision.PLAYED, f.players) for f in opened]
        draw = replace(draw, fixtures=[*earlier, *played])
    final = tournament_png(draw)
    assert len({*pictures, final}) == draw.rounds + 1
    assert gold_pixels(final) > max(map(gold_pixels, pictures))
