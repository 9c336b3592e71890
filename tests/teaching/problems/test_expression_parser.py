import re

import pytest
from pytest import approx

from micrograd_de import gradcheck
from micrograd_de.teaching.problems.expression_functions import compute_max, compute_min
from micrograd_de.teaching.problems.expression_parser import parse_expression


@pytest.mark.parametrize(
    ("text", "point", "value", "gradient"),
    [
        # The first two are from Stanford's CS231n notes.
        ("2*(x*y + max(z, w))", "x=3 y=-4 z=2 w=-1", -20, [-8, 6, 2, 0]),
        ("q = x + y; f = q*z", "x=-2 y=5 z=-4", -12, [-4, -4, 3]),
        ("max(x, y)", "x=1 y=1", 1, [0.5, 0.5]),
        ("min(x, y, 3)", "x=1 y=2", 1, [1, 0]),
        ("x² + 3*y²", "x=2 y=1", 7, [4, 6]),
        ("relu(x-y-0.1)", "x=1000.1 y=1000", 0, [0, 0]),
        ("max(3*x, y)", "x=0.1 y=0.3", 0.3, [1.5, 0.5]),
        ("(x + y) - x", "x=1e15 y=1", 1, [0, 1]),
        ("x⁻¹", "x=2", 0.5, [-0.25]),
        ("-x^2", "x=3", -9, [-6]),
        ("x^2^0", "x=3", 3, [1]),
        ("(-x)^-1 * 9", "x=3", -3, [1]),
        ("1e1*x + 1.5E-1", "x=3", 30.15, [10]),
        ("ln(exp(x))", "x=3", 3, [1]),
        ("2·x − x×x", "x=−3", -15, [8]),
        ("zᴸ = 2*aᴸ; zᴸ²", "aᴸ=3", 36, [24]),
    ],
)
def test_parse_expression_gives_value_and_gradient(text, point, value, gradient):
    output, inputs = parse_expression(text, point.split())
    output.backward()
    assert output.data == approx(value)
    assert [node.grad for node in inputs.values()] == approx(gradient)


@pytest.mark.parametrize(
    ("text", "point", "message"),
    [
        ("foo(x)", "x=1", "unknown function foo"),
        ("topological_order(x)", "x=1", "unknown function"),
        ("x(y)", "x=1 y=2", "write x*(...)"),
        ("x + y", "x=1", "y has no value"),
        ("e^x", "x=1", "write exp(x)"),
        ("xy", "x=1 y=2", "write x*y"),
        ("xⁿ", "x=3 n=2", "write x^n"),
        ("2ⁿ + 1", "n=2", "write 2^n + 1"),
        ("(x + 1)²ⁿ", "x=3 n=2", "write (x + 1)^(2n)"),
        ("(x + 1)ⁿ", "x=3 n=2", "write (x + 1)^n"),
        ("e⁻ˣ", "x=3", "write e^(−x)"),
        ("x", "x=0,5", "decimal point"),
        ("0,5*x", "x=1", "decimal point"),
        ("exp(0,5)", "", "decimal point"),
        ("2x", "x=1", "write 2*x"),
        ("2(x)", "x=1", "* is missing"),
        ("x", "x=", "name=value"),
        ("x", "x=nan", "finite"),
        ("x", "x=1 x=2", "two values"),
        ("x", "x=1 y=2", "y has a value, but is not in"),
        ("q = x; x*2", "x=1", "q has a value, but is not in"),
        ("x +", "x=1", "cannot read"),
        ("f(x)=x^2", "x=1", "write f = x^2"),
        ("q = 2*x; g(q, y) = q*y; g + 1", "x=1 y=2", "write g = q*y"),
        ("sin(x) = 1", "x=1", "cannot read"),
        ("lambda*x", "x=1", "keyword such as lambda"),
        ("x # y", "x=1", "expression must be"),
        ("max(x)", "x=1", "two or more"),
        ("max + 1", "", "max is a function"),
        ("x = x + 1", "x=1", "x is taken"),
        ("x; x", "x=1", "a step must be name = formula"),
        ("import os", "", "cannot use"),
        ("x.data", "x=1", "cannot use"),
        ("True", "", "cannot use"),
        ("__import__('os').getcwd()", "", "cannot use"),
        ("log(x)", "x=0", "log(0.0) is undefined"),
        ("log(x+y-0.3)", "x=0.1 y=0.2", "log(0.0) is undefined"),
        ("1/(x+y-0.3)", "x=0.1 y=0.2", "(1.0) / (0.0) is undefined"),
        ("9^9^9^9", "", "too large"),
        ("1e999", "", "too large"),
        ("x*x", "x=1e200", "too large"),
        ("x+" * 600 + "x", "x=1", "at most 1000 characters"),
        ("-" * 150 + " x", "x=1", "deep"),
        ("(" * 300 + "x" + ")" * 300, "x=1", "deep"),
    ],
    ids=lambda text: text[:20],
)
def test_parse_expression_rejects_invalid_input(text, point, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        parse_expression(text, point.split())


@pytest.mark.parametrize("point", [[1, 2], [2, 1]])
def test_compute_max_and_min_match_central_differences(point):
    assert gradcheck(lambda a, b: compute_max(a, b) + 3 * compute_min(a, b), point)


def test_parse_expression_mentions_no_keyword_if_the_text_has_none():
    with pytest.raises(ValueError, match="cannot read") as error:
        parse_expression("x +", ["x=1"])
    assert "keyword" not in str(error.value)
