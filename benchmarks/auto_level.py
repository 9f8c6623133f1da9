"""How often scripted players of very different strengths win at the auto level.

Each run is a new person. The bot's own rule moves the level, and the kick-off alternates.
"""

import argparse
import random
import statistics
import sys
from collections.abc import Callable
from functools import partial

from tqdm import tqdm

from benchmarks import newcomer
from benchmarks.arena import Player, Score, play_turn
from bot.features.computer.auto_level import START, adjusted
from engine import Engine
from rules import Direction, Effect, Game, Position, Side
from storage.auto_levels import AutoLevel
from storage.stored_match import PER_LEVEL

SETTLING_GAMES = 10
# Searches up to about level 4.5 end at their number of positions before this.
THINK_MS = 60
EXPERT_NODES = 60


def step_by_step(
    appeal: Callable[[Position, Direction], float], game: Game
) -> tuple[Direction, ...]:
    position, turn = game.position, []
    while position.to_move is game.position.to_move and not position.outcome:
        turn.append(max(position.legal_steps, key=partial(appeal, position)))
        position = position.step(turn[-1])
    return tuple(turn)


def drifting(position: Position, step: Direction) -> float:
    """Heeds the pad's green and red, and otherwise only leans towards the goal."""
    colour = {Effect.SCORES: 100, Effect.LOSES: -100}.get(position.effect(step), 0)
    northwards = position.ball.y - position.step(step).ball.y
    return colour + northwards * (1 if position.to_move is Side.FIRST else -1) + 4 * random.random()


def players() -> dict[str, Player]:
    expert = Engine(seed=0)
    return {
        "drifter": partial(step_by_step, drifting),
        "newcomer": partial(step_by_step, partial(newcomer.appeal, steps=3)),
        "expert": lambda game: expert.analyse(game.position, nodes=EXPERT_NODES).turn,
    }


def career(player: Player, engine: Engine, games: int) -> list[tuple[float, bool]]:
    """The level of each of one person's games, and whether they won it."""
    level, results = AutoLevel(START), []
    for number in range(games):
        side, strength = list(Side)[number % 2], level.strength / PER_LEVEL
        game = Game.new()
        while not game.outcome:
            if game.position.to_move is side:
                game = play_turn(game, player)
            else:
                game = game.play_turn(engine.choose_at(game.position, strength, THINK_MS))
        results.append((strength, game.outcome.winner is side))
        level = adjusted(level, level.strength, game.outcome.winner is side)
    return results


def score(results: list[tuple[float, bool]]) -> Score:
    return Score(sum(won for _, won in results), len(results))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.auto_level", description=__doc__)
    parser.add_argument("--runs", type=int, default=30, help="for each player")
    parser.add_argument("--games", type=int, default=20, help="in a run, after the first ten")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.runs < 1 or options.games < 1:
        parser.error("--runs and --games must be at least 1")
    random.seed(options.seed)
    engine, missed = Engine(options.seed), []
    for name, player in players().items():
        runs = [
            career(player, engine, SETTLING_GAMES + options.games)
            for _ in tqdm(range(options.runs), name, unit="run", disable=None, leave=False)
        ]
        later = [result for run in runs for result in run[SETTLING_GAMES:]]
        settled = score(later)
        soon = score([result for run in runs for result in run[SETTLING_GAMES:][:5]])
        within = sum(0.4 <= score(run[SETTLING_GAMES:]).wins / options.games <= 0.6 for run in runs)
        print(f"{name}, at level {statistics.mean(level for level, _ in later):.1f}: {settled}")
        print(f"  the first ten: {score([each for run in runs for each in run[:SETTLING_GAMES]])}")
        print(f"  the next five: {soon}")
        print(f"  runs within 40% to 60%: {within} of {options.runs}", flush=True)
        if not 0.4 <= settled.wins / settled.games <= 0.6:
            missed.append(name)
    if missed:
        sys.exit(f"auto_level: outside 40% to 60%: {', '.join(missed)}")


if __name__ == "__main__":
    main()
