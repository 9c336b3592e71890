"""Network problems that are ready for a lecture."""

import math
import random
from collections.abc import Callable

from ...losses import binary_cross_entropy
from ...nn import MLP
from .definitions import NetworkProblem, create_network_problem

MOONS_SAMPLE_COUNT = 200
MOONS_NOISE = 0.3  # the greatest displacement of a coordinate


def create_chain_problem() -> NetworkProblem:
    """Return a 1-1-1-1 network, in which each gradient is a single product."""
    weights = [[[0.5]], [[-1.0]], [[2.0]]]
    model = MLP.from_weights(weights, activation="sigmoid", output="sigmoid")
    return create_network_problem(model, x=1.5, y=1)


def create_branching_problem() -> NetworkProblem:
    """Return a 1-3-2-1 network, in which several paths add up."""
    weights = [
        [[0.5], [-1.0], [1.5]],
        [[1.0, -0.5, 0.5], [-1.5, 2.0, 1.0]],
        [[2.0, -1.0]],
    ]
    model = MLP.from_weights(weights, activation="sigmoid", output="sigmoid")
    return create_network_problem(model, x=0.8, y=0)


def create_mazur_problem() -> NetworkProblem:
    """Return the network of Matt Mazur's "A Step by Step Backpropagation Example"."""
    weights = [[[0.15, 0.2], [0.25, 0.3]], [[0.4, 0.45], [0.5, 0.55]]]
    biases = [[0.35, 0.35], [0.6, 0.6]]
    model = MLP.from_weights(weights, biases, activation="sigmoid", output="sigmoid")
    return create_network_problem(model, x=[0.05, 0.1], y=[0.01, 0.99], fixed_biases=True)


def create_xor_problem() -> NetworkProblem:
    """Return a 2-2-1 network whose initial weights lead to XOR."""
    weights = [[[1.2, 0.9], [0.6, 0.8]], [[1.0, -1.0]]]
    biases = [[-0.3, -0.9], [0.0]]
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    Y = [0, 1, 1, 0]
    model = MLP.from_weights(weights, biases)
    return create_network_problem(model, X, Y, binary_cross_entropy, lr=1.0)


def create_moons_problem() -> NetworkProblem:
    """Return a 2-8-8-1 network on two noisy, interleaved half circles."""
    rng = random.Random(0)
    Y = [index % 2 for index in range(MOONS_SAMPLE_COUNT)]
    X = [_sample_moon_point(rng, label) for label in Y]
    return create_network_problem(MLP(2, [8, 8, 1], seed=0), X, Y, binary_cross_entropy)


def _sample_moon_point(rng: random.Random, label: int) -> list[float]:
    angle = math.pi * rng.random()
    orientation = -1 if label else 1
    point = []
    for coordinate in math.cos(angle) - 0.5, math.sin(angle) - 0.25:
        noise = MOONS_NOISE * (rng.random() - rng.random())
        point.append(round(orientation * coordinate + noise, 2))
    return point


EXAMPLES: dict[str, Callable[[], NetworkProblem]] = {
    "chain": create_chain_problem,
    "branching": create_branching_problem,
    "mazur": create_mazur_problem,
    "xor": create_xor_problem,
    "moons": create_moons_problem,
}
