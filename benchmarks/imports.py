"""The time and memory that `/import` needs for files of every shape at its size limit. Linux only.

Each file is read in a process of its own. The exit status is 1 if any is over the target.
"""

import argparse
import asyncio
import itertools
import multiprocessing
import random
import re
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bot.core import limits
from bot.core.refusal import Refusal
from bot.features.analysis import imports
from rules import Match
from rules.pitch import LENGTHS, WIDTHS
from rules.records import BrokenRecord, write_match

SIZE = limits.IMPORT_MEBIBYTES * 2**20
TARGET_SECONDS, TARGET_MB = 2, 100
# Each is repeated to fill a file.
PATTERNS = [
    *("0 *\n", "0 * ", "0\n", "0", "0 ", "0/", "0/0/0/0/17 0-1\n", "1. 0\n", "1.", "1.1 x ", "*"),
    *("\n", "\r\n", " ", "a\n", "ż\r", "ż\u2028", "good game\n", "12:30 ", "1/2/2014 ", "0-1 "),
    *('[Event "?"]\n', '[a "b"]', "[a b]", "[", "]", "[a '", '[a "', "Goal'", "[Goal 2 ", "{"),
    *("ż{}", "{a comment}\n", "**", "```\n", "(", "🎉 1 ", "White: Ann\n", "goal:", "Goal: 2\n"),
    *("Result: 0-1\n", "Date:1 ", "a: 1 b 2 c\n", "white " * 20 + ":\n", "x 1 " * 10 + "/:]*\n"),
]


def fill(parts: Iterable[str], encoding: str = "utf-8") -> tuple[bytes, int]:
    """As many whole parts as fit in the limit, and their number."""
    data, count = bytearray(), 0
    for part in parts:
        encoded = part.encode(encoding)
        if len(data) + len(encoded) > SIZE:
            break
        data += encoded
        count += 1
    return bytes(data), count


def most(games: Iterable[str]) -> Iterator[str]:
    """Games so short that the limit on their number comes before the limit on size."""
    return itertools.islice(itertools.cycle(games), 20_000)


def random_games() -> list[str]:
    rng, games = random.Random(1), []
    tags = {"Site": "kurnik", "Time": "12:00:00", "TimeControl": "300", "WhiteElo": "1200"}
    for _ in range(100):
        match = Match.new()
        while not match.outcome:
            match = match.play_turn([rng.choice(match.game.position.legal_steps)])
        games.append(write_match(match, tags))
    return games


def ordinary_files(games: list[str]) -> Iterator[tuple[str, bytes, int]]:
    """Files whose last game must open, each with that game's number."""
    moves = [" ".join(game.rpartition("]")[2].split()) for game in games]
    slashed = [re.sub(r"[0-9]+\. ", "", each).replace(" ", "/") + "\n" for each in moves]
    yield "games", *fill(itertools.cycle(games))
    yield "games in UTF-16", *fill(itertools.cycle(games), "utf-16-le")
    yield "games on one line", *fill(itertools.cycle(" ".join(game.split()) for game in games))
    yield "moves on one line", *fill(most(f"{each} " for each in moves))
    yield "turns with slashes", *fill(most(slashed))
    yield "short games", *fill(itertools.repeat(write_match(Match.from_notation("000017"))))


def odd_files() -> Iterator[tuple[str, bytes, int]]:
    for pattern in PATTERNS:
        unit = pattern.encode("cp1250" if pattern in ("ż\r", "ż{}") else "utf-8")
        yield repr(pattern)[:26], unit * (SIZE // len(unit)), 1
    yield "'0 *' in UTF-16", "0 *\n".encode("utf-16-le") * (SIZE // 8), 1
    yield "random bytes", random.Random(1).randbytes(SIZE), 1
    yield "one long header", b'[White "' + b"\\\\" * (SIZE // 2 - 8) + b'"] 0 *', 1
    yield "one open header", b"[White '" + b"' " * (SIZE // 2 - 8), 1
    yield "different headers", fill(f'[H{n} ""]' for n in itertools.count())[0], 1
    yield "long games", fill(itertools.repeat("1. 0 " + "2. " * 30_000 + "*\n"))[0], 1
    pitches = sorted(itertools.product(WIDTHS, LENGTHS, (2, 4), ("yes", "no")), reverse=True)
    header = '[Pitch "{}x{}"][Goal "{}"][Crossing "{}"] 0 *\n'
    yield "every pitch", fill(header.format(*each) for each in itertools.cycle(pitches))[0], 1


def memory_mb(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def measure(data: bytes, number: int) -> tuple[float, float, float, str]:
    """Seconds, processor seconds, megabytes added at the peak, and the answer."""
    Path("/proc/self/clear_refs").write_text("5")  # Resets this process's peak.
    before, started, processor = memory_mb("VmRSS"), time.perf_counter(), time.process_time()
    try:
        answer = f"opened {number} of {asyncio.run(imports.read_game(data, number)).games}"
    except BrokenRecord as broken:
        answer = f"refused: {broken.flaw.name}"
    except Refusal:
        answer = "refused: no such game"
    seconds, processor = time.perf_counter() - started, time.process_time() - processor
    return seconds, processor, memory_mb("VmHWM") - before, answer


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", nargs="?", type=Path, help="kurnik's games, for random ones")
    path = parser.parse_args().records
    games = re.split(r"(?=\[Event )", path.read_bytes().decode())[1:] if path else random_games()
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["bot.features.analysis.imports"])
    slowest, largest, failed = 0.0, 0.0, False
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        for must_open, files in ((True, ordinary_files(games)), (False, odd_files())):
            for name, data, number in files:
                seconds, processor, mb, answer = pool.submit(measure, data, number).result()
                print(f"{name:26} {seconds:5.2f} s ({processor:.2f} busy) {mb:4.0f} MB  {answer}")
                slowest, largest = max(slowest, seconds), max(largest, mb)
                failed |= must_open and answer != f"opened {number} of {number}"
    print(f"At most {slowest:.2f} s and {largest:.0f} MB")
    return int(failed or slowest > TARGET_SECONDS or largest > TARGET_MB)


if __name__ == "__main__":
    sys.exit(main())
