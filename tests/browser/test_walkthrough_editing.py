"""Editing the numbers of a walkthrough page, against the engine."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from helpers.pages import (
    compute_page_values,
    get_diagram_value,
    get_field,
    get_formula_text,
    get_history,
)
from helpers.problems import (
    EXPRESSIONS,
    build_expression,
    evaluate_expression,
    generate_problem,
    load_named_problem,
)
from micrograd_de import MLP, SGD, Value, explain
from micrograd_de.matrix import ACTIVATIONS
from micrograd_de.sgd import run_epoch
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations
from micrograd_de.teaching.symbolic.training_step import evaluate_network
from micrograd_de.training.loss_specs import LOSS_SPECS

CLICK_REPEATEDLY = """(button, count) => {
  for (let done = 0; done < count; done++) button.click();
}"""


def assert_page_values_equal(page, expected_values):
    page_values = compute_page_values(page)
    for key, expected in expected_values.items():
        assert np.max(abs(np.subtract(page_values[key], expected))) < 1e-9, key


def edit_randomly(page, problem, rng):
    """Edit random inputs on the page, and return `problem` with the same changes."""
    network = NetworkEquations(problem)

    def enter_random_number(symbol):
        number = round(rng.uniform(-1.5, 1.5), 5)
        get_field(page, symbol.name).fill(str(number).replace(".", rng.choice(".,")))
        return number

    bias_sign = -1 if problem.threshold else 1
    for l, j in rng.choices(list(network.iterate_neurons()), k=2):
        problem.weights.W[l][j, 0] = enter_random_number(network.w[l][j][0])
        if network.b[l]:
            problem.weights.b[l][j] = bias_sign * enter_random_number(network.b[l][j])
    problem.X[0, -1] = enter_random_number(network.x[-1])
    if "squared" in network.loss.name:  # other losses restrict the targets
        problem.Y[0, 0] = enter_random_number(network.y[0])
    get_field(page, "η").fill("0,01")
    return replace(problem, lr=0.01)


def train_with_engine(problem, iteration_count):
    """Return the trained parameters by key."""
    model = problem.build_model()
    batch = list(zip(problem.X.tolist(), problem.Y.tolist()))
    optimizer = SGD(model.parameters(), problem.lr)
    is_mean = problem.reduction == "mean"
    run_epoch(model, problem.loss, optimizer, [batch] * iteration_count, is_mean)
    symbols = [parameter.value for parameter in NetworkEquations(problem).parameters]
    return {
        symbol.key: -node.data if symbol.name.startswith("Θ") else node.data
        for symbol, node in zip(symbols, model.parameters())
    }


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", LOSS_SPECS)
def test_edited_network_trains_like_engine(open_walkthrough, loss, activation):
    rng = random.Random(loss + activation)
    problem = generate_problem(loss, activation, rng.randrange(99))
    page = open_walkthrough(explain(problem), "#editing=1&step=2")

    problem = edit_randomly(page, problem, rng)
    assert_page_values_equal(page, evaluate_network(NetworkEquations(problem)).values)
    assert page.inner_text("#step-counter").startswith("2 /")

    page.click("#train")
    page.locator("#step-ten").evaluate(CLICK_REPEATEDLY, 10)
    parameters = train_with_engine(problem, iteration_count=100)
    assert_page_values_equal(page, parameters)
    for key, expected in parameters.items():
        text = get_field(page, key).input_value().replace("−", "-").replace(",", ".")
        assert float(text) == pytest.approx(expected, abs=5.1e-5)


@pytest.mark.parametrize("text", EXPRESSIONS)
def test_edited_expression_matches_engine(open_walkthrough, text):
    rng = random.Random(0)
    page = open_walkthrough(explain(build_expression(text, x=1, y=1)), "#editing=1")
    for _ in range(6):
        point = {"x": round(rng.uniform(0.2, 2), 3), "y": round(rng.uniform(-2, 2), 3)}
        for name, number in point.items():
            get_field(page, name).fill(str(number))
        expected = evaluate_expression(build_expression(text, **point)).values
        assert_page_values_equal(page, expected)


def test_edit_updates_formulas_diagram_and_url(open_walkthrough):
    page = open_walkthrough(fragment="#step=11")
    original_text = get_formula_text(page)
    page.click('#diagram g[data-key="w²₁₂"]')
    page.keyboard.type("0,0")
    page.keyboard.press("ArrowLeft")
    edited_text = get_formula_text(page)
    assert "(1·0.0" in edited_text
    assert "+0·(−" in edited_text
    assert "step=11" in page.url
    assert get_diagram_value(page, "w²₁₂") == "0"
    assert get_diagram_value(page, "δ¹₁") != "0.0276"

    page.reload()
    assert get_formula_text(page) == edited_text
    assert get_field(page, "w²₁₂").input_value() == "0"
    page.click("#reset")
    assert get_formula_text(page) == original_text
    assert "run=" not in page.url


@pytest.mark.parametrize(
    ("problem", "symbol", "text", "message"),
    [
        (load_named_problem("chain"), "x", "abc", "“abc” is not a number"),
        (load_named_problem("chain"), "x", "", "is not a number"),
        (load_named_problem("chain"), "η", "-1", "negative"),
        (load_named_problem("no-half"), "y", "1e200", "C is undefined or too large"),
        (load_named_problem("binary"), "y", "2", "from 0 to 1"),
        (build_expression("log(x)", x=2), "x", "-1", "f is undefined"),
    ],
)
def test_invalid_edit_shows_message_and_changes_nothing(
    open_walkthrough, problem, symbol, text, message
):
    page = open_walkthrough(explain(problem), "#editing=1&step=1")
    before = page.text_content("#diagram")
    get_field(page, symbol).fill(text)
    page.keyboard.press("Enter")
    assert message in page.inner_text("#message")
    assert page.text_content("#diagram") == before
    assert get_history(page) == [0]
    get_field(page, symbol).fill("1")
    assert page.is_hidden("#message")


def test_edit_applies_one_hot_targets_together(open_walkthrough):
    page = open_walkthrough("softmax", "#editing=1&step=7")
    get_field(page, "y₁").fill("1")
    assert "sum to 1" in page.inner_text("#message")
    get_field(page, "y₃").fill("0")
    assert page.is_hidden("#message")
    assert get_diagram_value(page, "C") == f"{-math.log(0.546549):.4f}"


def test_edit_discards_valid_prefix_of_invalid_text(open_walkthrough):
    page = open_walkthrough("xor", "#editing=1&training=1")
    get_field(page, "w¹₁₁").fill("")
    get_field(page, "w¹₁₁").press_sequentially("3x4")
    assert "not a number" in page.inner_text("#message")
    assert get_diagram_value(page, "w¹₁₁") == "1.2"


def assert_is_read_only(page):
    assert "fixed" in page.inner_text("#value-tables")
    assert page.is_hidden("#train")
    assert page.is_hidden("#edit")


def test_custom_operation_makes_page_read_only(open_walkthrough):
    cube = Value(27, [Value(3, label="x")], [27], "cube")
    page = open_walkthrough(explain(cube), "#training=1")
    assert_is_read_only(page)
    page.keyboard.press("End")
    assert "=27" in get_formula_text(page)


def test_custom_loss_makes_page_read_only(open_walkthrough):
    model = MLP.from_weights([[[2]]])
    walkthrough = explain(model, [1, 2], [0, 0], loss=lambda a, y: a[0] ** 3)
    page = open_walkthrough(walkthrough, "#training=1")
    assert_is_read_only(page)
    page.keyboard.press("End")
    assert "36→" in get_formula_text(page)
    page.select_option("#sample", "2")
    assert get_diagram_value(page, "δ₁") == "48"
