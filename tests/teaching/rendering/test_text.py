import pytest

from micrograd_de.common.localization import LocalizedText
from micrograd_de.teaching.rendering.document import Figure, Formula, Heading, Table
from micrograd_de.teaching.rendering.math_nodes import APPROXIMATELY, EQUALS, Token
from micrograd_de.teaching.rendering.text import LINE_WIDTH, render_text, to_plain_text
from micrograd_de.teaching.rendering.typesetting import typeset_term
from micrograd_de.teaching.symbolic.operators import Operator
from micrograd_de.teaching.symbolic.terms import Symbol, make_operation

a, b, c = map(Symbol, "abc")


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (a / b, "a/b"),
        ((a + b) / (b * c), "(a + b)/(b c)"),
        (a / (b / c), "a/(b/c)"),
        (a / -2, "a/(−2)"),
        (a / make_operation(Operator.SIN, b), "a/sin(b)"),
        (a**-12, "a⁻¹²"),
        (a**0.5, "a^0.5"),
        (a ** (b + c), "a^(b + c)"),
        (make_operation(Operator.SQRT, a), "√a"),
        (make_operation(Operator.SQRT, a + b), "√(a + b)"),
    ],
)
def test_to_plain_text_parenthesizes_ambiguous_operands(term, expected):
    assert to_plain_text(typeset_term(term)) == expected


def test_to_plain_text_rejects_an_unfilled_placeholder():
    with pytest.raises(TypeError, match="line must have its placeholders filled in"):
        to_plain_text(typeset_term(a, numbers=True))


def test_render_text_lays_out_each_kind_of_block():
    blocks = [
        Heading(LocalizedText("Cost", "Kosten")),
        LocalizedText("A sentence.", "Ein Satz."),
        Formula((Token("C"), EQUALS, Token("1")), prefix=LocalizedText("So:", "Also:")),
        Table([[(), (Token("w"),)], [LocalizedText("old", "alt"), (Token("0.25"),)]]),
        Figure(lambda: pytest.fail("plain text must not lay out a figure")),
    ]
    assert render_text("Titel", blocks, "de").splitlines() == [
        "Titel",
        "=====",
        "",
        "Kosten",
        "------",
        "",
        "Ein Satz.",
        "    Also: C = 1",
        "",
        "            w",
        "    alt  0.25",
    ]


def test_render_text_breaks_a_long_formula_at_its_relations():
    term = "a" * (LINE_WIDTH // 2)
    line = (Token("cost"), EQUALS, Token(term), APPROXIMATELY, Token(term))
    assert render_text("T", [Formula(line)], "en").splitlines()[2:] == [
        f"    cost = {term}",
        f"         ≈ {term}",
    ]
