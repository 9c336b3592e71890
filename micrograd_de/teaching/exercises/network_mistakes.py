"""The mistakes in a network's forward and backward pass.

`l` is a layer, `j` a neuron in it, and `i` one of that neuron's inputs.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..messages.mistakes import Mistake
from ..symbolic.activations import RELU, SATURATING_ACTIVATIONS, SIGMOID
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import (
    HALF,
    Role,
    Symbol,
    Term,
    make_operation,
    substitute_symbols,
    sum_terms,
)
from .mistakes import MistakePattern, generate_activation_mistakes, omit_item


def generate_network_mistakes(network: NetworkEquations) -> Iterator[MistakePattern]:
    """Yield the mistakes in one sample's pass, from z to the gradients."""
    yield from _generate_cost_mistakes(network)
    for l, j in network.iterate_neurons():
        yield from _generate_z_mistakes(network, l, j)
        activation = network.activations[l]
        yield from generate_activation_mistakes(
            activation, network.z[l][j], network.a[l][j]
        )
        yield from _generate_derivative_mistakes(network, l, j)
        if l == network.last_layer:
            yield from _generate_output_delta_mistakes(network, j)
        else:
            yield from _generate_hidden_delta_mistakes(network, l, j)
        yield from _generate_gradient_mistakes(network, l, j)


def generate_reduction_mistakes(
    summands_by_total: Mapping[Symbol, Sequence[Symbol]], reduction: str
) -> Iterator[MistakePattern]:
    """Yield each total over a batch with the reduction that was not asked for."""
    for total, summands in summands_by_total.items():
        if len(summands) == 1:
            continue
        if reduction == "mean":
            yield MistakePattern(total, Mistake.SUM_FOR_MEAN, sum_terms(summands))
        else:
            mean = sum_terms(summands) / len(summands)
            yield MistakePattern(total, Mistake.MEAN_FOR_SUM, mean)


def _generate_z_mistakes(
    network: NetworkEquations, l: int, j: int
) -> Iterator[MistakePattern]:
    z = network.z[l][j]
    W = network.w[l]
    if network.b[l]:
        weighted_sum = sum_terms(w * a for w, a in zip(W[j], network.get_layer_inputs(l)))
        yield MistakePattern(z, Mistake.MISSING_BIAS, weighted_sum)
        if network.problem.threshold:
            yield MistakePattern(z, Mistake.THRESHOLD_ADDED, weighted_sum + network.b[l][j])

    correct_term = network.build_z_equation(l, j).term
    for other_row in omit_item(W, j):
        term = _replace_symbols(correct_term, W[j], other_row)
        yield MistakePattern(z, Mistake.WRONG_WEIGHTS, term)

    # Column j can be taken for row j if it exists and is at least as long.
    row_count = len(W)
    column_count = len(W[0])
    if j < column_count <= row_count and column_count > 1:
        term = _replace_symbols(correct_term, W[j], [row[j] for row in W])
        yield MistakePattern(z, Mistake.TRANSPOSED_WEIGHTS, term)


def _generate_cost_mistakes(network: NetworkEquations) -> Iterator[MistakePattern]:
    cost = network.cost
    correct_term = network.build_cost_equation().term
    error = sum_terms(a - y for a, y in zip(network.a[-1], network.y))
    # Without the square, a − y and y − a differ, so both signs are listed.
    match network.loss.name:
        case "half_squared_error":
            yield MistakePattern(cost, Mistake.MISSING_HALF, 2 * correct_term)
            for signed_error in error, -error:
                yield MistakePattern(cost, Mistake.MISSING_SQUARE, HALF * signed_error)
                yield MistakePattern(cost, Mistake.MISSING_SQUARE_AND_HALF, signed_error)
        case "squared_error":
            yield MistakePattern(cost, Mistake.EXTRA_HALF, HALF * correct_term)
            for signed_error in error, -error:
                yield MistakePattern(cost, Mistake.MISSING_SQUARE, signed_error)
        case "cross_entropy" | "binary_cross_entropy":
            yield MistakePattern(cost, Mistake.BASE_10_LOG, correct_term / math.log(10))


