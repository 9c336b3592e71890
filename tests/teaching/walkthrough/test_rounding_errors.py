import pytest

from helpers.handouts import render_flat_text
from helpers.problems import EXPRESSIONS, build_expression, create_typed_problem
from micrograd_de.teaching.walkthrough.builder import build_walkthrough
from micrograd_de.teaching.walkthrough.rounding_errors import get_error_bound

REMARK = "the digits are lost"


@pytest.mark.parametrize("x", [1e-4, 1e-6, 1e-8, 1e-10, 1e-12])
def test_build_error_bounds_covers_the_actual_error_closely(x):
    step = build_walkthrough(create_typed_problem("log(1+x)/x", {"x": x})).training_step
    gradient = step.parameters[0].gradient
    taylor_series = -1 / 2 + 2 * x / 3 - 3 * x**2 / 4
    error = abs(step.get_value(gradient) - taylor_series)
    assert error <= step.get_value(get_error_bound(gradient)) <= 100 * error


@pytest.mark.parametrize(
    ("expression", "x"),
    [
        ("log(1+x)/x", 1e-12),
        ("log(1+x)/x", 1e-16),
        ("(exp(x)-1)/x", 1e-9),
        ("(1-cos(x))/x^2", 1e-6),
        ("(x^2-1)/(x-1)", 1.00000001),
    ],
)
def test_build_has_lost_digits_detects_cancellation(expression, x):
    problem = create_typed_problem(expression, {"x": x})
    text = render_flat_text(problem)
    _, result = text.split("3. Gradients")
    assert REMARK in result
    assert "∂f/∂x" not in result
    assert "gehen die Stellen verloren" in render_flat_text(problem, lang="de")
    assert REMARK in render_flat_text(build_expression(expression, x=x))


@pytest.mark.parametrize(
    ("expression", "point"),
    [
        *((expression, {"x": 1.3, "y": -0.4}) for expression in EXPRESSIONS),
        ("log(1+x)/x", {"x": 1e-5}),
        ("x*y/x", {"x": 7e-6, "y": 0.1}),
        ("(x+y-0.3)^2", {"x": 0.1, "y": 0.2}),
        ("relu(x-y-0.1)", {"x": 1000.1, "y": 1000}),
        ("x^3 - 3e12*x", {"x": 1e6}),
        ("x*y", {"x": 1e150, "y": 1e-150}),
        ("tanh(x) + sigmoid(2*x)", {"x": 18}),
        ("tanh(exp(x)) + sigmoid(x^12)", {"x": 40}),
        ("log(1 + exp(x))", {"x": 700}),
        ("exp(x)/(exp(x) + exp(y))", {"x": 50, "y": 49}),
        ("sin(2*x)", {"x": 0.7853981633974483}),
        ("(1-x)^2 + 100*(y-x^2)^2", {"x": 1.0000001, "y": 1.0000002}),
    ],
)
def test_build_has_lost_digits_accepts_ordinary_expressions(expression, point):
    assert REMARK not in render_flat_text(create_typed_problem(expression, point))
    assert REMARK not in render_flat_text(build_expression(expression, **point))
