"""The graph of an expression on pages and sheets."""

from pathlib import Path

import pytest

from helpers.problems import create_typed_problem
from micrograd_de.teaching.diagrams.expression import build_graph_scene
from micrograd_de.teaching.exercises.builder import build_sheet

EXPRESSIONS = [
    (["1 - a*b", "a=6", "b=3"], "f : c1 − v1"),
    (["1 / (1 + exp(-z))", "z=1"], "f : c2 ÷ v3"),
]


@pytest.mark.parametrize(("arguments", "title"), EXPRESSIONS)
def test_page_graph_shows_the_order_of_operands(run_cli, arguments, title):
    run_cli("explain", *arguments, "-o", "page.html")
    assert f">{title}<" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(("arguments", "title"), EXPRESSIONS)
def test_sheet_graph_shows_the_order_of_operands(run_cli, arguments, title):
    run_cli("exercise", *arguments, "--steps", "0", "-o", "sheet")
    assert f">{title}<" in Path("sheet/solution.html").read_text("utf-8")


def test_build_graph_scene_keeps_a_short_label_next_to_a_vertical_edge():
    sheet = build_sheet(create_typed_problem("exp(x)", {"x": 0}, steps=0))
    scene = build_graph_scene(sheet.expression, {}, blank="1", rankdir="TB")
    (edge,) = scene.edges
    (label,) = [text for text in scene.texts if text.key == edge.keys[0]]
    edge_x, _ = edge.points[-1]
    assert 0 < label.x + label.width - edge_x < 25  # about two digits
