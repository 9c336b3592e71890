import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings
lazy from playwright.sync_api import sync_playwright

from helpers.problems import load_named_problem
from helpers.programs import require_executable
from micrograd_de import MLP, explain
from micrograd_de.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

MARKER_BY_FIXTURE = {"browser": "browser", "pdflatex": "latex"}
NETWORKS_PATH = Path(__file__).parent / "data" / "networks.json"
REFERENCE_NETWORKS = json.loads(NETWORKS_PATH.read_text("utf-8"))["networks"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark each test by the external program that its fixtures start."""
    for item in items:
        for fixture_name, marker in MARKER_BY_FIXTURE.items():
            if fixture_name in item.fixturenames:
                item.add_marker(marker)


@pytest.fixture(params=REFERENCE_NETWORKS, ids=lambda network: network["name"])
def reference_network(request):
    """A network with its forward and backward pass, as PyTorch computed them."""
    network = SimpleNamespace(**request.param)
    network.model = MLP.from_weights(
        network.weights, network.biases, network.activation, network.output
    )
    return network


@pytest.fixture(scope="session")
def browser():
    path = require_executable("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser):
    """Open a file in Chromium. A console error or a network request fails the test."""
    errors = []
    tabs = []

    def record_console_message(message):
        if message.type in ("error", "warning"):
            errors.append(message.text)

    def open_file(path, fragment="", size=(1280, 720)):
        def record_request(request):
            if not request.url.startswith(path.as_uri()):
                errors.append(request.url)

        width, height = size
        tab = browser.new_page(viewport={"width": width, "height": height})
        tabs.append(tab)
        tab.on("pageerror", errors.append)
        tab.on("console", record_console_message)
        tab.on("request", record_request)
        tab.goto(path.as_uri() + fragment)
        return tab

    yield open_file
    for tab in tabs:
        tab.close()
    assert errors == []


@pytest.fixture
def open_walkthrough(open_page, tmp_path):
    """Open the page of a walkthrough, or of a problem by its name."""

    def open_saved_page(steps="branching", fragment="", **page_options):
        if isinstance(steps, str):
            steps = explain(load_named_problem(steps))
        steps.save(tmp_path / "page.html")
        return open_page(tmp_path / "page.html", fragment, **page_options)

    return open_saved_page


@pytest.fixture
def pdflatex():
    """Compile a file, and return the text of each page."""
    compiler = require_executable("pdflatex")
    text_extractor = require_executable("pdftotext")

    def compile_file(path):
        command = [compiler, "-interaction=nonstopmode", "-halt-on-error", path.name]
        log = subprocess.run(command, cwd=path.parent, capture_output=True).stdout
        assert b"Output written" in log, log[-1500:].decode("latin-1")
        assert b"Overfull" not in log
        text = subprocess.check_output([text_extractor, path.with_suffix(".pdf"), "-"])
        return text.decode().split("\f")[:-1]

    return compile_file


@pytest.fixture(params=["bundled", "system"])
def renderer(request, monkeypatch):
    """Run a test with pygraphviz's Graphviz, and with the system's."""
    if request.param == "bundled":
        monkeypatch.setenv("PATH", "")
    else:
        require_executable("dot")


@pytest.fixture
def run_cli(capsys, tmp_path, monkeypatch):
    """Run the command line in an empty directory, expect success, and return its output."""
    monkeypatch.chdir(tmp_path)

    def run_command(*argv):
        status = main(argv)
        stdout, stderr = capsys.readouterr()
        assert (status, stderr) == (0, "")
        return stdout

    return run_command


@pytest.fixture
def run_cli_expect_error(capsys, tmp_path, monkeypatch):
    """Run the command line, expect one line of error and nothing else, and return it."""
    monkeypatch.chdir(tmp_path)

    def run_command(*argv):
        status = main(argv)
        stdout, stderr = capsys.readouterr()
        assert (status, stdout, stderr.count("\n")) == (2, "", 1)
        return stderr

    return run_command
