import io
import math
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise

import pytest
from PIL import Image, ImageChops, ImageStat

from benchmarks.rendering import game_of, random_game
from rendering import Look, comparison_png, lesson_png, pitch_png
from rendering.drawing import Canvas, towards
from rendering.looks import BLACK, COLOURS, GOLD, GREEN, PROPOSALS, RED, VIOLET, WHITE
from rendering.panels import LESSON_PITCH, LESSONS
from rendering.tiles import MARGIN_X, MARGIN_Y
from rules import (
    Direction,
    Game,
    IllegalStep,
    Pitch,
    Point,
    Position,
    Side,
    Termination,
    parse_path,
)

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
def test_every_line_has_its_sides_colour_and_the_last_turn_a_brighter_one(look, pitch):
    game = random_game(random.Random(5), pitch, 200)
    picture, colours = Picture(game, look), COLOURS[look]
    for turn in game.turns:
        shades = colours.bright if turn is game.turns[-1] else colours.played
        for line in pairwise(turn.points):
            start, end = reversed(line) if line[0] == game.position.ball else line
            assert picture.along(start, end, 0.27) == shades[turn.side], line
    for side in Side:
        bright, played = (
            math.dist(c[side], colours.field) for c in (colours.bright, colours.played)
        )
        assert bright > 1.3 * played


@looks
def test_the_points_that_bounce_are_marked(look):
    game = Game.from_notation("2 0 53 4 7 4 16141 4")
    picture, pitch = Picture(game, look), game.pitch
    visited = {point for line in game.position.lines for point in line}
    for x in range(9):
        for y in range(11):
            point = pitch.centre._replace(x=x, y=y)
            if point not in game.turns[-1].points:
                marked = picture.at(x, y) in (COLOURS[look].outline, COLOURS[look].joint)
                assert marked == (point in visited or pitch.on_outline(point)), point


@looks
def test_the_last_turn_starts_on_a_ring(look):
    picture, colours = Picture(Game.from_notation("1 1"), look), COLOURS[look]
    assert picture.at(5, 4) == colours.field
    assert picture.at(4.9, 3.9) == picture.at(5.1, 4.1) == colours.bright[Side.SECOND]
    assert picture.at(4, 5) == colours.joint


@looks
@pytest.mark.parametrize("step", Direction)
def test_a_step_of_the_last_turn_has_an_arrowhead_that_points_its_way(look, step):
    picture = Picture(Game.new().play([step]), look, over=True)  # No collar on the ball.

    def width(before_end):
        x, y = towards((4 + step.dx, 5 + step.dy), -before_end, 45 * step)
        across = (towards((x, y), i / 100, 45 * step + 90) for i in range(-25, 26))
        return sum(picture.at(*spot) == COLOURS[look].bright[Side.FIRST] for spot in across)

    assert width(0.54) > width(0.45) > width(0.66) > 0


@looks
@pytest.mark.parametrize("pitch", [Pitch(), Pitch(6, 6, 4), Pitch(12, 16, 4)], ids=str)
@pytest.mark.parametrize(("side", "forward"), [(Side.FIRST, -1), (Side.SECOND, 1)])
def test_the_ball_and_signs_outside_the_field_show_which_way_the_mover_shoots(
    look, pitch, side, forward
):
    picture, colour = (
        Picture(Game(Position.kick_off(pitch, side)), look),
        COLOURS[look].bright[side],
    )
    x, y = pitch.centre
    assert picture.at(x, y + 0.4 * forward) == colour != picture.at(x, y - 0.4 * forward)
    beside_goal, reach = x + pitch.goal / 2 + 1, (y + 1) * forward
    assert colour in picture.around(beside_goal, y + reach, 0.5)
    assert colour not in picture.around(beside_goal, y - reach, 0.5)


@looks
def test_no_goal_has_a_sides_colour(look):
    picture, colours = Picture(Game.new(), look), COLOURS[look]
    for y in (-0.5, 10.5):
        assert picture.around(4, y, 0.4).keys() == {colours.net, colours.grid}


@looks
@pytest.mark.parametrize("pitch", [Pitch(6, 8, 4), Pitch(), Pitch(12, 16)])
def test_the_coordinates_are_the_points_names(look, pitch):
    picture, colours = Picture(Game.new(pitch), look), COLOURS[look]
    names = [*"ABCDEFGHIJKLM", *map(str, range(1, 18))]
    size, reach = 0.46 if pitch.length <= 12 else 0.58, round(0.3 * picture.square)
    samples = {}
    for name in names:
        canvas = Canvas((2 * reach,) * 2, colours.surround, scale=picture.square)
        canvas.label((reach / picture.square,) * 2, name, size, colours.coordinates)
        samples[name] = canvas.image.convert("RGB")

    def read(x, y):
        x, y = picture.pixel(x, y)
        seen = picture.image.crop((x - reach, y - reach, x + reach, y + reach))
        return min(
            names, key=lambda name: ImageStat.Stat(ImageChops.difference(seen, samples[name])).sum2
        )

    for x in range(pitch.width + 1):
        below = 1.54 if abs(x - pitch.centre.x) <= pitch.goal // 2 else 0.54
        assert read(x, pitch.length + below) + "1" == pitch.point_name(Point(x, pitch.length))
    for y in range(pitch.length + 1):
        assert "A" + read(-0.56, y) == pitch.point_name(Point(0, y))


