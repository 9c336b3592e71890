"""The operators that a term can contain. operations.py defines what they compute."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from ...matrix import Array

type Numeric = float | Array  # an array has one number for each sample


class Operator(StrEnum):
    """A built-in operator. Its value is its name in a page's payload."""

    ADD = "+"  # these two work as by hand: see problems/arithmetic.py
    SUBTRACT = "-"
    FLOAT_ADD = "float +"  # these two keep the rounding error, as the engine does
    FLOAT_SUBTRACT = "float -"
    MULTIPLY = "*"
    MULTIPLY_NO_NAN = "times"  # 0 if the first factor is 0, even if the second is ∞
    DIVIDE = "/"
    POWER = "^"
    NEGATE = "neg"

    MAX = "max"
    MIN = "min"
    ABS = "abs"
    SIGN = "sign"
    EXP = "exp"
    LOG = "log"
    LOGSUMEXP = "logsumexp"
    SQRT = "sqrt"
    SIN = "sin"
    COS = "cos"

    # Activations, under the names that nn.ACTIVATIONS gives them
    SIGMOID = "sigmoid"
    TANH = "tanh"
    RELU = "relu"
    STEP = "step"
    LINEAR = "linear"

    # Predicates, which give 1 or 0
    GREATER = ">"  # as by hand, 3 · 0.1 and 0.3 are equal
    EQUAL = "="
    FLOAT_GREATER = "float >"
    FLOAT_EQUAL = "float ="
    IS_NONFINITE = "wild"

    # From one number for each sample to one number
    SUM_SAMPLES = "sum"
    SELECT_SAMPLE = "pick"

    # Vector and matrix notation, which is typeset but never evaluated
    MATMUL = "@"
    HADAMARD = "⊙"
    TRANSPOSE = "T"
    SQUARED_NORM = "norm²"
    SOFTMAX = "softmax"
    TUPLE = "list"


@dataclass(frozen=True)
class CustomOperator:
    """A user's activation, loss or operation. It has no formula, so no page can run it."""

    name: str  # the user's text
    function: Callable[..., Numeric] | None = None  # None if only its results are known
    is_derivative: bool = False


# The operators that work as by hand, each with its variant that works as the engine does
FLOAT_VARIANTS: dict[Operator | CustomOperator, Operator] = {
    Operator.ADD: Operator.FLOAT_ADD,
    Operator.SUBTRACT: Operator.FLOAT_SUBTRACT,
    Operator.GREATER: Operator.FLOAT_GREATER,
    Operator.EQUAL: Operator.FLOAT_EQUAL,
}
_BASE_OPERATORS: dict[Operator | CustomOperator, Operator | CustomOperator] = {
    variant: base for base, variant in FLOAT_VARIANTS.items()
}


def get_base_operator(operator: Operator | CustomOperator) -> Operator | CustomOperator:
    """Return the by-hand operator for a FLOAT variant, and any other operator as it is."""
    return _BASE_OPERATORS.get(operator, operator)
