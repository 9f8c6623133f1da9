"""Check that a review of a real game leaves no large fall unexplained, and that its advice holds.

A fall is a turn that costs 30 points of winning chance. The turn played and the better one are each
searched afresh, ten times as deep as the review's deepest search. The better one holds if it is
then still ahead by as much as makes a mistake. What the review has proven needs no search.
"""

import argparse
import random
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

from tqdm import tqdm

from benchmarks.review import load
from engine import Engine
from engine.review import Verdict, review
from engine.study import BLUNDER, DEEP_NODES, MISTAKE
from rules import Game, Position, Side, parse_path

TARGET = 0.95


def deep_chance(engine: Engine, position: Position, side: Side) -> float:
    if position.outcome:
        return float(position.outcome.winner is side)
    chance = engine.analyse(position, nodes=10 * DEEP_NODES).win_chance
    return chance if position.to_move is side else 1 - chance


def lead(engine: Engine, game: Game, turn: int, verdict: Verdict) -> float:
    """Of the better turn over the one played."""
    before, after = game.after_turn(turn - 1).position, game.after_turn(turn).position
    better, played = verdict.chance_before, verdict.win_chance
    if better < 1:
        better = deep_chance(engine, before.play(parse_path(verdict.best)), before.to_move)
    if played > 0:
        played = deep_chance(engine, after, before.to_move)
    return better - played


def falls(verdicts: list[Verdict]) -> list[int]:
    """Read off the chart, so that a verdict cannot hide one."""
    chart = [1 - verdicts[0].chance_before, *(verdict.win_chance for verdict in verdicts)]
    drops = (round(1 - earlier - later, 3) for earlier, later in pairwise(chart))
    return [turn for turn, drop in enumerate(drops, 1) if drop >= BLUNDER]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.falls", description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    engine, seen = Engine(), Counter[str]()
    games = random.Random(options.seed).sample(load(options.games), options.count)
    for game, _, _ in tqdm(games, unit="game", disable=None):
        verdicts = review(engine, game)
        for turn in falls(verdicts):
            verdict = verdicts[turn - 1]
            ahead = lead(engine, game, turn, verdict)
            seen["falls"] += 1
            seen["labelled"] += verdict.label is not None
            seen["the better turn holds"] += ahead >= MISTAKE
            seen["it is ahead at all"] += ahead > 0
            seen["with a proof"] += verdict.chance_before == 1 or verdict.win_chance == 0
            seen["with a way back alone"] += bool(verdict.way_back and not verdict.allowed_win_in)
    for name, count in seen.items():
        print(f"{name}: {count} ({count / seen['falls']:.1%})")
    holds = seen["the better turn holds"] >= TARGET * seen["falls"] > 0
    return 0 if holds and seen["labelled"] == seen["falls"] else 1


if __name__ == "__main__":
    sys.exit(main())