def _generate_derivative_mistakes(
    network: NetworkEquations, l: int, j: int
) -> Iterator[MistakePattern]:
    activation = network.activations[l]
    derivative = network.activation_derivative[l][j]
    z = network.z[l][j]
    a = network.a[l][j]
    if activation in SATURATING_ACTIVATIONS:  # their derivatives are written in terms of a
        term = activation.build_derivative(z)
        yield MistakePattern(derivative, Mistake.Z_IN_DERIVATIVE, term)
        term = activation.build_derivative(make_operation(activation.operator, a))
        yield MistakePattern(derivative, Mistake.DERIVATIVE_AT_A, term)
    for other_activation in SATURATING_ACTIVATIONS:
        if other_activation is not activation:
            term = other_activation.build_derivative(a)
            yield MistakePattern(derivative, Mistake.WRONG_ACTIVATION, term)
    if activation is SIGMOID:
        yield MistakePattern(derivative, Mistake.MISSING_FACTOR_A, 1 - a)
    elif activation is RELU:
        yield MistakePattern(derivative, Mistake.DEAD_RELU, 1 - (a > 0))


def _generate_output_delta_mistakes(
    network: NetworkEquations, j: int
) -> Iterator[MistakePattern]:
    delta = network.delta[-1][j]
    correct_term = network.build_delta_equations(network.last_layer, j)[-1].term
    if network.loss.name == "squared_error":
        yield MistakePattern(delta, Mistake.EXTRA_HALF, HALF * correct_term)
    if network.has_fused_output_activation:
        term: Term = correct_term * SIGMOID.build_derivative(network.a[-1][j])
        yield MistakePattern(delta, Mistake.EXTRA_DERIVATIVE, term)
    else:
        term = network.apply_delta_sign(network.build_grad_a(j))
        yield MistakePattern(delta, Mistake.MISSING_DERIVATIVE, term)


def _generate_hidden_delta_mistakes(
    network: NetworkEquations, l: int, j: int
) -> Iterator[MistakePattern]:
    delta = network.delta[l][j]
    derivative = network.activation_derivative[l][j]
    correct_term = network.build_delta_equations(l, j)[-1].term
    paths = network.build_path_terms(l, j)
    yield MistakePattern(delta, Mistake.MISSING_DERIVATIVE, sum_terms(paths))

    # δ reads column j of the next layer's W. Row j can be taken for it if it exists and
    # is at least as long.
    W = network.w[l + 1]
    column = [row[j] for row in W]
    row_count = len(W)
    column_count = len(W[0])
    if j < row_count <= column_count and row_count > 1:
        term = _replace_symbols(correct_term, column, W[j])
        yield MistakePattern(delta, Mistake.TRANSPOSED_WEIGHTS, term)

    if network.problem.steps:
        updated_column = [replace(w, role=Role.UPDATED_VALUE) for w in column]
        term = _replace_symbols(correct_term, column, updated_column)
        yield MistakePattern(delta, Mistake.UPDATED_WEIGHTS, term)

    if l + 1 == network.last_layer and not network.has_fused_output_activation:
        errors = [network.apply_delta_sign(a - y) for a, y in zip(network.a[-1], network.y)]
        weighted_errors = sum_terms(w * error for w, error in zip(column, errors))
        yield MistakePattern(delta, Mistake.ERROR_FOR_DELTA, weighted_errors * derivative)


def _generate_gradient_mistakes(
    network: NetworkEquations, l: int, j: int
) -> Iterator[MistakePattern]:
    delta = network.delta[l][j]
    for i, gradient in enumerate(network.grad_w[l][j]):
        z = network.z[l - 1][i] if l > 0 else network.z[l][j]  # an input x has no z
        yield MistakePattern(gradient, Mistake.Z_FOR_A, network.apply_delta_sign(delta * z))
        term = network.apply_delta_sign(delta * network.a[l][j])
        yield MistakePattern(gradient, Mistake.OUTPUT_FOR_INPUT, term)

    other_deltas = omit_item(network.delta[l], j)
    if l < network.last_layer:
        other_deltas += network.delta[l + 1]
    for equation in network.build_gradient_equations(l, j):
        for other_delta in other_deltas:
            term = _replace_symbols(equation.term, [delta], [other_delta])
            yield MistakePattern(equation.result, Mistake.WRONG_DELTA, term)


def _replace_symbols(term: Term, old: Sequence[Symbol], new: Sequence[Symbol]) -> Term:
    replacements = {symbol.key: replacement for symbol, replacement in zip(old, new)}
    return substitute_symbols(term, replacements)
