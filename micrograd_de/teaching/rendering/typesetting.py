"""From terms and equations to lines of mathematics, with symbols or with numbers.

>>> from .text import to_plain_text
>>> w, a, b = Symbol("w"), Symbol("a"), Symbol("b")
>>> to_plain_text(typeset_symbolic(Equation(Symbol("z"), w * (a + b) ** 2)))
'z = w (a + b)²'
"""

from dataclasses import dataclass
from typing import NamedTuple

from ...common.number_format import format_number
from ..symbolic.activations import SYMBOLIC_ACTIVATIONS
from ..symbolic.evaluation import is_evaluable
from ..symbolic.operators import CustomOperator, Operator, get_base_operator
from ..symbolic.terms import (
    ELLIPSIS,
    ONE,
    ZERO,
    Constant,
    Equation,
    Matrix,
    Operation,
    Relation,
    Symbol,
    Term,
    find_symbols,
    make_operation,
    sum_terms,
    walk_term,
)
from .math_nodes import (
    DOT,
    EQUALS,
    EqualsSign,
    Grid,
    Line,
    MathNode,
    Placeholder,
    Precedence,
    Stack,
    StackKind,
    Token,
    TokenKind,
    join_lines,
)
from .notation import JUXTAPOSITION, NOTATIONS

# The functions whose name in a formula is not their operator's value
FUNCTION_NAMES = {
    "log": "ln",
    "sign": "sgn",
    **{name: activation.display_name for name, activation in SYMBOLIC_ACTIVATIONS.items()},
}


# Equations


def typeset_symbolic(equation: Equation) -> Line:
    """Typeset `equation` with symbols: z = w a."""
    forms = map(typeset_term, [*equation.intermediate_forms, equation.term])
    return (
        *typeset_term(equation.result),
        Token(equation.relation),
        *join_lines(forms, EQUALS),
    )


def typeset_substitution(equation: Equation) -> Line:
    """Typeset the right side with numbers, and its result: ≈ 2 · 0.3333 ≈ 0.6667."""
    term = equation.term
    match term:
        case Constant():
            return ()
        case Symbol() | Operation(Operator.NEGATE, (Symbol(),)):  # it would say it twice
            return typeset_result(term, equation.result)
    return (
        make_equals_sign(term),
        *typeset_term(term, numbers=True),
        *typeset_result(term, equation.result),
    )


def typeset_full_equation(equation: Equation) -> Line:
    """Typeset `equation` with symbols, then with numbers: z = w a ≈ 2 · 0.3333 ≈ 0.6667."""
    match equation.term:
        case Operation(CustomOperator(is_derivative=True)):  # it has no formula
            return typeset_value(equation.result)
    return typeset_symbolic(equation) + typeset_substitution(equation)


def typeset_numeric(equation: Equation) -> Line:
    """Typeset `equation` with numbers only: z ≈ 2 · 0.3333 ≈ 0.6667."""
    sign, *numbers = typeset_substitution(equation)
    if equation.relation != Relation.EQUALS:
        sign = Token(equation.relation)
    return (*typeset_term(equation.result), sign, *numbers)


def typeset_result(term: Term, result: Symbol) -> Line:
    """Typeset the value of `result` as it follows `term` in numbers: ≈ 0.6667."""
    sign = make_equals_sign(term, result)
    if is_evaluable(term) and ELLIPSIS not in walk_term(term):
        sign = sign._replace(expression=term)
    return (sign, *typeset_term(result, numbers=True))


def typeset_value(symbol: Symbol, left_side: Line | None = None) -> Line:
    """Typeset `symbol` with its value: a ≈ 0.5987. `left_side` replaces its name."""
    if left_side is None:
        left_side = typeset_term(symbol)
    return (*left_side, make_equals_sign(symbol), *typeset_term(symbol, numbers=True))


def typeset_cell(symbol: Symbol) -> Line:
    """Typeset the value of `symbol` as a cell of a table or a matrix."""
    return (Placeholder(symbol.key, symbol.color, is_cell=True),)


def make_equals_sign(*terms: Term) -> EqualsSign:
    """Return the sign that is = only if every symbol in `terms` is displayed exactly."""
    keys = [symbol.key for term in terms for symbol in find_symbols(term)]
    return EqualsSign(tuple(dict.fromkeys(keys)))


