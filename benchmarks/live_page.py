"""The walkthrough page in Chromium at 1280×720: how fast it edits, trains and prints."""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from harness import print_header, print_row
from playwright.sync_api import sync_playwright

from micrograd_de import MLP, explain
from micrograd_de.teaching.problems.examples import EXAMPLES

VIEWPORT = {"width": 1280, "height": 720}
STARTUP_DELAY_MS = 3000  # until the browser has finished its own startup work
REPETITION_COUNT = 3

# One edit at each step, from the input event until the page is laid out anew.
TIME_EDITS = """async (view) => {
  const field = [...document.querySelectorAll("#fields input")].at(-2);
  const slider = document.getElementById("step-slider");
  const setValue = (control, value) => {
    control.value = String(value);
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  document.querySelector(`[data-view=${view}]`).click();
  const milliseconds = [];
  for (let step = 0; step <= Number(slider.max); step++) {
    setValue(slider, step);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const start = performance.now();
    setValue(field, 0.1 + step / 77);
    document.body.getBoundingClientRect();
    milliseconds.push(performance.now() - start);
  }
  return milliseconds;
}"""
MEASURE_RUN = """async () => {
  const button = document.getElementById("run");
  const isRunning = () => button.ariaPressed === "true";
  button.click();
  const start = performance.now();
  let frameCount = 0;
  while (isRunning() && performance.now() - start < 4000) {
    await new Promise(requestAnimationFrame);
    frameCount++;
  }
  const seconds = (performance.now() - start) / 1000;
  if (isRunning()) button.click();
  const iterationCount = Number(document.getElementById("iteration").textContent);
  return [iterationCount / seconds, frameCount / seconds];
}"""


def open_page(browser, walkthrough, path, fragment=""):
    """Save `walkthrough` at `path`, and open it."""
    walkthrough.save(path)
    page = browser.new_page(viewport=VIEWPORT)
    page.goto(path.as_uri() + fragment)
    page.wait_for_timeout(STARTUP_DELAY_MS)
    return page


def measure_seconds(action):
    """Return the median duration of `action`."""
    durations = []
    for _ in range(REPETITION_COUNT):
        start = time.perf_counter()
        action()
        durations.append(time.perf_counter() - start)
    return median(durations)


def benchmark_editing(browser, path):
    """Print how long an edit takes to show, over all steps and two views."""
    walkthroughs = {
        "1-3-2-1": explain(EXAMPLES["branching"]()),
        "4-8-8-3": explain(MLP(4, [8, 8, 3], seed=0), [0.5] * 4, [1] * 3),
        "2-8-8-1, 200 samples": explain(EXAMPLES["moons"]()),
    }
    print_header("An edit shows in", "Median", "Slowest")
    for name, walkthrough in walkthroughs.items():
        with open_page(browser, walkthrough, path, "#editing=1") as page:
            durations = [*page.evaluate(TIME_EDITS, view) for view in ("numeric", "matrix")]
        print_row(name, f"{median(durations):.0f} ms", f"{max(durations):.0f} ms")


def benchmark_training(browser, path):
    """Print the speed of a run at its maximum, with and without the parameter plot."""
    parameter_by_name = {
        "cost and decision boundary": "",
        "also the cost over a weight": "w¹₁₁",
    }
    print_header("2-8-8-1 on 200 samples, plotting", "Epochs a second", "Frames a second")
    walkthrough = explain(EXAMPLES["moons"]())
    for name, parameter in parameter_by_name.items():
        fragment = f"#training=1&speed=Infinity&first={parameter}"
        with open_page(browser, walkthrough, path, fragment) as page:
            epoch_rate, frame_rate = page.evaluate(MEASURE_RUN)
        print_row(name, f"{epoch_rate:.0f}", f"{frame_rate:.0f}")


def benchmark_waiting(browser, path):
    """Print the time to replay a long link, and to print slides."""
    print_header("Waiting for", "Time")
    with open_page(browser, explain(EXAMPLES["moons"]()), path) as page:

        def follow_link():
            page.goto("about:blank")
            page.goto(f"{path.as_uri()}#run=[10000]&moment=10000")
            page.wait_for_selector("#iteration:text-is('10000')", timeout=0)

        seconds = measure_seconds(follow_link)
    print_row("a link to epoch 10,000 of 2-8-8-1 on 200 samples", f"{seconds:.2f} s")

    with open_page(browser, explain(EXAMPLES["branching"]()), path) as page:
        seconds = measure_seconds(lambda: page.pdf(prefer_css_page_size=True))
    print_row("the 21 slides of 1-3-2-1", f"{seconds:.2f} s")


def main():
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        path = Path(directory, "page.html")
        benchmark_editing(browser, path)
        benchmark_training(browser, path)
        benchmark_waiting(browser, path)


if __name__ == "__main__":
    main()
