"""Check that accuracy rises with rating over real games, and estimate each level's rating.

A level plays itself, as people mostly play their equals. Its rating is where the line through the
people's accuracies reaches its own.
"""

import argparse
import random
import statistics
import sys
from itertools import pairwise
from pathlib import Path

from tqdm import tqdm

from benchmarks.arena import random_opening
from benchmarks.review import Played, load, with_margin
from bot.features.analysis.accuracy import accuracy
from engine import LEVELS, Engine
from engine.review import review
from rules import Game, Pitch, Side

BANDS = (0, 1350, 1550, 1750, 9999)
THINK_MS = 100


def accuracies(engine: Engine, game: Game) -> dict[Side, int]:
    turns, found = list(zip(game.turns, review(engine, game), strict=True)), {}
    for side in Side:
        own = [(each.chance_before, each.win_chance) for turn, each in turns if turn.side is side]
        if (figure := accuracy(own)) is not None:
            found[side] = figure
    return found


def people(
    engine: Engine, games: list[Played], count: int, rng: random.Random
) -> list[tuple[int, int]]:
    """Ratings and accuracies, from `count` games for each band that has a player in them."""
    rng.shuffle(games)
    chosen: dict[int, Played] = {}
    for low, high in pairwise(BANDS):
        fitting = [
            (number, each)
            for number, each in enumerate(games)
            if number not in chosen
            and any(low <= rating < high for rating in each.ratings.values())
        ]
        chosen.update(fitting[:count])
    return [
        (ratings[side], figure)
        for game, _, ratings in tqdm(chosen.values(), desc="people", disable=None)
        for side, figure in accuracies(engine, game).items()
    ]


def computer(engine: Engine, level: int, count: int, rng: random.Random) -> list[int]:
    figures: list[int] = []
    for _ in tqdm(range(count), desc=f"level {level}", disable=None):
        game = random_opening(Pitch(), rng)
        while not game.outcome:
            game = game.play_turn(engine.choose(game.position, level, THINK_MS))
        figures += accuracies(engine, game).values()
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    parser.add_argument("--people", type=int, default=75, help="games for each band of ratings")
    parser.add_argument("--levels", type=int, default=30, help="games for each level")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    engine, rng = Engine(options.seed), random.Random(options.seed)
    played, means = people(engine, load(options.games), options.people, rng), []
    print("| Rating | Players | Accuracy |\n|---|---|---|")
    for low, high in pairwise(BANDS):
        band = [figure for rating, figure in played if low <= rating < high]
        means.append(statistics.fmean(band))
        print(f"| From {low} | {len(band)} | {with_margin(band, '.1f')} |")
    ratings, figures = [each[0] for each in played], [each[1] for each in played]
    slope, intercept = statistics.linear_regression(ratings, figures)
    print(f"\n{100 * slope:.2f} for 100 of rating, from {min(ratings)} to {max(ratings)}.")
    print(f"The correlation for one game is {statistics.correlation(ratings, figures):.2f}.")
    print("\n| Level | Accuracy | Rating |\n|---|---|---|", flush=True)
    for level in LEVELS if options.levels else ():
        own = computer(engine, level, options.levels, rng)
        estimates = [(figure - intercept) / slope for figure in own]
        print(f"| {level} | {with_margin(own, '.1f')} | {with_margin(estimates, '.0f')} |")
    return 0 if means == sorted(means) else 1


if __name__ == "__main__":
    sys.exit(main())
