"""Check the review against real games: do its chances predict the winner, do strong players
blunder less, and how long does a 40-turn game take?

The file has a header line and the columns moves, winner, first_elo and second_elo, between tabs.
"""

import argparse
import csv
import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from engine import Engine
from engine.review import Verdict, review
from engine.study import HOPELESS, NODES
from rules import Game, Side

STRONG, WEAK = 1800, 1300
TARGET_SECONDS = 3
# Turns still to be played, which is what makes a game easy or hard to call.
PHASES = {"over 20": (21, 999), "11 to 20": (11, 20), "5 to 10": (5, 10), "1 to 4": (1, 4)}
BANDS = (0.001, 0.2, 0.4, 0.5, 0.6, 0.8, 1)


class Played(NamedTuple):
    game: Game
    winner: Side
    ratings: dict[Side, int]


class Forecast(NamedTuple):
    """For the side to move: the review's chance, and that of a rival that sees only the ball."""

    chance: float
    baseline: float
    won: bool


def load(path: Path) -> list[Played]:
    with path.open(newline="") as file:
        return [
            Played(
                Game.from_notation(row["moves"]),
                Side(row["winner"]),
                {side: int(row[f"{side}_elo"]) for side in Side},
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def ball_baseline(games: Sequence[Played]) -> dict[tuple[int, Side], float]:
    """How often the side to move went on to win, by the ball's row."""
    seen: dict[tuple[int, Side], list[bool]] = {}
    for game, winner, _ in games:
        for turn in game.turns:
            seen.setdefault((turn.start.y, turn.side), []).append(turn.side is winner)
    return {key: (sum(won) + 1) / (len(won) + 2) for key, won in seen.items()}


def forecast(
    engine: Engine, games: Sequence[Played], count: int, rng: random.Random
) -> dict[str, list[Forecast]]:
    """One position of each phase from each game. The search never sees the later turns."""
    baseline = ball_baseline(games[count:])
    found: dict[str, list[Forecast]] = {phase: [] for phase in PHASES}
    for game, winner, _ in tqdm(games[:count], desc="forecasts", disable=None):
        for phase, (fewest, most) in PHASES.items():
            if (most := min(most, len(game.turns))) >= fewest:
                position = game.after_turn(len(game.turns) - rng.randint(fewest, most)).position
                found[phase].append(
                    Forecast(
                        engine.analyse(position, nodes=NODES).win_chance,
                        baseline.get((position.ball.y, position.to_move), 0.5),
                        position.to_move is winner,
                    )
                )
    return found


def with_margin(values: Sequence[float], form: str) -> str:
    """The mean, and half of its 95% interval."""
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):{form}} ± {margin:{form.lstrip('+')}}"


def print_forecasts(phases: dict[str, list[Forecast]]) -> None:
    print("| Turns left | Positions | Winner called | By the baseline | Brier score | Gain |")
    print("|---|---|---|---|---|---|")
    for phase, made in phases.items():
        called = with_margin([(f.chance > 0.5) == f.won for f in made], ".0%")
        rival = statistics.fmean((f.baseline > 0.5) == f.won for f in made)
        brier = statistics.fmean((f.chance - f.won) ** 2 for f in made)
        gains = [(f.baseline - f.won) ** 2 - (f.chance - f.won) ** 2 for f in made]
        gain = with_margin(gains, "+.3f")
        print(f"| {phase} | {len(made)} | {called} | {rival:.0%} | {brier:.3f} | {gain} |")
    every = [f for made in phases.values() for f in made]
    bands = {"Proven loss": [f for f in every if f.chance == 0]}
    for low, high in pairwise(BANDS):
        bands[f"{low:.0%} to {high:.0%}"] = [f for f in every if low <= f.chance < high]
    bands["Proven win"] = [f for f in every if f.chance == 1]
    print("\n| Chance given | Positions | Mean chance | Really won |\n|---|---|---|---|")
    for band, made in bands.items():
        if made:
            said = statistics.fmean(f.chance for f in made)
            won = statistics.fmean(f.won for f in made)
            print(f"| {band} | {len(made)} | {said:.0%} | {won:.0%} |")


