"""`micrograd-de graph` prints the derivatives, and draws with the options of `draw_dot`."""

from pathlib import Path

import pytest
from PIL import Image

from helpers.diagrams import read_svg_texts
from micrograd_de.cli import main

SHARED_NODE = ("graph", "h = 3*x; y = h*h + h", "x=2")


def read_file_texts(name):
    return read_svg_texts(Path(name).read_bytes())


def test_graph_prints_the_gradient_and_draws(run_cli):
    out = run_cli("graph", "tanh(w*x + b)", "w=-3", "-o", "n.svg", "x=2", "b=6.5")
    assert "= 0.4621171573\ndf/dw = 1.572895466\ndf/dx = -2.359343199" in out
    assert out.endswith("wrote n.svg\n")
    assert [path.name for path in Path().iterdir()] == ["n.svg"]


def test_graph_evaluates_an_expression(run_cli):
    assert run_cli("graph", "2*x^2 + 1", "x=3").endswith("= 19\ndf/dx = 12\n")


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["foo(x)", "x=1"], "foo"),
        (["log(x)", "x=0"], "undefined"),
        (["x", "x=1", "-o", "a.docx"], "must end in"),
        (["x", "x=1", "-o", ""], "must name a file"),
        (["x", "x=1", "-o", "a.svg", "--style", "round"], "circuit"),
        (["x", "x=1", "-o", "a.svg", "--rankdir", "up"], "TB"),
        (["x", "x=1", "-o", "a.svg", "--precision", "99"], "precision"),
        (["a*b", "a=1", "b=2", "-o", "a.gif", "--highlight", "c"], "(a, b)"),
        (["x", "x=1", "--style", "circuit"], "--style requires -o"),
    ],
)
def test_graph_rejects_invalid_arguments(run_cli_expect_error, argv, cause):
    assert cause in run_cli_expect_error("graph", *argv)
    assert not list(Path().iterdir())


def test_graph_summarizes_above_max_nodes(run_cli):
    command = ["graph", "+".join(["x*x"] * 45), "x=1", "-o", "a.svg"]
    run_cli(*command)
    assert "45 nodes" in read_file_texts("a.svg")
    run_cli(*command, "--max-nodes", "100")
    assert read_file_texts("a.svg").count("data") == 90


def test_graph_diagram_shows_the_gradients(run_cli):
    run_cli("graph", "x*y + x", "x=3", "y=16", "-o", "a.svg")
    assert "17" in read_file_texts("a.svg")


def test_graph_diagram_shows_the_order_of_operands(run_cli):
    run_cli("graph", "1 - a*b", "a=6", "b=3", "-o", "a.svg")
    assert {"v1 = a × b", "f = 1 − v1", "−17"} <= set(read_file_texts("a.svg"))


def test_graph_diagram_accepts_a_sum_calculated_without_roundoff(run_cli):
    run_cli("graph", "relu(x+y-0.3)", "x=0.1", "y=0.2", "-o", "a.svg")
    assert "out of date" not in read_file_texts("a.svg")


def test_graph_passes_style_precision_and_highlight(run_cli):
    run_cli(*SHARED_NODE, "-o=a.svg", "--style=circuit", "--precision=1", "--highlight=h")
    texts = read_file_texts("a.svg")
    assert {"×3", "39.0"} <= set(texts)
    assert texts[0].startswith("∂y/∂h = ")
    assert texts[0].endswith("6.0 + 6.0 + 1.0 = 13.0")


@pytest.mark.parametrize(("rankdir", "is_wide"), [("LR", True), ("TB", False)])
def test_graph_passes_rankdir(run_cli, rankdir, is_wide):
    run_cli(*SHARED_NODE, "-o", "a.png", "--rankdir", rankdir)
    with Image.open("a.png") as image:
        assert (image.width > image.height) == is_wide


def test_graph_animates_into_a_gif(run_cli):
    assert run_cli(*SHARED_NODE, "-o", "a.gif").endswith("wrote a.gif\n")
    with Image.open("a.gif") as image:
        assert image.n_frames == 4


def test_graph_reports_an_unsupported_format_in_one_line(renderer, tmp_path, capfd):
    assert main(["graph", "x*y", "x=1", "y=2", "-o", str(tmp_path / "a.cgimage")]) == 2
    out, err = capfd.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "cgimage" in err
    assert len(err) < 200
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("argv", "expected", "title"),
    [
        (SHARED_NODE[1:], "y = 42\ndy/dx = 39\n", "y = v1 + h"),
        (["f=x*y; f+x", "x=2", "y=3"], "v1 = 8\ndv1/dx = 4\ndv1/dy = 2\n", "v1 = f + x"),
        (["q=3*x; q+x", "x=2"], "f = 8\ndf/dx = 4\n", "f = q + x"),
        (["3*x", "x=2"], "f = 3*x = 6\ndf/dx = 3\n", "f = 3 × x"),
    ],
)
def test_graph_names_the_output_as_the_diagram_does(run_cli, argv, expected, title):
    assert run_cli("graph", *argv, "-o", "a.svg") == f"{expected}wrote a.svg\n"
    assert title in read_file_texts("a.svg")
