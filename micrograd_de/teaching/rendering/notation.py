"""How the operators that are written as signs, and not as function calls, are typeset."""

from typing import NamedTuple

from ..symbolic.operators import Operator
from .math_nodes import Precedence

JUXTAPOSITION = " "  # a product without a sign, as in w a


class Notation(NamedTuple):
    """The signs before, between and after an operator's operands."""

    precedence: Precedence  # of the whole operation
    prefix: str = ""
    infix: str = ""
    suffix: str = ""
    # An operand that binds less tightly than this is parenthesized.
    first_operand: Precedence = Precedence.SIGNED
    other_operands: Precedence = Precedence.SIGNED


_PRODUCT = Notation(
    Precedence.PRODUCT,
    infix=JUXTAPOSITION,
    first_operand=Precedence.PRODUCT,
    other_operands=Precedence.PRODUCT,
)

NOTATIONS = {
    Operator.ADD: Notation(Precedence.SUM, infix=" + ", other_operands=Precedence.SUM),
    Operator.SUBTRACT: Notation(
        Precedence.SUM, infix=" − ", other_operands=Precedence.PRODUCT
    ),
    Operator.MULTIPLY: _PRODUCT,
    Operator.MULTIPLY_NO_NAN: _PRODUCT,
    Operator.MATMUL: _PRODUCT,
    Operator.HADAMARD: Notation(
        Precedence.PRODUCT,
        infix=" ⊙ ",
        first_operand=Precedence.POWER,
        other_operands=Precedence.POWER,
    ),
    Operator.NEGATE: Notation(
        Precedence.SIGNED, prefix="−", first_operand=Precedence.PRODUCT
    ),
    Operator.GREATER: Notation(Precedence.ATOM, prefix="[", infix=">", suffix="]"),
    Operator.EQUAL: Notation(Precedence.ATOM, prefix="[", infix="=", suffix="]"),
    Operator.ABS: Notation(Precedence.ATOM, prefix="|", suffix="|"),
    Operator.SQUARED_NORM: Notation(Precedence.POWER, prefix="‖", suffix="‖²"),
    Operator.TUPLE: Notation(Precedence.ATOM, prefix="(", infix=", ", suffix=")"),
}