def review_group(
    engine: Engine, games: Sequence[Played], count: int, belongs: Callable[[int], bool]
) -> list[list[Verdict]]:
    """For each of `count` games, the verdicts on the turns of its players in the group."""
    chosen = [each for each in games if any(map(belongs, each.ratings.values()))][:count]
    return [
        [
            verdict
            for turn, verdict in zip(game.turns, review(engine, game), strict=True)
            if belongs(ratings[turn.side])
        ]
        for game, _, ratings in tqdm(chosen, desc="reviews", disable=None)
    ]


def rate(games: Sequence[list[Verdict]], labels: Sequence[str]) -> float:
    """Per 100 turns that could be blamed, so that being lost for long earns no credit."""
    turns = [verdict for game in games for verdict in game if verdict.chance_before >= HOPELESS]
    return 100 * sum(verdict.label in labels for verdict in turns) / max(1, len(turns))


def resampled(games: list[list[Verdict]], labels: Sequence[str], rng: random.Random) -> list[float]:
    """Whole games are drawn again, since one game's turns are not independent."""
    return [rate(rng.choices(games, k=len(games)), labels) for _ in range(2000)]


def with_interval(value: float, draws: Sequence[float]) -> str:
    cuts = statistics.quantiles(draws, n=40)
    return f"{value:.1f} ({cuts[0]:.1f} to {cuts[-1]:.1f})"


def print_blunders(
    strong: list[list[Verdict]], weak: list[list[Verdict]], rng: random.Random
) -> bool:
    """Gives whether the strong players blundered less."""
    print(f"\n| Per 100 turns | {STRONG} and up | Under {WEAK} | Difference |\n|---|---|---|---|")
    for name, labels in (("Blunders", ["blunder"]), ("With mistakes", ["blunder", "mistake"])):
        good, bad = rate(strong, labels), rate(weak, labels)
        goods, bads = resampled(strong, labels, rng), resampled(weak, labels, rng)
        gap = with_interval(bad - good, [b - g for g, b in zip(goods, bads, strict=True)])
        print(f"| {name} | {with_interval(good, goods)} | {with_interval(bad, bads)} | {gap} |")
    sizes = (f"{len(group)} games, {sum(map(len, group))} turns" for group in (strong, weak))
    print("| Sample | {} | {} | |".format(*sizes))
    return rate(strong, ["blunder"]) < rate(weak, ["blunder"])


def print_times(engine: Engine, games: Sequence[Played], count: int) -> bool:
    """Gives whether the slowest review met the target, in processor time."""
    clock, processor = [], []
    for game in [each.game for each in games if len(each.game.turns) == 40][:count]:
        started = time.perf_counter(), time.process_time()
        review(engine, game)
        clock.append(time.perf_counter() - started[0])
        processor.append(time.process_time() - started[1])
    print(f"\n| {len(clock)} reviews of 40 turns | Median | Slowest |\n|---|---|---|")
    for name, times in (("Processor time", processor), ("Time on the clock", clock)):
        print(f"| {name} | {statistics.median(times):.1f} s | {max(times):.1f} s |")
    return max(processor) <= TARGET_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    parser.add_argument("--forecasts", type=int, default=600, help="games to predict")
    parser.add_argument("--reviews", type=int, default=45, help="games for each rating group")
    parser.add_argument("--timed", type=int, default=30, help="40-turn games to time")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, engine, games = random.Random(options.seed), Engine(), load(options.games)
    rng.shuffle(games)
    print_forecasts(forecast(engine, games, options.forecasts, rng))
    strong = review_group(engine, games, options.reviews, lambda rating: rating >= STRONG)
    weak = review_group(engine, games, options.reviews, lambda rating: rating < WEAK)
    passed = [print_blunders(strong, weak, rng), print_times(engine, games, options.timed)]
    print(f"\nThis run took {time.process_time():.0f} s of one core.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
