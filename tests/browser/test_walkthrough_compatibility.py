"""The walkthrough page in each browser, in a notebook and in a file viewer."""

import re

import pytest

from helpers.browsers import wait_until
from helpers.pages import VIEWS, find_overflowing, get_diagram_value
from helpers.problems import load_named_problem
from micrograd_de import explain, train
from micrograd_de.common.number_format import format_number

# Safari 16.4, Chrome 109 or Firefox 126 lacks each of these.
REMOVE_RECENT_APIS = """
delete Element.prototype.checkVisibility;
delete Object.groupBy;
delete Map.groupBy;
delete Promise.withResolvers;
delete Set.prototype.union;
delete Array.prototype.toSorted;
delete Array.prototype.toReversed;
for (const name of ["map", "filter", "some", "every", "find", "forEach", "toArray"]) {
  delete Iterator.prototype[name];
}
"""


def read_diagram_value(driver, key):
    return driver.get_text(f'#diagram g[data-key="{key}"] .value')


def save_page(name, directory):
    path = directory / "page.html"
    explain(load_named_problem(name)).save(path)
    return path


def test_stepping_works_in_each_browser(driver, tmp_path):
    driver.open(save_page("branching", tmp_path))
    driver.click("#next")
    assert read_diagram_value(driver, "z¹₁") == "0.4"
    assert read_diagram_value(driver, "z¹₂") == ""
    driver.press("ArrowRight", count=10)
    assert driver.get_text("#step-counter") == "11 / 20"
    assert read_diagram_value(driver, "δ¹₁") == "0.0276"

    view_texts = set()
    for view in reversed(VIEWS):
        driver.click(f"[data-view={view}]")
        view_texts.add(driver.get_text("#formulas"))
    assert len(view_texts) == len(VIEWS)

    driver.click("#value-tables [data-key='δ²₁'] button")
    assert "0.000626" in driver.get_text("#formulas")
    driver.click("#close")
    driver.click("[data-lang=de]")
    driver.reload()
    sentence = driver.get_property("#sentence", "innerText")
    assert "Steigung" in sentence
    assert "slope" not in sentence
    driver.press("End")
    assert "0.2338→0.2213" in driver.get_text("#formulas")


def test_editing_and_training_work_in_each_browser(driver, tmp_path):
    driver.open(save_page("xor", tmp_path))
    driver.click("#next")
    driver.click("#edit")
    driver.enter_text('#fields [data-field="b¹₁"]', "-0,25")
    assert "−0.25" in driver.get_text("#formulas")
    driver.click("#train")
    driver.click("#step-ten")
    driver.reload()

    problem = load_named_problem("xor")
    problem.weights.b[0][0] = -0.25
    model = problem.build_model()
    train(model, problem.X, problem.Y, problem.loss, problem.lr, 10)
    expected_cost = explain(model, [0, 0], 0).cost
    assert read_diagram_value(driver, "C") == format_number(expected_cost).text

    driver.click("#run")
    wait_until(lambda: int(driver.get_text("#iteration")) > 13)
    driver.click("#run")
    assert driver.get_property("#sample-plot canvas", "clientWidth") > 150
    driver.click("#reset")
    assert driver.get_text("#iteration") == "0"
    assert read_diagram_value(driver, "b¹₁") != "−0.25"


def test_page_needs_no_recent_browser_api(open_walkthrough):
    page = open_walkthrough("xor")
    page.add_init_script(REMOVE_RECENT_APIS)
    page.reload()
    assert page.evaluate("document.body.checkVisibility") is None
    for key in "End", "Home", "ArrowRight":
        page.keyboard.press(key)
    assert get_diagram_value(page, "z¹₁") != ""
    assert get_diagram_value(page, "z¹₂") == ""
    page.click("#train")
    page.click('#diagram g[data-key="w¹₁₁"]')
    page.click("#step-ten")
    assert page.locator("#plots .cost").count() == 2


def test_notebook_embeds_independent_pages(open_page, tmp_path):
    markup = explain(load_named_problem("chain"))._repr_html_()
    path = tmp_path / "notebook.html"
    path.write_text(f"<meta charset=utf-8>{markup}{markup}", "utf-8")
    notebook = open_page(path, size=(880, 600))
    first, second = notebook.frames[1:]
    first.click("#next")
    assert first.inner_text("#step-counter") == "1 / 15"
    assert second.inner_text("#step-counter") == "0 / 15"
    assert find_overflowing(first, ["diagram", "formulas"]) == []
    assert first.evaluate("[document.body.scrollHeight, innerHeight]") == [560, 560]
    assert "trust it" not in notebook.inner_text("body")
    untrusted_markup = re.sub(r"(?s)<(style|iframe).*?</\1>", "", markup)
    assert "trust it" in untrusted_markup


@pytest.fixture
def markup_without_lang(tmp_path):
    """A page as a viewer shows it that drops the attributes of <html>."""
    return re.sub("<html[^>]*>", "<html>", save_page("xor", tmp_path).read_text("utf-8"))


def test_sandboxed_page_works_in_one_language(open_in_sandbox, markup_without_lang):
    frame = open_in_sandbox(markup_without_lang, sandbox="allow-scripts")
    assert "Cost" in frame.inner_text("body")
    assert "Kosten" not in frame.inner_text("body")
    for button in "#train", "#step-ten", "#reset":
        frame.click(button)
    assert frame.inner_text("#iteration") == "0"


def test_page_without_scripts_shows_notice(open_in_sandbox, markup_without_lang):
    frame = open_in_sandbox(markup_without_lang, sandbox="")
    assert "trust" in frame.inner_text("body")
    assert "Kosten" not in frame.inner_text("body")
    box = frame.locator("noscript p").bounding_box()
    assert 0 <= box["y"] < box["y"] + box["height"] <= 710
