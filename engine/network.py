"""The value net: its weights, and its evaluation by differences from the last board seen."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import numpy.typing as npt

from engine.board import POINTS, WORDS, Board, Record
from engine.features import PLANES, rows_of
from engine.jit import inner
from engine.simd import load, lowest_bit, maximum, multiply_add, store, to_floats, total
from rules import Pitch

Floats = npt.NDArray[np.float32]

HIDDEN = 128
SECOND = 32
GRIDS = {"standard": (9, 13), "general": (11, 17)}
MAX_ROWS = PLANES * max(columns * rows for columns, rows in GRIDS.values())
SCALE = 1024  # The first layer runs in 16-bit integers, with this many steps to the unit.
NETS = Path(__file__).parent / "nets"

EVALUATOR = np.dtype(
    [
        ("first", "i2", (MAX_ROWS + 1) * HIDDEN),  # The extra row is zero, for meaningless bits.
        ("second", "f4", HIDDEN * SECOND),
        ("second_bias", "f4", SECOND),
        ("last", "f4", SECOND),
        ("hidden", "f4", HIDDEN),
        ("sums", "i2", 2 * HIDDEN),  # By side to move: the first layer's sums,
        ("seen", "i8", 2 * PLANES * WORDS),  # and the planes that they belong to.
        ("changes", "i8", PLANES * WORDS + 8),
        ("changed_words", "i8", PLANES * WORDS + 8),
        ("rows", "i2", 2 * PLANES * POINTS),
        ("last_bias", "f4", 16),
    ]
)


@dataclass(frozen=True)
class Net:
    """Two hidden ReLU layers. The output is the log-odds that the side to move wins."""

    grid: tuple[int, int]
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    @property
    def layers(self) -> tuple[Floats, ...]:
        return self.first, self.first_bias, self.second, self.second_bias, self.last, self.last_bias

    @classmethod
    def read(cls, path: Path) -> "Net":
        with np.load(path) as file:
            columns, rows = file["grid"].tolist()
            first, *others = (file[f"arr_{index}"] for index in range(6))
        return cls((columns, rows), first.astype(np.float32) / SCALE, *others)

    def write(self, path: Path) -> None:
        unfinished = path.with_suffix(".tmp.npz")
        np.savez_compressed(unfinished, _quantised(self.first), *self.layers[1:], grid=self.grid)
        unfinished.replace(path)

    def install(self, evaluator: Record, pitch: Pitch) -> None:
        evaluator["first"][: self.first.size] = _quantised(self.first).ravel()
        evaluator["second"] = self.second.ravel() / SCALE
        evaluator["second_bias"], evaluator["last"] = self.second_bias, self.last
        evaluator["last_bias"] = self.last_bias
        evaluator["sums"] = np.tile(_quantised(self.first_bias), 2)
        evaluator["seen"] = 0
        rows = rows_of(pitch, self.grid)[0]
        evaluator["rows"].reshape(2, -1)[:, : rows.shape[1]] = np.where(rows < 0, MAX_ROWS, rows)


def _quantised(weights: Floats) -> npt.NDArray[np.int16]:
    return np.rint(weights * SCALE).astype(np.int16)


@cache
def _shipped(name: str) -> Net:
    return Net.read(NETS / f"{name}.npz")


def net_for(pitch: Pitch) -> Net:
    return _shipped("standard" if pitch == Pitch() else "general")


@inner
def evaluate(evaluator: Record, planes: Board, words: int, side: int) -> float:
    """The mover's expected result, from -1 to 1."""
    seen, changes, changed_words = evaluator.seen, evaluator.changes, evaluator.changed_words
    count = 0
    for word in range(PLANES * words):
        change = planes[word] ^ seen[side * PLANES * WORDS + word]
        seen[side * PLANES * WORDS + word] = planes[word]
        changes[count], changed_words[count] = change, word
        count += change != 0

    sums = load(evaluator.sums, side * HIDDEN, HIDDEN)
    for index in range(count):
        change, word = changes[index], changed_words[index]
        while change:
            bit = lowest_bit(change)
            change &= change - 1
            row = evaluator.rows[side * PLANES * POINTS + word * 64 + bit]
            sign = 2 * ((planes[word] >> bit) & 1) - 1
            sums += load(evaluator.first, row * HIDDEN, HIDDEN) * sign
    store(evaluator.sums, side * HIDDEN, sums)

    hidden, second = evaluator.hidden, evaluator.second
    store(hidden, 0, maximum(to_floats(sums), 0))
    # Four separate sums, so that no multiplication waits for the one before.
    a = load(evaluator.second_bias, 0, SECOND)
    b = c = d = a * 0
    for unit in range(0, HIDDEN, 4):
        a = multiply_add(load(second, unit * SECOND, a), hidden[unit], a)
        b = multiply_add(load(second, (unit + 1) * SECOND, a), hidden[unit + 1], b)
        c = multiply_add(load(second, (unit + 2) * SECOND, a), hidden[unit + 2], c)
        d = multiply_add(load(second, (unit + 3) * SECOND, a), hidden[unit + 3], d)
    odds = total(maximum(a + b + c + d, 0) * load(evaluator.last, 0, a)) + evaluator.last_bias[0]
    return 1 - 2 / (1 + math.exp(min(odds, np.float32(20))))