# Terms


def typeset_term(
    term: Term,
    numbers: bool = False,
    min_precedence: Precedence = Precedence.SIGNED,
    color: str = "",
) -> Line:
    """Typeset `term`, in parentheses if it binds less tightly than `min_precedence`.

    With `numbers`, a placeholder for its value replaces each symbol. `color` applies to
    the subterms that have none.
    """
    if isinstance(term, Symbol | Operation) and term.color:
        color = term.color
    match term:
        case Symbol() if numbers:
            return (Placeholder(term.key, color, min_precedence),)
        case Symbol():
            fragment = _typeset_symbol(term, color)
        case Constant(text=""):
            digits = format_number(term.value, is_user_input=True).text
            return (make_number_token(digits, color, min_precedence),)
        case Constant():
            fragment = _Fragment((Token(term.text, color=color),), Precedence.ATOM)
        case Matrix():
            fragment = _typeset_matrix(term, numbers)
        case Operation():
            fragment = _OperationTypesetter(numbers, color).typeset(term)
        case _:
            raise TypeError(f"term must be a Term, got {term!r}")
    if fragment.precedence < min_precedence:
        return _enclose("(", fragment.line, ")", color)
    return fragment.line


def make_number_token(
    text: str, color: str = "", min_precedence: Precedence = Precedence.SIGNED
) -> Token:
    """Return the formatted number `text`, in parentheses if `min_precedence` needs them."""
    if text.startswith("−"):
        precedence = Precedence.SIGNED
    elif "e" in text:  # as in 1e−5
        precedence = Precedence.POWER
    else:
        precedence = Precedence.ATOM
    if precedence < min_precedence:
        text = f"({text})"
    return Token(text, TokenKind.NUMBER, color)


class _Fragment(NamedTuple):
    """A typeset term, before it is known whether it needs parentheses."""

    line: Line
    precedence: Precedence


def _typeset_symbol(symbol: Symbol, color: str) -> _Fragment:
    if symbol.is_label:
        return _Fragment((Token(symbol.name, TokenKind.LABEL, color),), Precedence.ATOM)
    return _typeset_name(symbol.name, color)


def _typeset_name(name: str, color: str = "") -> _Fragment:
    """A name with indices needs parentheses as the base of a power."""
    precedence = Precedence.ATOM if len(name) == 1 else Precedence.POWER
    return _Fragment((Token(name, color=color),), precedence)


def _typeset_matrix(matrix: Matrix, numbers: bool) -> _Fragment:
    if not numbers:
        return _typeset_name(matrix.name)
    rows = [[typeset_cell(symbol) for symbol in row] for row in matrix.rows]
    return _Fragment((Grid(matrix.name, rows),), Precedence.ATOM)


