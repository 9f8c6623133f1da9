"""Mine puzzles from self-play, and add them to the end of a puzzle file."""

import argparse
import time
from contextlib import suppress
from itertools import chain
from pathlib import Path

from engine.puzzles.miner import arrange, mine, mine_easy
from rules.puzzle import Kind, read_puzzles


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m engine.puzzles", description=__doc__)
    parser.add_argument("file", type=Path, help="its puzzles keep their numbers")
    parser.add_argument("--seed", type=int, default=1)
    for kind in Kind:
        parser.add_argument(f"--{kind}", dest=kind, type=int, default=7, help="how many new ones")
    parser.add_argument("--easy", type=int, default=0, help="how many new ones for beginners")
    options = parser.parse_args(arguments)
    counts = {kind: getattr(options, kind) for kind in Kind}
    try:
        options.file.touch()
        text = options.file.read_text("utf-8")
        known = read_puzzles(text)
    except (OSError, ValueError) as error:
        parser.exit(1, f"cannot use {options.file}: {error}\n")
    found = []
    searches = mine_easy(options.seed, options.easy, known), mine(options.seed, counts, known)
    with suppress(KeyboardInterrupt):  # Ctrl-C keeps what has been found.
        for puzzle in chain(*searches):
            found.append(puzzle)
            seconds = time.process_time()
            print(f"{len(found)}: {puzzle.kind} rated {puzzle.rating}, {seconds:.0f} s", flush=True)
    new = arrange(found, len(known) + 1, options.seed)
    with options.file.open("a", encoding="utf-8", newline="\n") as file:
        file.write("\n" if text and not text.endswith("\n") else "")
        file.writelines(f"{puzzle.encode()}\n" for puzzle in new)


if __name__ == "__main__":
    main()
