import pytest

from rendering import Look, pitch_png
from rendering.worker import HEADER, PitchPicture, read_request, request
from rules import Game, Side, parse_path

GAME = Game.from_notation("2 0 53 4 7 4 16141 4")


def received(picture):
    return read_request(request(picture)[HEADER.size :])


@pytest.mark.parametrize(
    "options",
    [
        {"suggestion": parse_path("4")},
        {"trial": parse_path("44")},
        {"planning": True},
        {"over": True},
        {"proposals": (parse_path("4"), parse_path("3"))},
        {"proposals": {"Z": parse_path("4"), "B": parse_path("3")}},
    ],
)
def test_every_option_reaches_the_picture(options):
    sent = received(PitchPicture(GAME, Look.PAPER, **options))
    assert sent() == pitch_png(GAME, Look.PAPER, **options) != pitch_png(GAME, Look.PAPER)


def test_a_game_arrives_whole_whatever_was_sent_before():
    kept = Game(GAME.after_turn(1).position.restart(Side.SECOND))
    games = [Game.new().play(GAME.steps[:count]) for count in (0, 1, 2, 7, 7, 13, 3, 13)]
    for game in [*games, kept, kept.play(parse_path("0")), Game.from_notation("0 0")]:
        assert received(PitchPicture(game, Look.GREEN)).game == game
