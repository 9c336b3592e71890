"""What the reading guide and the README quote is in the source, and the recipes work."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers.docs import PROJECT_DIRECTORY, README, find_code_blocks
from helpers.pages import get_diagram_value

GUIDE = PROJECT_DIRECTORY / "docs" / "reading-guide.md"
PACKAGE_DIRECTORY = PROJECT_DIRECTORY / "micrograd_de"


def test_guide_quotes_every_lesson():
    pattern = r"^## [^\n]*\]\(\.\./(.*?)\)\n(.*?)(?=^## )"
    sections = re.findall(pattern, GUIDE.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    lessons = [Path(path).stem for path, _ in sections]
    assert lessons[:4] == ["engine", "nn", "losses", "sgd"]
    assert set(lessons) == {path.stem for path in PACKAGE_DIRECTORY.glob("[!_]*.py")}
    for path, text in sections:
        table = "".join(line for line in text.splitlines() if line.startswith("|"))
        for code in re.findall("`(.*?)`", table):
            assert code in (PROJECT_DIRECTORY / path).read_text("utf-8")


def test_readme_quotes_the_engine():
    def normalize_code(code):
        return " ".join(re.sub("#.*", "", code).split())

    (quote,) = find_code_blocks(README, "py")
    source = (PACKAGE_DIRECTORY / "engine.py").read_text("utf-8")
    assert normalize_code(quote) in normalize_code(source)


def apply_recipes(package_directory):
    """Insert the added lines of each hunk before the hunk's last line."""
    for recipe in find_code_blocks(GUIDE, "diff"):
        for name, hunk in re.findall(r"--- (\S+)\n((?:[+ ].*\n)+)", recipe):
            *added_lines, anchor = (line[1:] for line in hunk.splitlines(keepends=True))
            path = package_directory / name
            source = path.read_text("utf-8")
            assert source.count(anchor) == 1, name
            path.write_text(source.replace(anchor, "".join(added_lines) + anchor), "utf-8")


def read_diagram_number(page, key):
    return float(get_diagram_value(page, key).replace("−", "-"))


@pytest.mark.slow
def test_guide_recipes_work_in_every_interface(tmp_path, open_page):
    def run_command(command):
        argv = [sys.executable, "-m", "micrograd_de", *command.split()]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output(
            argv, cwd=tmp_path, env=environment, encoding="utf-8"
        )

    apply_recipes(shutil.copytree(PACKAGE_DIRECTORY, tmp_path / "micrograd_de"))
    assert "df/dx = 0.2" in run_command("graph atan(x) x=2")
    assert "100.0%" in run_command(
        "train xor --activation leaky --backend matrix --save a.npz"
    )
    run_command("exercise --activation leaky --output linear --layers 2,2,1")
    run_command("explain atan(x) x=2 -o atan.html")
    run_command("explain --model a.npz --x -1,1 --y 1 -o leaky.html")
    assert open_page(tmp_path / "out/practice.html").locator("input").count() > 20
    for name, cost_key in ("atan.html", "f"), ("leaky.html", "C"), ("out/steps.html", "C"):
        page = open_page(tmp_path / name)
        page.click("#train")
        initial_cost = read_diagram_number(page, cost_key)
        page.click("#step-ten")
        expect(page.locator("#iteration")).to_have_text("10")
        assert read_diagram_number(page, cost_key) < initial_cost
