"""Gradient descent on the net: sparse for the first layer, numpy for the rest."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.board import POINTS
from engine.features import BALL_PLANE, PLANES, rows_of, seen_step
from engine.jit import compiled, inlined
from engine.network import CHOICES, HIDDEN, SECOND, Floats, Net
from engine.simd import aligned_zeros, load, lowest_bit, multiply_add, store, total
from engine.training.selfplay import Samples
from rules import Pitch

Integers = npt.NDArray[Any]

BATCH = 2048
RUN = 4  # A batch is made of runs of neighbouring samples, which differ in few inputs.
WEIGHT_DECAY = 0.02
AVERAGING = 0.01
CHOICE_WEIGHT = 0.15  # Of the steps' loss, against the value's.
IDLE = 0.002  # A unit that fires for a smaller share of samples is started afresh.


def random_net(grid: tuple[int, int], random: np.random.Generator) -> Net:
    net = Net.blank(grid)
    for layer, deviation in (net.first, 0.02), (net.second, HIDDEN**-0.5), (net.last, 0.1):
        layer[...] = random.normal(0, deviation, layer.shape)
    net.second_bias[:] = 0.1
    return net


@inlined
def _mirrored(index: int) -> int:
    return index // RUN & 1


@inlined
def _follows(batch: Samples, index: int) -> bool:
    """Whether a sample is summed as a difference from the one before."""
    if index % RUN == 0:
        return False
    sample, before = batch[index], batch[index - 1]
    return bool(sample.side == before.side and sample.pitch == before.pitch)


@compiled
def _list_rows(batch: Samples, rows: Integers, entries: Integers, ends: Integers) -> None:
    """List each sample's rows as twice the row, plus one if it is added and not taken away."""
    count = 0
    for index in range(len(batch)):
        sample, kept = batch[index], -int(_follows(batch, index))
        own_rows = rows[sample.pitch, _mirrored(index), sample.side]
        for word in range(len(sample.planes)):
            bits = sample.planes[word]
            change = bits ^ (batch[index - 1].planes[word] & kept)
            while change:
                bit = lowest_bit(change)
                change &= change - 1
                row = own_rows[np.uint64(word * 64 + bit)]
                entries[np.uint64(count)] = 2 * row + ((bits >> bit) & 1)
                count += row >= 0
        ends[index + 1] = count


@compiled
def _first_layer(
    batch: Samples, entries: Integers, ends: Integers, first: Floats, sums: Floats
) -> None:
    # Half of the units at a time fit in the registers.
    for half in range(0, HIDDEN, 64):
        summed = load(first, 0, 64)
        for index in range(len(batch)):
            summed *= int(_follows(batch, index))
            for entry in entries[ends[index] : ends[index + 1]]:
                row = load(first, (entry >> 1) * HIDDEN + half, summed)
                summed = multiply_add(row, 2 * (entry & 1) - 1, summed)
            store(sums, index * HIDDEN + half, summed)


@compiled
def _first_gradient(
    batch: Samples, entries: Integers, ends: Integers, errors: Floats, gradient: Floats
) -> None:
    for half in range(0, HIDDEN, 64):
        error = load(errors, 0, 64) * 0
        for index in range(len(batch) - 1, -1, -1):
            error += load(errors, index * HIDDEN + half, error)
            for entry in entries[ends[index] : ends[index + 1]]:
                at = (entry >> 1) * HIDDEN + half
                store(
                    gradient, at, multiply_add(error, 2 * (entry & 1) - 1, load(gradient, at, 64))
                )
            error *= int(_follows(batch, index))


