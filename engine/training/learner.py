"""Gradient descent on the value net: sparse for the first layer, numpy for the rest."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.features import PLANES, rows_of
from engine.jit import compiled
from engine.network import HIDDEN, SECOND, Floats, Net
from engine.simd import aligned_zeros, load, lowest_bit, store
from engine.training.selfplay import Samples
from rules import Pitch

Integers = npt.NDArray[Any]

BATCH = 1024
WEIGHT_DECAY = 0.02
AVERAGING = 0.005


def random_net(grid: tuple[int, int], random: np.random.Generator) -> Net:
    def normal(deviation: float, *shape: int) -> Floats:
        return random.normal(0, deviation, shape).astype(np.float32)

    return Net(
        grid,
        normal(0.02, PLANES * grid[0] * grid[1], HIDDEN),
        normal(0, HIDDEN),
        normal(HIDDEN**-0.5, HIDDEN, SECOND),
        normal(0, SECOND) + np.float32(0.1),
        normal(0.1, SECOND),
        normal(0, 1),
    )


@compiled
def _first_layer(
    batch: Samples, rows: Integers, first: Floats, active: Integers, ends: Integers, sums: Floats
) -> None:
    """Sum each sample's rows, and list them in `active`. Every other sample is mirrored."""
    count = 0
    for index in range(len(batch)):
        sample, start = batch[index], count
        for word in range(len(sample.planes)):
            bits = sample.planes[word]
            while bits:
                row = rows[sample.pitch, index & 1, sample.side, word * 64 + lowest_bit(bits)]
                bits &= bits - 1
                active[count] = row
                count += row >= 0
        ends[index] = count
        summed = load(first, 0, HIDDEN) * 0
        for entry in range(start, count):
            summed += load(first, active[entry] * HIDDEN, HIDDEN)
        store(sums, index * HIDDEN, summed)


@compiled
def _first_gradient(active: Integers, ends: Integers, errors: Floats, gradient: Floats) -> None:
    start = 0
    for index in range(len(ends)):
        error = load(errors, index * HIDDEN, HIDDEN)
        for entry in range(start, ends[index]):
            at = active[entry] * HIDDEN
            store(gradient, at, load(gradient, at, HIDDEN) + error)
        start = ends[index]


@compiled
def _adam(state: Floats, rate: float) -> None:
    """One AdamW step, which also follows the weights with their running average."""
    weights, gradient, mean, square, average = state[0], state[1], state[2], state[3], state[4]
    one, step, tiny = np.float32(1), np.float32(rate), np.float32(1e-12)
    for index in range(len(weights)):
        slope = gradient[index] + tiny  # Keeps the means of unused rows from going subnormal.
        gradient[index] = 0
        mean[index] += np.float32(0.1) * (slope - mean[index])
        square[index] += np.float32(0.005) * (slope * slope - square[index])
        weights[index] *= one - step * np.float32(WEIGHT_DECAY)
        weights[index] -= step * mean[index] / (math.sqrt(square[index]) + np.float32(1e-6))
        average[index] += np.float32(AVERAGING) * (weights[index] - average[index])


class Learner:
    def __init__(self, net: Net, pitches: Sequence[Pitch], bits: int) -> None:
        size = -(-sum(layer.size for layer in net.layers) // 16) * 16
        self._state = aligned_zeros(5 * size, np.float32).reshape(5, size)
        self._net, self._gradient, self.average = (self._view(net, row) for row in (0, 1, 4))
        for layer, start in zip(self._net.layers, net.layers, strict=True):
            layer[...] = start
        self._state[4] = self._state[0]
        self._rows = np.full((len(pitches), 2, 2, bits), -1, np.int16)
        for index, pitch in enumerate(pitches):
            rows = rows_of(pitch, net.grid)
            self._rows[index, :, :, : rows.shape[2]] = rows
        self._active = np.zeros(BATCH * bits, np.int16)
        self._ends = np.zeros(BATCH, np.int64)
        self._sums = aligned_zeros(BATCH * HIDDEN, np.float32).reshape(BATCH, HIDDEN)
        self._steps = 0

    def _view(self, net: Net, row: int) -> Net:
        parts = np.split(self._state[row], np.cumsum([layer.size for layer in net.layers]))
        shaped = (part.reshape(like.shape) for part, like in zip(parts, net.layers, strict=False))
        return Net(net.grid, *shaped)

    def learn(self, batch: Samples, rate: float) -> float:
        """One step on the cross-entropy of BATCH samples. Returns their mean squared error."""
        net, gradient = self._net, self._gradient
        _first_layer(batch, self._rows, net.first, self._active, self._ends, self._sums)
        hidden = np.maximum(self._sums + net.first_bias, 0)
        second = np.maximum(hidden @ net.second + net.second_bias, 0)
        miss = np.tanh((second @ net.last + net.last_bias) / 2) - batch["value"]

        error = miss / BATCH
        second_error = np.outer(error, net.last) * (second > 0)
        hidden_error = (second_error @ net.second.T) * (hidden > 0)
        gradient.last[:], gradient.last_bias[:] = error @ second, error.sum()
        gradient.second[:], gradient.second_bias[:] = hidden.T @ second_error, second_error.sum(0)
        gradient.first_bias[:] = hidden_error.sum(0)
        _first_gradient(self._active, self._ends, hidden_error, gradient.first)
        self._steps += 1
        _adam(self._state, rate * min(1, self._steps / 300))
        return float(np.mean(miss * miss))
