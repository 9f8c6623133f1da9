"""How often does the turning point of a lost game come with a checked reason?

The games are real ones, or with `--losses-to` a level's wins over levels 2 and 3.
"""

import argparse
import random
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from benchmarks.review import load
from engine import LEVELS, Engine
from engine.review import Verdict, review
from rules import Game, Side

TARGET = 0.70
_NONE = ("no reason", "no turning point")


def losses_to(level: int, engine: Engine, count: int) -> Iterator[tuple[Game, Side]]:
    while count:
        game, levels = Game.new(), {Side.FIRST: 2 + count % 2, Side.SECOND: level}
        while not game.outcome:
            game = game.play_turn(engine.choose(game.position, levels[game.position.to_move]))
        if game.outcome.winner is Side.SECOND:
            count -= 1
            yield game, Side.SECOND


def kind(verdict: Verdict, ends_the_game: bool) -> str:
    if verdict.chance_before == 0 or verdict.win_chance == 1:
        return "no reason"
    if ends_the_game or verdict.missed or verdict.allowed:
        return "a loss at once, or a win in 1 or 2 (rules core)"
    if verdict.way_back or verdict.fact:
        return "another fact (rules core)"
    if verdict.had_win_in or verdict.allowed_win_in:
        return "a longer forced win alone (the search's proof)"
    return "no reason"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reasons", description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--losses-to", type=int, choices=LEVELS[3:], metavar="LEVEL")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    engine, seen, lengths = Engine(options.seed), Counter[str](), []
    if options.losses_to:
        games = list(losses_to(options.losses_to, engine, options.count))
    else:
        sample = random.Random(options.seed).sample(load(options.games), options.count)
        games = [(game, winner) for game, winner, _ in sample]
    for game, winner in tqdm(games, unit="game", disable=None):
        verdicts = review(engine, game, winner)
        if verdict := next((each for each in verdicts if each.turning_point), None):
            seen[kind(verdict, verdict is verdicts[-1] and bool(game.outcome))] += 1
            lengths.append(len(verdict.best))
        else:
            seen["no turning point"] += 1
    for name, count in seen.most_common():
        print(f"{name}: {count} ({count / len(games):.0%})")
    share = 1 - sum(seen[name] for name in _NONE) / len(games)
    print(f"With a checked reason: {share:.0%} of {len(games)} games")
    long = sum(length > 10 for length in lengths)
    print(f"Steps in the better turn: median {statistics.median(lengths):g}, over 10 in {long}")
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
