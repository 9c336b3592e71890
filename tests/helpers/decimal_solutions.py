"""Problems solved by the sheet's rounding rule in exact decimals, without the product."""

from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal
from itertools import batched

import numpy as np


def round_decimal(x):
    return Decimal(x).quantize(Decimal("0.0001"), ROUND_HALF_UP)


def to_decimals(array):
    """Convert an array of any depth to nested lists of Decimal."""
    return [to_decimals(x) if np.ndim(x) else Decimal(str(float(x))) for x in array]


def to_floats(rows):
    return [[float(x) for x in row] for row in rows]


def dot(left, right):
    return sum(u * v for u, v in zip(left, right))


def sigmoid(z):
    return 1 / (1 + (-z).exp())


class SigmoidNetworkSolver:
    """Solves several steps of a sigmoid network with half the squared error.

    A neuron is the list of its weights, followed by its bias or threshold.
    """

    def __init__(self, problem):
        self.problem = problem
        self.bias_input = -1 if problem.threshold else 1
        self.delta_sign = -1 if problem.negative_delta else 1
        self.layers = [
            to_decimals(np.c_[W, self.bias_input * b])
            for W, b in zip(problem.weights.W, problem.weights.b)
        ]
        self.velocities = defaultdict(int)
        self.rows = []

    def solve_steps(self):
        """Return each step's numbers, in the order in which a student writes them."""
        samples = zip(to_decimals(self.problem.X), to_decimals(self.problem.Y))
        batches = list(batched(samples, self.problem.batch_size, strict=False))
        for step in range(self.problem.steps):
            self.rows.append([])
            gradients = self._compute_gradients(batches[step % len(batches)])
            self._update_parameters(gradients)
        return self.rows

    def _write_down(self, x):
        self.rows[-1].append(round_decimal(x))
        return self.rows[-1][-1]

    def _compute_gradients(self, batch):
        is_online = self.problem.batch_size == 1
        total_cost = 0
        sums = defaultdict(int)
        for x, y in batch:
            a = self._run_forward(x)
            errors = [output - target for output, target in zip(a[-1], y)]
            total_cost += dot(errors, errors) / 2
            if is_online:  # a single sample's cost is asked within its pass
                self._write_down(total_cost)
            self._run_backward(a, errors, sums)
        count = len(batch) if self.problem.reduction == "mean" else 1
        if not is_online:
            self._write_down(total_cost / count)
        return {index: self._write_down(sums[index] / count) for index in sorted(sums)}

    def _run_forward(self, x):
        a = [x]
        for layer in self.layers:
            inputs = [*a[-1], self.bias_input]
            a.append([])
            for neuron in layer:
                z = self._write_down(dot(neuron, inputs))
                a[-1].append(self._write_down(sigmoid(z)))
        return a

    def _run_backward(self, a, errors, sums):
        upstream = [self.delta_sign * error for error in errors]
        for l in reversed(range(len(self.layers))):
            deltas = [
                self._write_down(gradient * output * (1 - output))
                for gradient, output in zip(upstream, a[l + 1])
            ]
            upstream = [dot(column, deltas) for column in zip(*self.layers[l])]
            for j, delta in enumerate(deltas):
                for i, source in enumerate([*a[l], self.bias_input]):
                    sums[l, j, i] += self.delta_sign * delta * source

    def _update_parameters(self, gradients):
        lr, momentum = to_decimals([self.problem.lr, self.problem.momentum])
        for (l, j, i), gradient in gradients.items():
            velocity = gradient
            if momentum:
                velocity = self._write_down(momentum * self.velocities[l, j, i] + gradient)
            self.velocities[l, j, i] = velocity
            neuron = self.layers[l][j]
            neuron[i] = self._write_down(neuron[i] - lr * velocity)