@compiled
def _learn_choices(
    batch: Samples,
    cells: Integers,
    hidden: Floats,
    hidden_error: Floats,
    weights: tuple[Floats, Floats],
    gradients: tuple[Floats, Floats],
    scratch: Floats,
) -> float:
    """Add the gradients of the steps' cross-entropy, and return its mean."""
    (choice, kind_bias), (choice_gradient, kind_gradient) = weights, gradients
    choices, errors, chances = scratch[0], scratch[1], scratch[2]
    loss = 0.0
    for index in range(len(batch)):
        sample, mirrored = batch[index], _mirrored(index)
        start = cells[sample.pitch, mirrored, sample.side, sample.ball] * HIDDEN * CHOICES
        summed = load(choice, 0, CHOICES) * 0
        store(errors, 0, summed)
        for unit in range(HIDDEN):
            row = load(choice, start + unit * CHOICES, summed)
            summed = multiply_add(row, hidden[index, unit], summed)
        store(choices, 0, summed)
        whole = counts = 0.0
        for step in range(8):
            kind, seen = sample.kinds[step], seen_step(step, sample.side, mirrored)
            appeal = choices[seen + 8 * (kind & 1)] + kind_bias[kind, seen]
            chances[step] = math.exp(min(max(appeal, -30), 30)) * (sample.merit[step] >= 0)
            whole += chances[step]
            counts += max(sample.merit[step], 0)
        for step in range(8):
            if sample.merit[step] >= 0:
                kind, seen = sample.kinds[step], seen_step(step, sample.side, mirrored)
                chance = chances[step] / whole
                loss -= sample.merit[step] * math.log(chance)
                error = (chance * counts - sample.merit[step]) * CHOICE_WEIGHT / len(batch)
                errors[seen + 8 * (kind & 1)] = error
                kind_gradient[kind, seen] += error
        missed = load(errors, 0, summed)
        for unit in range(HIDDEN):
            at, level = start + unit * CHOICES, hidden[index, unit]
            store(choice_gradient, at, multiply_add(missed, level, load(choice_gradient, at, 16)))
            hidden_error[index, unit] += total(load(choice, at, missed) * missed)
    return loss / len(batch)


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
    """Inside it, inputs are measured from their means.

    Hundreds of inputs are nearly always on. Left as they are, they all move a unit the same way at
    each step, which drowns the rest of the gradient and switches half of the units off for good.
    """

    def __init__(self, net: Net, pitches: Sequence[Pitch], bits: int, samples: Samples) -> None:
        size = -(-sum(layer.size for layer in net.layers) // 16) * 16
        self._state = aligned_zeros(5 * size, np.float32).reshape(5, size)
        self._net, self._gradient, self._average = (self._view(net, row) for row in (0, 1, 4))
        self._rows = np.full((len(pitches), 2, 2, bits), -1, np.int16)
        self._cells = np.zeros((len(pitches), 2, 2, POINTS), np.int64)
        for index, pitch in enumerate(pitches):
            rows = rows_of(pitch, net.grid)
            self._rows[index, :, :, : rows.shape[2]] = rows
            ball_rows = rows.reshape(2, 2, PLANES, -1)[:, :, BALL_PLANE]
            self._cells[index, :, :, : ball_rows.shape[2]] = ball_rows % len(net.choice)
        self._entries = np.zeros(BATCH * bits, np.int16)
        self._ends = np.zeros(BATCH + 1, np.int64)
        self._sums = aligned_zeros(BATCH * HIDDEN, np.float32).reshape(BATCH, HIDDEN)
        self._scratch = np.zeros((3, CHOICES), np.float32)
        self._firing = np.zeros(HIDDEN)
        self._steps = 0
        self._means = self._mean_inputs(samples[:: len(samples) // BATCH][:BATCH].copy())
        for layer, start in zip(self._net.layers, net.layers, strict=True):
            layer[...] = start
        self._net.first_bias[:] += self._means @ net.first
        self._state[4] = self._state[0]

    def _view(self, net: Net, row: int) -> Net:
        parts = np.split(self._state[row], np.cumsum([layer.size for layer in net.layers]))
        shaped = (part.reshape(like.shape) for part, like in zip(parts, net.layers, strict=False))
        return Net(net.grid, *shaped)

    def _mean_inputs(self, batch: Samples) -> Floats:
        counts = np.zeros_like(self._net.first)
        _list_rows(batch, self._rows, self._entries, self._ends)
        _first_gradient(batch, self._entries, self._ends, np.ones_like(self._sums), counts)
        return counts[:, 0] / np.float32(BATCH)

    @property
    def average(self) -> Net:
        """The running average of the weights, which plays better than the latest."""
        net = self._average
        return replace(net, first_bias=net.first_bias - self._means @ net.first)

    def revive(self, random: np.random.Generator) -> int:
        """Give idle units new inputs and no say yet. Returns how many there were."""
        idle = np.flatnonzero(self._firing < IDLE * self._firing.max())
        fresh = random.normal(0, 0.03, (len(self._means), len(idle)))
        for net in self._net, self._average:
            net.first[:, idle], net.first_bias[idle] = fresh, 0
            net.second[idle] = random.normal(0, 0.005, (len(idle), SECOND))
            net.choice[:, idle] = 0
        self._firing[:] = 0
        return len(idle)

    def learn(self, batch: Samples, rate: float) -> tuple[float, float]:
        """One step on BATCH samples. Returns the value's squared error and the steps' loss."""
        net, gradient = self._net, self._gradient
        _list_rows(batch, self._rows, self._entries, self._ends)
        _first_layer(batch, self._entries, self._ends, net.first, self._sums)
        hidden = self._sums
        hidden += net.first_bias - self._means @ net.first
        firing = hidden > 0
        hidden *= firing
        self._firing += firing[::RUN].sum(0)
        second = np.maximum(hidden @ net.second + net.second_bias, 0)
        miss = np.tanh((second @ net.last + net.last_bias) / 2) - batch["value"]

        error = miss / BATCH
        second_error = np.outer(error, net.last) * (second > 0)
        hidden_error = second_error @ net.second.T
        weights, gradients = (net.choice, net.kind_bias), (gradient.choice, gradient.kind_bias)
        loss = _learn_choices(
            batch, self._cells, hidden, hidden_error, weights, gradients, self._scratch
        )
        hidden_error *= firing
        gradient.last[:], gradient.last_bias[:] = error @ second, error.sum()
        gradient.second[:], gradient.second_bias[:] = hidden.T @ second_error, second_error.sum(0)
        gradient.first_bias[:] = hidden_error.sum(0)
        np.outer(-self._means, gradient.first_bias, out=gradient.first)
        _first_gradient(batch, self._entries, self._ends, hidden_error, gradient.first)
        self._steps += 1
        _adam(self._state, rate * min(1, self._steps / 200))
        return float(np.mean(miss * miss)), loss
