"""How many gestures real games take on the touch board, and how many turns come out as meant.

A model of a finger drags each turn through the page's own code, in deno. It misses every point,
the ball included, bows sideways between points, and trembles by 1 px. It is seen 60 times a
second and does not slow down at corners, so quick ones are cut. It never looks at the lines
until it has lifted. Then it goes on from a turn that is short, and clears one that is wrong.

The exit status is 1 if the first finger misses a target.
"""

import argparse
import csv
import sys
from pathlib import Path

from tests.support import deno

TARGET_GESTURES, TARGET_MEANT = 21, 0.99
# Pixels to a square on a 390 px phone whose browser leaves 664 px of height. A test checks it.
SQUARE = 37

# Pixels by which a point is missed and a stroke bows, and milliseconds for a step.
USUAL = {"least": 0, "miss": 10, "bow": 4, "quickest": 100, "slowest": 300}
FINGERS = {
    "Misses by up to 10 px": USUAL,
    "Always misses by 10 px": USUAL | {"least": 10},
    "Up to 10 px, flicking": USUAL | {"quickest": 50, "slowest": 100},
    "Up to 10 px, bowing by 8": USUAL | {"bow": 8},
    "Misses by up to 14 px": USUAL | {"miss": 14},
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    parser.add_argument("--first", type=int, default=1000, help="how many of its games to draw")
    options = parser.parse_args()
    with options.games.open() as file:
        games = [row["moves"] for row in csv.DictReader(file, delimiter="\t")][: options.first]
    given = {"games": games, "square": SQUARE, "fingers": list(FINGERS.values())}
    counts = deno.run(Path(__file__).with_name("finger.js"), given)
    players, turns = 2 * len(games), counts[0]["turns"]
    print(f"{len(games):,} games, {turns / players:.1f} turns a player, {SQUARE} px a square\n")
    print(f"{'Finger':26}{'Gestures':>9}{'As meant':>10}{'Sent wrong':>12}")
    for name, count in zip(FINGERS, counts, strict=True):
        meant, missent = count["meant"] / turns, count["missent"] / turns
        print(f"{name:26}{count['gestures'] / players:9.1f}{meant:10.2%}{missent:12.2%}")
    usual = counts[0]
    return int(
        usual["gestures"] / players > TARGET_GESTURES or usual["meant"] / turns < TARGET_MEANT
    )


if __name__ == "__main__":
    sys.exit(main())
