"""Every line of a walkthrough's text is true with the digits that it shows."""

import pytest

from helpers.lines import assert_lines_true, extract_formula_lines, verify_equations
from helpers.problems import create_typed_problem
from helpers.random_walkthroughs import (
    NUMBER_SAMPLERS,
    create_neuron,
    explain_random_network,
    explain_random_typed_expression,
    explain_random_value_graph,
    generate_walkthroughs,
)
from micrograd_de import Value, explain
from micrograd_de.teaching.problems.expression_functions import compute_max


def get_prose(walkthrough):
    return " ".join(str(walkthrough).split())


@pytest.mark.parametrize(
    ("line", "is_true"),
    [
        ("z = 0.1 · 1 + 0.1 · 2 + (−0.3) = 0", True),
        ("1/(2 · √4) + |−1|² = 1.25", True),
        ("σ(40) ≈ 1", True),
        ("matrix((1,2,),)·matrix((3,),(4,)) = matrix((11,))", True),
        ("matrix((1,2,),)·matrix((3,),(4,)) = matrix((12,))", False),
        ("σ(40) = 1", False),
        ("1/3 = 0.3333", False),
        ("1e15 − 1e15 ≈ 1", False),
        ("[0 > 0] ≈ 1", False),
        ("[0.3 > 0.3] + ½ · [0.3 = 0.3] = 1", False),
        ("−(0 · ln(1) + 1 · ln(1 − 1)) ≈ 40", False),
    ],
)
def test_verify_equations_tells_true_from_false(line, is_true):
    assert [result for _, result in verify_equations(line)] == [is_true]


@pytest.mark.parametrize("regime", NUMBER_SAMPLERS)
@pytest.mark.parametrize(
    "explain_random",
    [explain_random_network, explain_random_typed_expression, explain_random_value_graph],
)
def test_explain_prints_only_true_lines(explain_random, regime):
    walkthroughs = generate_walkthroughs(explain_random, regime, count=30)
    lines = [*extract_formula_lines(str(walkthrough)) for walkthrough in walkthroughs]
    assert_lines_true(lines, min_count=100)


@pytest.mark.parametrize(
    ("weights", "x", "bias"), [([0.1, 0.1], [1, 2], -0.3), ([1, -1], [1000.1, 1000], -0.1)]
)
def test_explain_finds_a_relu_at_zero_as_by_hand(weights, x, bias):
    walkthrough = explain(create_neuron(weights, bias, "relu"), x, [1])
    assert walkthrough.z == walkthrough.delta == [[0]]
    assert "[0 > 0] = 0" in get_prose(walkthrough)
    assert "kink" in get_prose(walkthrough)
    assert "kink" not in get_prose(explain(create_neuron(weights, 1, "relu"), x, [1]))


def test_explain_fires_a_step_at_its_threshold():
    walkthrough = explain(
        create_neuron([0.1, 0.7], -0.8, "step"), [1, 1], [0], threshold=True
    )
    assert "step(0) = 1" in get_prose(walkthrough)


@pytest.mark.parametrize(
    ("text", "point", "expected"),
    [
        (
            "relu(w1*x1 + w2*x2 + b)",
            {"w1": 0.1, "x1": 3, "w2": -0.3, "x2": 1, "b": 0},
            "w1.grad = 0",
        ),
        ("abs((x+y-0.3)/2)", {"x": 0.1, "y": 0.2}, "sgn(0) = 0"),
        ("relu(x-y-0.1)", {"x": 1000.1, "y": 1000}, "relu(0) = 0"),
        ("relu(2*(x-y) - 0.2)", {"x": 1000.1, "y": 1000}, "1000.1 − 1000 = 0.1"),
        ("relu(x+y-0.3)", {"x": 0.1, "y": 0.2}, "0.3 − 0.3 = 0"),
        ("sqrt(0.3-x-y)", {"x": 0.1, "y": 0.2}, "√0 = 0"),
        ("max(x*3, y)", {"x": 0.1, "y": 0.3}, "[0.3 > 0.3] + ½ · [0.3 = 0.3] = 0.5"),
        ("min(x*3, y)", {"x": 0.1, "y": 0.3}, "x.grad = 1.5"),
        ("sqrt(x^2 + y^2)", {"x": 0, "y": 0}, "infinitely steep"),
        ("abs(x)*y", {"x": 0, "y": 2}, "convention"),
    ],
)
def test_explain_calculates_a_typed_expression_as_by_hand(text, point, expected):
    walkthrough = explain(create_typed_problem(text, point, steps=0))
    assert expected in get_prose(walkthrough)
    assert "no derivative here" in get_prose(walkthrough)
    assert_lines_true(extract_formula_lines(str(walkthrough)))


def test_explain_shows_a_value_graph_as_the_engine_computed_it():
    x = Value(0.1, label="x")
    walkthrough = explain((x + 0.2 - 0.3).relu())
    assert "5.55e−17" in str(walkthrough)
    assert "∂f/∂x = 1\n" in str(walkthrough)
    assert_lines_true(extract_formula_lines(str(walkthrough)))


def test_explain_compares_in_floats_for_a_value_graph():
    output = compute_max(Value(0.1, label="x") * 3, Value(0.3, label="y"))
    output.local_grads = (1.0, 0.0)  # as an engine without by-hand ties records them
    text = str(explain(output))
    assert "∂f/∂x = 3\n" in text
    assert "square brackets" in text
    assert_lines_true(extract_formula_lines(text))


def test_explain_marks_results_of_a_saturated_function_as_inexact():
    text = str(explain(Value(22, label="x").tanh()))
    assert "1 − f² ≈ 1 − 1² ≈ 0" in text
    assert "∂f/∂x ≈ 0\n" in text
    assert "≈ 7.65e−11\n" in str(explain(Value(12.34, label="x").tanh()))
