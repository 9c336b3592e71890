"""The network diagram as a browser lays out its text."""

from itertools import combinations

import pytest

from helpers.problems import load_named_problem
from micrograd_de import MLP, draw_network

GET_TEXT_BOUNDS = """[...document.querySelectorAll("text")]
  .map((text) => text.getBoundingClientRect().toJSON())"""
DRAW_ARGUMENTS = {
    "branching": [load_named_problem("branching")],
    "softmax": [load_named_problem("softmax")],
    "batch": [load_named_problem("batch")],
    "2-3-2": [MLP(2, [3, 2], seed=1), [-0.123456, 100], [1, 0]],
    "3-4-1": [MLP(3, [4, 1], seed=1), [1, 2, 3], [1]],
    "2-16-16-1": [MLP(2, [16, 16, 1], seed=1), [1, 2], [1]],
}


@pytest.mark.parametrize("name", DRAW_ARGUMENTS)
def test_draw_network_overlaps_and_clips_no_text(open_page, renderer, tmp_path, name):
    path = tmp_path / "network.svg"
    draw_network(*DRAW_ARGUMENTS[name], lang="de", threshold=True).render(outfile=path)
    page = open_page(path)
    bounds = page.evaluate(GET_TEXT_BOUNDS)
    right_edge = page.evaluate("document.documentElement.getBoundingClientRect().right")
    for first, second in combinations(bounds, 2):
        overlap = min(first["right"], second["right"]) - max(first["left"], second["left"])
        assert overlap <= 0 or abs(first["top"] - second["top"]) > 0.85 * first["height"]
    assert all(0 <= box["left"] < box["right"] <= right_edge for box in bounds)


def test_draw_network_fits_a_notebook_cell(open_page, tmp_path):
    diagram = draw_network(load_named_problem("branching"))
    svg = diagram._repr_mimebundle_()["image/svg+xml"]
    path = tmp_path / "cell.html"
    path.write_text(f"<meta charset=utf-8>{svg}", "utf-8")
    box = open_page(path, size=(800, 600)).locator("svg").bounding_box()
    assert 700 < box["width"] <= 800
    assert box["height"] < 500
    assert "run this cell again" in repr(diagram)  # what an untrusted notebook shows
