import io
import math
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from PIL import Image, ImageChops

from benchmarks.rendering import game_of, random_game
from rendering import Look, comparison_png, lesson_png, pitch_png
from rendering.ground import MARGIN_X, MARGIN_Y
from rendering.looks import COLOURS, GOLD, GREEN, RED, WHITE
from rendering.panels import LESSON_PITCH, LESSONS
from rules import Direction, Game, IllegalStep, Pitch, Side, Termination

looks = pytest.mark.parametrize("look", Look)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


class Picture:
    """A drawn game, read back in squares of its pitch."""

    def __init__(self, game, look=Look.GREEN, **options):
        self.image = opened(pitch_png(game, look, **options))
        self.square = self.image.width / (game.pitch.width + 2 * MARGIN_X)

    def pixel(self, x, y):
        return int((x + MARGIN_X) * self.square), int((y + MARGIN_Y) * self.square)

    def at(self, x, y):
        return self.image.getpixel(self.pixel(x, y))

    def along(self, start, end, share):
        return self.at(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))

    def around(self, x, y, reach):
        box = (*self.pixel(x - reach, y - reach), *self.pixel(x + reach, y + reach))
        return colours_in(self.image.crop(box))


def colours_in(image):
    return {colour: count for count, colour in image.getcolors(1 << 20)}


@looks
@pytest.mark.parametrize("pitch", [Pitch(6, 6, 4), Pitch(), Pitch(12, 16), Pitch(16, 20, 4)])
def test_every_line_has_its_sides_colour_and_no_other_line_is_drawn(look, pitch):
    game = random_game(random.Random(5), pitch, 200)
    picture, colours = Picture(game, look), COLOURS[look]
    owners = {frozenset(line): turn.side for turn in game.turns for line in pairwise(turn.points)}
    sides = {colours.first: Side.FIRST, colours.second: Side.SECOND}
    checked = set()
    for x in range(1, pitch.width):
        for y in range(1, pitch.length):
            if min(math.dist((x, y), p) for p in (game.position.ball, game.turns[-1].start)) < 1.5:
                continue
            for step in Direction:
                end = x + step.dx, y + step.dy
                owner = owners.get(frozenset(((x, y), end)))
                assert sides.get(picture.along((x, y), end, 0.265)) == owner, (x, y, step)
                checked.add(owner)
    assert checked == {Side.FIRST, Side.SECOND, None}


@looks
def test_only_the_second_sides_lines_are_banded(look):
    picture = Picture(Game.from_notation("2 2 0 0 0"), look)
    first, second = ({picture.at(x + share / 100, 5) for share in range(20, 80)} for x in (4, 5))
    assert first == {COLOURS[look].first}
    assert {COLOURS[look].second, COLOURS[look].second_gap} <= second


@looks
def test_the_points_that_bounce_are_marked(look):
    game = Game.from_notation("2 0 53 4 7 4 16141 4")
    picture, pitch = Picture(game, look), game.pitch
    visited = {point for line in game.position.lines for point in line}
    for x in range(9):
        for y in range(11):
            point = pitch.centre._replace(x=x, y=y)
            if point not in (game.position.ball, game.turns[-1].start):
                marked = picture.at(x, y) == COLOURS[look].outline
                assert marked == (point in visited or pitch.on_outline(point)), point


@looks
def test_only_the_last_turn_is_highlighted(look):
    highlight = COLOURS[look].highlight
    assert highlight in Picture(Game.from_notation("2"), look).around(4.4, 5, 0.14)
    assert highlight not in Picture(Game.from_notation("2 2"), look).around(4.4, 5, 0.14)


def test_the_opponents_turn_stays_bold_during_a_bounce():
    def thickness(moves):
        return Picture(Game.from_notation(moves)).around(5, 4.5, 0.2)[COLOURS[Look.GREEN].second]

    assert thickness("2 0 5") > 1.3 * thickness("2 0 55")


@looks
@pytest.mark.parametrize(("side", "forward"), [(Side.FIRST, -1), (Side.SECOND, 1)])
def test_the_ball_and_the_goal_show_a_sides_colour_and_way(look, side, forward):
    picture = Picture(Game(Game.new().position.restart(side)), look)
    colour = COLOURS[look].of(side)
    assert picture.at(4, 5 + 0.48 * forward) == colour
    assert picture.at(4, 5 - 0.48 * forward) != colour
    net = 5 + 5.5 * forward
    assert picture.at(4.15, net - 0.15 * forward) == colour
    assert picture.at(4.15, net + 0.15 * forward) != colour


@looks
def test_kept_lines_are_fainter_and_belong_to_nobody(look):
    kept = Game(Game.from_notation("2 2 0").position.restart(Side.SECOND))
    colours = COLOURS[look]
    assert Picture(kept, look).at(5.5, 5) == colours.kept
    for side in Side:
        assert math.dist(colours.kept, colours.field) < math.dist(colours.of(side), colours.field)


