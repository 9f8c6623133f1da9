import io

import pytest
from PIL import Image, ImageSequence

from benchmarks.rendering import game_of
from rendering import Look, pitch_png, replay_gif
from rendering.replay import winning_turn_gif
from rules import Game, Pitch, Side
from tests.support.real_games import UNSEEN_LOSS


def frames(gif):
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(gif))):
        yield frame.convert("RGB").tobytes(), frame.info["duration"]


def still(game, look=Look.GREEN):
    return Image.open(io.BytesIO(pitch_png(game, look))).convert("RGB").tobytes()


@pytest.mark.parametrize("look", Look)
def test_each_frame_is_the_picture_of_one_more_step(look):
    game = Game.from_notation("2 0 53 4 7 4 16141 4")
    shown = [pixels for pixels, _ in frames(replay_gif([game], look))]
    assert len(shown) == len(game.steps) + 1
    for count, pixels in enumerate(shown):
        same = pixels == still(Game.new().play(game.steps[:count]), look)
        assert same, count


def test_bounces_are_quick_and_the_end_rests_before_it_loops():
    gif = replay_gif([Game.from_notation("2 0 53 4")])
    _, _, turn, bounce, _, end = (duration for _, duration in frames(gif))
    assert 100 <= bounce < turn < 3000 <= end
    assert Image.open(io.BytesIO(gif)).info["loop"] == 0


def test_a_series_shows_its_games_in_order():
    first = Game.from_notation("0 0 0 0 0 0")
    second = Game(first.position.restart(Side.SECOND))
    shown = list(frames(replay_gif([first, second])))
    assert [pixels == still(first) for pixels, _ in shown] == [False] * 6 + [True, False]
    assert [pixels == still(second) for pixels, _ in shown] == [False] * 7 + [True]
    assert shown[6][1] >= 1500


@pytest.mark.parametrize("count", [1, 2])
def test_games_without_steps_show_the_kick_off(count):
    shown = frames(replay_gif([Game.new()] * count))
    assert [pixels == still(Game.new()) for pixels, _ in shown] == [True] * count


def test_a_game_of_180_steps_is_under_a_megabyte():
    assert len(replay_gif([game_of(180, Pitch())])) < 1_000_000


def test_a_very_long_series_skips_frames_but_not_its_end():
    game = game_of(601, Pitch(16, 20))
    gif = replay_gif([game] * 3)
    image = Image.open(io.BytesIO(gif))
    assert image.n_frames <= 410
    assert len(gif) < 3_000_000
    image.seek(image.n_frames - 1)
    same = image.convert("RGB").tobytes() == still(game)
    assert same


@pytest.mark.parametrize("games", [[], [Game.new(), Game.new(Pitch(6, 8))]])
def test_no_games_or_mixed_pitches_are_refused(games):
    with pytest.raises(ValueError, match="at least one game, and all on pitches of one size"):
        replay_gif(games)


@pytest.mark.parametrize(
    ("moves", "skipped"),
    [(UNSEEN_LOSS, -5), ("0 0 0 0 17", -4), ("0 1 1 1 1", 1), ("0 0 0 0 0 0", 2)],
)
def test_the_winning_turn_is_shown_step_by_step_with_what_led_to_a_short_one(moves, skipped):
    game = Game.from_notation(moves)
    shown = [pixels for pixels, _ in frames(winning_turn_gif(game))]
    counts = range(skipped % len(game.steps), len(game.steps) + 1)
    same = shown == [still(Game.new().play(game.steps[:count])) for count in counts]
    assert same


def test_a_winning_turn_on_the_most_crowded_pitch_is_small():
    game = game_of(400, Pitch(12, 16))
    while not game.outcome:
        game = game.play(game.position.legal_steps[:1])
    assert len(winning_turn_gif(game)) < 150_000
