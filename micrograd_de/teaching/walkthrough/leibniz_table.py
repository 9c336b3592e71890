"""A chain rule as the lecture writes it: a chain of arrows, then Leibniz's notation.

Each factor stands above its formula, its number, and the point at which it is taken:

    ∂C/∂w₃ =  ∂C/∂a₃   · ∂a₃/∂z₃ · ∂z₃/∂w₃
           = (a₃ − y)  ·  σ′(z₃) ·    a₂
"""

from typing import NamedTuple

from ..messages import walkthrough as messages
from ..rendering.document import Block, Cell, Conditional, Formula, Table, TableStyle
from ..rendering.math_nodes import (
    ARROW,
    COMMA,
    EQUALS,
    Line,
    Precedence,
    Stack,
    StackKind,
    Token,
    TokenKind,
    join_lines,
)
from ..rendering.typesetting import (
    make_equals_sign,
    typeset_result,
    typeset_term,
    typeset_value,
)
from ..symbolic.operators import Operator
from ..symbolic.simplification import build_is_close
from ..symbolic.terms import ELLIPSIS, Symbol
from .chain_rule import ChainRule, Factor

MAX_PATHS = 3  # of more, only the first and the last are shown
SYMBOLIC_ROW_COUNT = 2


class _Column(NamedTuple):
    """The cells of one factor or sign, from top to bottom."""

    leibniz: Cell = ()
    symbolic: Cell = ()
    numeric: Cell = ()
    evaluated_at: Cell = ()


def _make_sign_column(text: str, top_kind: TokenKind = TokenKind.MATH) -> _Column:
    sign = (Token(text),)
    return _Column(leibniz=(Token(text, top_kind),), symbolic=sign, numeric=sign)


_PLUS = _make_sign_column("+")
_MINUS = _make_sign_column("−")
_TIMES = _make_sign_column("·")
_ELLIPSIS = _make_sign_column(ELLIPSIS.text)
_OPENING = _make_sign_column("(", TokenKind.LARGE_DELIMITER)
_CLOSING = _make_sign_column(")", TokenKind.LARGE_DELIMITER)


def build_leibniz_blocks(rule: ChainRule) -> list[Block]:
    """Return the chain of arrows of `rule`, and the table of its factors."""
    term = rule.build_equation().term
    left_side = _Column(
        leibniz=(*_typeset_result_name(rule), EQUALS),
        symbolic=(EQUALS,),
        numeric=(make_equals_sign(term),),
        evaluated_at=messages.EVALUATED_AT,
    )
    result = _Column(numeric=typeset_result(term, rule.result))
    columns = [left_side, *_build_right_side(rule), result]

    rows = [list(row) for row in zip(*columns)]
    if not any(column.evaluated_at for column in columns[1:]):
        rows.pop()
    break_signs = (_PLUS if len(rule.paths) > 1 else _TIMES, _CLOSING)
    breaks = [index for index, column in enumerate(columns) if column in break_signs]

    def make_table(rows: list[list[Cell]]) -> Table:
        return Table(rows, header_rows=(), style=TableStyle.ALIGNED, breaks=breaks)

    table: Block = make_table(rows)
    if term.contains_operator(Operator.DIVIDE):
        # With a probability that is rounded to 0 or 1, the numbers would divide by 0.
        symbolic_table = make_table(rows[:SYMBOLIC_ROW_COUNT])
        table = Conditional(
            build_is_close(term, rule.result),
            [table],
            otherwise=[symbolic_table, Formula(typeset_value(rule.result))],
        )
    return [Formula(_typeset_arrows(rule.path_nodes)), table]


def _typeset_result_name(rule: ChainRule) -> Line:
    """Typeset a gradient as a fraction, and a δ as its symbol."""
    if rule.is_gradient:
        (parameter,), *_, (cost,) = rule.path_nodes
        return _typeset_derivative(cost, parameter)
    return typeset_term(rule.result)


def _typeset_arrows(path_nodes: list[list[Symbol]]) -> Line:
    lines = []
    for symbols in path_nodes:
        shown = [symbols[0], ELLIPSIS, symbols[-1]] if len(symbols) > MAX_PATHS else symbols
        lines.append(join_lines(map(typeset_term, shown), COMMA))
    return join_lines(lines, ARROW)


def _build_right_side(rule: ChainRule) -> list[_Column]:
    summands = [_build_product(path) for path in rule.paths]
    if len(summands) > MAX_PATHS:
        summands = [summands[0], [_ELLIPSIS], summands[-1]]
    columns = _join_columns(summands, _PLUS)
    if len(summands) > 1 and (rule.factors or rule.is_negated):
        columns = [_OPENING, *columns, _CLOSING]
    operands = [operand for operand in (columns, _build_product(rule.factors)) if operand]
    columns = _join_columns(operands, _TIMES)
    return [_MINUS, *columns] if rule.is_negated else columns


def _build_product(factors: list[Factor]) -> list[_Column]:
    return _join_columns([[_build_factor_column(factor)] for factor in factors], _TIMES)


def _join_columns(operands: list[list[_Column]], sign: _Column) -> list[_Column]:
    columns = [*(sign, *operand) for operand in operands]
    return columns[1:]


def _build_factor_column(factor: Factor) -> _Column:
    def typeset_factor(numbers: bool) -> Line:
        return typeset_term(factor.term, numbers, Precedence.PRODUCT, factor.color)

    point = factor.evaluated_at
    return _Column(
        leibniz=_typeset_derivative(factor.numerator, factor.denominator, factor.color),
        symbolic=typeset_factor(numbers=False),
        numeric=typeset_factor(numbers=True),
        evaluated_at=() if point is None else typeset_value(point),
    )


def _typeset_derivative(numerator: Symbol, denominator: Symbol, color: str = "") -> Line:
    top = Token(f"∂{numerator.name}", color=color)
    bottom = Token(f"∂{denominator.name}", color=color)
    return (Stack(StackKind.FRACTION, ((top,), (bottom,))),)