@looks
def test_kept_lines_are_as_plain_as_played_ones_and_belong_to_nobody(look):
    kept = Game(Game.from_notation("2 2 0").position.restart(Side.SECOND))
    colours, seen = COLOURS[look], Picture(kept, look).at(5.5, 5)
    assert max(seen) - min(seen) <= 20
    played = min(math.dist(colours.played[side], colours.field) for side in Side)
    assert math.dist(seen, colours.field) > 0.85 * played


@pytest.mark.parametrize(
    ("moves", "sign", "absent", "winner"),
    [
        ("0 0 0 0 0 0", GOLD, RED, Side.FIRST),
        ("4 4 4 4 4 4", GOLD, RED, Side.SECOND),
        ("0 7 7 7 7", RED, GOLD, Side.SECOND),
    ],
)
def test_a_finished_game_shows_how_it_ended_and_who_won(moves, sign, absent, winner):
    game = Game.from_notation(moves)
    picture = Picture(game)
    assert sign in picture.around(*game.position.ball, 0.5)
    assert absent not in picture.around(*game.position.ball, 0.5)
    assert GOLD in picture.around(8, -1, 0.5)
    assert picture.at(8.6, 5) == COLOURS[Look.GREEN].won[winner]
    assert (picture.at(8.11, -1.08) == BLACK) == (winner is Side.FIRST)  # The cup's triangle.


def chequered(picture):
    return [picture.at(1 + i / 4 + 0.12, -1.88) for i in range(4)] == [BLACK, WHITE] * 2


@looks
def test_a_match_that_ended_off_the_pitch_has_no_mover(look):
    live, over = (Picture(Game.new(), look, over=over) for over in (False, True))
    cues = {COLOURS[look].bright[Side.FIRST]}
    assert cues <= colours_in(live.image).keys()
    assert not cues & colours_in(over.image).keys()
    assert over.at(4, 5) == BLACK
    assert chequered(over)
    assert not chequered(live)


@looks
def test_a_plan_is_framed_even_before_its_first_step(look):
    for options in ({"planning": True}, {"trial": [Direction.N]}):
        picture = Picture(Game.new(), look, **options)
        assert picture.at(8.4, 5) == COLOURS[look].plan
        assert picture.at(8.95, 4.5) == VIOLET != picture.at(8.95, 5)
    assert VIOLET not in colours_in(Picture(Game.new(), look).image)


@looks
def test_a_plan_moves_the_ball_for_both_sides_and_marks_where_the_real_one_is(look):
    colours = COLOURS[look]
    picture = Picture(Game.from_notation("2"), look, trial=parse_path("000"))
    assert picture.at(4.5, 5) == colours.played[Side.FIRST]
    for y, side in ((4.5, Side.SECOND), (3.5, Side.FIRST)):
        seen = picture.around(5, y, 0.3)
        assert {colours.track, colours.bright[side]} <= seen.keys()
        assert colours.bright[side.opponent] not in seen
    assert picture.at(5.14, 5) == VIOLET
    assert picture.at(5.3, 2) == colours.bright[Side.FIRST]


def test_a_plan_that_ends_the_game_is_still_a_plan():
    picture = Picture(Game.new(), trial=parse_path("000000"))
    assert GOLD in picture.around(4, -1, 0.5)
    assert picture.at(8.4, 5) == COLOURS[Look.GREEN].plan


@looks
def test_each_proposal_runs_to_a_dot_in_its_colour(look):
    picture = Picture(Game.new(), look, proposals=[parse_path(path) for path in "1357"])
    for colour, end in zip(PROPOSALS[:4], [(5, 4), (5, 6), (3, 6), (3, 4)], strict=True):
        assert picture.along((4, 5), end, 0.4) == picture.at(*end) == colour


@pytest.mark.parametrize("moves", ["2 0 53 4 7 4 16141 4 720 0", "2 0 53 4 7 4 16141"])
def test_proposals_that_share_steps_or_an_end_hide_no_letter(moves):
    game = Game.from_notation(moves)
    turns = [steps for steps, _ in islice(game.position.turns(), 200)]
    longest, chooser = max(turns, key=len), random.Random(1)
    beginnings = [longest[:count] for count in range(1, len(longest) + 1)][:4]
    letters = {}
    for text, colour in zip("ABCD", PROPOSALS, strict=False):
        alone = Picture(Game.new(), proposals={text: [Direction.E]})
        letters[colour] = alone.around(4.58, 5, 0.16)[BLACK]
    for proposals in [beginnings, *(chooser.sample(turns, 4) for _ in range(10))]:
        picture = Picture(game, proposals=proposals)
        for path, (colour, ink) in zip(proposals, letters.items(), strict=False):
            points = Game(game.position).play(path).turns[0].points
            seen = [
                picture.around(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, 0.16)
                for line in pairwise(points)
                for a, b in (line, line[::-1])
                for share in [0.42 / math.dist(a, b)]
            ]
            assert any(
                each.get(colour, 0) > 100 and 0.6 * ink < each.get(BLACK, 0) < 1.4 * ink
                for each in seen
            ), proposals


