"""What a node's `op` field means: the one place that decodes it."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..engine import Value, dot
from .graph import Node
from .number_format import format_number
from .symbols import format_superscript

RELATIVE_TOLERANCE = 1e-9
MAX_LISTED_OPERANDS = 4
OPERAND_PLACEHOLDER = "□"  # a letter could be read as the label of another node
_COMMUTATIVE_OPERATIONS = ("+", "*", "max", "min")
_INFIX_OPERATIONS = ("+", "-", "*", "/")
_NEEDS_PARENTHESES = re.compile(r"[-+*/^ −·×÷]")
_SCIENTIFIC_NUMBER = re.compile(r"[0-9.]+e−[0-9]+")
_CONSTANT_POWER = re.compile(r"\*\*(?P<exponent>-?\d+\.?\d*(e[-+]\d+)?)")
_SUMS = ("+", "-", "dot")
_SIGNS = {"*": "×", "-": "−", "/": "÷"}  # larger than the ASCII signs on a slide
# For an operator with an unusual number of operands, as in a custom engine's x ** 2.
_FUNCTION_NAMES = {"+": "plus", "-": "minus", "*": "times", "/": "divide", "**": "power"}
NAMED_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "abs": abs,
    "exp": Value.exp,
    "log": Value.log,
    "sqrt": Value.sqrt,
    "sin": Value.sin,
    "cos": Value.cos,
    "tanh": Value.tanh,
    "sigmoid": Value.sigmoid,
    "relu": Value.relu,
    "step": Value.step,
}
_UNARY_OPERATIONS = NAMED_FUNCTIONS | {"neg": operator.neg}
_BINARY_OPERATIONS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": operator.pow,
}


class DotOperands[T](NamedTuple):
    """The operands of w₁·x₁ + w₂·x₂ + … + b."""

    weights: Sequence[T]
    inputs: Sequence[T]
    bias: T | None


class OperationText(NamedTuple):
    """An operation as a diagram shows it. Only a power has a superscript."""

    text: str
    superscript: str = ""


def is_dot(node: Node) -> bool:
    """Return whether `node` is a sum of products, as `dot` computes it."""
    return node.op == "dot" and len(node.parents) > 1


def is_order_dependent(op: str, operand_count: int) -> bool:
    """Return whether the result of `op` may depend on the order of its operands."""
    return operand_count > 1 and op not in _COMMUTATIVE_OPERATIONS


def split_dot_operands[T](operands: Sequence[T]) -> DotOperands[T]:
    """Split a sequence with one item for each parent of a `dot` node.

    >>> split_dot_operands(["w1", "x1", "w2", "x2", "b"])
    DotOperands(weights=['w1', 'w2'], inputs=['x1', 'x2'], bias='b')
    """
    if len(operands) % 2 == 0:
        return DotOperands(operands[::2], operands[1::2], bias=None)
    return DotOperands(operands[:-1:2], operands[1::2], bias=operands[-1])


def parse_exponent(op: str) -> float | None:
    """Return n if `op` is a power with a constant exponent n, and otherwise None.

    >>> parse_exponent("**-0.5"), parse_exponent("**"), parse_exponent("tanh")
    (-0.5, None, None)
    """
    match = _CONSTANT_POWER.fullmatch(op)
    return float(match["exponent"]) if match else None


def format_operation(op: str, operand_names: Sequence[str]) -> OperationText:
    """Return the sign of `op`, or for a power its base's name and its exponent."""
    if op == "**" and len(operand_names) == 2:
        return OperationText(operand_names[0], operand_names[1])
    exponent = parse_exponent(op)
    if exponent is not None and len(operand_names) == 1:
        return OperationText(operand_names[0], format_number(exponent, True).text)
    if len(operand_names) == 1:
        return OperationText(_FUNCTION_NAMES.get(op, op))
    return OperationText(_SIGNS.get(op, op))


def format_formula(op: str, operand_names: Sequence[str]) -> str:
    """Return `op` applied to its operands, in their order.

    >>> format_formula("-", ["1", "v1"]), format_formula("*", ["a+b", "−2"])
    ('1 − v1', '(a+b) × (−2)')
    >>> format_formula("**-1", ["x"]), format_formula("tanh", ["z"])
    ('x⁻¹', 'tanh(z)')
    """
    count = len(operand_names)
    if op == "dot" and count > 1:
        return _format_dot(operand_names)
    function_name = _FUNCTION_NAMES.get(op, op or "op")
    if count > MAX_LISTED_OPERANDS:
        return f"{function_name}({operand_names[0]}, …, {operand_names[-1]})"
    operands = [parenthesize_operand(name) for name in operand_names]
    if op in _INFIX_OPERATIONS and count == 2:
        return f" {_SIGNS.get(op, op)} ".join(operands)
    if op == "neg" and count == 1:
        return f"−{operands[0]}"
    base, exponent = format_operation(op, operands)
    if re.fullmatch("−?[0-9]+", exponent):
        return base + format_superscript(exponent)
    if exponent:
        return f"{base}^{exponent}"
    return f"{function_name}({', '.join(operand_names)})"


def _format_dot(operand_names: Sequence[str]) -> str:
    """Return Σ w·x + b, or placeholders if w, x or b is the name of another operand."""
    weights, inputs, bias = split_dot_operands(operand_names)
    names_by_letter = {"w": weights, "x": inputs, "b": [] if bias is None else [bias]}
    letters = [letter for letter, names in names_by_letter.items() if names]
    has_conflict = any(
        letter in operand_names and letter not in names_by_letter[letter]
        for letter in letters
    )
    if has_conflict:
        letters = [OPERAND_PLACEHOLDER] * len(letters)
    weight, x, *terms = letters
    return " + ".join([f"Σ {weight}·{x}", *terms])


def parenthesize_operand(name: str) -> str:
    """Return `name` as an operand: a label such as a+b needs parentheses."""
    if _NEEDS_PARENTHESES.search(name) and not _SCIENTIFIC_NUMBER.fullmatch(name):
        return f"({name})"
    return name


def is_stale(node: Node) -> bool:
    """Return whether the operation of `node`, on its parents' data, gives other data.

    A custom operation cannot be recomputed, so it is never stale.
    """
    operands = [Value(parent.data) for parent in node.parents]
    try:
        result = _apply_operation(node.op, operands)
    except ArithmeticError, ValueError:  # the operands have left the domain
        return True
    if result is None:
        return False
    scale = abs(node.data)
    if node.op in _SUMS:  # after cancellation, the roundoff error is that of the terms
        terms = (abs(x.data * local) for x, local in zip(operands, node.local_grads))
        scale += sum(filter(math.isfinite, terms))
    return not is_close(result.data, node.data, scale)


def is_close(first: float, second: float, scale: float) -> bool:
    """Return whether two numbers agree up to the roundoff error at magnitude `scale`."""
    if str(first) == str(second):  # also true for two nan or two equal infinities
        return True
    return abs(first - second) <= RELATIVE_TOLERANCE * scale


def _apply_operation(op: str, operands: Sequence[Value]) -> Value | None:
    """Return None if `op` is not a built-in operation on this many operands."""
    if op == "dot" and len(operands) > 1:
        return dot(*split_dot_operands(operands))
    if op in _BINARY_OPERATIONS and len(operands) == 2:
        return _BINARY_OPERATIONS[op](*operands)
    if len(operands) != 1:
        return None
    if op in _UNARY_OPERATIONS:
        return _UNARY_OPERATIONS[op](*operands)
    exponent = parse_exponent(op)
    return None if exponent is None else operands[0] ** exponent
