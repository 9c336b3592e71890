"""In each browser, a page prints as slides, and a notebook prints the step on display."""

import re
import subprocess

import pytest

from helpers.browsers import WebKitDriver, wait_until
from helpers.pages import find_overflowing
from helpers.problems import load_named_problem
from helpers.programs import require_executable
from micrograd_de import explain

# WebKit's driver cannot print. This dispatches the events of printing, and reads the text
# that is laid out between them.
SIMULATE_PRINTING = """() => {
  const pageWindow = frames[0] ?? window;
  pageWindow.dispatchEvent(new Event("beforeprint"));
  const text = pageWindow.document.body.innerText;
  pageWindow.dispatchEvent(new Event("afterprint"));
  return text;
}"""
CLICK_IN_FRAME = "(id) => frames[0].document.getElementById(id).click()"
GET_FRAME_STEP = "() => frames[0]?.document.getElementById('step-counter')?.textContent"
COUNT_SLIDES_OF_BUTTON = """() => {
  const frame = frames[0];
  let slideCount = 0;
  frame.print = () => {
    frame.dispatchEvent(new Event("beforeprint"));
    slideCount = frame.document.querySelectorAll("#slide:not([hidden])").length;
    frame.dispatchEvent(new Event("afterprint"));
  };
  frame.document.getElementById("slides").click();
  return slideCount;
}"""


def extract_text(pdf_path):
    command = [require_executable("pdftotext"), "-raw", pdf_path, "-"]
    return subprocess.check_output(command, encoding="utf-8")


def get_printed_text(driver, directory):
    if isinstance(driver, WebKitDriver):
        return driver.evaluate(SIMULATE_PRINTING)
    driver.print_to_pdf(directory / "printed.pdf")
    return extract_text(directory / "printed.pdf")


def find_step_numbers(text):
    return [int(number) for number in re.findall(r"Step\s+(\d+)\s*/\s*20", text)]


@pytest.fixture
def notebook_path(tmp_path):
    markup = explain(load_named_problem("branching"))._repr_html_()
    path = tmp_path / "notebook.html"
    path.write_text(f"<!DOCTYPE html><meta charset=utf-8>{markup}", "utf-8")
    return path


def open_notebook_at_step(driver, path, step):
    driver.open(path)
    wait_until(lambda: driver.evaluate(GET_FRAME_STEP) == "0 / 20")
    for _ in range(step):
        driver.evaluate(CLICK_IN_FRAME, "next")


def test_printing_page_gives_all_steps_and_restores_it(driver, tmp_path):
    explain(load_named_problem("branching")).save(tmp_path / "page.html")
    driver.open(tmp_path / "page.html", "#step=5")
    text_before = driver.get_property("body", "innerText")
    assert find_step_numbers(get_printed_text(driver, tmp_path)) == list(range(21))
    wait_until(lambda: driver.get_property("body", "innerText") == text_before)


def test_printing_notebook_gives_current_step(driver, notebook_path, tmp_path):
    open_notebook_at_step(driver, notebook_path, step=5)
    text = get_printed_text(driver, tmp_path)
    assert find_step_numbers(text) == [5]
    assert "0.6202" in text  # a²₂, which step 5 computes
    assert driver.evaluate(GET_FRAME_STEP) == "5 / 20"


def test_printing_notebook_on_narrow_paper_crops_nothing(
    open_page, notebook_path, tmp_path
):
    page = open_page(notebook_path)
    page.frames[1].locator("#step-slider").fill("5")
    margin = dict.fromkeys(["top", "bottom", "left", "right"], "2cm")
    page.pdf(path=tmp_path / "printed.pdf", format="A4", margin=margin)
    text = extract_text(tmp_path / "printed.pdf")
    assert find_step_numbers(text) == [5]  # from the footer
    page.set_viewport_size({"width": 640, "height": 900})  # the same paper, in pixels
    page.emulate_media(media="print")
    assert find_overflowing(page.frames[1], ["diagram", "page"]) == []


def test_slides_button_in_notebook_gives_all_steps(driver, notebook_path):
    open_notebook_at_step(driver, notebook_path, step=5)
    assert driver.evaluate(COUNT_SLIDES_OF_BUTTON) == 21
    assert driver.evaluate(GET_FRAME_STEP) == "5 / 20"
