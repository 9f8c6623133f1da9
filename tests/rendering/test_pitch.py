import io
import math
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

from benchmarks.rendering import game_of, random_game
from rendering import Look, comparison_png, lesson_png, pitch_png
from rendering.drawing import Canvas
from rendering.ground import MARGIN_X, MARGIN_Y
from rendering.looks import BLACK, COLOURS, GOLD, GREEN, PROPOSALS, RED, VIOLET, WHITE
from rendering.panels import LESSON_PITCH, LESSONS
from rules import Direction, Game, IllegalStep, Pitch, Point, Side, Termination, parse_path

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
            if min(math.dist((x, y), p) for p in game.turns[-1].points) < 1.5:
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
            if point not in game.turns[-1].points:
                marked = picture.at(x, y) == COLOURS[look].outline
                assert marked == (point in visited or pitch.on_outline(point)), point


@looks
def test_only_the_last_turn_is_edged_and_starts_on_a_square(look):
    picture = Picture(Game.from_notation("1 1"), look)
    assert BLACK in picture.around(5.35, 3.65, 0.14)
    assert BLACK not in picture.around(4.35, 4.65, 0.14)
    assert picture.at(4.82, 3.82) == picture.at(5.18, 4.18) == WHITE
    assert picture.at(3.82, 4.82) != WHITE


@looks
@pytest.mark.parametrize("step", Direction)
def test_a_step_of_the_last_turn_has_an_arrow_that_points_its_way(look, step):
    picture = Picture(Game.new().play([step]), look, over=True)  # No arrow on the ball.
    arrow = []
    for along in range(25, 66):
        share = along / 100 + (0.1 if step.dx and step.dy else 0)
        x, y = 4 + step.dx * share, 5 + step.dy * share
        across = (picture.at(x - step.dy * i / 100, y + step.dx * i / 100) for i in range(-8, 9))
        arrow.append(sum(colour == WHITE for colour in across))
    widest = arrow.index(max(arrow))
    assert arrow[widest] >= 12
    assert arrow[widest] > arrow[widest + 10] > 0


def test_the_opponents_turn_stays_bold_during_a_bounce():
    def thickness(moves):
        return Picture(Game.from_notation(moves)).around(5, 4.5, 0.2)[COLOURS[Look.GREEN].second]

    assert thickness("2 0 5") > 1.3 * thickness("2 0 55")


@looks
@pytest.mark.parametrize(("side", "forward"), [(Side.FIRST, -1), (Side.SECOND, 1)])
def test_the_ball_an_arrow_and_a_target_show_which_way_the_mover_shoots(look, side, forward):
    picture, colours = Picture(Game(Game.new().position.restart(side)), look), COLOURS[look]
    assert picture.at(4, 5 + 0.48 * forward) == colours.of(side)
    assert picture.at(4, 5 - 0.48 * forward) != colours.of(side)
    assert picture.at(4.6, 5 + 4.1 * forward) == colours.way(side)
    assert picture.at(4.6, 5 + 3.5 * forward) != colours.way(side)
    assert picture.at(4, 5 + 5.5 * forward) == RED
    assert RED not in picture.around(4, 5 - 5.5 * forward, 0.5)


@looks
def test_no_goal_has_a_sides_colour(look):
    picture = Picture(Game.new(), look)
    for x in (3.3, 4.7):
        for y in (-0.5, 10.5):
            seen = picture.around(x, y, 0.2)
            commonest = max(seen, key=seen.get)
            assert max(commonest) - min(commonest) < 20


@looks
@pytest.mark.parametrize("pitch", [Pitch(6, 8, 4), Pitch(), Pitch(12, 16)])
def test_the_coordinates_are_the_points_names(look, pitch):
    picture, colours = Picture(Game.new(pitch), look), COLOURS[look]
    names = [*"ABCDEFGHIJKLM", *map(str, range(1, 18))]
    size, reach = 0.56 if pitch.length <= 12 else 0.66, round(0.4 * picture.square)
    samples = {}
    for name in names:
        canvas = Canvas((2 * reach,) * 2, colours.surround, scale=picture.square)
        canvas.label((reach / picture.square,) * 2, name, size, colours.outline)
        samples[name] = canvas.image.convert("RGB")

    def read(x, y):
        x, y = picture.pixel(x, y)
        seen = picture.image.crop((x - reach, y - reach, x + reach, y + reach))
        return min(
            names, key=lambda name: ImageStat.Stat(ImageChops.difference(seen, samples[name])).sum2
        )

    for x in range(pitch.width + 1):
        below = 1.42 if abs(x - pitch.centre.x) <= pitch.goal // 2 else 0.55
        assert read(x, pitch.length + below) + "1" == pitch.point_name(Point(x, pitch.length))
    for y in range(pitch.length + 1):
        assert "A" + read(-0.54, y) == pitch.point_name(Point(0, y))


@looks
def test_kept_lines_are_as_plain_as_played_ones_and_belong_to_nobody(look):
    kept = Game(Game.from_notation("2 2 0").position.restart(Side.SECOND))
    colours, seen = COLOURS[look], Picture(kept, look).at(5.5, 5)
    assert max(seen) - min(seen) < 20
    played = min(math.dist(colours.of(side), colours.field) for side in Side)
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
    assert picture.at(8.6, 5) == COLOURS[Look.GREEN].of(winner)
    assert (picture.at(8.12, -1.08) == BLACK) == (winner is Side.FIRST)  # The cup's triangle.
    assert chequered(picture)


