"""Mine puzzles from self-play, and add them to the end of a puzzle file."""

import argparse
import time
from contextlib import suppress
from itertools import chain
from pathlib import Path

from engine.puzzles.appraisal import EASY_KINDS
from engine.puzzles.miner import arrange, mine
from rules.puzzle import Kind, Puzzle, read_puzzles


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m engine.puzzles", description=__doc__)
    parser.add_argument("file", type=Path, help="its puzzles keep their numbers")
    parser.add_argument("--seed", type=int, default=1)
    for kind in Kind:
        parser.add_argument(f"--{kind}", dest=kind, type=int, default=7, help="how many new ones")
    for kind in EASY_KINDS:
        parser.add_argument(f"--easy-{kind}", type=int, default=0, help="how many for newcomers")
    options = parser.parse_args(arguments)
    counts = {kind: getattr(options, kind) for kind in Kind}
    easy = {kind: getattr(options, f"easy_{kind}", 0) for kind in Kind}
    try:
        options.file.touch()
        text = options.file.read_text("utf-8")
        known = read_puzzles(text)
    except (OSError, ValueError) as error:
        parser.exit(1, f"cannot use {options.file}: {error}\n")
    found: list[Puzzle] = []
    # The second search reads `found` when it starts, so it repeats nothing of the first.
    searches = chain(
        mine(options.seed, easy, known, easy=True), mine(options.seed, counts, chain(known, found))
    )
    with suppress(KeyboardInterrupt):  # Ctrl-C keeps what has been found.
        for puzzle in searches:
            found.append(puzzle)
            seconds = time.process_time()
            print(f"{len(found)}: {puzzle.kind} rated {puzzle.rating}, {seconds:.0f} s", flush=True)
    new = arrange(found, len(known) + 1, options.seed)
    with options.file.open("a", encoding="utf-8", newline="\n") as file:
        file.write("\n" if text and not text.endswith("\n") else "")
        file.writelines(f"{puzzle.encode()}\n" for puzzle in new)


if __name__ == "__main__":
    main()
