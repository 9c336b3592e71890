import math

import pytest

from micrograd_de.common.localization import LocalizedText
from micrograd_de.common.number_format import format_number
from micrograd_de.teaching.rendering.document import Conditional, Formula, Table
from micrograd_de.teaching.rendering.placeholders import resolve_blocks
from micrograd_de.teaching.rendering.text import to_plain_text
from micrograd_de.teaching.rendering.typesetting import (
    typeset_numeric,
    typeset_result,
    typeset_term,
)
from micrograd_de.teaching.symbolic.terms import ONE, ZERO, Equation, Symbol

a, b, z = map(Symbol, "abz")


def make_formatter(values):
    return lambda key, digits: format_number(values[key], digits=digits)


@pytest.mark.parametrize(
    ("term", "values", "expected"),
    [
        (a * b, {"a": 2, "b": 0.25, "z": 0.5}, "z = 2 · 0.25 = 0.5"),
        (a / b, {"a": 1, "b": 3, "z": 1 / 3}, "z = 1/3 ≈ 0.3333"),
        (a * b, {"a": 1 / 3, "b": 3, "z": 1}, "z ≈ 0.3333 · 3 ≈ 1"),
        (a / b, {"a": 1, "b": 0, "z": math.inf}, "z = 1/0 = ∞"),
    ],
)
def test_resolve_blocks_writes_equals_only_between_exact_numbers(term, values, expected):
    blocks = [Formula(typeset_numeric(Equation(z, term)))]
    (formula,) = resolve_blocks(blocks, make_formatter(values))
    assert to_plain_text(formula.line) == expected


def test_resolve_blocks_adds_digits_where_operands_cancel():
    values = {"a": 1 / 3, "b": 0.3333, "z": 1 / 3 - 0.3333}
    blocks = [Formula(typeset_numeric(Equation(z, a - b)))]
    (formula,) = resolve_blocks(blocks, make_formatter(values))
    assert to_plain_text(formula.line) == "z ≈ 0.333333 − 0.3333 ≈ 3.33e−5"


def test_resolve_blocks_uses_one_precision_for_a_table_row():
    values = {"a": 1 / 3, "b": 0.3333, "z": 1 / 3 - 0.3333}
    name = LocalizedText("row", "Zeile")
    a_cell = typeset_term(a, numbers=True)
    table = Table([[name, a_cell, typeset_result(a - b, z)], [name, a_cell, ()]])
    (resolved,) = resolve_blocks([table], make_formatter(values))
    assert [to_plain_text(row[1]) for row in resolved.rows] == ["0.333333", "0.3333"]
    assert resolved.rows[0][0] == name


def test_resolve_blocks_decides_nested_conditionals():
    yes = LocalizedText("yes", "ja")
    no = LocalizedText("no", "nein")
    blocks = [
        Conditional(ONE, [Conditional(ZERO, [yes], [no]), yes]),
        Conditional(ZERO, [yes]),
    ]
    resolved = resolve_blocks(blocks, make_formatter({}), lambda term: term == ONE)
    assert resolved == [no, yes]


def test_resolve_blocks_requires_evaluate_condition_for_a_conditional():
    with pytest.raises(TypeError, match="evaluate_condition"):
        resolve_blocks([Conditional(ONE, [])], make_formatter({}))
