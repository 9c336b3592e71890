"""`Diagram`: rendering with either Graphviz, and writing files."""

import sys
from pathlib import Path

import graphviz
import pytest
from PIL import Image

from helpers.diagrams import read_texts
from helpers.graph_models import build_product
from micrograd_de import MLP, draw_dot, draw_network

MAGIC_BYTES = {"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF"}


@pytest.fixture
def diagram(tmp_path, monkeypatch):
    """A diagram, in an empty working directory that contains the home directory."""
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path.parent / "font-cache"))
    return draw_dot(build_product())


def list_files():
    return {path.as_posix() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("format", MAGIC_BYTES)
def test_render_writes_each_format(renderer, diagram, format):
    diagram.render(f"a.{format}")
    diagram.render("b", format=format)
    assert list_files() == {f"a.{format}", "b", f"b.{format}"}
    assert Path(f"a.{format}").read_bytes().startswith(MAGIC_BYTES[format])
    assert Path("b").read_text("utf-8") == diagram.source


def test_diagram_shows_inline_in_a_notebook(renderer, diagram):
    assert "<svg" in diagram._repr_mimebundle_()["image/svg+xml"]


@pytest.mark.parametrize(
    ("name", "format", "magic"),
    [
        ("a.png", "png", b"\x89PNG"),
        ("a.PNG", None, b"\x89PNG"),
        ("a.jpg", None, b"\xff\xd8"),
    ],
)
def test_render_takes_the_format_from_the_extension(renderer, diagram, name, format, magic):
    assert diagram.render(name, format=format) == name
    assert list_files() == {name}
    assert Path(name).read_bytes().startswith(magic)


def test_render_honors_dpi(renderer, diagram):
    with (
        Image.open(diagram.render("low.png", dpi=100)) as low,
        Image.open(diagram.render("high.png", dpi=300)) as high,
    ):
        assert high.width / low.width == pytest.approx(3, rel=0.02)
    assert "dpi" not in diagram.source


def test_render_honors_engine(renderer, diagram):
    diagram.render("a.svg", engine="circo")
    assert Path("a.svg").read_bytes() != diagram.pipe()


def test_render_rejects_an_engine_for_a_fixed_layout(diagram):
    with pytest.raises(TypeError, match="engine"):
        draw_network(MLP(1, [1])).render("a.svg", engine="circo")


def test_render_writes_the_source_to_filename_beside_outfile(diagram):
    assert diagram.render("a.gv", "out", outfile="b.svg") == str(Path("out/b.svg"))
    assert list_files() == {"out/a.gv", "out/b.svg"}


@pytest.mark.parametrize(
    ("call", "error", "parameter"),
    [
        (lambda d: d.render("a.png", format="svg"), ValueError, "path"),
        (lambda d: d.render("a.docx"), ValueError, "path"),
        (lambda d: d.render("images/"), ValueError, "path"),
        (lambda d: d.render(""), ValueError, "path"),
        (lambda d: d.render(outfile=""), ValueError, "path"),
        (lambda d: d.render(outfile="a"), ValueError, "path"),
        (lambda d: d.render("a", format="docx"), ValueError, "format"),
        (lambda d: d.render("a.png", outfile="b.png"), ValueError, "filename"),
        (lambda d: d.render("a.png", engine="dots"), ValueError, "engine.*neato"),
        (lambda d: d.render("a.png", dpi=0), ValueError, "dpi"),
        (lambda d: d.render("a.svg", dpi=300), TypeError, "dpi"),
        (lambda d: d.render("a.png", fromat="png"), TypeError, "fromat"),
        (
            lambda d: d.render("a.png", raise_if_result_exists=True),
            FileExistsError,
            "a.png",
        ),
        (lambda d: d.save("a.png"), ValueError, "filename"),
    ],
)
def test_render_loses_no_file_on_an_invalid_argument(diagram, call, error, parameter):
    Path("a.png").write_text("old")
    with pytest.raises(error, match=parameter):
        call(diagram)
    assert list_files() == {"a.png"}
    assert Path("a.png").read_text() == "old"


def test_render_loses_no_file_if_graphviz_fails(renderer, diagram):
    for name in "a", "a.svg":
        Path(name).write_text("old")
    diagram.body.append("{")
    with pytest.raises(ValueError, match="Graphviz could not"):
        diagram.render("a")
    assert Path("a").read_text() == Path("a.svg").read_text() == "old"


def test_render_expands_a_tilde(diagram):
    diagram.render("~/a.svg")
    diagram.render("~/lr0.5")
    diagram.render("c.gv", "~", cleanup=True)
    diagram.save("~/d.gv")
    names = ["a.svg", "lr0.5", "lr0.5.svg", "c.gv.svg", "d.gv"]
    assert list_files() == {f"home/{name}" for name in names}


def test_view_uses_the_default_filename(renderer, diagram, monkeypatch):
    opened_paths = []
    monkeypatch.setattr(graphviz, "view", lambda path: opened_paths.append(str(path)))
    assert [diagram.view()] == opened_paths == ["Picture.gv.svg"]


def test_pipe_decodes_with_an_encoding(diagram):
    assert "<svg" in diagram.pipe(encoding="utf-8")


def test_pipe_ignores_modules_in_the_working_directory(diagram, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    Path("pygraphviz.py").write_text("raise SystemExit(1)")
    assert "a" in read_texts(diagram)


@pytest.mark.skipif(sys.platform == "win32", reason="the fake dot is a shell script")
def test_pipe_falls_back_if_dot_lacks_a_plugin(tmp_path, monkeypatch, capfd):
    message = 'Error: Layout type: "nop2" not recognized. Use one of: dot'
    (tmp_path / "dot").write_text(f"#!/bin/sh\necho '{message}' >&2\nexit 1\n")
    (tmp_path / "dot").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    network = draw_network(MLP(1, [1], seed=0))
    assert all(read_texts(network) for _ in range(5))  # a crash there is intermittent
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(ValueError, match=r"nop2.*plugin.*pygraphviz"):
        network.pipe()
    assert capfd.readouterr().err == ""


def test_pipe_names_both_sources_of_graphviz_if_it_is_missing(diagram, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(ImportError, match=r"graphviz\.org.*pygraphviz"):
        diagram.pipe()
