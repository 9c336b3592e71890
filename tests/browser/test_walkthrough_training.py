"""Training on a walkthrough page: runs, their history, and edits on the way."""

import random

import pytest
from pytest import approx

from helpers.pages import (
    compute_page_values,
    enter_text,
    get_diagram_value,
    get_field,
    get_history,
    get_url_parameters,
)
from helpers.problems import build_expression, load_named_problem
from micrograd_de import explain, train
from micrograd_de.common.number_format import format_number

NAVIGATION_KEYS = [
    *["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "PageUp", "PageDown"],
    *["Home", "End", "Tab", "Shift+Tab", "Shift+ArrowDown", "Shift+ArrowRight", "Escape"],
]
HAS_PASSED = "(iteration) => document.getElementById('iteration').textContent > iteration"


def get_iteration(page):
    return int(page.text_content("#iteration"))


def wait_for_iterations(page, count=15):
    page.wait_for_function(HAS_PASSED, arg=get_iteration(page) + count)


def get_edited_numbers(page):
    return [(key, number) for _, key, _, number in get_history(page)[1:]]


@pytest.fixture
def trained_page(open_walkthrough):
    """A page after 40 iterations, an edit, and 10 more."""
    page = open_walkthrough("xor", "#training=1&editing=1&run=[40]&moment=40")
    enter_text(get_field(page, "w¹₁₁"), "5")
    page.click("#step-ten")
    assert get_history(page) == [50, [40, "w¹₁₁", 0, 5]]
    return page


def test_training_iteration_can_be_stepped_through(open_walkthrough):
    page = open_walkthrough("xor")
    assert page.is_hidden("#plots")
    assert page.is_hidden("#fields")
    page.click("#train")
    page.select_option("#speed", "600")
    page.click("#run")
    wait_for_iterations(page, 50)
    page.click("#run")
    page.locator("#iteration-slider").fill("40")
    page.click("[data-sample='3']")
    page.click("[data-phase='4']")
    page.reload()

    problem = load_named_problem("xor")
    model = problem.build_model()
    train(model, problem.X, problem.Y, problem.loss, problem.lr, 40)
    expected = explain(model, problem.X, problem.Y, sample=2).delta[0][0]
    assert get_diagram_value(page, "δ¹₁") == format_number(expected).text
    assert get_diagram_value(page, "x₁") == "1"
    assert page.inner_text("#iteration-label") == "Steps done: 40"


def test_run_stops_on_divergence(open_walkthrough):
    page = open_walkthrough(explain(build_expression("x² + 3*y²", x=2, y=1)), "#training=1")
    page.click("#step-ten")
    assert compute_page_values(page)["x"] == approx(2 * 0.8**10)
    get_field(page, "η").fill("2")
    page.select_option("#speed", "600")
    page.click("#run")
    page.wait_for_selector("#message:has-text('diverged')")
    assert page.get_attribute("#run", "aria-pressed") == "false"
    page.click("#reset")
    assert get_diagram_value(page, "x") == "2"
    assert page.is_hidden("#message")


def test_run_stops_before_leaving_domain(open_walkthrough):
    page = open_walkthrough(explain(build_expression("ln(x)", x=0.5)), "#training=1")
    page.click("#step-ten")
    assert "f would be undefined" in page.inner_text("#message")


def test_run_applies_learning_rate_only_when_committed(open_walkthrough):
    page = open_walkthrough("xor", "#training=1")
    page.click("#run")
    get_field(page, "η").fill("")
    get_field(page, "η").press_sequentially("25e-2", delay=120)
    page.keyboard.press("Enter")
    assert get_edited_numbers(page) == [("η\trate", 0.25)]


def test_run_does_not_overwrite_focused_field(open_walkthrough):
    page = open_walkthrough("xor", "#training=1&editing=1&speed=60")
    page.click("#run")
    get_field(page, "w¹₁₁").select_text()
    wait_for_iterations(page)
    page.keyboard.type("5")
    wait_for_iterations(page)
    assert get_field(page, "w¹₁₁").input_value() == "5"
    page.keyboard.press("Enter")
    assert get_edited_numbers(page) == [("w¹₁₁", 5)]


def test_run_reverts_rejected_learning_rate_and_keeps_message(open_walkthrough):
    page = open_walkthrough("xor", "#training=1&speed=60")
    page.click("#run")
    enter_text(get_field(page, "η"), "-1")
    wait_for_iterations(page)
    assert "negative" in page.inner_text("#message")
    assert get_field(page, "η").input_value() == "1"


@pytest.mark.parametrize("seed", range(2))
def test_navigation_keys_preserve_history(trained_page, seed):
    page = trained_page
    rng = random.Random(seed)
    pressed_keys = []
    last_iteration, *edits = get_history(page)
    for _ in range(5):
        page.focus(rng.choice(["#train", "#diagram", "#reset", "#fields [data-field]"]))
        for key in rng.choices(NAVIGATION_KEYS, k=12):
            was_at_end = get_iteration(page) == last_iteration
            page.keyboard.press(key)
            pressed_keys.append(key)
            # At the end of the history, these keys train for one more iteration.
            if was_at_end and key in ("ArrowRight", "PageDown"):
                assert get_iteration(page) - last_iteration in (0, 1)
                last_iteration = get_iteration(page)
            assert get_history(page) == [last_iteration, *edits], pressed_keys
        for mode_button in page.locator("#train, #edit").all():
            if mode_button.get_attribute("aria-pressed") == "false":
                mode_button.click()
    curve = page.get_attribute("#cost-plot .cost", "d")
    page.reload()
    assert get_history(page) == [last_iteration, *edits]
    assert page.get_attribute("#cost-plot .cost", "d") == curve


def test_forward_keys_retrace_history(trained_page):
    history = get_history(trained_page)
    for key in "Home", "ArrowRight", "PageDown":
        trained_page.keyboard.press(key)
    assert get_iteration(trained_page) == 2
    assert get_history(trained_page) == history


def test_browser_back_restores_truncated_history(trained_page):
    page = trained_page
    history = get_history(page)
    final_diagram = page.text_content("#diagram")
    page.locator("#iteration-slider").fill("2")
    enter_text(get_field(page, "w¹₁₁"), "3")
    assert get_history(page) == [2, [2, "w¹₁₁", 0, 3]]
    page.go_back()
    assert get_history(page) == history
    page.locator("#iteration-slider").fill("50")
    assert page.text_content("#diagram") == final_diagram


def test_rejected_edit_preserves_history(open_walkthrough):
    page = open_walkthrough("xor", "#training=1&run=[30]&moment=5")
    curve = page.get_attribute("#cost-plot .cost", "d")
    get_field(page, "η").select_text()
    page.keyboard.type("2x\n")
    assert "not a number" in page.inner_text("#message")
    assert page.get_attribute("#cost-plot .cost", "d") == curve
    page.reload()
    assert get_history(page) == [30]


def test_page_down_steps_from_any_control(open_walkthrough):
    page = open_walkthrough("xor", "#editing=1")
    get_field(page, "η").fill("3")
    page.keyboard.press("PageDown")
    page.focus("#sample")
    page.keyboard.press("PageDown")
    assert get_url_parameters(page)["step"] == "2"
    assert "sample" not in get_url_parameters(page)


def test_status_message_is_red_only_for_errors(open_walkthrough):
    walkthrough = explain(build_expression("x^2", x=1), lr=0.1, steps=4)
    page = open_walkthrough(walkthrough, "#training=1")
    get_color = "(message) => getComputedStyle(message).borderTopColor"
    page.click("#step-ten")
    assert page.inner_text("#message") == "Those were the 4 steps."
    assert page.locator("#message").evaluate(get_color) == "rgb(213, 213, 213)"
    get_field(page, "η").fill("-1")
    assert page.locator("#message").evaluate(get_color) == "rgb(196, 22, 28)"
    page.click("#train")
    assert page.is_hidden("#message")
