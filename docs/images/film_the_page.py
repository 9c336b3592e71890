"""Makes the README's screenshot and animation of the walkthrough page, with Chromium."""

import io
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import sync_playwright

from micrograd_de import explain
from micrograd_de.teaching.problems.examples import EXAMPLES

OUTPUT_DIRECTORY = Path(__file__).parent
COLOR_COUNT = 48


class Frame(NamedTuple):
    """One frame of the animation: the page after a click on `button`."""

    button: str
    duration_ms: int


FRAMES = [
    Frame("#step-once", duration_ms=900),
    *(Frame("#step-ten", duration_ms=220) for _ in range(20)),
    Frame("[data-phase='3']", duration_ms=1800),
    Frame("#next", duration_ms=1800),
]


def open_example(page, name, fragment, directory):
    """Save the walkthrough of the example `name` in `directory`, and open it."""
    path = Path(directory, f"{name}.html")
    explain(EXAMPLES[name]()).save(path)
    page.goto(path.as_uri() + fragment)


def record_animation(page, path):
    """Click through FRAMES, and save the screenshots as a GIF."""
    images = []
    for frame in FRAMES:
        page.click(frame.button)
        screenshot = Image.open(io.BytesIO(page.screenshot()))
        images.append(screenshot.quantize(COLOR_COUNT, Image.Quantize.MAXCOVERAGE))
    durations = [frame.duration_ms for frame in FRAMES]
    images[0].save(
        path, save_all=True, append_images=images[1:], duration=durations, loop=0
    )


def main():
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        open_example(page, "branching", "#step=11&view=chain", directory)
        page.screenshot(path=OUTPUT_DIRECTORY / "walkthrough.png")
        open_example(page, "moons", "#training=1&first=w¹₁₁", directory)
        record_animation(page, OUTPUT_DIRECTORY / "live.gif")


if __name__ == "__main__":
    main()
