"""Sheets and solutions as a browser lays them out and prints them."""

import re
import subprocess

import pytest

from helpers.exercises import (
    get_problem_path,
    parse_number,
    read_all_outputs,
    read_output,
    read_solution_results,
)
from helpers.programs import require_executable
from micrograd_de import load_problem

DIAGRAM_FONT_POINTS = 15  # 20 pixels


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.slow
def test_variants_start_on_new_pages_that_all_have_a_header(
    run_cli, open_page, pdflatex, tmp_path, lang
):
    run_cli("exercise", "--seed", "7", "--variants", "3", "--lang", lang)
    assert len(read_all_outputs()) == 4
    for stem, page_count in ("sheet", 2), ("solution", 3):
        page = open_page(tmp_path / f"out/{stem}.html")
        page.pdf(path="printed.pdf", prefer_css_page_size=True)
        command = [require_executable("pdftotext"), "printed.pdf", "-"]
        html_pages = subprocess.check_output(command, text=True).split("\f")[:-1]
        for texts in html_pages, pdflatex(tmp_path / f"out/{stem}.tex"):
            seeds = [re.search(r"Variante? (\d)", text)[1] for text in texts]
            assert seeds == sorted("789" * page_count)
            assert all("Name:" in text for text in texts)
    run_cli("exercise", "--seed", "8", "--out", "single")
    assert read_solution_results()[47:94] == read_solution_results("single")


@pytest.mark.parametrize("layers", ["1,12,1", "3,4,3", "2,3,3,2,1", "1,3,2,1"])
def test_network_sheet_prints_weights_at_8_points_or_more(
    run_cli, open_page, tmp_path, layers
):
    run_cli("exercise", "--layers", layers, "--bias")
    page = open_page(tmp_path / "out/sheet.html")
    scales = page.locator("svg").evaluate_all("all => all.map(svg => svg.getScreenCTM().a)")
    assert all(DIAGRAM_FONT_POINTS * scale >= 8 for scale in scales)
    latex_sizes = re.findall(r"fontsize{(.*?)}", read_output("sheet.tex"))
    assert all(float(size) >= 8 for size in latex_sizes)
    text = page.text_content("body").replace("−", "-")
    weights = load_problem("out/problem.toml").weights
    assert all(f"{w:g}" in text for W in weights.W for w in W.flat)


def test_network_sheet_states_the_task_and_orders_the_neurons(run_cli, open_page, tmp_path):
    run_cli("exercise", "--layers", "1,3,1", "--activation", "tanh", "--lr", "0.25")
    text = open_page(tmp_path / "out/sheet.html").inner_text("body")
    text = " ".join(text.replace("\u2060", "").split())
    problem = load_problem("out/problem.toml")
    sample = f"x = {problem.X[0, 0]:g}, y = {problem.Y[0, 0]:g}".replace("-", "−")
    assert f"{sample}, with the learning rate η = 0.25" in text
    assert "tanh′(z) = 1 − a²" in text
    assert "neuron 1 | 1 1 | 2 1 | 3 2 | 1" in text
    assert "neuron 2 | 1 1 | 1 1 | 2 1 | 3" in text


def test_solution_groups_a_batch_by_sample(run_cli, open_page, tmp_path):
    run_cli("exercise", "--problem", get_problem_path("batch"))
    text = open_page(tmp_path / "out/solution.html").inner_text("body")
    assert text.count("sample 1:") == text.count("sample 2:") == 4
    assert text.count("the whole batch:") == 2


def test_descent_sheet_has_contours_only_in_the_solution(run_cli, open_page, tmp_path):
    run_cli("exercise", "--problem", get_problem_path("zigzag"))
    assert "<svg" not in read_output("sheet.html")
    assert "picture" not in read_output("sheet.tex")
    page = open_page(tmp_path / "out/solution.html")
    *contours, path = page.locator("svg > path, svg g path").all()
    assert len(contours) >= 5
    pixels = [*map(float, re.findall(r"-?[\d.]+", path.get_attribute("d")))]
    x_extent = pixels[0] - pixels[-2]
    y_extent = pixels[-1] - pixels[1]
    # From (2, 1) to (0.093312, −0.778688), with y growing downward
    assert y_extent / x_extent == pytest.approx(1.778688 / 1.906688, rel=0.01)


def test_graph_sheet_has_blanks_that_the_solution_fills(run_cli, open_page, tmp_path):
    run_cli("exercise", "--problem", get_problem_path("graph"))

    def read_diagram_numbers(name):
        diagram = open_page(tmp_path / "out" / name).locator("svg").first
        texts = diagram.locator("text").all_text_contents()
        return sorted(parse_number(text) for text in texts if re.fullmatch(r"−?\d+", text))

    inputs = [-2, 5, -4]
    values = [3, -12, 9, -3]
    local_derivatives = [1, 1, -4, 3, 6, 1, 1]
    adjoints = [1, 1, 1, 2, 2, 2, 3]
    assert read_diagram_numbers("sheet.html") == sorted(inputs)
    expected = sorted(inputs + values + local_derivatives + adjoints)
    assert read_diagram_numbers("solution.html") == expected
