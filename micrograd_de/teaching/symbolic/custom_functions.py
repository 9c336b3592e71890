"""Operators for a user's activation or loss. With no formula, the engine evaluates them."""

from collections.abc import Callable

import numpy as np

from ...engine import Value, as_value
from .operators import CustomOperator

type ValueFunction = Callable[..., Value | float]


def make_value_operator(name: str, function: ValueFunction) -> CustomOperator:
    """Return an operator that evaluates `function` for each sample."""

    def compute_value(*point: float) -> float:
        return as_value(function(*map(Value, point))).data

    return CustomOperator(name, np.vectorize(compute_value, otypes=[float]))


def make_derivative_operator(
    function: ValueFunction, argument_index: int
) -> CustomOperator:
    """Return an operator for the derivative of `function` by one of its arguments."""

    def compute_derivative(*point: float) -> float:
        arguments = [Value(coordinate) for coordinate in point]
        as_value(function(*arguments)).backward()
        return arguments[argument_index].grad

    vectorized = np.vectorize(compute_derivative, otypes=[float])
    return CustomOperator("slope", vectorized, is_derivative=True)
