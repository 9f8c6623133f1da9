"""The net: its weights, and its evaluation by differences from the last board seen."""

import math
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
import numpy.typing as npt

from engine.board import BALL, POINTS, SIDE, WORDS, Board, Record, is_free, words_for
from engine.features import BALL_PLANE, KINDS, PLANES, rows_of, seen_step, step_kind
from engine.jit import inlined, inner
from engine.simd import (
    lanes_reaching,
    load,
    lowest_bit,
    maximum,
    multiply_add,
    store,
    to_floats,
    total,
)
from rules import Pitch

Floats = npt.NDArray[np.float32]

HIDDEN = 128
SECOND = 32
PLANE_WORDS = PLANES * WORDS
CHOICES = 16  # Each direction twice: for a step that ends the turn, and for one that bounces.
GRIDS = {"standard": (9, 13), "general": (11, 17)}
MAX_CELLS = max(columns * rows for columns, rows in GRIDS.values())
MAX_ROWS = PLANES * MAX_CELLS
SCALE = 1024  # Large layers are stored in 16-bit integers, with this many steps to the unit.
unsigned = np.uint64  # An index of this type spares numba's test for a negative one.
NETS = Path(__file__).parent / "nets"

EVALUATOR = np.dtype(
    [
        ("first", "i2", (MAX_ROWS + 1) * HIDDEN),  # The extra row is zero, for meaningless bits.
        ("second", "f4", HIDDEN * SECOND),
        ("second_bias", "f4", SECOND),
        ("last", "f4", SECOND),
        ("choice", "f4", MAX_CELLS * HIDDEN * CHOICES),
        ("kind_bias", "f4", KINDS * 8),
        ("hidden", "f4", HIDDEN),
        ("choices", "f4", CHOICES),
        ("appeal", "f4", 16),
        ("sums", "i2", 2 * HIDDEN),  # By side to move: the first layer's sums,
        ("seen", "i8", 2 * PLANE_WORDS),  # and the planes that they belong to.
        ("changes", "i8", 64),
        ("added", "i2", PLANES * POINTS),  # Rows for the bits that came on,
        ("removed", "i2", PLANES * POINTS),  # and for those that went off.
        ("rows", "i2", 2 * PLANES * POINTS),
        ("last_bias", "f4", 14),
        ("first_ball_row", "i8"),
    ]
)


@dataclass(frozen=True)
class Net:
    """Two hidden ReLU layers. The output is the log-odds that the side to move wins.

    The first layer also gives each step an appeal, the log of its chance to be the best, through
    weights that depend on the ball's cell.
    """

    grid: tuple[int, int]
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats
    choice: Floats
    kind_bias: Floats

    @property
    def layers(self) -> tuple[Floats, ...]:
        return tuple(getattr(self, field.name) for field in fields(self)[1:])

    @classmethod
    def read(cls, path: Path) -> "Net":
        with np.load(path) as file:
            columns, rows = file["grid"].tolist()
            net = cls.blank((columns, rows))
            for index, layer in enumerate(net.layers):
                stored = file[f"arr_{index}"]
                layer[...] = stored / np.float32(SCALE if stored.dtype == np.int16 else 1)
        return net

    @classmethod
    def blank(cls, grid: tuple[int, int]) -> "Net":
        cells = grid[0] * grid[1]
        value = (PLANES * cells, HIDDEN), HIDDEN, (HIDDEN, SECOND), SECOND, SECOND, 1
        steps = (cells, HIDDEN, CHOICES), (KINDS, 8)
        return cls(grid, *(np.zeros(shape, np.float32) for shape in (*value, *steps)))

    def write(self, path: Path) -> None:
        unfinished = path.with_suffix(".tmp.npz")
        layers = (_quantised(layer) if layer.size > 10_000 else layer for layer in self.layers)
        np.savez_compressed(unfinished, *layers, grid=self.grid)
        unfinished.replace(path)

    def install(self, evaluator: Record, pitch: Pitch) -> None:
        # The first layer runs in 16 bits. Its sums reach 30 on small pitches and 80 on the largest,
        # where points share rows, and must not wrap round.
        scale = 512 if words_for(pitch) == 2 else 256
        evaluator["first"][: self.first.size] = _quantised(self.first, scale).ravel()
        evaluator["second"] = self.second.ravel() / scale
        evaluator["second_bias"], evaluator["last"] = self.second_bias, self.last
        evaluator["last_bias"] = self.last_bias
        np.divide(self.choice.ravel(), scale, out=evaluator["choice"][: self.choice.size])
        evaluator["kind_bias"] = self.kind_bias.ravel()
        evaluator["first_ball_row"] = BALL_PLANE * self.grid[0] * self.grid[1]
        evaluator["sums"] = np.tile(_quantised(self.first_bias, scale), 2)
        evaluator["seen"], evaluator["rows"] = 0, MAX_ROWS
        rows = rows_of(pitch, self.grid)[0]
        evaluator["rows"].reshape(2, -1)[:, : rows.shape[1]] = np.where(rows < 0, MAX_ROWS, rows)


