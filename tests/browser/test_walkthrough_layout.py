"""The walkthrough page fits a projector and a phone, and shows what it has to hide."""

import pytest

from helpers.pages import (
    PHONE_SIZE,
    VIEWS,
    find_overflowing,
    get_document_size,
    get_field,
    get_last_step_index,
    set_url_parameters,
)
from helpers.problems import build_expression, load_named_problem
from micrograd_de import MLP, explain

PROJECTOR_SIZE = (1280, 720)
MIN_TOUCH_TARGET_HEIGHT = 36
NEURON_LOSS = "0.5*(sigmoid(w1*x1 + w2*x2 + b) - y)^2"

GET_FIXED_BOXES = """() => {
  const elements = document.querySelectorAll("header, #diagram, footer, #back, #next");
  return [...elements].map((element) => element.getBoundingClientRect().toJSON());
}"""
IS_LAST_MATCH_IN_VIEW = """(area, selector) => {
  const outer = area.getBoundingClientRect();
  const match = [...area.querySelectorAll(selector)].at(-1) ?? area;
  const inner = match.getBoundingClientRect();
  return outer.left <= inner.left + 1 && inner.right <= outer.right + 1
    && outer.top <= inner.top + 1
    && inner.bottom <= Math.min(outer.bottom, innerHeight) + 1;
}"""


def is_in_view(page, area, selector):
    return page.locator(area).evaluate(IS_LAST_MATCH_IN_VIEW, selector)


def get_hidden_width(page, area):
    return page.locator(area).evaluate("(area) => area.scrollWidth - area.clientWidth")


def explain_wide_network(activation="tanh"):
    return explain(MLP(4, [8, 8, 3], activation, seed=0), [1, 2, 3, 4], [1, 0, 0])


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize(
    "name", ["chain", "branching", "mazur", "binary", "no-half", "softmax", "batch"]
)
def test_layout_fits_projector_and_is_stable(open_walkthrough, name, lang):
    page = open_walkthrough(name)
    boxes = page.evaluate(GET_FIXED_BOXES)
    areas = ["diagram", "sentence", "formulas", "value-tables"]
    for step in range(get_last_step_index(page) + 1):
        for view in VIEWS:
            set_url_parameters(page, step=step, view=view, lang=lang, depth=9)
            assert page.inner_text("#step-counter").startswith(f"{step} /")
            assert find_overflowing(page, areas) == [], (step, view)
            assert page.evaluate(GET_FIXED_BOXES) == boxes
    assert page.evaluate("document.documentElement.scrollHeight") == PROJECTOR_SIZE[1]


@pytest.mark.parametrize(
    "problem",
    [
        load_named_problem("branching"),
        load_named_problem("softmax"),
        build_expression("tanh(w*x + b)^2", w=1, x=2, b=-1),
    ],
    ids=["branching", "softmax", "expression"],
)
def test_phone_layout_keeps_output_and_phase_in_view(open_walkthrough, problem):
    page = open_walkthrough(explain(problem), "#lang=de", size=PHONE_SIZE)
    phase_label = page.locator("#phases [aria-pressed=true] [lang=de]")
    for _ in range(get_last_step_index(page)):
        page.click("#next")
        assert is_in_view(page, "#diagram", "g.is-output")
        assert is_in_view(page, "#value-tables", ".is-output")
        assert phase_label.bounding_box()["width"] > 30
        assert get_document_size(page) == PHONE_SIZE
        assert get_hidden_width(page, "#formulas") <= 0


