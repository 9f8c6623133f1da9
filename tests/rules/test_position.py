import random
from collections import Counter

import pytest

from rules import (
    Direction,
    Effect,
    Game,
    IllegalStep,
    Obstacle,
    Outcome,
    Pitch,
    Position,
    Side,
    Termination,
    format_path,
    parse_path,
)


def after(moves, **rules):
    return Game.from_notation(moves, Pitch(**rules)).position


def random_game(seed):
    rng = random.Random(seed)
    width = rng.randrange(6, 17, 2)
    pitch = Pitch(width, rng.randrange(width, 21, 2), rng.choice([2, 4]), rng.random() < 0.5)
    game = Game.new(pitch)
    while not game.outcome:
        game = game.play([rng.choice(game.position.legal_steps)])
    return game


def test_a_post_bounces_and_only_its_diagonal_scores():
    post = after("0 0 0 0 1")
    assert post.to_move is Side.FIRST
    assert format_path(post.legal_steps) == "3467"
    assert post.effect(Direction.NW) is Effect.SCORES


def test_no_step_enters_the_goal_from_beside_a_post():
    assert format_path(after("0 0 0 1 1").legal_steps) == "34"


def test_the_goal_mouth_is_open_and_not_yet_a_goal():
    mouth = after("0 0 0 0 0")
    assert (mouth.outcome, mouth.to_move) == (None, Side.SECOND)
    assert format_path(mouth.legal_steps) == "0123567"
    assert mouth.effect(Direction.N) is Effect.LOSES
    assert mouth.step(Direction.N).outcome == Outcome(Side.FIRST, Termination.OWN_GOAL)


def test_a_corner_traps_whoever_enters_it():
    assert after("0 1 1 1 1").outcome == Outcome(Side.SECOND, Termination.TRAPPED)


def test_crossing_diagonals_do_not_bounce():
    assert after("1 4").effect(Direction.NW) is Effect.ENDS_TURN


@pytest.mark.parametrize(
    ("moves", "number", "obstacle"),
    [
        ("0 4", 2, Obstacle.LINE),
        ("2 2 2 20", 5, Obstacle.WALL),
        ("1 4 7", 3, Obstacle.CROSSING),
        ("0 0 0 0 0 0 4", 7, Obstacle.GAME_OVER),
    ],
)
def test_an_illegal_step_names_its_number_and_obstacle(moves, number, obstacle):
    with pytest.raises(IllegalStep) as caught:
        after(moves, crossing=False)
    assert (caught.value.number, caught.value.obstacle) == (number, obstacle)


def test_one_turn_may_not_run_on():
    with pytest.raises(IllegalStep) as caught:
        Game.from_notation("2 0").play_turn(parse_path("534"))
    assert (caught.value.number, caught.value.obstacle) == (3, Obstacle.TURN_OVER)


def test_the_longer_number_is_the_length():
    assert Pitch.parse(" 10 X 8") == Pitch(8, 10)


@pytest.mark.parametrize("size", ["7x10", "4x6", "18x20", "8x22", "8", "axb", ""])
def test_impossible_pitches_are_refused(size):
    with pytest.raises(ValueError, match="pitch"):
        Pitch.parse(size)


@pytest.mark.parametrize(
    "text", ["", "8x10 2 crossing 40,5 first 0", "8x10 2 crossing 4,5 first " + "f" * 200]
)
def test_a_bad_encoding_is_refused(text):
    with pytest.raises(ValueError, match=r"position|pitch"):
        Position.decode(text)


@pytest.mark.parametrize("seed", range(40))
def test_properties_of_random_games(seed):
    game = random_game(seed)
    assert len(set(game.position.lines)) == len(game.steps)
    assert Game.from_notation(game.notation, game.pitch) == game
    assert [turn.side for turn in game.turns] == [list(Side)[n % 2] for n in range(len(game.turns))]
    # Only the two ends of one unbroken path touch an odd number of lines.
    touches = Counter(point for line in game.position.lines for point in line)
    odd = {point for point, count in touches.items() if count % 2}
    assert odd == {game.pitch.centre} ^ {game.position.ball}
    for position in (game.position, game.after_turn(seed).position):
        assert Position.decode(position.encode()) == position

    mirrored = Game.new(game.pitch).play(Direction(-step % 8) for step in game.steps)
    assert mirrored.outcome == game.outcome
    turned = Position.kick_off(game.pitch, Side.SECOND).play((s + 4) % 8 for s in game.steps)
    assert turned.outcome == Outcome(game.outcome.winner.opponent, game.outcome.termination)
