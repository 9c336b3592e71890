import pytest

from micrograd_de.teaching.symbolic.evaluation import evaluate_term
from micrograd_de.teaching.symbolic.operators import Operator
from micrograd_de.teaching.symbolic.simplification import (
    negate_term,
    simplify_term,
    use_float_arithmetic,
)
from micrograd_de.teaching.symbolic.terms import ZERO, Symbol, make_operation

A = Symbol("a")
Y = Symbol("y")


@pytest.mark.parametrize(
    ("term", "expected"), [(A - Y, Y - A), (-A, A), (2 * (A - Y), 2 * (Y - A)), (A, -A)]
)
def test_negate_term_avoids_a_leading_minus(term, expected):
    assert negate_term(term) == expected


def test_use_float_arithmetic_keeps_rounding_error():
    term = use_float_arithmetic(A + 0.2 - 0.3)
    assert evaluate_term(term, {"a": 0.1}) == 0.1 + 0.2 - 0.3


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (ZERO + 1 * A, A),
        (2 * (A * 3), 6 * A),
        (make_operation(Operator.LINEAR, A * A), A * A),
        (make_operation(Operator.MULTIPLY_NO_NAN, Y, A) + A, A),
        (Symbol("u") + A, 4 * A + A),
    ],
)
def test_simplify_term_gives_the_handwritten_form(term, expected):
    inlined_terms = {"u": 2 * Symbol("v"), "v": 2 * A}
    assert simplify_term(term, inlined_terms, sample_values={"y": 0.0}) == expected
