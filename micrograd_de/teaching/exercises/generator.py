"""Random network problems that make good exercises.

A random search with mutation looks for weights and inputs whose penalty is 0. Printed
sheets must stay valid, so a seed must keep its problem: the constants here and in
candidate_scoring.py, the order of the random numbers, and the arithmetic cannot change.
"""

import math
import random
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...common.symbols import format_layer_sizes
from ...losses import Loss
from ...matrix import Array
from ...training.loss_specs import LOSS_SPECS
from ...training.weights import Weights, count_weights_per_layer
from ..problems.definitions import NetworkProblem
from ..symbolic.activations import SYMBOLIC_ACTIVATIONS
from ..symbolic.losses import SYMBOLIC_LOSSES
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.operators import Numeric
from ..symbolic.parameters import LEARNING_RATE
from .candidate_scoring import CandidateScorer

MAX_LAYERS = 4
MAX_WEIGHTS = 30
MAX_WEIGHTS_PER_LAYER = 12
MIN_LR = 0.01
MAX_LR = 10
LR_DECIMALS = 2

# From 0.3 to 2 in magnitude. A factor of 1 would hide a mistake.
DECIMAL_VALUES = [n / 10 for n in range(-20, 21) if abs(n) > 2 and abs(n) != 10]
INTEGER_VALUES = [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0]

MAX_ITERATIONS = 1002
FIRST_SAMPLE_SIZE = 100  # a small first attempt is enough for most networks
RESTART_SAMPLE_SIZE = 1900
RESTART_INTERVAL = 40  # iterations, after which the search may be in a local minimum
MUTANT_COUNT = 200
MAX_MUTATIONS = 3  # in one mutant
PENALTY_RESOLUTION = 1e6  # penalties are quantized, so that no last bit decides a tie


class CandidateParts(NamedTuple):
    """A candidate's numbers by their meaning. For several, each array has a column each."""

    W: list[Array]  # for each layer, its flattened matrix
    b: list[Array]  # empty if the network has no biases
    x: Array
    y: Array


