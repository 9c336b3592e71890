import pytest

from helpers.browsers import WINDOW_SIZE, ChromiumDriver, start_firefox, start_webkit

EMBED_AS_BLOB = """(markup) => new Promise((resolve) => {
  const frame = document.querySelector("iframe");
  frame.onload = resolve;
  frame.src = URL.createObjectURL(new Blob([markup], { type: "text/html" }));
})"""


@pytest.fixture(scope="session")
def chromium_driver(browser):
    with browser.new_page(viewport=WINDOW_SIZE) as page:
        yield ChromiumDriver(page)


@pytest.fixture(scope="session")
def firefox_driver():
    with start_firefox() as driver:
        yield driver


@pytest.fixture(scope="session")
def webkit_driver(tmp_path_factory):
    with start_webkit(tmp_path_factory.mktemp("home")) as driver:
        yield driver


@pytest.fixture(
    params=[
        pytest.param(name, marks=pytest.mark.browser)
        for name in ("chromium", "firefox", "webkit")
    ]
)
def driver(request):
    """A `Driver` for each browser in turn. An error in a script fails the test."""
    browser_driver = request.getfixturevalue(f"{request.param}_driver")
    yield browser_driver
    assert browser_driver.get_errors() == []


@pytest.fixture
def open_in_sandbox(browser, tmp_path):
    """Open HTML as a file viewer does: from a blob, in a sandboxed frame."""
    errors = []
    page = browser.new_page()
    page.on("pageerror", errors.append)

    def open_frame(markup, sandbox):
        host_path = tmp_path / "host.html"
        host_path.write_text(f'<iframe sandbox="{sandbox}" width=1250 height=700></iframe>')
        page.goto(host_path.as_uri())
        page.evaluate(EMBED_AS_BLOB, markup)
        return page.frames[1]

    yield open_frame
    page.close()
    assert errors == []
