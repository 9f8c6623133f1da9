"""The size and drawing time of the winning turn's animation, over real games.

python -m benchmarks.winning_turns kurnik-games.tsv [--games 200]
"""

import argparse
import random
import time
from pathlib import Path
from statistics import median

from rendering import Look
from rendering.replay import winning_turn_gif
from rules import Game


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("table", type=Path)
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    rows = arguments.table.read_text().splitlines()[1:]
    random.Random(0).shuffle(rows)
    sizes: list[float] = []
    times: list[float] = []
    for row in rows:
        if (game := Game.from_notation(row.split("\t")[0])).outcome:
            began = time.process_time()
            sizes.append(len(winning_turn_gif(game, list(Look)[len(sizes) % 2])) / 1000)
            times.append((time.process_time() - began) * 1000)
        if len(sizes) == arguments.games:
            break
    print(f"{len(sizes)} games, in both looks by turns")
    print(f"size: median {median(sizes):.0f} kB, largest {max(sizes):.0f} kB")
    print(f"processor time: median {median(times):.0f} ms, longest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
