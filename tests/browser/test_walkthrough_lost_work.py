"""In each browser, keys that change no number never truncate or reset a run."""

import json

import pytest

from helpers.browsers import wait_until
from helpers.pages import parse_url_parameters
from helpers.problems import load_named_problem
from micrograd_de import explain

WEIGHT_FIELD = '#fields [data-field="w¹₁₁"]'
LEARNING_RATE_FIELD = "#training-controls [data-field]"
LEARNING_RATE_KEY = "η\trate"


@pytest.fixture
def open_training(driver, tmp_path):
    """Open the page of XOR in the training mode, with its fields."""
    path = tmp_path / "page.html"
    explain(load_named_problem("xor")).save(path)
    return lambda parameters: driver.open(path, f"#training=1&editing=1&{parameters}")


def read_history(driver):
    return json.loads(parse_url_parameters(driver.get_url()).get("run", "[0]"))


def read_iteration(driver):
    return int(driver.get_text("#iteration"))


def start_run(driver):
    driver.click("#run")
    wait_until(lambda: read_iteration(driver) > 1)


def test_enter_leaves_field_so_that_later_keys_keep_the_run(driver, open_training):
    open_training("run=[100]&moment=40&speed=2")
    driver.enter_text(WEIGHT_FIELD, "5")
    assert driver.get_focused_id() == "run"
    assert driver.get_property("#run", "ariaPressed") == "false"
    driver.press("PageDown", count=30)
    driver.press("PageUp", count=31)
    driver.press("ArrowLeft")
    assert read_iteration(driver) == 38
    for key in "7", "Control+z", "Space", "Space":
        driver.press(key)
    assert read_history(driver) == [70, [40, "w¹₁₁", 0, 5]]


def test_enter_stays_in_field_with_rejected_text(driver, open_training):
    open_training("run=[10]")
    driver.enter_text(WEIGHT_FIELD, "5x")
    driver.press("Backspace")
    driver.press("Enter")
    assert read_history(driver) == [0, [0, "w¹₁₁", 0, 5]]


@pytest.mark.parametrize(
    "keys",
    [["Space"], ["0"], ["7", "Backspace"], ["7", "Control+z"]],
    ids=" ".join,
)
def test_text_equal_to_rounded_number_is_no_edit(driver, open_training, keys):
    history = [70, [40, "w¹₁₁", 0, 5]]
    open_training(f"run={json.dumps(history)}&moment=38")
    driver.click(WEIGHT_FIELD)
    driver.press("End")
    for key in keys:
        driver.press(key)
    assert read_history(driver) == history
    driver.press("Enter")
    assert read_history(driver) == history
    assert read_iteration(driver) == 38


def test_undo_outside_field_is_no_edit(driver, open_training):
    open_training("run=[10]&moment=10")
    driver.enter_text(LEARNING_RATE_FIELD, "2")
    driver.press("PageDown", count=5)
    driver.press("PageUp", count=2)
    driver.press("Control+z")
    assert read_history(driver) == [15, [10, LEARNING_RATE_KEY, 0, 2]]


def test_incomplete_text_is_discarded_on_navigation(driver, open_training):
    open_training("run=[30]&moment=10")
    driver.replace_text(WEIGHT_FIELD, "5")
    driver.press("Backspace")
    driver.press("PageDown")
    assert read_history(driver) == [30]


def test_reset_moves_focus_to_run(driver, open_training):
    open_training("run=[10]&moment=10")
    driver.click("#reset")
    assert driver.get_focused_id() == "run"
    driver.press("PageDown", count=30)
    driver.press("Space")
    wait_until(lambda: read_iteration(driver) > 30)


@pytest.mark.parametrize("key", ["PageDown", "PageUp", "Tab", "Escape"])
def test_learning_rate_entered_during_run_applies(driver, open_training, key):
    open_training("speed=10")
    start_run(driver)
    driver.replace_text(LEARNING_RATE_FIELD, "0.25")
    driver.press(key)
    (edit,) = read_history(driver)[1:]
    assert edit[1:] == [LEARNING_RATE_KEY, 0, 0.25]


def test_learning_rate_rejected_during_run_is_reported(driver, open_training):
    open_training("speed=10")
    start_run(driver)
    driver.replace_text(LEARNING_RATE_FIELD, "-1")
    driver.press("PageDown")
    assert "negative" in driver.get_text("#message")
    assert driver.get_property(LEARNING_RATE_FIELD, "value") == "1"
