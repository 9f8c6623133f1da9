"""The drawing process's time and memory while it draws many matches side by side. Linux only.

python -m benchmarks.painting kurnik-games.tsv [--mixed] [--against CHECKOUT]
"""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measuring import usage
from benchmarks.rendering import random_game
from rendering import Look, chances_chart_png, replay_gif
from rendering.worker import HEADER, PitchPicture, request
from rules import Game, Pitch, format_path

SIZES = ("6x8", "8x10", "8x12", "10x14", "12x16")


class Process:
    def __init__(self, checkout: Path) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "rendering.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=checkout,
        )
        self.read()
        self.at_start = usage(self.process.pid)[1]

    def read(self) -> None:
        self.process.stdout.read(HEADER.unpack(self.process.stdout.read(HEADER.size))[1])

    def encode(self, picture: PitchPicture) -> bytes:
        return request(picture)

    def ask(self, message: bytes) -> None:
        self.process.stdin.write(message)
        self.process.stdin.flush()
        self.read()

    def seconds(self) -> float:
        return usage(self.process.pid)[1] - self.at_start

    def megabytes(self) -> float:
        """Its proportional share, which counts shared pages once."""
        words = Path(f"/proc/{self.process.pid}/smaps_rollup").read_text().split()
        return int(words[words.index("Pss:") + 1]) * 1024 / 1e6


class Released(Process):
    """Of commit bcea490, which took a line of JSON."""

    def read(self) -> None:
        self.process.stdout.read(int.from_bytes(self.process.stdout.read(4)))

    def encode(self, picture: PitchPicture) -> bytes:
        game = picture.game
        paths = map(format_path, (game.steps, picture.suggestion, picture.trial))
        return (
            json.dumps([game.start.encode(), picture.look, False, False, *paths]).encode() + b"\n"
        )


def match(chooser: random.Random, real: list[str], mixed: bool) -> Iterator[PitchPicture]:
    """One picture after each step, of one game after another. The first is already under way."""
    under_way = chooser.random()
    while True:
        game, look = Game.from_notation(chooser.choice(real)), Look.GREEN
        if mixed:
            look = chooser.choice(list(Look))
        if mixed and chooser.random() < 0.5:
            pitch = Pitch.parse(chooser.choice(SIZES), chooser.choice((2, 4)))
            game = random_game(chooser, pitch, 150)
        steps = game.steps
        done, under_way = int(under_way * len(steps)), 0
        shown = Game(game.start).play(steps[:done])
        for count in range(done + 1, len(steps) + 1):
            shown = shown.play(steps[count - 1 : count])
            picture = PitchPicture(shown, look)
            if mixed and chooser.random() < 0.1:
                path = {chooser.choice(("trial", "suggestion")): steps[count : count + 6]}
                picture = replace(picture, **path)
            yield picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--pictures", type=int, default=30_000)
    parser.add_argument("--mixed", action="store_true", help="all pitches, looks and pictures")
    parser.add_argument("--against", type=Path, help="a checkout of commit bcea490")
    options = parser.parse_args()
    real = [row.split("\t")[0] for row in options.games.read_text().splitlines()[1:]]
    chooser = random.Random(1)
    matches = [match(chooser, real, options.mixed) for _ in range(options.matches)]
    ours = Process(Path(__file__).parents[1])
    processes = {"This checkout": ours}
    if options.against:
        processes["The other"] = Released(options.against)
    print(f"At rest: {ours.megabytes():.0f} MB")

    pictures = map(next, cycle(matches))  # In turn, which is hardest on the caches.
    for number, picture in enumerate(islice(pictures, options.pictures)):
        for process in processes.values():
            process.ask(process.encode(picture))
        if options.mixed and not options.against and number % 1000 == 0:
            chart = partial(chances_chart_png, [chooser.random() for _ in range(40)])
            for slow in (chart, partial(replay_gif, [picture.game], picture.look)):
                ours.ask(request(slow, ticket=1))
                ours.read()
    for name, process in processes.items():
        each, ratio = (
            1000 * process.seconds() / options.pictures,
            ours.seconds() / process.seconds(),
        )
        against = "" if process is ours else f". This checkout takes {ratio:.2f} of its time"
        print(f"{name}: {each:.2f} ms a picture, {process.megabytes():.0f} MB{against}")
    for process in processes.values():
        process.process.communicate()


if __name__ == "__main__":
    main()