def test_phone_layout_has_large_buttons_and_no_horizontal_scrolling(open_walkthrough):
    page = open_walkthrough("softmax", "#lang=de", size=PHONE_SIZE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE_SIZE[0]
    buttons = page.locator("button:visible:not(table *)").all()
    heights = [button.bounding_box()["height"] for button in buttons]
    assert min(heights) >= MIN_TOUCH_TARGET_HEIGHT


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("size", [PROJECTOR_SIZE, PHONE_SIZE], ids=["projector", "phone"])
@pytest.mark.parametrize("name", ["xor", "moons", "chain"])
def test_training_layout_fits_screen(open_walkthrough, name, size, lang):
    fragment = f"#training=1&lang={lang}&run=[999]&moment=999&first=w¹₁₁"
    page = open_walkthrough(name, fragment, size=size)
    page.wait_for_selector("#iteration:text-is('999')")
    assert get_document_size(page) == size
    if size == PROJECTOR_SIZE:
        assert find_overflowing(page, ["plots", "diagram"]) == []


def test_training_layout_uses_available_space(open_walkthrough):
    page = open_walkthrough("xor", "#training=1&editing=1&first=w¹₁₁")
    assert page.locator("#plots figure:visible").count() == 3
    assert find_overflowing(page, ["plots"]) == []
    page = open_walkthrough("moons", "#training=1")
    assert page.locator("#sample-plot canvas").bounding_box()["width"] > 320


@pytest.mark.parametrize(
    "walkthrough",
    [
        explain(MLP(2, [3, 2], seed=1), [1, 2], [1, 0]),
        explain(build_expression(NEURON_LOSS, w1=1, x1=2, w2=3, x2=-1, b=0, y=1)),
    ],
    ids=["network", "expression"],
)
def test_last_step_shows_all_results(open_walkthrough, walkthrough):
    page = open_walkthrough(walkthrough)
    page.keyboard.press("End")
    assert find_overflowing(page, ["formulas"]) == []
    assert page.inner_text("#overflow-formulas") == ""


def test_overflow_is_indicated_and_scrolls_by_keyboard(open_walkthrough):
    walkthrough = explain_wide_network("relu")
    page = open_walkthrough(walkthrough, "#step=59")
    assert page.inner_text("#overflow-formulas") == "↓"
    page.keyboard.press("Shift+ArrowDown")
    assert page.locator("#formulas").evaluate("(area) => area.scrollTop") > 0
    page.click("[data-phase='3']")
    assert get_hidden_width(page, "#value-tables") <= 0

    page = open_walkthrough(walkthrough, "#step=9&view=matrix", size=PHONE_SIZE)
    page.keyboard.press("Shift+ArrowRight")
    assert page.locator("#formulas").evaluate("(area) => area.scrollLeft") > 0
    assert "step=9" in page.url


def test_matrix_view_fits_wide_network(open_walkthrough):
    page = open_walkthrough(explain_wide_network(), "#step=9&view=matrix")
    assert get_hidden_width(page, "#formulas") <= 1


def test_status_message_causes_no_layout_shift(open_walkthrough):
    page = open_walkthrough(fragment="#step=11&editing=1")
    get_field(page, "w¹₁₁").fill("")
    page.click("[data-view=matrix]", delay=50)  # the message appears during the click
    assert page.get_attribute("[data-view=matrix]", "aria-pressed") == "true"


def test_diagram_of_long_chain_uses_full_width(open_walkthrough):
    page = open_walkthrough(explain(MLP(1, [1] * 6, seed=0), [1], [0]))
    box = page.locator("#diagram svg").bounding_box()
    assert box["height"] > 150
    assert box["width"] > 1150


def test_diagram_of_small_graph_is_not_enlarged(open_walkthrough):
    page = open_walkthrough(explain(build_expression("x*x", x=3)))
    assert page.locator("#diagram text").first.bounding_box()["height"] < 28


def test_phone_layout_scrolls_to_chosen_parameter_plot(open_walkthrough):
    page = open_walkthrough("xor", "#training=1", size=PHONE_SIZE)
    page.select_option("#x-parameter", "w¹₁₁")
    assert is_in_view(page, "#plots", "#parameter-plot")
    assert page.inner_text("#overflow-plots") == "↑"