def test_a_proposal_keeps_its_letter_and_colour_when_another_goes():
    west, east = parse_path("6"), parse_path("2")
    both, alone = (Picture(Game.new(), proposals=each) for each in ([west, east], {"B": east}))
    assert both.around(5, 5, 0.3) == alone.around(5, 5, 0.3)


def test_a_shared_step_has_the_colours_of_all_who_propose_it():
    proposals = [parse_path(path) for path in ("50", "56", "55", "54")]
    picture = Picture(Game.from_notation("2 0"), proposals=proposals)
    assert set(PROPOSALS[:4]) <= {picture.along((5, 4), (4, 5), i / 100) for i in range(100)}


@pytest.mark.parametrize(
    ("options", "error", "reason"),
    [
        ({"trial": parse_path("04")}, IllegalStep, None),
        ({"proposals": [parse_path("00")]}, IllegalStep, None),
        ({"proposals": [parse_path("0"), ()]}, ValueError, "proposal B has no steps"),
        ({"proposals": [parse_path(path) for path in "01234"]}, ValueError, "at most 4"),
        ({"proposals": {"AB": parse_path("0")}}, ValueError, "a number, not 'AB'"),
    ],
)
def test_paths_that_cannot_be_drawn_are_refused(options, error, reason):
    with pytest.raises(error, match=reason):
        pitch_png(Game.new(), **options)


@looks
def test_a_suggestion_is_drawn_from_the_ball_in_neither_sides_colour(look):
    hinted = Picture(Game.new(), look, suggestion=[Direction.E])
    left, top, right, bottom = ImageChops.difference(
        hinted.image, Picture(Game.new(), look).image
    ).getbbox()
    assert hinted.pixel(4, 5)[0] < left < hinted.pixel(5, 5)[0] < right < hinted.pixel(5.5, 5)[0]
    assert hinted.pixel(4, 4.5)[1] < top < bottom < hinted.pixel(4, 5.5)[1]
    assert hinted.at(4.55, 5) == COLOURS[look].outline


def test_an_illegal_suggestion_is_refused():
    with pytest.raises(IllegalStep):
        pitch_png(Game.from_notation("2"), suggestion=[Direction.W])


@pytest.mark.parametrize("length", [6, 14, 20])
@pytest.mark.parametrize(("width", "goal"), [(6, 4), (16, 2)])
def test_a_ball_at_the_edge_of_any_pitch_is_whole(width, length, goal):
    start = Game.new(Pitch(width, length, goal))
    for step, count in ((0, length // 2 + 1), (4, length // 2 + 1), (2, width // 2)):
        game = start.play([Direction(step)] * count)
        picture = Picture(game)
        x, y = game.position.ball
        rim = GOLD if game.outcome else COLOURS[Look.GREEN].bright[game.position.to_move]
        for dx, dy in ((0.32, 0), (-0.32, 0), (0, 0.32), (0, -0.32)):
            assert rim in picture.around(x + dx, y + dy, 0.06)


@looks
def test_a_crowded_standard_pitch_is_small(look):
    png = pitch_png(game_of(180, Pitch()), look)
    assert opened(png).size == (560, 784)
    assert len(png) <= 40_000


def test_a_long_plan_on_a_crowded_pitch_is_small():
    game = game_of(180, Pitch())
    png = pitch_png(Game.new().play(game.steps[:120]), trial=game.steps[120:])
    assert COLOURS[Look.GREEN].track in colours_in(opened(png))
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
    bounce_gold, goal_gold, cup_gold = (panel.get(GOLD, 0) for panel in panels)
    assert bounce_gold < 100 < cup_gold < goal_gold - 300
    assert [panel.get(RED, 0) > 100 for panel in panels] == [False, False, True]


@looks
def test_a_comparison_has_the_played_turn_left_and_the_better_one_right(look):
    image = opened(comparison_png(Game.new(), [Direction.S], [Direction.N], look))
    for left, badge, other, ball_row in ((0, RED, GREEN, 6), (560, GREEN, RED, 4)):
        half = image.crop((left, 0, left + 560, 784))
        assert colours_in(half)[badge] > 1000 > colours_in(half).get(other, 0)
        collar = 5 * 56, int((ball_row + MARGIN_Y + 0.4) * 56)
        assert half.getpixel(collar) == COLOURS[look].bright[Side.SECOND]
