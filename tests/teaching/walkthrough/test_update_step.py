import pytest

from helpers.handouts import render_flat_text
from helpers.problems import create_typed_problem
from micrograd_de import MLP, Value

TOO_LARGE = "this η is too large"


def test_describe_cost_change_remarks_on_the_learning_rate_only_if_the_cost_rises():
    square = Value(1, label="x") ** 2
    assert f"f = 1 → 4 The cost has risen: {TOO_LARGE}" in render_flat_text(square, lr=1.5)
    assert TOO_LARGE not in render_flat_text(square, lr=1)
    assert TOO_LARGE not in render_flat_text(square, lr=0.25)


def test_build_update_step_shows_the_velocity_with_momentum():
    text = render_flat_text(Value(1, label="x") ** 2, lr=1.5, momentum=0.5)
    assert "v(w) ← μ v(w) + ∂f/∂w; w ← w − η v(w)" in text
    assert "v(x) ← 0.5 · 0 + 2 = 2; x ← 1 − 1.5 · 2 = −2" in text
    assert TOO_LARGE not in text


def test_describe_cost_change_has_no_remark_at_a_minimum():
    problem = create_typed_problem("abs(x+y-0.3)", {"x": 0.1, "y": 0.2}, lr=0.001)
    text = render_flat_text(problem)
    assert "f = 0 → 0 " in text
    assert "has risen" not in text


@pytest.mark.parametrize("expression", ["abs(x) + x/2", "max(x, -2*x)"])
def test_describe_cost_change_does_not_blame_the_learning_rate_at_a_kink(expression):
    text = render_flat_text(create_typed_problem(expression, {"x": 0}, lr=0.001))
    assert "can happen with any η" in text
    assert TOO_LARGE not in text


@pytest.mark.parametrize(("batch_size", "expected"), [(2, "any η"), (1, TOO_LARGE)])
def test_describe_cost_change_considers_the_kinks_of_the_whole_batch(batch_size, expected):
    model = MLP.from_weights(
        [[[1]], [[1]]], activation="relu"
    )  # z = 0 in the second sample
    options = {"lr": 9, "batch_size": batch_size}
    assert expected in render_flat_text(model, [[1], [0]], [[2], [0]], **options)


def test_update_step_of_an_expression_reports_an_overflow():
    text = render_flat_text(create_typed_problem("-exp(x)", {"x": 7}, lr=1))
    assert "too large to compute f" in text
    assert "∞" not in text


def test_update_step_omits_the_cost_for_a_custom_operation():
    x = Value(3, label="x")
    text = render_flat_text(Value(27, [x], [27], "cube") - x * 20, lr=0.001)
    assert "x ← 3 − 0.001 · 7 = 2.993" in text
    assert "cost" not in text


def test_update_step_of_a_network_reports_an_overflow():
    model = MLP.from_weights([[[1, 2]], [[3]]], activation="linear")
    text = render_flat_text(model, [[1, -1]], [[2]], lr=1e200)
    assert "too large to compute C" in text
    assert "The cost changes" not in text
    assert "nan" not in text


@pytest.mark.parametrize(
    ("expression", "inputs", "gradient"),
    [
        ("relu(x + y - 0.3) + x*y", {"x": 0.1, "y": 0.2}, "w.grad"),
        ("relu(x + y - 0.3) + x*y", {"x": 1, "y": 0.2}, "∂f/∂w"),
        ("log(1+x)/x", {"x": 1e-12}, "w.grad"),
    ],
)
def test_update_step_names_a_derivative_only_if_it_is_reliable(
    expression, inputs, gradient
):
    text = render_flat_text(create_typed_problem(expression, inputs, lr=0.1))
    update_text = text.partition("One step of gradient descent")[2]
    assert f"w ← w − η · {gradient}" in update_text
    assert "derivative" not in update_text
