"""The table of operations: how each is computed, and how it is differentiated.

An undefined result is inf or nan, never an exception. A page's evaluator implements the
same operators, but no derivative: those reach it as terms.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...matrix import ACTIVATIONS, Array
from ..problems.arithmetic import CANCELLATION_RATIO, remove_roundoff
from .operators import Numeric, Operator
from .terms import HALF, Term, make_operation


@dataclass(frozen=True)
class DerivativeRule:
    """The calculus for a node of a computation graph."""

    op: str  # as in Value.op
    operand_count: int
    # From the result y and the operands to ∂y/∂operand, for each operand
    build_derivatives: Callable[..., Sequence[Term | float]]
    # From the operands to a term that is 0 where the derivative does not exist
    build_nondifferentiable_point: Callable[..., Term] | None = None
    # Like build_derivatives, for forms that are evaluated in place of those shown
    build_stable_derivatives: Callable[..., Sequence[Term]] | None = None


@dataclass(frozen=True)
class OperationSpec:
    """One operator. With more than two operands, `function` is applied left to right."""

    function: Callable[..., Numeric]
    rule: DerivativeRule | None = None  # None if no Value has this operation
    is_irrational: bool = False  # whether a short decimal result is, as a rule, rounded


def _add_by_hand(a: Numeric, b: Numeric) -> Numeric:
    """Apply `arithmetic.add_by_hand` to each sample. Few sums cancel, so few need it."""
    totals = np.array(a + b, dtype=float)
    has_cancelled = np.abs(totals) < CANCELLATION_RATIO * np.abs(a)
    if has_cancelled.any():
        magnitudes = np.broadcast_to(np.abs(a), totals.shape)
        pairs = zip(totals[has_cancelled].tolist(), magnitudes[has_cancelled].tolist())
        totals[has_cancelled] = [remove_roundoff(total, size) for total, size in pairs]
    return totals


def _is_equal_by_hand(a: Numeric, b: Numeric) -> Numeric:
    """Two infinities can be equal, although their difference is nan."""
    is_equal = np.logical_or(a == b, _add_by_hand(a, -b) == 0)
    return np.where(is_equal, 1.0, 0.0)


def _multiply_no_nan(a: Numeric, b: Numeric) -> Numeric:
    return np.where(a == 0, 0.0, a * b)


def _sum_samples(values: Array) -> Numeric:
    return remove_roundoff(float(np.sum(values)), magnitude=float(np.sum(np.abs(values))))


def _select_sample(values: Array, index: float) -> float:
    """The last batch may be short, so `index` is clamped to the last sample."""
    return float(values[min(int(index), len(values) - 1)])


def _differentiate_power(y: Term, base: Term, exponent: Term) -> list[Term]:
    log_base = make_operation(Operator.LOG, base)
    return [
        make_operation(Operator.MULTIPLY_NO_NAN, exponent, base ** (exponent - 1)),
        make_operation(Operator.MULTIPLY_NO_NAN, y, log_base),
    ]


def _differentiate_max(y: Term, a: Term, b: Term) -> list[Term]:
    """The greater operand gets the gradient. In a tie each gets half, as in PyTorch."""
    return [
        (a > b) + HALF * make_operation(Operator.EQUAL, a, b),
        (b > a) + HALF * make_operation(Operator.EQUAL, b, a),
    ]


def _make_activation_spec(
    name: str, *, is_irrational: bool = False, is_differentiable_at_zero: bool = True
) -> OperationSpec:
    """The matrix backend's derivative is plain arithmetic, so it also builds a term."""
    activation = ACTIVATIONS[name]
    rule = DerivativeRule(
        name,
        1,
        lambda y, x: [activation.derivative(y)],
        None if is_differentiable_at_zero else lambda x: x,
    )
    return OperationSpec(activation.function, rule, is_irrational)


