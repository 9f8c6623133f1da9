"""Every used edge is drawn on that edge, and nothing is drawn on a free one."""

import io
import math
import random
from itertools import product

import pytest
from PIL import Image, ImageSequence

from benchmarks.rendering import random_game
from rendering import Look, comparison_png, pitch_png, replay_gif
from rendering.looks import COLOURS
from rules import Game, Pitch, Side

BALL_REACH = 0.6
SIZES = ["6x6", "6x8", "8x10", "8x12", "10x14", "12x16", "16x20"]
PITCHES = [Pitch.parse(*variant) for variant in product(SIZES, (2, 4), (True, False))]

looks = pytest.mark.parametrize("look", Look)


def misdrawn(image, look, position, paths=()):
    """The edges that do not show, all along, what the position and the paths from it put there."""
    pitch, colours, image = position.pitch, COLOURS[look], image.convert("RGB")
    used = {*position.lines, *(line for path in paths for line in position.play(path).lines)}
    grounds = {colours.field, colours.stripe, colours.grid, colours.net}
    square, pixels, wrong = image.width / (pitch.width + 2), image.load(), set()
    for edge in pitch._grid.lines:
        (x0, y0), (x1, y1) = edge
        shares = [0.25, 0.32, 0.68, 0.75]
        crossed = x0 != x1 and y0 != y1 and ((x0, y1), (x1, y0)) in used
        if edge in used or not crossed:
            shares += [0.41, 0.5, 0.59]
        for share in shares:
            x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            across = image.width / 2 + (x - pitch.width / 2) * square
            down = image.height / 2 + (y - pitch.length / 2) * square
            if edge in used:  # Three pixels, since one may fall on the rim of a letter.
                seen = (pixels[across + aside, down] for aside in (-1, 0, 1))
                right = any(math.dist(colour, colours.field) > 60 for colour in seen)
            else:
                right = pixels[across, down] in grounds
            if not right and math.dist((x, y), position.ball) > BALL_REACH:
                wrong.add("-".join(map(pitch.point_name, edge)))
    return wrong


def opened(file):
    return Image.open(io.BytesIO(file))


def random_turn(chooser, position):
    steps, mover = [], position.to_move
    while position.to_move is mover and not position.outcome:
        steps.append(chooser.choice(position.legal_steps))
        position = position.step(steps[-1])
    return steps


def played_out(chooser, game):
    while not game.outcome:
        game = game.play(random_turn(chooser, game.position))
    return game


def test_the_reading_notices_one_edge_too_many_or_too_few():
    short, long = Game.from_notation("2 2 2"), Game.from_notation("2 2 2 1")
    assert misdrawn(opened(pitch_png(long)), Look.GREEN, short.position) >= {"H6-I7"}
    assert misdrawn(opened(pitch_png(short)), Look.GREEN, long.position) >= {"H6-I7"}


@pytest.mark.parametrize("seed", range(len(PITCHES)))
def test_a_game_with_its_plans_hints_and_proposals(seed):
    chooser, pitch = random.Random(seed), PITCHES[seed]
    look = list(Look)[(seed // 2 + seed // 4) % 2]  # Each size and each goal gets both.
    whole = random_game(chooser, pitch, 3 * pitch.width * pitch.length)

    def check(game, position, paths=(), **options):
        image = opened(pitch_png(game, look, **options))
        assert not misdrawn(image, look, position, paths), (game.notation, options)

    for count in chooser.sample(range(len(whole.steps)), 2):
        game, onward = Game.new(pitch).play(whole.steps[:count]), whole.steps[count : count + 15]
        position = game.position
        turns = [random_turn(chooser, position) for _ in range(4)]
        check(game, position, over=count % 4 == 0)
        check(game, position.play(onward), trial=onward)
        check(game, position, turns[:1], suggestion=turns[0])
        check(game, position, turns, proposals=dict(zip("BEHW", turns, strict=True)))
    kept = Game(game.position.restart(Side.SECOND))
    for ended in (played_out(chooser, whole), played_out(chooser, kept)):
        check(ended, ended.position)


@looks
@pytest.mark.parametrize("pitch", [Pitch(6, 6, 4), Pitch(), Pitch(10, 14, 2, False)], ids=str)
def test_both_halves_of_a_comparison(look, pitch):
    chooser = random.Random(1)
    whole = random_game(chooser, pitch, 120)
    for count in chooser.sample(range(len(whole.turns) - 1), 3):
        before = whole.after_turn(count)
        played, reply = (turn.steps for turn in whole.turns[count : count + 2])
        better = random_turn(chooser, before.position)
        image = opened(comparison_png(before, played, better, look, reply=reply))
        half = image.width // 2
        left, right = (image.crop((x, 0, x + half, image.height)) for x in (0, half))
        assert not misdrawn(left, look, before.position.play(played), [reply])
        assert not misdrawn(right, look, before.position.play(better))


@looks
def test_every_frame_of_a_replay(look):
    chooser = random.Random(2)
    game = played_out(chooser, random_game(chooser, Pitch(6, 8), 50))
    frames = ImageSequence.Iterator(opened(replay_gif([game], look)))
    positions = [game.start.play(game.steps[:count]) for count in range(len(game.steps) + 1)]
    for frame, position in zip(frames, positions, strict=True):
        assert not misdrawn(frame, look, position)


@looks
def test_real_games_after_their_longest_turns(look, shared_data):
    rows = (shared_data / "kurnik-games.tsv").read_text().splitlines()[1:]
    for row in random.Random(3).sample(rows, 20):
        whole = Game.from_notation(row.split("\t")[0])
        lengths = [len(turn.steps) for turn in whole.turns]
        game = whole.after_turn(lengths.index(max(lengths)) + 1)
        assert not misdrawn(opened(pitch_png(game, look)), look, game.position), game.notation
