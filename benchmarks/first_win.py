"""The taps from the hello to a first win: the basic lessons, then games with the Beginner on 6x8.

The player is `benchmarks.newcomer`, who uses only the arrows, and presses Rematch after a loss.
"""

import random
from statistics import median

from benchmarks.newcomer import newcomers_turn
from bot.features.learn.course import BASICS
from engine.beginner import beginners_turn
from rules import Game, Pitch, Position, Side

# Learn, each lesson's steps, and Play the computer.
_BEFORE_THE_GAME = 2 + sum(len(lesson.first_turn) for lesson in BASICS)
_PEOPLE, _TARGET = 1000, 35


def taps_to_win(chance: random.Random) -> int:
    taps, side = _BEFORE_THE_GAME, Side.FIRST
    while True:
        game = Game(Position.kick_off(Pitch(6, 8)))
        while not game.outcome:
            if game.position.to_move is side:
                taps += len(turn := newcomers_turn(game.position))
            else:
                turn = beginners_turn(game.position, 1, 1200, chance)
            game = game.play_turn(turn)
        if game.outcome.winner is side:
            return taps
        taps, side = taps + 1, side.opponent


def main() -> None:
    random.seed(1)
    counts = [taps_to_win(random.Random(seed)) for seed in range(_PEOPLE)]
    within = sum(count <= _TARGET for count in counts) / _PEOPLE
    print(f"{_BEFORE_THE_GAME} taps before the game; {median(counts):.0f} in all at the median")
    print(f"{within:.0%} of {_PEOPLE} need at most {_TARGET}")


if __name__ == "__main__":
    main()