@dataclass(frozen=True)
class _OperationTypesetter:
    """Typesets an operation, and passes `numbers` and `color` on to its operands."""

    numbers: bool
    color: str

    def typeset(self, operation: Operation) -> _Fragment:
        operator = get_base_operator(operation.operator)
        operands = operation.operands
        match operator:
            case Operator.DIVIDE:
                return _make_stack(StackKind.FRACTION, *map(self._typeset_term, operands))
            case Operator.SQRT:
                return _make_stack(StackKind.ROOT, self._typeset_term(operands[0]))
            case Operator.EXP:
                base = (Token("e", color=self.color),)
                return _make_stack(StackKind.POWER, base, self._typeset_term(operands[0]))
            case Operator.POWER:
                return self._typeset_power(*operands)
            case Operator.TRANSPOSE:
                return self._typeset_transpose(operands[0])
            case Operator.LOGSUMEXP:
                return self.typeset(_expand_logsumexp(operands))
            case Operator() if operator in NOTATIONS:
                return self._typeset_notation(operator, operands)
        return self._typeset_call(operator, operands)

    def _typeset_term(
        self, term: Term, min_precedence: Precedence = Precedence.SIGNED
    ) -> Line:
        return typeset_term(term, self.numbers, min_precedence, self.color)

    def _typeset_power(self, base: Term, exponent: Term) -> _Fragment:
        base_line = self._typeset_term(base, Precedence.ATOM)
        exponent_line = self._typeset_term(exponent)
        match base_line:
            # Only the closing parenthesis carries the exponent, so a long base can wrap.
            case (*start, Token(")", TokenKind.MATH) as parenthesis):
                power = Stack(StackKind.POWER, ((parenthesis,), exponent_line))
                return _Fragment((*start, power), Precedence.POWER)
        return _make_stack(StackKind.POWER, base_line, exponent_line)

    def _typeset_transpose(self, operand: Term) -> _Fragment:
        if self.numbers and isinstance(operand, Matrix):
            name = operand.name if len(operand.name) == 1 else f"({operand.name})"
            columns = [list(column) for column in zip(*operand.rows)]
            return _typeset_matrix(Matrix(name + "ᵀ", columns), numbers=True)
        base = self._typeset_term(operand, Precedence.ATOM)
        upright_t = Token("T", TokenKind.NUMBER)
        return _make_stack(StackKind.POWER, base, (upright_t,))

    def _typeset_notation(
        self, operator: Operator, operands: tuple[Term, ...]
    ) -> _Fragment:
        notation = NOTATIONS[operator]
        first, *others = operands
        line = self._typeset_term(first, notation.first_operand)
        for operand in others:
            right = self._typeset_term(operand, notation.other_operands)
            sign = notation.infix
            if sign == JUXTAPOSITION and self._needs_dot(line, operand, right):
                sign = DOT.text
            line += (Token(sign, color=self.color), *right)
        line = _enclose(notation.prefix, line, notation.suffix, self.color)
        return _Fragment(line, notation.precedence)

    def _needs_dot(self, left: Line, factor: Term, right: Line) -> bool:
        """Return whether a dot must separate `left` from `factor`, typeset as `right`."""
        is_tuple = isinstance(factor, Operation) and factor.operator is Operator.TUPLE
        return self.numbers or is_tuple or not _can_juxtapose(left[-1], right[0])

    def _typeset_call(
        self, operator: Operator | CustomOperator, operands: tuple[Term, ...]
    ) -> _Fragment:
        if isinstance(operator, CustomOperator):
            name = Token(operator.name, TokenKind.LABEL, self.color)
        else:
            name = Token(FUNCTION_NAMES.get(operator, operator.value), color=self.color)
        arguments = self._typeset_notation(Operator.TUPLE, operands or (ELLIPSIS,)).line
        match arguments:
            case (_, Grid() as matrix, _):  # a matrix has its own parentheses
                arguments = (matrix,)
        return _Fragment((name, *arguments), Precedence.POWER)


def _make_stack(kind: StackKind, *parts: Line) -> _Fragment:
    return _Fragment((Stack(kind, parts),), Precedence.POWER)


def _expand_logsumexp(exponents: tuple[Term, ...]) -> Operation:
    """Return ln(e^x + e^y + ⋯), with 1 for e⁰."""
    powers = [
        ONE if exponent == ZERO else make_operation(Operator.EXP, exponent)
        for exponent in exponents
    ]
    return make_operation(Operator.LOG, sum_terms(powers))


def _can_juxtapose(left: MathNode, right: MathNode) -> bool:
    """Return whether a product is unambiguous without a dot, as `w a` is but `x y` is not.

    A user's label can have several letters, so only built-in symbols stand side by side.
    """
    match left, right:
        case _, Stack(StackKind.POWER, (base, _)):
            return _can_juxtapose(left, base[0])
        case Token(kind=left_kind), Token(kind=right_kind):
            is_right_builtin = right_kind not in (TokenKind.LABEL, TokenKind.NUMBER)
            return left_kind != TokenKind.LABEL and is_right_builtin
    return False


def _enclose(prefix: str, line: Line, suffix: str, color: str) -> Line:
    """Put `line` between `prefix` and `suffix`, either of which may be empty."""
    kind = TokenKind.MATH
    if prefix == "(" and any(map(_is_tall, line)):
        kind = TokenKind.LARGE_DELIMITER
    if prefix:
        line = (Token(prefix, kind, color), *line)
    if suffix:
        line = (*line, Token(suffix, kind, color))
    return line


def _is_tall(node: MathNode) -> bool:
    match node:
        case Grid() | Stack(StackKind.FRACTION):
            return True
    return False
