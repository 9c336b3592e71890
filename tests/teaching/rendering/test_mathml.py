from xml.etree import ElementTree

import pytest

from micrograd_de.teaching.rendering.math_nodes import COMMA, Token, TokenKind
from micrograd_de.teaching.rendering.mathml import (
    get_cell_placeholder,
    render_mathml,
    render_unbroken_mathml,
)
from micrograd_de.teaching.rendering.typesetting import (
    typeset_cell,
    typeset_symbolic,
    typeset_term,
)
from micrograd_de.teaching.symbolic.operators import Operator
from micrograd_de.teaching.symbolic.terms import Equation, Matrix, Symbol, make_operation

a, b, c, z = map(Symbol, "abcz")


def parse_markup(markup):
    return ElementTree.fromstring(f"<div>{markup}</div>")


def get_text(element):
    return "".join("".join(element.itertext()).split())


@pytest.mark.parametrize(
    ("term", "tag", "expected_parts"),
    [
        (a / b, "mfrac", ["a", "b"]),
        (a**2, "msup", ["a", "2"]),
        (make_operation(Operator.SQRT, a), "msqrt", ["a"]),
        (Symbol("w²₁₃"), "msubsup", ["w", "13", "2"]),
    ],
)
def test_render_unbroken_mathml_builds_two_dimensional_layout(term, tag, expected_parts):
    element = parse_markup(render_unbroken_mathml(typeset_term(term))).find(f"math/{tag}")
    assert list(map(get_text, element)) == expected_parts


def test_render_mathml_nests_breaks_by_preference():
    root = parse_markup(render_mathml(typeset_symbolic(Equation(z, a * b + c))))
    assert list(map(get_text, root.iter("math"))) == ["z", "=a", "b", "+c"]
    assert [child.tag for child in root] == ["math", "math", "span", "span"]


def test_render_mathml_breaks_after_a_comma():
    root = parse_markup(render_mathml((Token("a"), COMMA, Token("b"))))
    assert list(map(get_text, root.iter("math"))) == ["a,", "b"]


def test_render_mathml_renders_an_empty_line_as_nothing():
    assert render_mathml(()) == ""


def test_render_mathml_escapes_a_label():
    label = r"</math><b>\alpha&"
    root = parse_markup(render_mathml((Token(label, TokenKind.LABEL),)))
    assert root.findtext("math/mtext") == label


def test_render_mathml_gives_a_matrix_keyed_cells_and_a_caption():
    line = typeset_term(Matrix("W", [[a, b]]), numbers=True)
    root = parse_markup(render_mathml(line))
    assert [cell.get("data-key") for cell in root.iter("mtd")] == ["a", "b"]
    assert get_text(root) == "W1×2"


def test_get_cell_placeholder_finds_only_cells():
    assert get_cell_placeholder(typeset_cell(a)).key == "a"
    assert get_cell_placeholder(typeset_term(a, numbers=True)) is None
    assert get_cell_placeholder(()) is None
