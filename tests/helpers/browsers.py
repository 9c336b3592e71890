"""One interface to Chromium, Firefox and WebKit, for tests that run in all three."""

import base64
import json
import os
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection

from helpers.programs import require_executable

LOCALHOST = "127.0.0.1"
WINDOW_SIZE = {"width": 1280, "height": 800}
SLIDE_SIZE_CM = {"width": 33.867, "height": 19.05}
WEBDRIVER_KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue007",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "Space": " ",
    "PageUp": "\ue00e",
    "PageDown": "\ue00f",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}
BIND_UNDO_SHORTCUT = """() => {
  window.onkeydown = (event) => {
    if (event.ctrlKey && event.key === "z" && !event.defaultPrevented) {
      document.execCommand("undo");
    }
  };
}"""
RECORD_ERRORS = """() => {
  window.recordedErrors = [];
  addEventListener("error", (event) => recordedErrors.push(event.message));
}"""


def wait_until(condition, timeout=20):
    """Poll `condition`, and fail if it is still false after `timeout` seconds."""
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, f"the condition is false after {timeout} s"
        time.sleep(0.05)


class Driver(ABC):
    """One tab of a browser. Elements are addressed by CSS selectors."""

    @abstractmethod
    def navigate(self, url): ...

    @abstractmethod
    def refresh(self): ...

    @abstractmethod
    def evaluate(self, function, argument=None):
        """Call the JavaScript `function` with `argument`, and return its result."""

    @abstractmethod
    def click(self, selector): ...

    @abstractmethod
    def press(self, key, count=1):
        """Press a key, such as "a", "PageDown" or "Control+z", in the focused element."""

    @abstractmethod
    def print_to_pdf(self, path):
        """Print the page on paper of a slide's size."""

    def open(self, path, fragment=""):
        self.navigate("about:blank")  # so that a change of the fragment alone loads anew
        self.navigate(path.as_uri() + fragment)
        self.evaluate(RECORD_ERRORS)

    def reload(self):
        assert self.get_errors() == []
        self.refresh()
        self.evaluate(RECORD_ERRORS)

    def get_errors(self):
        return self.evaluate("() => window.recordedErrors ?? []")

    def get_url(self):
        return self.evaluate("() => location.href")

    def get_property(self, selector, name):
        function = "([selector, name]) => document.querySelector(selector)[name]"
        return self.evaluate(function, [selector, name])

    def get_text(self, selector):
        return self.get_property(selector, "textContent")

    def get_focused_id(self):
        return self.evaluate("() => document.activeElement.id")

    def type_text(self, text):
        for character in text:
            self.press(character)

    def replace_text(self, selector, text):
        """Type `text` over the text of a field."""
        self.click(selector)
        self.evaluate("() => document.activeElement.select()")
        self.type_text(text)

    def enter_text(self, selector, text):
        """Type `text` over the text of a field, and press Enter."""
        self.replace_text(selector, text)
        self.press("Enter")


