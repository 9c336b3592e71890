"""Fills the values into a document for print. A page's placeholders.js does the same.

>>> from ...common.number_format import format_number
>>> from ..symbolic.terms import Equation, Symbol
>>> from .text import to_plain_text
>>> from .typesetting import typeset_full_equation
>>> line = typeset_full_equation(Equation(Symbol("z"), Symbol("w") * Symbol("a")))
>>> values = {"w": -1.5, "a": 1 / 3, "z": -0.5}
>>> to_plain_text(fill_placeholders(line, lambda key, _: format_number(values[key])))
'z = w a ≈ (−1.5) · 0.3333 ≈ −0.5'
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from ...common.localization import LocalizedText
from ...common.number_format import DEFAULT_DIGITS, FormattedNumber
from ..symbolic.evaluation import evaluate_term
from ..symbolic.terms import Term
from .document import Block, Cell, Conditional, Formula, Table
from .math_nodes import (
    APPROXIMATELY,
    EQUALS,
    EqualsSign,
    Grid,
    Line,
    MathNode,
    Placeholder,
    Stack,
)
from .typesetting import make_number_token

# From a symbol's key and a number of significant digits to its formatted value
type NumberFormatter = Callable[[str, int], FormattedNumber]

# A line gets the first of these precisions at which its two sides agree.
DIGIT_LEVELS = (DEFAULT_DIGITS, 6, 10, 14, 20)
EQUATION_TOLERANCE = 0.01  # the relative difference up to which two sides agree
EXACT_TOLERANCE = 1e-12  # and up to which = may stand between them


def resolve_blocks(
    blocks: Iterable[Block],
    format_value: NumberFormatter,
    evaluate_condition: Callable[[Term], bool] | None = None,
) -> list[Block]:
    """Return `blocks` with each Conditional decided and each placeholder filled in."""
    resolved: list[Block] = []
    for block in blocks:
        match block:
            case Conditional():
                if evaluate_condition is None:
                    raise TypeError(f"evaluate_condition is required to resolve {block!r}")
                is_true = evaluate_condition(block.condition)
                branch = block.blocks if is_true else block.otherwise
                resolved += resolve_blocks(branch, format_value, evaluate_condition)
            case Table():
                rows = [_fill_row(row, format_value) for row in block.rows]
                resolved.append(replace(block, rows=rows))
            case Formula():
                line = _make_line_filler([block.line], format_value)(block.line)
                resolved.append(replace(block, line=line))
            case _:
                resolved.append(block)
    return resolved


def fill_placeholders(
    line: Line, format_value: NumberFormatter, digits: int = DEFAULT_DIGITS
) -> Line:
    """Return `line` with a number for each placeholder, and = or ≈ for each EqualsSign."""

    def fill_line(nodes: Line) -> Line:
        return tuple(map(fill_node, nodes))

    def fill_node(node: MathNode) -> MathNode:
        match node:
            case Placeholder():
                text = format_value(node.key, digits).text
                return make_number_token(text, node.color, node.min_precedence)
            case EqualsSign():
                return EQUALS if _is_exact(node, format_value, digits) else APPROXIMATELY
            case Stack():
                return Stack(node.kind, tuple(map(fill_line, node.parts)))
            case Grid():
                return Grid(node.name, [list(map(fill_line, row)) for row in node.rows])
        return node

    return fill_line(line)


def is_equation_satisfied(
    sign: EqualsSign, format_value: NumberFormatter, digits: int, tolerance: float
) -> bool:
    """Return whether the displayed digits of the left side give the displayed result."""
    if sign.expression is None:
        return True
    displayed = {key: _parse_number(format_value(key, digits).text) for key in sign.keys}
    left_side = evaluate_term(sign.expression, displayed)
    right_side = displayed[sign.keys[-1]]
    return math.isclose(left_side, right_side, rel_tol=tolerance)


def _is_exact(sign: EqualsSign, format_value: NumberFormatter, digits: int) -> bool:
    if not all(format_value(key, digits).is_exact for key in sign.keys):
        return False
    return is_equation_satisfied(sign, format_value, digits, EXACT_TOLERANCE)


def _parse_number(text: str) -> float:
    """Return a NumPy float, with which an undefined result is nan and does not raise."""
    return np.float64(text.replace("−", "-").replace("∞", "inf"))


def _fill_row(row: Sequence[Cell], format_value: NumberFormatter) -> list[Cell]:
    """A row of an aligned table is one equation, so its cells share a precision."""
    lines = [cell for cell in row if not isinstance(cell, LocalizedText)]
    fill_line = _make_line_filler(lines, format_value)
    return [cell if isinstance(cell, LocalizedText) else fill_line(cell) for cell in row]


def _make_line_filler(
    lines: Iterable[Line], format_value: NumberFormatter
) -> Callable[[Line], Line]:
    """Bind `fill_placeholders` to the least precision at which `lines` can be checked."""
    signs = [node for line in lines for node in line if isinstance(node, EqualsSign)]
    result_keys = {sign.keys[-1] for sign in signs if sign.expression is not None}

    def format_operand_or_result(key: str, digits: int) -> FormattedNumber:
        # Where operands cancel, a result's further digits are rounding noise.
        return format_value(key, DEFAULT_DIGITS if key in result_keys else digits)

    def is_sufficient(digits: int) -> bool:
        return all(
            is_equation_satisfied(
                sign, format_operand_or_result, digits, EQUATION_TOLERANCE
            )
            for sign in signs
        )

    digits = next(filter(is_sufficient, DIGIT_LEVELS), DEFAULT_DIGITS)
    return lambda line: fill_placeholders(line, format_operand_or_result, digits)