OPERATIONS: dict[Operator, OperationSpec] = {
    Operator.ADD: OperationSpec(
        _add_by_hand, DerivativeRule("+", 2, lambda y, a, b: [1, 1])
    ),
    Operator.SUBTRACT: OperationSpec(
        lambda a, b: _add_by_hand(a, -b), DerivativeRule("-", 2, lambda y, a, b: [1, -1])
    ),
    Operator.FLOAT_ADD: OperationSpec(operator.add),
    Operator.FLOAT_SUBTRACT: OperationSpec(operator.sub),
    Operator.MULTIPLY: OperationSpec(
        operator.mul, DerivativeRule("*", 2, lambda y, a, b: [b, a])
    ),
    Operator.MULTIPLY_NO_NAN: OperationSpec(_multiply_no_nan),
    Operator.DIVIDE: OperationSpec(
        np.divide,
        DerivativeRule(
            "/",
            2,
            lambda y, a, b: [1 / b, -(a / b**2)],
            build_stable_derivatives=lambda y, a, b: [1 / b, -(y / b)],  # b² can underflow
        ),
    ),
    Operator.POWER: OperationSpec(
        np.float_power, DerivativeRule("**", 2, _differentiate_power)
    ),
    Operator.NEGATE: OperationSpec(
        operator.neg, DerivativeRule("neg", 1, lambda y, x: [-1])
    ),
    Operator.MAX: OperationSpec(
        np.maximum,
        DerivativeRule(
            "max",
            2,
            _differentiate_max,
            build_nondifferentiable_point=lambda a, b: a - b,
        ),
    ),
    Operator.MIN: OperationSpec(
        np.minimum,
        DerivativeRule(
            "min",
            2,
            lambda y, a, b: _differentiate_max(y, b, a),
            build_nondifferentiable_point=lambda a, b: a - b,
        ),
    ),
    Operator.ABS: OperationSpec(
        np.abs,
        DerivativeRule(
            "abs",
            1,
            lambda y, x: [make_operation(Operator.SIGN, x)],
            build_nondifferentiable_point=lambda x: x,
        ),
    ),
    Operator.SIGN: OperationSpec(np.sign),
    Operator.EXP: OperationSpec(
        np.exp,
        DerivativeRule("exp", 1, lambda y, x: [make_operation(Operator.EXP, x)]),
        is_irrational=True,
    ),
    Operator.LOG: OperationSpec(
        np.log, DerivativeRule("log", 1, lambda y, x: [1 / x]), is_irrational=True
    ),
    Operator.LOGSUMEXP: OperationSpec(np.logaddexp, is_irrational=True),
    Operator.SQRT: OperationSpec(
        np.sqrt,
        DerivativeRule(
            "sqrt", 1, lambda y, x: [1 / (2 * make_operation(Operator.SQRT, x))]
        ),
    ),
    Operator.SIN: OperationSpec(
        np.sin,
        DerivativeRule("sin", 1, lambda y, x: [make_operation(Operator.COS, x)]),
        is_irrational=True,
    ),
    Operator.COS: OperationSpec(
        np.cos,
        DerivativeRule("cos", 1, lambda y, x: [-make_operation(Operator.SIN, x)]),
        is_irrational=True,
    ),
    Operator.SIGMOID: _make_activation_spec("sigmoid", is_irrational=True),
    Operator.TANH: _make_activation_spec("tanh", is_irrational=True),
    Operator.RELU: _make_activation_spec("relu", is_differentiable_at_zero=False),
    Operator.STEP: _make_activation_spec("step", is_differentiable_at_zero=False),
    Operator.LINEAR: _make_activation_spec("linear"),
    Operator.GREATER: OperationSpec(lambda a, b: 1.0 * (_add_by_hand(a, -b) > 0)),
    Operator.EQUAL: OperationSpec(_is_equal_by_hand),
    Operator.FLOAT_GREATER: OperationSpec(lambda a, b: 1.0 * (a > b)),
    Operator.FLOAT_EQUAL: OperationSpec(lambda a, b: 1.0 * (a == b)),
    Operator.IS_NONFINITE: OperationSpec(lambda a: 1.0 - np.isfinite(a)),
    Operator.SUM_SAMPLES: OperationSpec(_sum_samples),
    Operator.SELECT_SAMPLE: OperationSpec(_select_sample),
}
IRRATIONAL_OPERATORS = tuple(key for key, spec in OPERATIONS.items() if spec.is_irrational)
