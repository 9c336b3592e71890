"""The plots and status messages of a training run state nothing false."""

import re

import numpy as np
from pytest import approx

from helpers.problems import build_expression
from helpers.random_walkthroughs import create_neuron
from micrograd_de import MLP, explain

GET_CENTER = """(element) => {
  const box = element.getBBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def get_path_points(page, selector):
    path = page.get_attribute(selector, "d")
    return np.array([point.split(",") for point in re.split("[ML]", path)[1:]], dtype=float)


def test_sample_plot_is_hidden_for_a_regression_on_two_inputs(open_walkthrough):
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    walkthrough = explain(create_neuron([1, 1], 0, "linear"), X, [3, 5, 8, 13], lr=0.1)
    page = open_walkthrough(walkthrough, "#training=1")
    assert page.is_visible("#cost-plot")
    assert page.is_hidden("#sample-plot")


def test_parameter_plot_fits_a_piecewise_constant_cost(open_walkthrough):
    model = MLP(2, [2, 1], activation="step", output="step", seed=0)
    page = open_walkthrough(explain(model, [1, 0], [0]), "#training=1")
    names = page.locator("#x-parameter option").all_text_contents()[1:]
    assert len(names) == len(model.parameters())
    for name in names:
        page.select_option("#x-parameter", name)
        ticks = page.locator("#parameter-plot text[text-anchor=end]").all_text_contents()
        assert len(set(ticks)) == len(ticks) > 1, name
        y_coordinates = get_path_points(page, "#parameter-plot .cost")[:, 1]
        height = float(page.get_attribute("#parameter-plot clipPath rect", "height"))
        assert 0 <= min(y_coordinates) <= max(y_coordinates) <= height, name


def test_cost_plot_keeps_its_marker_on_a_diverging_curve(open_walkthrough):
    walkthrough = explain(build_expression("x^2", x=1), lr=1.007)
    page = open_walkthrough(walkthrough, "#training=1&speed=Infinity")
    page.click("#run")
    page.wait_for_selector("#message:has-text('diverged')")
    assert int(page.inner_text("#iteration")) > 600
    marker = page.locator("#cost-plot g rect").evaluate(GET_CENTER)
    assert get_path_points(page, "#cost-plot .cost")[-1] == approx(marker, abs=0.5)


def test_cost_plot_marks_an_edit_and_breaks_the_curve(open_walkthrough):
    walkthrough = explain(build_expression("x^2", x=1), lr=0.1)
    page = open_walkthrough(walkthrough, "#training=1&editing=1")
    page.click("#step-ten")
    page.fill('#fields [data-field="x"]', "1e6")
    page.click("#step-ten")
    assert page.inner_text("#iteration") == "20"
    assert page.is_hidden("#message")
    assert page.get_attribute("#cost-plot .cost", "d").count("M") == 2
    assert page.locator("#cost-plot .edit").count() == 1


def test_status_message_does_not_blame_lr_for_an_unbounded_function(open_walkthrough):
    page = open_walkthrough(explain(build_expression("x^3", x=-1), lr=0.1), "#training=1")
    for _ in range(3):
        page.click("#step-ten")
    message = page.inner_text("#message")
    assert message
    assert "smaller η" not in message
