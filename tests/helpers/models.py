"""Small data sets, and reading a model's numbers."""

import tracemalloc

import pytest

from micrograd_de import MLP, Value, train
from micrograd_de.training.backends import BACKENDS

XOR_X = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR_Y = [0, 1, 1, 0]

each_backend = pytest.mark.parametrize("backend", BACKENDS)


def get_weights(model):
    return [p.data for p in model.parameters()]


def train_small_model(X, Y, nin=2, **options):
    """Return the weights of a seeded model after three epochs."""
    model = MLP(nin, [3, 1], seed=0)
    train(model, X, Y, epochs=3, **options)
    return get_weights(model)


def evaluate_bowl(x, y):
    return (x - 1) ** 2 + 3 * y**2 + x * y


def minimize_bowl(create_optimizer):
    """Return the point after ten steps from (2, −1). The tests compare with PyTorch 2.16."""
    point = [Value(2), Value(-1)]
    optimizer = create_optimizer(point)
    for _ in range(10):
        optimizer.zero_grad()
        evaluate_bowl(*point).backward()
        optimizer.step()
    return [p.data for p in point]


def measure_peak_memory(function):
    """Return the most bytes that were allocated at one time while `function` ran."""
    tracemalloc.start()
    try:
        function()
        _, peak = tracemalloc.get_traced_memory()
        return peak
    finally:
        tracemalloc.stop()