def chequered(picture):
    return [picture.at(1 + i / 3 + 0.15, -1.85) for i in range(4)] == [BLACK, WHITE] * 2


@looks
def test_a_match_that_ended_off_the_pitch_has_no_mover(look):
    live, over = (Picture(Game.new(), look, over=over) for over in (False, True))
    cues = {RED, COLOURS[look].first, COLOURS[look].first_way}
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
def test_a_plan_moves_the_ball_for_both_sides_and_leaves_the_real_one(look):
    colours = COLOURS[look]
    picture = Picture(Game.from_notation("2"), look, trial=parse_path("000"))
    assert picture.at(4.5, 5) == colours.first
    assert colours.plan not in picture.around(4.3, 5, 0.2)
    for y, side in ((4.4, Side.SECOND), (3.5, Side.FIRST)):
        seen = picture.around(5, y, 0.14)
        assert {colours.plan, colours.of(side)} <= seen.keys()
        assert colours.of(side.opponent) not in seen
    assert picture.at(5.38, 5) == VIOLET
    assert picture.at(5.33, 2) == colours.first
    assert picture.at(4, -0.5) == RED


def test_a_plan_that_ends_the_game_is_still_a_plan():
    picture = Picture(Game.new(), trial=parse_path("000000"))
    assert GOLD in picture.around(4, -1, 0.5)
    assert picture.at(8.4, 5) == COLOURS[Look.GREEN].plan


@looks
def test_each_proposal_ends_on_its_letter(look):
    picture = Picture(Game.new(), look, proposals=[parse_path(path) for path in "1357"])
    for colour, end in zip(PROPOSALS, [(5, 4), (5, 6), (3, 6), (3, 4)], strict=True):
        assert picture.along((4, 5), end, 0.5) == colour
        assert {colour, BLACK} <= picture.around(*end, 0.2).keys()


@pytest.mark.parametrize("moves", ["2 0 53 4 7 4 16141 4 720 0", "2 0 53 4 7 4 16141"])
def test_proposals_that_share_steps_or_an_end_hide_no_letter(moves):
    game = Game.from_notation(moves)
    turns = [steps for steps, _ in islice(game.position.turns(), 200)]
    chooser = random.Random(1)
    for proposals in [[turns[0]] * 4, *(chooser.sample(turns, 4) for _ in range(10))]:
        image = Picture(game, proposals=proposals).image
        for colour in PROPOSALS:
            difference = ImageChops.difference(image, Image.new("RGB", image.size, colour))
            mask = difference.convert("L").point([255] + [0] * 255)
            # Only a letter's whole disc fills this much of a box of its own size.
            assert mask.filter(ImageFilter.BoxBlur(18)).getextrema()[1] > 125, proposals


def test_a_proposal_keeps_its_letter_and_colour_when_another_goes():
    west, east = parse_path("6"), parse_path("2")
    both, alone = (Picture(Game.new(), proposals=each) for each in ([west, east], {"B": east}))
    assert both.around(5, 5, 0.3) == alone.around(5, 5, 0.3)


def test_proposals_that_share_a_step_run_side_by_side():
    proposals = [parse_path(path) for path in ("50", "56", "55", "54")]
    picture = Picture(Game.from_notation("2 0"), proposals=proposals)
    across = {picture.at(4.5 + i / 100, 4.5 + i / 100) for i in range(-20, 21)}
    assert set(PROPOSALS) <= across


@pytest.mark.parametrize(
    ("options", "error", "reason"),
    [
        ({"trial": parse_path("04")}, IllegalStep, None),
        ({"proposals": [parse_path("00")]}, IllegalStep, None),
        ({"proposals": [parse_path("0"), ()]}, ValueError, "proposal B has no steps"),
        ({"proposals": [parse_path(path) for path in "01234"]}, ValueError, "at most 4"),
        ({"proposals": {"AB": parse_path("0")}}, ValueError, "A to Z, not 'AB'"),
    ],
)
def test_paths_that_cannot_be_drawn_are_refused(options, error, reason):
    with pytest.raises(error, match=reason):
        pitch_png(Game.new(), **options)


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


@pytest.mark.parametrize("length", [6, 14, 20])
@pytest.mark.parametrize(("width", "goal"), [(6, 4), (16, 2)])
def test_a_ball_at_the_edge_of_any_pitch_is_whole(width, length, goal):
    start = Game.new(Pitch(width, length, goal))
    for step, count in ((0, length // 2 + 1), (4, length // 2 + 1), (2, width // 2)):
        game = start.play([Direction(step)] * count)
        picture = Picture(game)
        x, y = game.position.ball
        rim = GOLD if game.outcome else COLOURS[Look.GREEN].of(game.position.to_move)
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
    assert VIOLET in colours_in(opened(png))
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
    assert bounce_gold < 100 < cup_gold < goal_gold - 500
    assert [panel.get(RED, 0) > 100 for panel in panels] == [False, False, True]


@looks
def test_a_comparison_has_the_played_turn_left_and_the_better_one_right(look):
    image = opened(comparison_png(Game.new(), [Direction.S], [Direction.N], look))
    for left, badge, other, ball_row in ((0, RED, GREEN, 6), (560, GREEN, RED, 4)):
        half = image.crop((left, 0, left + 560, 784))
        assert colours_in(half)[badge] > 1000 > colours_in(half).get(other, 0)
        collar = 5 * 56, int((ball_row + MARGIN_Y + 0.48) * 56)
        assert half.getpixel(collar) == COLOURS[look].second
