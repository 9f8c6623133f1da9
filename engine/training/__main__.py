"""Train a net: play games with it, learn from them, and repeat."""

import argparse
import time
from pathlib import Path

import numpy as np

from engine.board import MAX_STEPS, board_of, words_for
from engine.features import PLANES
from engine.network import GRIDS, Net
from engine.simd import aligned_zeros
from engine.training.learner import BATCH, RUN, Learner, random_net
from engine.training.selfplay import GAME, Samples, play_game, sample_type, seed_games
from engine.tree import Tree
from rules import Pitch, Position

ROUND = 20_000  # New samples between two spells of learning.
SIZES = [(8, 10)] * 3 + [(6, 8), (8, 12), (10, 14)] * 2 + [(12, 16), (6, 6), (10, 10), (14, 20)]
PITCHES = {
    "standard": [Pitch()],
    "general": [
        Pitch(width, length, goal, crossing)
        for width, length in SIZES
        for goal, crossing in ((2, True), (2, True), (4, True), (2, False), (4, False))
    ],
}


def play_round(
    tree: Tree,
    net: Net,
    pitches: list[Pitch],
    search: tuple[int, float],
    samples: Samples,
    random: np.random.Generator,
) -> Samples:
    game = aligned_zeros(1, GAME)[0]
    samples["planes"] = 0  # A small pitch fills only the first words.
    count = 0
    while count < ROUND:
        index = int(random.integers(len(pitches)))
        if count == 0 or pitches[index] != tree.pitch:
            tree.use(pitches[index], net)
        start, kick_off = count, board_of(Position.kick_off(pitches[index]))
        while count < min(ROUND, start + ROUND // 10):
            tree.clear()
            game["board"] = kick_off
            new = samples[count:]
            new = new[: play_game(tree.state, tree.nodes, tree.geometry, game, *search, new)]
            new[:] = new.take(np.argsort(new["side"], kind="stable"))  # For the learner's runs.
            count += len(new)
        samples["pitch"][start:count] = index
    return samples[:count]


def train(options: argparse.Namespace) -> None:
    random = np.random.default_rng(options.seed)
    seed_games(options.seed)
    pitches = PITCHES[options.net]
    words = max(map(words_for, pitches))
    net = Net.read(options.start) if options.start else random_net(GRIDS[options.net], random)
    learner = None
    tree = Tree(1 << 18)
    scratch = np.zeros(ROUND + 2 * MAX_STEPS, sample_type(words))
    memory = np.zeros(options.memory, scratch.dtype)
    played, search = 0, (options.visits, options.look_ahead)
    for number in range(1, options.rounds + 1):
        started = time.process_time()
        new = play_round(tree, net, pitches, search, scratch, random)
        learner = learner or Learner(net, pitches, PLANES * words * 64, new)
        memory[np.arange(played, played + len(new)) % len(memory)] = new
        played += len(new)
        # Early games are poor, so only the newer half of all games is learned from.
        window = min(len(memory), max(len(new), played // 2))
        rate = np.interp(number, [1, options.rounds], options.rate)
        errors = []
        for _ in range(options.reuse * ROUND // BATCH):
            runs = played - RUN - random.integers(window - RUN, size=(BATCH // RUN, 1))
            picks = (runs + np.arange(RUN)).ravel() % len(memory)
            errors.append(learner.learn(memory.take(picks), float(rate)))
        # A unit that is revived late has no time to become useful.
        if number % 50 == 2 and number < options.rounds // 2:
            print(f"round {number}: {learner.revive(random)} idle units revived", flush=True)
        net = learner.average
        if number % 10 == 0 or number == options.rounds:
            net.write(options.output)
            (value, steps), seconds = np.mean(errors, 0), time.process_time() - started
            report = f"value error {value:.4f}, step loss {steps:.3f}, {seconds:.1f} s"
            print(f"round {number}: {report}", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m engine.training", description=__doc__)
    parser.add_argument("net", choices=PITCHES)
    parser.add_argument("output", type=Path, help="the .npz file to write")
    parser.add_argument("--start", type=Path, help="a net to go on from, instead of random weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=300, help=f"of {ROUND} new samples each")
    parser.add_argument("--visits", type=int, default=32, help="of the search, for each step")
    parser.add_argument("--look-ahead", type=float, default=0.9, help="TD(lambda), for each step")
    parser.add_argument("--reuse", type=int, default=6, help="times that a sample is learned")
    parser.add_argument("--memory", type=int, default=4_000_000, help="samples to keep")
    parser.add_argument(
        "--rate", type=float, nargs=2, default=[1e-3, 1e-3], help="first and last learning rate"
    )
    train(parser.parse_args(arguments))


if __name__ == "__main__":
    main()
