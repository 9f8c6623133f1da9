import io
from dataclasses import replace

import pytest
from PIL import Image

from rendering import tournament_png
from rendering.looks import GOLD
from rules.tournament import Decision, Draw, Fixture, Format


def gold_pixels(png):
    colours = Image.open(io.BytesIO(png)).convert("RGB").getcolors(1 << 20)
    return sum(count for count, colour in colours if colour == GOLD)


@pytest.mark.parametrize("size", [3, 4, 7, 9])
@pytest.mark.parametrize("format", [Format.KNOCKOUT, Format.ROUND_ROBIN])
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


@pytest.mark.parametrize("format", [Format.SWISS, Format.ARENA])
def test_a_crowds_picture_follows_its_leaders_and_stays_small(format):
    waiting = Fixture(1, 0, 1, 100)
    won = waiting.awarded(Decision.PLAYED, [100])
    states = [[], [waiting], [won], [won, Fixture(2, 0, 2, 100, Decision.PLAYED, 2)]]
    pictures = {tournament_png(Draw(format, 128, fixtures)) for fixtures in states}
    assert len(pictures) == len(states)
    assert max(Image.open(io.BytesIO(pictures.pop())).size) < 1000
