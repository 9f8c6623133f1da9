"""The taps from the hello to a first win: the basic lessons, then games with the Beginner on 6x8.

The player is `benchmarks.newcomer`, who presses Rematch after a loss. A menu pick is two taps.
"""

import random
from statistics import median

from benchmarks.newcomer import newcomers_turn
from bot.features.learn.course import BASICS
from engine.beginner import beginners_turn
from rules import Direction, Game, Pitch, Position, Side
from rules.menu import turn_menu

# Learn, each lesson's steps, and Play the computer.
_BEFORE_THE_GAME = 2 + sum(len(lesson.first_turn) for lesson in BASICS)
_PEOPLE, _TARGET = 1000, 35


def taps_for(position: Position, turn: tuple[Direction, ...], with_menu: bool) -> int:
    """The menu is used where it is quicker than the arrows."""
    if not with_menu or len(turn) <= 2:
        return len(turn)
    fitting = (
        len(each.path) for each in turn_menu(position) if turn[: len(each.path)] == each.path
    )
    done = max(fitting, default=1)
    return min(done, 2) + taps_for(position.play(turn[:done]), turn[done:], with_menu)


def taps_to_win(chance: random.Random, with_menu: bool) -> int:
    taps, side = _BEFORE_THE_GAME, Side.FIRST
    while True:
        game = Game(Position.kick_off(Pitch(6, 8)))
        while not game.outcome:
            if game.position.to_move is side:
                turn = tuple(newcomers_turn(game.position))
                taps += taps_for(game.position, turn, with_menu)
            else:
                turn = beginners_turn(game.position, 1, 1200, chance)
            game = game.play_turn(turn)
        if game.outcome.winner is side:
            return taps
        taps, side = taps + 1, side.opponent


def main() -> None:
    print(f"{_BEFORE_THE_GAME} taps before the game")
    for way, with_menu in (("By arrows alone", False), ("With the menu", True)):
        random.seed(1)
        counts = [taps_to_win(random.Random(seed), with_menu) for seed in range(_PEOPLE)]
        within = sum(count <= _TARGET for count in counts) / _PEOPLE
        print(f"{way}: {median(counts):.0f} in all at the median, {within:.0%} within {_TARGET}")


if __name__ == "__main__":
    main()
