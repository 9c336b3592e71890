"""The layout of a line of mathematics, from which each output format is rendered."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NamedTuple

from ..symbolic.terms import Relation, Term

type MathNode = Token | Placeholder | EqualsSign | Stack | Grid
type Line = tuple[MathNode, ...]


class Precedence(IntEnum):
    """How tightly a term binds. An operand below a minimum is parenthesized."""

    SIGNED = 0  # −x
    SUM = 1
    PRODUCT = 2
    POWER = 3  # also a fraction, a function call, and a symbol with indices
    ATOM = 4


class TokenKind(StrEnum):
    """How a renderer treats a token's text."""

    MATH = "math"  # a built-in symbol or sign, never a user's text
    NUMBER = "number"
    LABEL = "label"  # a user's text, which every renderer escapes
    LARGE_DELIMITER = "tall"  # a parenthesis around a fraction or a matrix


class Token(NamedTuple):
    """A symbol, a number or a sign."""

    text: str
    kind: TokenKind = TokenKind.MATH
    color: str = ""


class Placeholder(NamedTuple):
    """The value of the symbol `key`, which is filled in later."""

    key: str
    color: str = ""
    min_precedence: Precedence = Precedence.SIGNED
    is_cell: bool = False  # in a table or a matrix, which a page fills step by step


class EqualsSign(NamedTuple):
    """Becomes = if the values under all `keys` are displayed exactly, and otherwise ≈."""

    keys: tuple[str, ...]
    expression: Term | None = None  # the left side; the last key is then the right side


class StackKind(StrEnum):
    """The two-dimensional constructs, with the parts that each one has."""

    FRACTION = "fraction"  # numerator, denominator
    POWER = "power"  # base, exponent
    ROOT = "root"  # radicand


class Stack(NamedTuple):
    """A fraction, a power or a square root."""

    kind: StackKind
    parts: tuple[Line, ...]


class Grid(NamedTuple):
    """The entries of a matrix, with its name as a caption."""

    name: str
    rows: list[list[Line]]


EQUALS = Token(Relation.EQUALS)
APPROXIMATELY = Token(" ≈ ")
ARROW = Token(" → ")
COMMA = Token(", ")
DOT = Token(" · ")
SEMICOLON = Token(";  ")  # between two equations on one line
RELATION_SIGNS = frozenset({*Relation, APPROXIMATELY.text})


def join_lines(lines: Iterable[Line], separator: Token) -> Line:
    """Concatenate `lines`, with `separator` between each two."""
    nodes = [*(separator, *line) for line in lines]
    return tuple(nodes[1:])