class ChromiumDriver(Driver):
    """Drives a Playwright page."""

    def __init__(self, page):
        self.page = page

    def navigate(self, url):
        self.page.goto(url)

    def refresh(self):
        self.page.reload()

    def evaluate(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def click(self, selector):
        self.page.click(selector)

    def press(self, key, count=1):
        for _ in range(count):
            self.page.keyboard.press(key)

    def print_to_pdf(self, path):
        size = {name: f"{length}cm" for name, length in SLIDE_SIZE_CM.items()}
        self.page.pdf(path=path, prefer_css_page_size=True, **size)


def build_key_actions(key, count):
    """Return the WebDriver actions that press the combination `key` `count` times."""
    names = key.split("+") if len(key) > 1 else [key]
    codes = [WEBDRIVER_KEYS.get(name, name) for name in names]
    presses = [{"type": "keyDown", "value": code} for code in codes]
    releases = [{"type": "keyUp", "value": code} for code in reversed(codes)]
    keyboard = {"type": "key", "id": "keyboard", "actions": (presses + releases) * count}
    return {"actions": [keyboard]}


class FirefoxDriver(Driver):
    """Drives Firefox through Marionette, which has no public call for printing."""

    def __init__(self, marionette):
        self.marionette = marionette

    def navigate(self, url):
        self.marionette.navigate(url)

    def refresh(self):
        self.marionette.refresh()

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self.marionette.execute_script(script, [argument], sandbox=None)

    def click(self, selector):
        self.marionette.find_element("css selector", selector).click()

    def press(self, key, count=1):
        actions = build_key_actions(key, count)
        self.marionette._send_message("WebDriver:PerformActions", actions)

    def print_to_pdf(self, path):
        margin = dict.fromkeys(["top", "bottom", "left", "right"], 0)
        paper = {"page": SLIDE_SIZE_CM, "margin": margin}
        encoded = self.marionette._send_message("WebDriver:Print", paper, key="value")
        path.write_bytes(base64.b64decode(encoded))


class WebKitDriver(Driver):
    """Drives WebKitGTK, which has the engine of Safari, through the WebDriver protocol."""

    def __init__(self, port):
        self.port = port
        self.session_path = ""  # until there is a session
        session = self.send("/session", {"capabilities": {}})
        self.session_path = f"/session/{session['sessionId']}"
        self.send("/window/rect", WINDOW_SIZE)

    def send(self, path, body=None, method="POST"):
        connection = HTTPConnection(LOCALHOST, self.port, timeout=60)
        try:
            content = json.dumps(body or {}) if method == "POST" else None
            connection.request(method, self.session_path + path, content)
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, value
        return value

    def close(self):
        self.send("", method="DELETE")

    def navigate(self, url):
        self.send("/url", {"url": url})

    def refresh(self):
        self.send("/refresh")

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self.send("/execute/sync", {"script": script, "args": [argument]})

    def click(self, selector):
        element = self.send("/element", {"using": "css selector", "value": selector})
        (element_id,) = element.values()
        self.send(f"/element/{element_id}/click")

    def press(self, key, count=1):
        if key == "Control+z":  # WebKitGTK leaves this shortcut to the application
            self.evaluate(BIND_UNDO_SHORTCUT)
        self.send("/actions", build_key_actions(key, count))

    def print_to_pdf(self, path):
        raise NotImplementedError("WebKitWebDriver has no command for printing")


def find_free_port():
    with socket.socket() as server:
        server.bind((LOCALHOST, 0))
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex((LOCALHOST, port)) == 0


@contextmanager
def run_process_group(command, **options):
    """Run `command`, and terminate it with all its children on exit."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def start_firefox():
    from marionette_driver.marionette import Marionette

    binary = require_executable("firefox-esr", "firefox")
    marionette = Marionette(
        bin=binary, port=find_free_port(), headless=True, gecko_log=os.devnull
    )
    try:
        marionette.start_session()
        marionette.set_window_rect(**WINDOW_SIZE)
        yield FirefoxDriver(marionette)
    finally:
        marionette.cleanup()


@contextmanager
def start_webkit(home_directory):
    """Start WebKit on a virtual display, since it has no headless mode."""
    webdriver = require_executable("WebKitWebDriver")
    xvfb = require_executable("Xvfb")
    xvfb_options = "-displayfd 1 -screen 0 1400x1000x24 -nolisten tcp"
    port = find_free_port()
    with ExitStack() as stack:
        display = stack.enter_context(
            run_process_group([xvfb, *xvfb_options.split()], stdout=subprocess.PIPE)
        )
        environment = os.environ | {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "GDK_BACKEND": "x11",
            "HOME": str(home_directory),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU
        }
        stack.enter_context(
            run_process_group([webdriver, f"--port={port}"], env=environment)
        )
        wait_until(lambda: is_listening(port))
        driver = WebKitDriver(port)
        stack.callback(driver.close)
        yield driver
