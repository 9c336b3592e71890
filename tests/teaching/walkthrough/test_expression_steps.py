import pytest

from helpers.calculator import worked_lines
from helpers.handouts import render_flat_text
from helpers.problems import build_expression, create_typed_problem
from micrograd_de import Value, explain


@pytest.mark.parametrize(
    ("expression", "point", "expected_passages"),
    [
        ("x^3", {"x": 2}, ["for f = x³\n", "∂f/∂x = 3 · x² = 3 · 2² = 12"]),
        (
            "q = x + y; f = q*z",
            {"x": -2, "y": 5, "z": -4},
            ["q = x + y;  f = q · z", "q.grad"],
        ),
        ("x*y/x", {"x": 7, "y": 0.1}, ["0\n"]),
        ("log(x*y) - log(y)", {"x": 3, "y": 0.7}, ["0\n"]),
        ("x^1.23456", {"x": 100}, ["100^1.23456 ≈ 294.5235"]),
        ("x*2", {"x": 0.00012345}, ["0.00012345 · 2 ≈ 0.000247"]),
        ("x*y", {"x": 1e-10, "y": 1e-10}, ["≈ 1e−20"]),
        ("abs(x)", {"x": 0}, ["has a kink"]),
        ("x*sqrt(x)", {"x": 0}, ["infinitely steep", "x.grad = nan"]),
    ],
)
def test_derive_expression_shows_formulas_and_only_applicable_remarks(
    expression, point, expected_passages
):
    text = str(explain(build_expression(expression, **point)))
    assert [passage for passage in expected_passages if passage not in text] == []
    assert ("has a kink" in text) == ("abs" in expression)
    assert ("steep" in text) == ("sqrt" in expression)


def test_derive_expression_hides_a_rule_that_the_engine_did_not_follow():
    surrogate = Value(1.0, [Value(3, label="x")], [0.25], "step")
    assert "∂f/∂x = 0.25\n\n2. Backward" in str(explain(surrogate))


def test_derive_expression_accumulates_the_contributions_to_a_shared_node():
    h = Value(2, label="x") * 3
    h.label = "h"
    text = str(explain(h * h + h))
    sums = [
        f"{numbers} = {result}"
        for name, numbers, result in worked_lines(text)
        if name.endswith(".grad")
    ]
    assert sums[:6] == [
        "0 + 1 · 1 = 1",
        "0 + 1 · 1 = 1",
        "1 + 6 · 1 = 7",
        "7 + 6 · 1 = 13",
        "1 · 1 + 6 · 1 + 6 · 1 = 13",
        "0 + 3 · 13 = 39",
    ]
    assert render_flat_text(h * h + h).count("must wait") == 1
    assert text.endswith("∂f/∂x = 39\n")


def test_derive_expression_lets_no_input_wait():
    x = Value(2, label="x")
    assert "wait" not in str(explain(x * x))


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (Value(1, label="x"), "∂x/∂x = 1"),
        (Value(0, label="x").sqrt(), "x.grad = ∞"),
        (Value(2, label="w") * Value(3, label="w"), "∂f/∂w[2] = 2"),
        (Value(3, label="a+b") * 2, "f = (a+b) · c1 = 3 · 2"),
        (Value(1) / 32, "≈ 0.0313"),
    ],
    ids=["single node", "infinite", "duplicate label", "operator in label", "half up"],
)
def test_derive_expression_handles_edge_cases(output, expected):
    assert expected in str(explain(output))


@pytest.mark.parametrize("op", ["cube", "backward", "label", "dot", "**", "+"])
def test_derive_expression_writes_a_custom_operation_as_a_call(op):
    output = Value(27, [Value(3, label="x")], [27], op)
    assert f"f = {op}(x) = {op}(3) = 27" in str(explain(output))


@pytest.mark.parametrize("expression", ["sqrt(x)", "x*sqrt(x)"])
def test_derive_expression_takes_no_step_without_a_finite_gradient(expression):
    text = render_flat_text(create_typed_problem(expression, {"x": 0}, steps=3))
    assert text.endswith(
        "No step is possible here: it needs a finite derivative for each input."
    )
