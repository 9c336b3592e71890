"""The plots of a walkthrough page's training mode."""

import re

import numpy as np
import pytest
from pytest import approx

from helpers.pages import enter_text, get_field, get_url_parameters
from helpers.problems import build_expression
from micrograd_de import MLP, cross_entropy, explain
from micrograd_de.common.colors import CLASS_COLORS

HEATMAP_SIZE = 200
READ_PIXELS = """(canvas) => {
  const image = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return image.data.join();
}"""
GET_MARKER_SHAPES = """(markers) => markers.map(
  (marker) => `${marker.getAttribute("rx")} ${marker.transform.baseVal[0].angle}`
)"""


def read_heatmap(page, figure):
    """Return the figure's background as an array of rows, columns and RGBA channels."""
    channels = page.locator(f"{figure} canvas").evaluate(READ_PIXELS).split(",")
    return np.array(channels, dtype=int).reshape(HEATMAP_SIZE, HEATMAP_SIZE, 4)


def read_line(page, selector):
    """Return a line's points in pixels, with y growing downward."""
    points = re.split("[ML]", page.get_attribute(selector, "d"))[1:]
    return np.array([point.split(",") for point in points], dtype=float)


def explain_paraboloid(**options):
    return explain(build_expression("x² + 3*y²", x=2, y=1), **options)


def test_decision_boundary_separates_xor(open_walkthrough):
    page = open_walkthrough("xor", "#training=1&run=[200]&moment=200")
    page.wait_for_selector("#iteration:text-is('200')")
    pixels = read_heatmap(page, "#sample-plot")
    corners = [pixels[170, 30], pixels[30, 30], pixels[170, 170], pixels[30, 170]]
    is_orange = [red > blue for red, _, blue, _ in corners]
    assert is_orange == [False, True, True, False]
    fills = [page.get_attribute(f"[data-sample='{k}']", "fill") for k in (1, 2, 3, 4)]
    assert fills == ["#1a56b0", "#d95f02", "#d95f02", "#1a56b0"]


def test_decision_boundary_has_legend_and_marker_per_class(open_walkthrough):
    X = [[0, 0], [0, 1], [1, 0]]
    walkthrough = explain(MLP(2, [3], seed=0), X, [0, 1, 2], loss=cross_entropy)
    page = open_walkthrough(walkthrough, "#training=1")
    legend = page.locator("#class-legend span").all_inner_texts()
    assert len({entry[0] for entry in legend}) == 3
    shapes = page.locator("#sample-plot [data-sample]").evaluate_all(GET_MARKER_SHAPES)
    assert len(set(shapes)) == 3


def test_cost_plot_follows_cost(open_walkthrough):
    page = open_walkthrough(explain_paraboloid(), "#training=1")
    page.click("#step-ten")
    heights = read_line(page, "#cost-plot .cost")[:, 1]
    costs = [4 * 0.64**k + 3 * 0.16**k for k in range(11)]
    assert np.corrcoef(heights, costs)[0, 1] == approx(-1)


def test_cost_plot_click_goes_to_iteration(open_walkthrough):
    page = open_walkthrough(explain_paraboloid(), "#training=1&run=[20]&moment=20")
    x, _ = read_line(page, "#cost-plot .cost")[7]
    page.click("#cost-plot svg", position={"x": x, "y": 50})
    assert page.inner_text("#iteration") == "7"


def test_cost_slice_has_tangent_and_update(open_walkthrough):
    walkthrough = explain(build_expression("x^4 - 2*x^2", x=1.2), lr=0.05)
    page = open_walkthrough(walkthrough, "#training=1")
    assert "slope = 2.112" in page.text_content("#parameter-plot")
    assert "Δx = −0.1056" in page.text_content("#parameter-plot")

    curve = read_line(page, "#parameter-plot .cost")
    tangent = read_line(page, "#parameter-plot .tangent")
    start, _, end = read_line(page, "#parameter-plot .descent")
    for x, y in start, end:
        assert np.interp(x, *curve.T) == approx(y, abs=1)
    assert np.interp(start[0], *tangent.T) == approx(start[1], abs=1e-6)
    assert end[0] < start[0]
    neighbors = [start[0] - 4, start[0] + 4]
    curve_rise = np.diff(np.interp(neighbors, *curve.T))
    tangent_rise = np.diff(np.interp(neighbors, *tangent.T))
    assert curve_rise == approx(tangent_rise, rel=0.05)


def test_cost_surface_is_darker_at_higher_cost_and_has_path(open_walkthrough):
    page = open_walkthrough(explain_paraboloid(), "#training=1")
    page.click("#step-ten")
    assert page.is_visible("#parameter-plot canvas")
    assert page.get_attribute("#parameter-plot .descent", "d").count("L") == 11
    red = read_heatmap(page, "#parameter-plot")[:, :, 0]
    assert red[100, 100] > red[100, 150] > red[25, 100]  # at 0, x = 1.5 and y = 1.5


