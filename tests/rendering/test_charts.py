import io
import math

import pytest
from PIL import Image, ImageChops

from rendering import chances_chart_png, rating_chart_png
from rendering.charts import CARD, SIDES
from rendering.looks import GOLD, RED, WHITE

BLUE, ORANGE = SIDES.values()
MIDDLE = 198


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def rows_of(colour, image, x):
    return [y for y in range(image.height) if image.getpixel((x, y)) == colour]


def extent(colour, image):
    difference = ImageChops.difference(image, Image.new("RGB", image.size, colour))
    return difference.convert("L").point([255] + [0] * 255).getbbox()


@pytest.mark.parametrize("count", [2, 30, 3000])
@pytest.mark.parametrize("slope", [1, -1])
def test_a_rating_line_goes_the_way_the_rating_did(count, slope):
    image = opened(rating_chart_png([1500 + slope * 300 * i / count for i in range(count)]))
    early, late = rows_of(BLUE, image, 150)[0], rows_of(BLUE, image, 620)[0]
    assert (early - late) * slope > 100


@pytest.mark.parametrize("ratings", [[1500], [1500.0] * 5, [-20.5]])
def test_an_unchanged_rating_is_a_level_line(ratings):
    image = opened(rating_chart_png(ratings))
    assert rows_of(BLUE, image, 150) == rows_of(BLUE, image, 620) != []


def test_chances_are_blue_above_even_and_orange_below():
    image = opened(chances_chart_png([0.9, 0.9, 0.1, 0.1]))
    assert max(rows_of(BLUE, image, 200)) < MIDDLE - 100
    assert min(rows_of(ORANGE, image, 650)) > MIDDLE + 100
    assert rows_of(ORANGE, image, 200) == rows_of(BLUE, image, 650) == []


def test_marks_and_the_turning_point_stand_at_their_turns():
    chances = [0.5, 0.3, 0.3, 0.9, 0.9]
    image = opened(chances_chart_png(chances, {1: "mistake", 3: "blunder"}, 2))
    for colour, centre in ((GOLD, (261, 263)), (RED, (591, 68))):
        left, top, right, bottom = extent(colour, image)
        assert math.dist(((left + right) / 2, (top + bottom) / 2), centre) < 3
    assert len(rows_of(WHITE, image, 426)) > 100
    assert rows_of(WHITE, opened(chances_chart_png(chances)), 426) == []


@pytest.mark.parametrize("draw", [rating_chart_png, chances_chart_png])
def test_a_chart_brings_its_own_background_for_either_theme(draw):
    image = Image.open(io.BytesIO(draw([0.5])))
    assert image.getchannel("A").crop((8, 8, image.width - 8, image.height - 8)).getextrema() == (
        255,
        255,
    )
    assert image.getpixel((400, 10))[:3] == CARD


@pytest.mark.parametrize(
    ("draw", "arguments", "cause"),
    [
        (rating_chart_png, [[]], "at least one rating"),
        (rating_chart_png, [[1500, math.nan]], "finite"),
        (chances_chart_png, [[]], "at least one chance"),
        (chances_chart_png, [[50]], "from 0 to 1"),
        (chances_chart_png, [[0.5, 1], {2: "blunder"}], "no turn 2"),
        (chances_chart_png, [[0.5, 1], {}, -1], "no turn -1"),
        (chances_chart_png, [[0.5, 1], {1: "slip"}], "not 'slip'"),
    ],
)
def test_bad_input_names_its_cause(draw, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        draw(*arguments)