@pytest.mark.parametrize(
    ("moves", "sign", "absent", "cup_row"),
    [
        ("0 0 0 0 0 0", GOLD, RED, -1),
        ("4 4 4 4 4 4", GOLD, RED, 11),
        ("0 7 7 7 7", RED, GOLD, 11),
    ],
)
def test_a_finished_game_shows_how_it_ended_and_who_won(moves, sign, absent, cup_row):
    game = Game.from_notation(moves)
    picture = Picture(game)
    assert sign in picture.around(*game.position.ball, 0.5)
    assert absent not in picture.around(*game.position.ball, 0.5)
    assert GOLD in picture.around(7, cup_row, 0.5)
    assert GOLD not in picture.around(7, 10 - cup_row, 0.5)


@looks
def test_crossing_lines_are_blended_with_each_other(look):
    colours = COLOURS[look]
    crossing = Picture(Game.from_notation("1 0 5 3 2 2"), look).around(4.5, 4.5, 0.12)
    direct = math.dist(colours.first, colours.second)
    assert any(
        min(to_first := math.dist(c, colours.first), to_second := math.dist(c, colours.second)) > 30
        and to_first + to_second < 1.03 * direct
        for c in crossing
    )


@looks
def test_a_suggestion_is_drawn_from_the_ball_in_neither_sides_colour(look):
    hinted = Picture(Game.new(), look, suggestion=[Direction.E])
    left, top, right, bottom = ImageChops.difference(
        hinted.image, Picture(Game.new(), look).image
    ).getbbox()
    assert hinted.pixel(4, 5)[0] < left < hinted.pixel(5, 5)[0] < right < hinted.pixel(5.5, 5)[0]
    assert hinted.pixel(4, 4.5)[1] < top < bottom < hinted.pixel(4, 5.5)[1]
    assert hinted.at(4.55, 5) == WHITE


def test_an_illegal_suggestion_is_refused():
    with pytest.raises(IllegalStep):
        pitch_png(Game.from_notation("2"), suggestion=[Direction.W])


@pytest.mark.parametrize("length", range(6, 21, 2))
@pytest.mark.parametrize(("width", "goal"), [(6, 4), (16, 2)])
def test_a_ball_at_the_edge_of_any_pitch_leaves_a_margin(width, length, goal):
    start = Game.new(Pitch(width, length, goal))
    for step, count in ((0, length // 2 + 1), (4, length // 2 + 1), (2, width // 2)):
        image = Picture(start.play([Direction(step)] * count)).image
        surround = Image.new("RGB", image.size, COLOURS[Look.GREEN].surround)
        left, top, right, bottom = ImageChops.difference(image, surround).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 12


@looks
def test_a_crowded_standard_pitch_is_small(look):
    png = pitch_png(game_of(180, Pitch()), look)
    assert opened(png).size == (560, 784)
    assert len(png) <= 40_000


def test_the_longest_real_games_are_small(shared_data):
    rows = (shared_data / "kurnik-games.tsv").read_text().splitlines()[1:]
    longest = sorted((row.split("\t")[0] for row in rows), key=len)[-10:]
    assert max(len(pitch_png(Game.from_notation(moves))) for moves in longest) <= 40_000


def test_threads_draw_what_one_thread_draws():
    chooser = random.Random(3)
    games = [random_game(chooser, Pitch(10, 14), 150) for _ in range(16)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(pitch_png, games))
    assert together == [pitch_png(game) for game in games]


@looks
def test_the_lesson_shows_a_bounce_a_goal_and_a_trap(look):
    bounce, goal, trap = (Game.from_notation(moves, LESSON_PITCH) for moves in LESSONS.values())
    assert bounce.outcome is None
    assert len(bounce.turns[-1].steps) == 3
    assert goal.outcome.termination is Termination.GOAL
    assert trap.outcome.termination is Termination.TRAPPED
    panels = [colours_in(opened(lesson_png(example, look))) for example in LESSONS]
    assert [panel.get(GOLD, 0) > 100 for panel in panels] == [False, True, False]
    assert [panel.get(RED, 0) > 100 for panel in panels] == [False, False, True]


@looks
def test_a_comparison_has_the_played_turn_left_and_the_better_one_right(look):
    image = opened(comparison_png(Game.new(), [Direction.S], [Direction.N], look))
    for left, badge, other, ball_row in ((0, RED, GREEN, 6), (560, GREEN, RED, 4)):
        half = image.crop((left, 0, left + 560, 784))
        assert colours_in(half)[badge] > 1000 > colours_in(half).get(other, 0)
        collar = 5 * 56, int((ball_row + MARGIN_Y + 0.48) * 56)
        assert half.getpixel(collar) == COLOURS[look].second