class ProblemGenerator:
    """Generates problems for one architecture.

    A candidate is a vector of all weights, biases, inputs and targets.

    Args:
        sizes: the width of each layer, from the input to the output.
        activations: one name for each layer after the input.
        integers: whether the first step must need no calculator.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        activations: Sequence[str],
        *,
        loss: Loss,
        lr: float,
        has_biases: bool,
        integers: bool,
    ) -> None:
        _validate_sizes(sizes)
        _validate_lr(lr)
        self.sizes = list(sizes)
        self.activations = list(activations)
        self.loss = loss
        self.lr = lr
        self.integers = integers

        has_relu = SYMBOLIC_ACTIVATIONS[activations[0]].has_dead_region
        needs_dead_neuron = has_relu and max(sizes[1:-1], default=0) > 1
        if integers and not needs_dead_neuron:
            raise ValueError(
                "--integers requires a hidden relu layer with at least 2 neurons, "
                f"got a {format_layer_sizes(sizes)} network"
            )

        self.allowed_values = np.array(INTEGER_VALUES if integers else DECIMAL_VALUES)
        self.weight_counts = count_weights_per_layer(self.sizes)
        self.bias_counts = self.sizes[1:] if has_biases else []
        parameter_count = sum(self.weight_counts) + sum(self.bias_counts)
        self.candidate_length = parameter_count + sizes[0] + sizes[-1]

        # Any candidate gives the equations, which do not depend on its numbers.
        self.network = NetworkEquations(self._build_problem(np.ones(self.candidate_length)))
        self.scorer = CandidateScorer(
            self.network,
            needs_dead_neuron=needs_dead_neuron,
            needs_small_gradients=integers,
        )

    def generate_problem(self, seed: int) -> NetworkProblem:
        """Return the problem for `seed`."""
        rng = random.Random(seed)
        best = np.empty(self.candidate_length)
        best_penalty = math.inf
        for iteration in range(MAX_ITERATIONS):
            is_restart = iteration <= 1 or iteration % RESTART_INTERVAL == 0
            if is_restart:
                count = FIRST_SAMPLE_SIZE if iteration == 0 else RESTART_SAMPLE_SIZE
                candidates = self._sample_values(rng, count, self.candidate_length)
            else:
                mutation_count = 1 + iteration % MAX_MUTATIONS
                candidates = self._mutate_candidate(rng, best, mutation_count)

            # The longer the search takes, the larger the numbers that it accepts.
            limit_factor = 1 + iteration // RESTART_INTERVAL
            penalties = self._compute_penalties(candidates, limit_factor)
            if is_restart or penalties.min() <= best_penalty:
                best = candidates[penalties.argmin()]
                best_penalty = penalties.min()
            if best_penalty == 0:
                return self._build_problem(best)
        raise ValueError(
            f"no suitable problem was found for a {format_layer_sizes(self.sizes)} network "
            f"with lr={self.lr:g} and seed={seed}; try a smaller --lr"
        )

    def _sample_values(self, rng: random.Random, *shape: int) -> Array:
        return self.allowed_values[_sample_indices(rng, len(self.allowed_values), shape)]

    def _mutate_candidate(
        self, rng: random.Random, candidate: Array, mutation_count: int
    ) -> Array:
        """Return copies of `candidate`, in each of which some numbers are sampled anew."""
        mutants = np.tile(candidate, (MUTANT_COUNT, 1))
        for _ in range(mutation_count):
            new_values = self._sample_values(rng, MUTANT_COUNT)
            columns = _sample_indices(rng, self.candidate_length, (MUTANT_COUNT,))
            mutants[np.arange(MUTANT_COUNT), columns] = new_values
        return mutants

    def _compute_penalties(self, candidates: Array, limit_factor: int) -> Array:
        """Return a penalty for each row of `candidates`. They are evaluated all at once."""
        network = self.network
        parts = self._split_candidates(candidates.T)
        weights = [*row for layer in network.w for row in layer]
        symbols = chain(weights, *network.b, network.x, network.y)
        rows = chain(*parts.W, *parts.b, parts.x, parts.y)
        input_values: dict[str, Numeric] = {
            symbol.key: row for symbol, row in zip(symbols, rows)
        }
        input_values[LEARNING_RATE.key] = self.lr
        penalties = self.scorer.compute_penalties(input_values, limit_factor)
        return np.ceil(PENALTY_RESOLUTION * penalties)

    def _split_candidates(self, candidates: Array) -> CandidateParts:
        """Split one candidate, or a matrix with one in each column."""
        lengths = [*self.weight_counts, *self.bias_counts, self.sizes[0]]
        *parameters, x, raw_targets = np.split(candidates, np.cumsum(lengths))
        layer_count = len(self.weight_counts)
        y = self._convert_to_targets(raw_targets)
        return CandidateParts(parameters[:layer_count], parameters[layer_count:], x, y)

    def _convert_to_targets(self, raw_targets: Array) -> Array:
        """Turn random numbers into targets that the loss accepts."""
        if LOSS_SPECS[self.loss.__name__].has_classes:  # one-hot, at the largest number
            classes = np.arange(len(raw_targets))
            return np.equal.outer(classes, raw_targets.argmax(axis=0)).astype(float)
        negative_label, positive_label = SYMBOLIC_LOSSES[self.loss.__name__].class_labels
        if self.integers and negative_label == 0:  # a squared error takes any integer
            return raw_targets
        return np.where(raw_targets > 0, float(positive_label), negative_label)

    def _build_problem(self, candidate: Array) -> NetworkProblem:
        parts = self._split_candidates(candidate)
        W = [
            flattened.reshape(neuron_count, input_count)
            for flattened, (input_count, neuron_count) in zip(parts.W, pairwise(self.sizes))
        ]
        weights = Weights(W, parts.b or None, [*self.activations])
        return NetworkProblem(weights, parts.x, parts.y, self.loss, lr=self.lr)


def _sample_indices(
    rng: random.Random, stop: int, shape: tuple[int, ...]
) -> NDArray[np.int_]:
    """Return random integers in range(stop)."""
    # Of all methods of Random, only random() gives the same numbers in every Python.
    fractions = [rng.random() for _ in range(math.prod(shape))]
    return (stop * np.reshape(fractions, shape)).astype(int)


def _validate_sizes(sizes: Sequence[int]) -> None:
    weight_counts = count_weights_per_layer(sizes)
    if (
        len(weight_counts) > MAX_LAYERS
        or sum(weight_counts) > MAX_WEIGHTS
        or max(weight_counts) > MAX_WEIGHTS_PER_LAYER
    ):
        raise ValueError(
            f"--layers of a random sheet must give at most {MAX_LAYERS} layers and "
            f"{MAX_WEIGHTS} weights, with at most {MAX_WEIGHTS_PER_LAYER} between two "
            f"layers, got {format_layer_sizes(sizes)}"
        )


def _validate_lr(lr: float) -> None:
    if not MIN_LR <= lr <= MAX_LR or lr != round(lr, LR_DECIMALS):
        raise ValueError(
            f"--lr of a random sheet must be from {MIN_LR} to {MAX_LR} with at most "
            f"{LR_DECIMALS} decimals, got {lr!r}"
        )