def test_cost_surface_zooms_to_path_far_from_zero(open_walkthrough):
    walkthrough = explain(build_expression("(y-50)^2 + (x-100)^2", x=99, y=49), lr=0.1)
    page = open_walkthrough(walkthrough, "#training=1&run=[10]&moment=10")
    path = page.locator("#parameter-plot .descent").bounding_box()
    area = page.locator("#parameter-plot canvas").bounding_box()
    assert path["width"] > 0.5 * area["width"]
    assert path["height"] > 0.5 * area["height"]
    x_ticks = page.locator("#parameter-plot text[text-anchor=middle]").all_text_contents()
    assert np.array(x_ticks, dtype=float) == approx(99.5, abs=1)


def test_diagram_click_chooses_plotted_parameters(open_walkthrough):
    page = open_walkthrough("xor", "#training=1")
    page.click('#diagram g[data-key="w¹₁₁"]')
    page.click('#diagram g[data-key="w²₁₁"]', modifiers=["Shift"])
    assert get_url_parameters(page)["first"] == "w¹₁₁"
    assert get_url_parameters(page)["second"] == "w²₁₁"
    assert page.evaluate("String(getSelection())") == ""


def read_y_ticks(page, figure):
    labels = page.locator(f"{figure} text[text-anchor=end]").all_text_contents()
    return [float(label.replace("−", "-")) for label in labels]


def count_line_segments(page, selector):
    return page.get_attribute(selector, "d").count("M")


def test_axes_zoom_in_when_going_back_from_divergence(open_walkthrough):
    page = open_walkthrough(explain_paraboloid(lr=0.4), "#training=1&speed=600")
    page.click("#run")
    page.wait_for_selector("#message:has-text('diverged')")
    assert max(read_y_ticks(page, "#parameter-plot")) >= 1e5
    page.locator("#iteration-slider").fill("3")
    assert read_y_ticks(page, "#parameter-plot") == [-2, 0, 2, 4]
    assert 10 <= max(read_y_ticks(page, "#cost-plot")) <= 30  # f is 22.6
    heights = read_line(page, "#parameter-plot .descent")[:4, 1]
    assert np.corrcoef(heights, [1, -1.4, 1.96, -2.744])[0, 1] == approx(-1)


def test_axes_stay_fixed_while_retracing_converging_run(open_walkthrough):
    page = open_walkthrough("xor", "#training=1&run=[100]&moment=100&first=w¹₁₁&second=b¹₁")
    page.wait_for_selector("#iteration:text-is('100')")
    ticks = read_y_ticks(page, "#parameter-plot")
    page.locator("#iteration-slider").fill("3")
    assert read_y_ticks(page, "#parameter-plot") == ticks


@pytest.mark.parametrize(
    ("symbol", "cost_segment_count", "path_segment_count"),
    [("η", 1, 1), ("b²₁", 2, 1), ("w¹₁₁", 2, 2)],
)
def test_lines_break_only_where_an_edit_makes_them_jump(
    open_walkthrough, symbol, cost_segment_count, path_segment_count
):
    fragment = "#training=1&editing=1&run=[3]&moment=3&first=w¹₁₁&second=b¹₁"
    page = open_walkthrough("xor", fragment)
    enter_text(get_field(page, symbol), "0.25")
    assert count_line_segments(page, "#cost-plot .cost") == cost_segment_count
    assert count_line_segments(page, "#parameter-plot .descent") == path_segment_count


@pytest.mark.parametrize("iteration", [1, 40])
def test_edit_label_is_inside_cost_plot(open_walkthrough, iteration):
    fragment = f'#training=1&lang=de&run=[40,[{iteration},"w¹₁₁",0,2]]&moment=40'
    page = open_walkthrough("xor", fragment)
    label = page.locator("#cost-plot text:text-is('geändert')").bounding_box()
    plot = page.locator("#cost-plot svg").bounding_box()
    assert plot["x"] < label["x"] < label["x"] + label["width"] < plot["x"] + plot["width"]


def test_sample_plot_marks_batch_and_explains_other_samples(open_walkthrough):
    X = [[index % 6, index // 6] for index in range(30)]
    y = [index % 2 for index in range(30)]
    walkthrough = explain(MLP(2, [1], seed=0), X, y, batch_size=8, lr=0.01)
    page = open_walkthrough(walkthrough, "#training=1&run=[3]&moment=3&sample=26")
    markers = page.locator("[data-sample]:not(.outside-batch)").all()
    batch = [int(marker.get_attribute("data-sample")) for marker in markers]
    assert batch == [25, 26, 27, 28, 29, 30]  # the last batch is incomplete

    page.click("[data-sample='12']")
    assert "Sample 12 is not in this step's batch" in page.inner_text("#message")
    assert page.input_value("#sample") == "26"
    page.click("[data-sample='28']")
    assert page.input_value("#sample") == "28"
    assert page.is_hidden("#message")


def test_class_colors_are_python_palette(open_walkthrough):
    X = [[index, index % 2] for index in range(6)]
    walkthrough = explain(MLP(2, [6], seed=0), X, list(range(6)), loss=cross_entropy)
    page = open_walkthrough(walkthrough, "#training=1")
    fills = [marker.get_attribute("fill") for marker in page.locator("[data-sample]").all()]
    assert fills == list(CLASS_COLORS[:6])
    assert len(set(fills)) == 6
