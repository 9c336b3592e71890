"""The operators and functions that a typed expression can use, on Values."""

import ast
import operator
from collections.abc import Callable
from typing import NamedTuple

from ...common.operations import NAMED_FUNCTIONS
from ...engine import Value
from .arithmetic import add_by_hand, remove_roundoff


class BinaryOperator(NamedTuple):
    """An operator's sign in an error message, and its function."""

    sign: str
    function: Callable[[Value, Value | float], Value]


def compute_sum(a: Value, b: Value | float) -> Value:
    """Return a + b as by hand. Its local derivatives are the engine's."""
    result = a + b
    result.data = remove_roundoff(result.data, magnitude=abs(a.data))
    return result


def compute_difference(a: Value, b: Value | float) -> Value:
    """Return a − b as by hand. Its local derivatives are the engine's."""
    result = a - b
    result.data = remove_roundoff(result.data, magnitude=abs(a.data))
    return result


def compute_max(a: Value, b: Value) -> Value:
    """Return max(a, b). The greater operand gets the gradient; in a tie each gets half."""
    share = _compute_share(add_by_hand(a.data, -b.data))
    return Value(max(a.data, b.data), (a, b), (share, 1 - share), "max")


def compute_min(a: Value, b: Value) -> Value:
    """Return min(a, b). The smaller operand gets the gradient; in a tie each gets half."""
    share = _compute_share(add_by_hand(b.data, -a.data))
    return Value(min(a.data, b.data), (a, b), (share, 1 - share), "min")


def _compute_share(margin: float) -> float:
    """Return the share of the gradient for an operand that wins by `margin`."""
    if margin == 0:
        return 0.5
    return 1.0 if margin > 0 else 0.0


BINARY_OPERATORS: dict[type[ast.operator], BinaryOperator] = {
    ast.Add: BinaryOperator("+", compute_sum),
    ast.Sub: BinaryOperator("-", compute_difference),
    ast.Mult: BinaryOperator("*", operator.mul),
    ast.Div: BinaryOperator("/", operator.truediv),
    ast.Pow: BinaryOperator("^", operator.pow),
}
UNARY_FUNCTIONS = NAMED_FUNCTIONS | {"ln": Value.log}
# These take two or more arguments, and compare two at a time from the left.
VARIADIC_FUNCTIONS: dict[str, Callable[[Value, Value], Value]] = {
    "max": compute_max,
    "min": compute_min,
}
FUNCTION_NAMES = (*UNARY_FUNCTIONS, *VARIADIC_FUNCTIONS)
