"""Reading and driving a walkthrough page in Chromium, through its DOM and its URL."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from helpers.programs import require_executable

PHONE_SIZE = (390, 844)
VIEWS = ["numeric", "recursive", "substituted", "chain", "matrix"]

FIND_OVERFLOWING = """(ids) => ids.filter((id) => {
  const area = document.getElementById(id);
  return area.scrollHeight > area.clientHeight + 1
    || area.scrollWidth > area.clientWidth + 1;
})"""
SET_URL_PARAMETERS = """(changes) => {
  const parameters = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) parameters.set(name, value);
  history.replaceState(null, "", `#${parameters}`);
  dispatchEvent(new PopStateEvent("popstate"));
}"""


def get_diagram_value(page, key):
    """Return the text of a symbol's number in the diagram."""
    return page.locator(f'#diagram g[data-key="{key}"] .value').text_content()


def get_formula_text(page):
    """Return the visible text of the step's formulas, without whitespace."""
    return re.sub(r"\s", "", page.locator("#formulas").inner_text())


def get_field(page, symbol):
    """Return the first visible field that edits `symbol`."""
    return page.locator(f'[data-field][aria-label="{symbol}"]:visible').first


def enter_text(field, text):
    """Replace the text of `field`, and press Enter."""
    field.fill(text)
    field.press("Enter")


def get_last_step_index(page):
    return int(page.get_attribute("#step-slider", "max"))


def get_document_size(page):
    return tuple(page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]"))


def find_overflowing(page, ids):
    """Return those of `ids` whose elements have to scroll."""
    return page.evaluate(FIND_OVERFLOWING, ids)


def parse_url_parameters(url):
    return dict(parse_qsl(urlsplit(url).fragment, keep_blank_values=True))


def get_url_parameters(page):
    return parse_url_parameters(page.evaluate("location.href"))


def get_history(page):
    """Return the URL's training history: the last iteration, followed by the edits."""
    return json.loads(get_url_parameters(page).get("run", "[0]"))


def set_url_parameters(page, **changes):
    """Follow a link into the open page, with some of the URL's parameters changed."""
    page.evaluate(SET_URL_PARAMETERS, changes)


def compute_page_values(page):
    """Return all values of the page by key, with more digits than its DOM shows.

    Node runs the page's modules on the page's payload and URL. A value is a float, or a
    list with one float for each sample.
    """
    request = {
        "payload": page.text_content("#data"),
        "fragment": page.evaluate("location.hash"),
    }
    command = [require_executable("node"), Path(__file__).with_name("page_values.js")]
    output = subprocess.check_output(command, input=json.dumps(request), encoding="utf-8")
    return {
        key: [float(text) for text in texts] if len(texts) > 1 else float(texts[0])
        for key, texts in json.loads(output)
    }
