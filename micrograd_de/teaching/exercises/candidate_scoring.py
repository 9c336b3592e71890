"""Scores the generator's candidate problems. A good exercise has the penalty 0.

All candidates are evaluated at once, so each value is an array with one number for each.
z is a neuron's weighted input, a its output, and delta (δ) the gradient ∂C/∂z.

A seed must keep its problem, so the penalties and the order of their sum cannot change.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from ...matrix import ACTIVATIONS, Array
from ..symbolic.activations import SATURATING_ACTIVATIONS, SOFTMAX
from ..symbolic.evaluation import ValuesByKey, evaluate_equations
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import Symbol
from .worked_solution import MAX_ROUNDING_ERROR, evaluate_rounded

MIN_ABS_Z = 0.01
MIN_ABS_GRADIENT = 0.001  # four decimals show two of its digits
MIN_PROBABILITY = 0.05  # of a softmax
MIN_RELATIVE_DERIVATIVE = 0.4  # of its maximum; below that, a neuron is saturated
MAX_ABS_RELU_Z = 12
MAX_ABS_INTEGER_GRADIENT = 30

COST_INCREASE_PENALTY = 0.1
BLOCKED_GRADIENT_PENALTY = 3.0
NO_DEAD_NEURON_PENALTY = 1.0
ROUNDING_ERROR_PENALTY = 0.01


class CandidateScorer:
    """Scores candidate problems for one network by the numbers of their first step.

    Args:
        needs_dead_neuron: whether a hidden ReLU must have the output 0.
        needs_small_gradients: whether the gradients must be small, for mental arithmetic.
    """

    def __init__(
        self,
        network: NetworkEquations,
        *,
        needs_dead_neuron: bool,
        needs_small_gradients: bool,
    ) -> None:
        self.network = network
        self.needs_dead_neuron = needs_dead_neuron
        self.needs_small_gradients = needs_small_gradients
        self.has_relu = any(
            activation.has_dead_region for activation in network.activations
        )
        self.sample_equations = network.build_sample_equations()
        self.cost_equations = network.build_forward_equations()
        self.cost_equations.append(network.build_cost_equation())
        self.update_equations = [
            *parameter.build_update_equations(momentum=0)
            for parameter in network.trainable_parameters
        ]

    def compute_penalties(self, input_values: ValuesByKey, limit_factor: int) -> Array:
        """Return each candidate's penalty.

        `limit_factor` multiplies the upper limits on |z| and the gradients. The search
        raises it over time, since a deep ReLU network may have no problem within them.
        """
        network = self.network
        equations = self.sample_equations + self.update_equations
        values = evaluate_equations(equations, input_values)
        z_symbols = chain(*network.z)
        abs_z = abs(_stack_values(values, z_symbols))
        gradient_symbols = [parameter.gradient for parameter in network.parameters]
        abs_gradients = abs(_stack_values(values, gradient_symbols))

        penalties = _compute_shortfall(abs_z, MIN_ABS_Z)
        penalties += self._penalize_cost_increase(values)
        for l in network.layers:
            penalties += self._penalize_saturation(values, l)
        if self.has_relu:
            abs_gradients[abs_gradients == 0] = 1  # a dead ReLU's zeros are intended
            excess = _compute_excess(abs_z, MAX_ABS_RELU_Z, limit_factor)
            penalties += self._penalize_blocked_gradient(values) + excess
        if self.needs_dead_neuron:
            penalties += self._penalize_no_dead_neuron(values)
        if self.needs_small_gradients:
            penalties += _compute_excess(
                abs_gradients, MAX_ABS_INTEGER_GRADIENT, limit_factor
            )
        penalties += _compute_shortfall(abs_gradients, MIN_ABS_GRADIENT)
        # The last penalty is slow, so it waits until a candidate has no other one.
        if (penalties == 0).any():
            penalties += self._penalize_rounding_error(input_values, values)
        return penalties

    def _penalize_cost_increase(self, values: ValuesByKey) -> Array:
        """The update must lower the cost."""
        updated_values = dict(values)
        for parameter in self.network.trainable_parameters:
            updated_values[parameter.value.key] = values[parameter.updated_value.key]
        cost_key = self.network.cost.key
        new_cost = evaluate_equations(self.cost_equations, updated_values)[cost_key]
        penalty = COST_INCREASE_PENALTY + np.log1p(new_cost)
        return np.where(new_cost >= values[cost_key], penalty, 0.0)

    def _penalize_saturation(self, values: ValuesByKey, l: int) -> Array | float:
        """No neuron of layer `l` may be saturated."""
        activation = self.network.activations[l]
        a = _stack_values(values, self.network.a[l])
        if activation is SOFTMAX:
            return _compute_shortfall(a, MIN_PROBABILITY)
        if activation in SATURATING_ACTIVATIONS:
            function = ACTIVATIONS[activation.name]
            min_derivative = MIN_RELATIVE_DERIVATIVE * function.max_derivative
            return _compute_shortfall(function.derivative(a), min_derivative)
        return 0.0

    def _penalize_blocked_gradient(self, values: ValuesByKey) -> Array:
        """Some gradient must reach the first layer through the ReLUs."""
        first_deltas = _stack_values(values, self.network.delta[0])
        return np.where(first_deltas.any(axis=0), 0.0, BLOCKED_GRADIENT_PENALTY)

    def _penalize_no_dead_neuron(self, values: ValuesByKey) -> Array:
        """Some hidden ReLU must have the output 0, so that the sheet covers that case."""
        hidden_outputs = _stack_values(values, chain(*self.network.a[:-1]))
        return np.where(hidden_outputs.all(axis=0), NO_DEAD_NEURON_PENALTY, 0.0)

    def _penalize_rounding_error(
        self, input_values: ValuesByKey, exact_values: ValuesByKey
    ) -> Array:
        """The rounding rule must keep every result close to the exact one."""
        rounded_values = evaluate_rounded(self.sample_equations, input_values)
        errors = [
            abs(rounded_values[equation.result.key] - exact_values[equation.result.key])
            for equation in self.sample_equations
        ]
        max_errors = np.max(np.broadcast_arrays(*errors), axis=0)  # a constant is a scalar
        return np.where(max_errors <= MAX_ROUNDING_ERROR, 0.0, ROUNDING_ERROR_PENALTY)


def _stack_values(values: ValuesByKey, symbols: Iterable[Symbol]) -> Array:
    """Return a matrix with a row for each symbol and a column for each candidate."""
    return np.array([values[symbol.key] for symbol in symbols])


def _compute_shortfall(numbers: Array, minimum: float) -> Array:
    """Return each column's total distance below `minimum`, relative to `minimum`."""
    distances = (minimum - numbers) / minimum
    shortfall: Array = np.maximum(0, distances).sum(axis=0)
    return shortfall


def _compute_excess(numbers: Array, maximum: float, limit_factor: int) -> Array:
    """Return each column's largest relative distance above `maximum * limit_factor`."""
    ratio = numbers.max(axis=0) / maximum / limit_factor
    excess: Array = np.maximum(0, ratio - 1)
    return excess