def _quantised(weights: Floats, scale: int = SCALE) -> npt.NDArray[np.int16]:
    return np.rint(weights * scale).astype(np.int16)


@cache
def _shipped(name: str) -> Net:
    return Net.read(NETS / f"{name}.npz")


def net_for(pitch: Pitch) -> Net:
    return _shipped("standard" if pitch == Pitch() else "general")


@inlined
def _list_changes(evaluator: Record, planes: Board, words: int, side: int) -> tuple[int, int]:
    """Fill `added` and `removed` from this side's last board, and return their lengths."""
    added = removed = 0
    for block in range(0, PLANES * words, 64):
        changed_words = 0
        for start in range(0, min(PLANES * words - block, 64), 8):
            at = side * PLANE_WORDS + block + start
            now = load(planes, block + start, 8)
            change = now ^ load(evaluator.seen, at, 8)
            store(evaluator.seen, at, now)
            store(evaluator.changes, start, change)
            changed_words |= lanes_reaching(change, 1) << start
        while changed_words:
            word = lowest_bit(changed_words)
            changed_words &= changed_words - 1
            bits, now = evaluator.changes[unsigned(word)], planes[unsigned(block + word)]
            rows = side * PLANES * POINTS + (block + word) * 64
            while bits:
                bit = lowest_bit(bits)
                bits &= bits - 1
                row, came_on = evaluator.rows[unsigned(rows + bit)], (now >> bit) & 1
                evaluator.added[unsigned(added)] = evaluator.removed[unsigned(removed)] = row
                added += came_on
                removed += 1 - came_on
    return added, removed


@inner
def evaluate(evaluator: Record, planes: Board, words: int, board: Board) -> float:
    """The mover's expected result, from -1 to 1."""
    side = board[SIDE]
    rows = side * PLANES * POINTS
    added, removed = _list_changes(evaluator, planes, words, side)
    sums = load(evaluator.sums, side * HIDDEN, HIDDEN)
    for index in range(added):
        sums += load(evaluator.first, evaluator.added[index] * HIDDEN, HIDDEN)
    for index in range(removed):
        sums -= load(evaluator.first, evaluator.removed[index] * HIDDEN, HIDDEN)
    store(evaluator.sums, side * HIDDEN, sums)

    hidden = evaluator.hidden
    store(hidden, 0, to_floats(sums))
    cell = evaluator.rows[rows + BALL_PLANE * words * 64 + board[BALL]] - evaluator.first_ball_row
    second = load(evaluator.second_bias, 0, SECOND)
    choices = load(evaluator.choices, 0, CHOICES) * 0
    # Most units are off, so only the others are visited.
    for start in range(0, HIDDEN, 64):
        active = lanes_reaching(load(hidden, start, 64), 1)
        while active:
            unit = start + lowest_bit(active)
            active &= active - 1
            level = hidden[unsigned(unit)]
            second = multiply_add(load(evaluator.second, unit * SECOND, second), level, second)
            weights = load(evaluator.choice, (cell * HIDDEN + unit) * CHOICES, choices)
            choices = multiply_add(weights, level, choices)
    store(evaluator.choices, 0, choices)
    odds = total(maximum(second, 0) * load(evaluator.last, 0, second)) + evaluator.last_bias[0]
    return 1 - 2 / (1 + math.exp(min(odds, np.float32(20))))


@inlined
def weigh_steps(evaluator: Record, geometry: Record, planes: Board, board: Board) -> None:
    """Fill `evaluator.appeal` for the board that was last evaluated."""
    for step in range(8):
        kind, seen = step_kind(geometry, planes, board[BALL], step), seen_step(step, board[SIDE], 0)
        appeal = evaluator.choices[seen + 8 * (kind & 1)] + evaluator.kind_bias[kind * 8 + seen]
        legal = is_free(geometry, board, board[BALL], step)
        evaluator.appeal[step] = appeal - np.float32(100) * np.float32(not legal)
