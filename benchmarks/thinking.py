"""How far the engine overruns its time, and how much memory it holds at most. Linux only."""

import resource
import time

from engine import LEVELS, Engine
from rules import Pitch, Position

PITCHES = [Pitch(), Pitch(8, 10, 2, False), Pitch(12, 16, 4)]
BUDGETS_MS = [0, 1, 5, 20]


def main() -> None:
    engine, overruns = Engine(seed=1), []
    for pitch in PITCHES:
        engine.analyse(Position.kick_off(pitch), nodes=1)  # As `paper-soccer engine` does.
        for level in LEVELS:
            for ms in BUDGETS_MS:
                position = Position.kick_off(pitch)
                while not position.outcome:
                    started = time.perf_counter()
                    turn = engine.choose(position, level, ms)
                    overruns.append(1000 * (time.perf_counter() - started) - ms)
                    position = position.play(turn)
    print(f"{len(overruns)} turns: the worst overran by {max(overruns):.1f} ms")
    for _ in range(10):
        engine.analyse(Position.kick_off(), ms=1200)
    print(f"After searches as long as the bot's, the process holds {peak_megabytes():.0f} MB")
    engine.analyse(Position.kick_off(), ms=60_000)  # It stops when its tree is full.
    print(f"With a full tree it holds {peak_megabytes():.0f} MB")


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


if __name__ == "__main__":
    main()
