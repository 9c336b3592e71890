"""A line of mathematics as MathML, with empty placeholders that a page's script fills."""

import html
import re
from functools import cache
from itertools import pairwise

lazy from latex2mathml import converter  # slow to import, and only pages need it

from ..symbolic.terms import Relation, serialize_term
from .html_text import serialize_json_attribute
from .latex_symbols import convert_math_to_latex
from .math_nodes import (
    ARROW,
    COMMA,
    DOT,
    EQUALS,
    RELATION_SIGNS,
    SEMICOLON,
    EqualsSign,
    Grid,
    Line,
    MathNode,
    Placeholder,
    Stack,
    StackKind,
    Token,
    TokenKind,
)
from .notation import JUXTAPOSITION

# The signs at which a line may break, from the most to the least preferred
_RELATION_BREAKS = frozenset({*RELATION_SIGNS, ARROW.text})
BREAK_LEVELS = (
    frozenset({SEMICOLON.text}),
    _RELATION_BREAKS,
    frozenset({" + ", " − ", COMMA.text}),
    frozenset({DOT.text, JUXTAPOSITION, " ⊙ "}),
)
PUNCTUATION = (SEMICOLON.text, COMMA.text)  # a line breaks after these, and before others

STACK_TAGS = {
    StackKind.FRACTION: "mfrac",
    StackKind.POWER: "msup",
    StackKind.ROOT: "msqrt",
}

_ROW_WITH_ONE_LEAF = re.compile(r"<mrow>(<(m[in])>[^<]*</\2>)</mrow>")
_DERIVATIVE_OPERATOR = re.compile("<mo>([∂/])</mo>")


def render_mathml(line: Line) -> str:
    """Render `line` so that it can wrap.

    Browsers do not break MathML. So each segment between two possible breaks is a math
    element, and nested spans make the browser prefer the breaks of the outer levels.
    """
    return _render_segments(line, level=0)


def render_unbroken_mathml(line: Line) -> str:
    """Render `line` as a single math element, which cannot wrap."""
    if not line:
        return ""
    content = "".join(map(_render_node, line))
    first_sign = _get_sign(line[0])
    if any(first_sign in signs for signs in BREAK_LEVELS):
        content = "<mrow></mrow>" + content  # an empty operand gets the sign infix spacing
    return f"<math>{content}</math>"


def get_cell_placeholder(cell: Line) -> Placeholder | None:
    """Return the placeholder of a table or matrix cell that a page fills step by step."""
    match cell:
        case (Placeholder(is_cell=True) as placeholder, *_):
            return placeholder
    return None


def _render_segments(line: Line, level: int) -> str:
    if not line or level == len(BREAK_LEVELS):
        return render_unbroken_mathml(line)
    signs = BREAK_LEVELS[level]
    segments = [
        _render_segments(segment, level + 1) for segment in _split_line(line, signs)
    ]
    # An equation's left side stays on one line with the start of its right side.
    inline_count = 2 if signs is _RELATION_BREAKS else 1
    wrapped = [
        f'<span class="formula-segment">{markup}</span>'
        for markup in segments[inline_count:]
    ]
    return "".join(segments[:inline_count] + wrapped)


def _split_line(line: Line, signs: frozenset[str]) -> list[Line]:
    """Split `line` at each of `signs` that is neither its first nor its last node."""
    split_indices = []
    for index in range(1, len(line) - 1):
        sign = _get_sign(line[index])
        if sign in signs:
            split_indices.append(index + 1 if sign in PUNCTUATION else index)
    return [line[start:end] for start, end in pairwise([0, *split_indices, len(line)])]


def _get_sign(node: MathNode) -> str | None:
    match node:
        case Token(text, TokenKind.MATH):
            return text
        case EqualsSign():
            return EQUALS.text
    return None


def _render_row(line: Line) -> str:
    return f"<mrow>{''.join(map(_render_node, line))}</mrow>"


def _render_node(node: MathNode) -> str:
    match node:
        case Token():
            return _render_token(node)
        case Placeholder():
            return _render_placeholder(node)
        case EqualsSign():
            return _render_equals_sign(node)
        case Stack():
            tag = STACK_TAGS[node.kind]
            return f"<{tag}>{''.join(map(_render_row, node.parts))}</{tag}>"
        case Grid():
            return _render_grid(node)


def _render_placeholder(placeholder: Placeholder) -> str:
    color = f' mathcolor="{placeholder.color}"' if placeholder.color else ""
    if placeholder.is_cell:  # the enclosing cell has the key
        return f'<mn class="value"{color}></mn>'
    key = html.escape(placeholder.key)
    precedence = f"data-min-precedence={placeholder.min_precedence}"
    return f'<mn data-value-key="{key}" {precedence}{color}></mn>'


def _render_equals_sign(sign: EqualsSign) -> str:
    attributes = f"data-value-keys='{serialize_json_attribute(sign.keys)}'"
    if sign.expression is not None:
        expression = serialize_json_attribute(serialize_term(sign.expression))
        attributes += f" data-expression='{expression}'"
    return f"<mo {attributes}>=</mo>"


def _render_grid(grid: Grid) -> str:
    """The caption is part of the formula, so the browser reserves space for it."""
    rows = [f"<mtr>{''.join(map(_render_grid_cell, row))}</mtr>" for row in grid.rows]
    shape = f'<mn class="shape">{len(grid.rows)}×{len(grid.rows[0])}</mn>'
    caption = f"<mrow>{_render_token(Token(grid.name))}{shape}</mrow>"
    return f'<munder class="matrix"><mtable>{"".join(rows)}</mtable>{caption}</munder>'


def _render_grid_cell(cell: Line) -> str:
    placeholder = get_cell_placeholder(cell)
    key = f' data-key="{html.escape(placeholder.key)}"' if placeholder else ""
    return f"<mtd{key}>{_render_row(cell)}</mtd>"


@cache
def _render_token(token: Token) -> str:
    text = html.escape(token.text)
    match token:
        case Token(kind=TokenKind.LARGE_DELIMITER):
            markup = f'<mo class="large-delimiter" stretchy="false">{text}</mo>'
        case Token(kind=TokenKind.NUMBER):
            markup = f"<mn>{text}</mn>"
        case Token(kind=TokenKind.LABEL):
            markup = f"<mtext>{text}</mtext>"
        case Token("|" | "‖" | "−"):  # as operators, these would be followed by a gap
            markup = f'<mi mathvariant="normal">{text}</mi>'
        case Token(Relation.ACCUMULATE | ">"):
            markup = f"<mo>{text}</mo>"
        case _:
            markup = _convert_symbol(token.text)
    return f'<mrow mathcolor="{token.color}">{markup}</mrow>' if token.color else markup


def _convert_symbol(text: str) -> str:
    """Convert a built-in symbol. latex2mathml does not escape a user's text."""
    # The font's prime is raised already, and as a superscript it would be raised twice.
    latex = convert_math_to_latex(text).replace("'", r"\prime ")
    math_element = html.unescape(converter.convert(latex))
    markup = math_element.partition("<mrow>")[2].rpartition("</mrow>")[0]
    markup = _ROW_WITH_ONE_LEAF.sub(r"\1", markup)
    return _DERIVATIVE_OPERATOR.sub(r"<mi>\1</mi>", markup)  # ∂C/∂w is spaced as one symbol
