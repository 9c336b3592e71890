"""Every line on a walkthrough page is true with the digits that it shows."""

import random

import pytest

from helpers.lines import PAGE_LINES, assert_lines_true, extract_formula_lines
from helpers.pages import SET_URL_PARAMETERS, get_diagram_value, get_formula_text
from helpers.problems import build_expression, create_typed_problem
from helpers.random_walkthroughs import (
    NUMBER_SAMPLERS,
    create_neuron,
    explain_random_network,
    explain_random_typed_expression,
    explain_random_value_graph,
    generate_walkthroughs,
)
from micrograd_de import Value, binary_cross_entropy, explain

READ_ALL_STEPS = f"""(views) => {{
  const lines = [];
  for (let step = 0; step <= document.getElementById("step-slider").max; step++) {{
    for (const view of views) {{
      ({SET_URL_PARAMETERS})({{ step, view }});
      lines.push(...({PAGE_LINES})());
    }}
  }}
  return lines;
}}"""


def read_lines(page, views=("numeric",)):
    """Go through all steps, and return their formulas. The page ends at the last step."""
    return page.evaluate(READ_ALL_STEPS, list(views))


@pytest.mark.parametrize("regime", NUMBER_SAMPLERS)
@pytest.mark.parametrize(
    ("explain_random", "views"),
    [
        (explain_random_network, ["numeric", "chain"]),
        (explain_random_typed_expression, ["numeric"]),
        (explain_random_value_graph, ["numeric"]),
    ],
)
def test_page_shows_only_true_lines(open_walkthrough, explain_random, views, regime):
    pages = map(open_walkthrough, generate_walkthroughs(explain_random, regime, count=2))
    assert_lines_true([*read_lines(page, views) for page in pages], min_count=6)


def test_matrix_view_shows_only_true_lines(open_walkthrough):
    lines = read_lines(open_walkthrough("batch"), ["matrix"])
    for regime in NUMBER_SAMPLERS:
        (walkthrough,) = generate_walkthroughs(explain_random_network, regime, count=1)
        lines += read_lines(open_walkthrough(walkthrough), ["matrix"])
    assert_lines_true([line for line in lines if "matrix" in line], min_count=20)


def test_page_shows_only_true_lines_after_edits_and_training(open_walkthrough):
    page = open_walkthrough("chain", "#editing=1")
    rng = random.Random(0)
    lines = []
    for sample_number in NUMBER_SAMPLERS.values():
        page.click("#reset")
        for field in page.locator("#fields [data-field^=w], #fields [data-field=x]").all():
            field.fill(str(sample_number(rng)))
        lines += read_lines(page)
    lines += read_lines(open_walkthrough("xor", "#run=[500]&moment=500"))
    assert_lines_true(lines, min_count=60)


@pytest.mark.parametrize("initial_bias", [-0.3, 1])
def test_page_finds_a_relu_at_zero_as_by_hand(open_walkthrough, initial_bias):
    walkthrough = explain(create_neuron([0.1, 0.1], initial_bias, "relu"), [1, 2], [1])
    page = open_walkthrough(walkthrough, "#step=3&editing=1")
    assert ("kink" in get_formula_text(page)) == (initial_bias == -0.3)
    page.fill('#fields [data-field="b¹₁"]', "-0.3")
    assert "[0>0]=0" in get_formula_text(page)
    assert "kink" in get_formula_text(page)
    assert get_diagram_value(page, "δ¹₁") == "0"


def test_page_fires_a_step_at_its_threshold(open_walkthrough):
    walkthrough = explain(
        create_neuron([0.1, 0.7], -0.8, "step"), [1, 1], [0], threshold=True
    )
    assert get_diagram_value(open_walkthrough(walkthrough, "#step=1"), "a¹₁") == "1"


@pytest.mark.parametrize(
    ("text", "x", "y", "x_grad"),
    [
        ("relu(x + y - 0.3)", 0.1, 0.2, "0"),
        ("abs((x + y - 0.3)/2)", 0.1, 0.2, "0"),
        ("relu(x - y - 0.1)", 1000.1, 1000, "0"),
        ("max(x*3, y)", 0.1, 0.3, "1.5"),
        ("sqrt(x^2 + y^2)", 0, 0, "0"),
        ("abs(x)*y", 0, 2, "0"),
    ],
)
def test_page_calculates_an_edited_expression_as_by_hand(
    open_walkthrough, text, x, y, x_grad
):
    problem = create_typed_problem(text, {"x": 5000, "y": y}, steps=0)
    page = open_walkthrough(explain(problem), "#editing=1")
    page.fill('#fields [data-field="x"]', str(x))
    assert_lines_true(read_lines(page))
    assert "no derivative here" in page.inner_text("main")
    assert get_diagram_value(page, "x.grad\\9 grad") == x_grad  # \9 is a tab in CSS


def test_page_shows_a_value_graph_as_the_engine_computed_it(open_walkthrough):
    page = open_walkthrough(explain((Value(0.1, label="x") + 0.2 - 0.3).relu()))
    assert_lines_true(read_lines(page))
    assert get_diagram_value(page, "f") == "5.55e−17"


@pytest.mark.parametrize(
    "create_walkthrough",
    [
        lambda: explain(build_expression("(x + y) - x", x=1e15, y=1)),
        lambda: explain(create_typed_problem("(x + y) - x", {"x": 1e15, "y": 1}, steps=0)),
        lambda: explain(build_expression("sigmoid(x)", x=40)),
        lambda: explain(create_neuron([2], 0, "linear"), 20, 0, loss=binary_cross_entropy),
    ],
    ids=["cancelling", "cancelling typed", "saturated", "logit"],
)
def test_lines_are_true_at_the_limits_of_a_float(open_walkthrough, create_walkthrough):
    walkthrough = create_walkthrough()
    page_lines = read_lines(open_walkthrough(walkthrough))
    assert_lines_true(extract_formula_lines(str(walkthrough)) + page_lines)


def test_page_has_formulas_for_a_quotient_of_tiny_numbers(open_walkthrough):
    page = open_walkthrough(explain(build_expression("x/y", x=1e-200, y=1e-200)))
    assert "own function" not in page.inner_text("body")
    assert_lines_true(read_lines(page))


def test_update_step_shows_the_batch_gradient(open_walkthrough):
    page = open_walkthrough("batch")
    page.keyboard.press("End")
    assert get_diagram_value(page, "∂C/∂w¹₁₂") == "3"  # the mean of 4 and 2
    assert "∂E" in page.text_content('#diagram g[data-key="∂C/∂w¹₁₂"]')


def test_batch_step_highlights_the_selected_sample(open_walkthrough):
    page = open_walkthrough("batch")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    assert "𝜕𝐶1/𝜕𝑤111+𝜕𝐶2/𝜕𝑤111" in get_formula_text(page)
    highlighted = page.locator("#formulas mn.is-input")
    page.select_option("#sample", "1")
    first_numbers = highlighted.all_text_contents()
    page.select_option("#sample", "2")
    second_numbers = highlighted.all_text_contents()
    assert len(first_numbers) == len(second_numbers) > 0
    assert first_numbers != second_numbers
