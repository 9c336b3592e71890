"""Links into a walkthrough page, and the browser's Back and Forward."""

import re

import pytest

from helpers.pages import (
    enter_text,
    get_diagram_value,
    get_field,
    get_formula_text,
    get_history,
    get_url_parameters,
    parse_url_parameters,
)
from helpers.problems import build_expression
from micrograd_de import explain

BLOCK_URL_CHANGES = """() => {
  history.pushState = history.replaceState = () => {
    throw new DOMException("too many calls", "SecurityError");
  };
}"""
# All in one task, so that the replay cannot finish in between
FOLLOW_LINK_AND_INTERFERE = """(fragment) => {
  history.pushState(null, "", fragment);
  dispatchEvent(new PopStateEvent("popstate"));
  for (const key of ["PageDown", "PageUp", "Home"]) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }
  document.getElementById("step-ten").click();
  return document.getElementById("message").textContent;
}"""
SWITCH_TO_GERMAN = """() => {
  document.querySelector("[data-lang=de]").click();
  return [document.documentElement.lang, document.getElementById("iteration").textContent];
}"""


def test_url_parameters_keep_their_names_and_meanings(open_walkthrough):
    fragment = (
        "#step=12&view=matrix&lang=de&depth=1&selected=δ¹₁&sample=3&moment=4&editing=1"
        '&training=1&speed=Infinity&first=w¹₁₁&second=b¹₂&run=[9,[2,"x₁",2,0.25]]'
    )
    page = open_walkthrough("xor", fragment)
    assert get_url_parameters(page) == parse_url_parameters(fragment)
    assert page.inner_text("#iteration-label") == "Schritte bisher: 4"
    assert page.get_attribute("#iteration-slider", "max") == "9"
    assert get_field(page, "x₁").input_value() == "0.25"
    lists = page.locator("#speed, #x-parameter, #y-parameter, #sample").all()
    assert [each.input_value() for each in lists] == ["Infinity", "w¹₁₁", "b¹₂", "3"]


@pytest.mark.parametrize("fragment", ["#step=-4&view=x&lang=constructor", "#step=abc"])
def test_url_with_invalid_state_opens_first_step(open_walkthrough, fragment):
    assert open_walkthrough(fragment=fragment).inner_text("#step-counter") == "0 / 20"


@pytest.mark.parametrize(
    "run", ["x", "[1e9,5]", '[0,[0,"C",0,1]]', '[0,[0,"x",0,"1"]]', "null"]
)
def test_url_with_invalid_history_opens_original_numbers(open_walkthrough, run):
    assert get_diagram_value(open_walkthrough("chain", f"#run={run}"), "x") == "1.5"


def test_url_restores_depth_and_selection(open_walkthrough):
    page = open_walkthrough(fragment="#step=11&view=substituted")
    initial_text = get_formula_text(page)
    page.click("#expand-layer")
    expanded_text = get_formula_text(page)
    page.click("#value-tables [data-key='δ²₁'] button")
    selection_text = get_formula_text(page)
    assert selection_text != expanded_text != initial_text

    page.reload()
    assert get_formula_text(page) == selection_text
    page.go_back()
    assert get_formula_text(page) == expanded_text
    page.go_forward()
    page.click("#close")
    assert page.evaluate("document.activeElement.parentElement.dataset.key") == "δ²₁"
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    assert get_formula_text(page) == expanded_text


def test_browser_back_undoes_one_action(open_walkthrough):
    page = open_walkthrough(fragment="#step=11")
    page.click("#value-tables [data-key='δ²₁'] button")
    for button in "#close", "#next", "#next", "#edit":
        page.click(button)
    enter_text(get_field(page, "w¹₁₁"), "3")
    page.go_back()
    assert get_diagram_value(page, "w¹₁₁") == "0.5"
    assert page.inner_text("#step-counter") == "13 / 20"


def test_browser_back_undoes_reset(open_walkthrough):
    page = open_walkthrough("xor", "#editing=1")
    get_field(page, "η").fill("3")
    page.click("#reset")
    assert get_field(page, "η").input_value() == "1"
    page.go_back()
    assert get_field(page, "η").input_value() == "3"


def test_url_update_is_retried_after_rejection(open_walkthrough):
    page = open_walkthrough("xor", "#training=1")
    page.click("#step-ten")
    page.evaluate(BLOCK_URL_CHANGES)
    page.click("#reset")
    page.click("#step-once")
    assert page.inner_text("#iteration") == "1"
    assert "moment=10" in page.url
    page.evaluate("delete history.pushState, delete history.replaceState")
    page.wait_for_url(re.compile(r"moment=1\b"))
    page.reload()
    assert page.inner_text("#iteration") == "1"


def test_replay_of_long_link_keeps_page_responsive(open_walkthrough):
    page = open_walkthrough("moons", "#training=1&run=[10000]&moment=10000")
    lang, iteration = page.evaluate(SWITCH_TO_GERMAN)
    assert lang == "de"
    assert int(iteration) < 10000
    page.wait_for_selector(f"#iteration:not(:text-is('{iteration}'))")


def test_replay_of_long_link_reports_progress_and_keeps_target(open_walkthrough):
    page = open_walkthrough("moons", "#training=1")
    message = page.evaluate(FOLLOW_LINK_AND_INTERFERE, "#training=1&run=[2000]&moment=2000")
    assert "up to step 2000" in message
    page.wait_for_selector("#iteration:text-is('2000')")
    assert page.is_hidden("#message")
    assert get_history(page) == [2000]
    assert get_field(page, "η").is_editable()


@pytest.mark.parametrize("last_iteration", [35, 999])
def test_link_to_diverged_run_says_so(open_walkthrough, last_iteration):
    walkthrough = explain(build_expression("x² + 3*y²", x=2, y=1), lr=0.4)
    fragment = f"#training=1&run=[{last_iteration}]&moment={last_iteration}"
    page = open_walkthrough(walkthrough, fragment)
    assert "diverged, and stops before step 36" in page.inner_text("#message")
    assert page.inner_text("#iteration") == "35"


@pytest.mark.parametrize(
    "fragment",
    [
        "#moment=40&run=%5B40%2C%5B3%2C%22w%C2",
        "#training=1&run=%5B4",
        "#run=",
        "#moment=40&training=1&ru",
        '#run=[5,[2,"unknown",0,1]]',
    ],
)
def test_incomplete_link_says_so(open_walkthrough, fragment):
    page = open_walkthrough("xor", fragment)
    assert page.is_visible("#message")
    assert "The link is cut off" in page.inner_text("#message")


@pytest.mark.parametrize(
    "fragment", ["", "#step=3", "#run=[0]", "#training=1&run=[5]&moment=5", "#unknown=1"]
)
def test_valid_link_has_no_message(open_walkthrough, fragment):
    assert open_walkthrough("xor", fragment).text_content("#message") == ""
