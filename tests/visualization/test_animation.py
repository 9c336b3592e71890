"""`animate_backward`: the frames, and the files that they become."""

import io
import sys
from pathlib import Path

import pytest
from PIL import Image

from helpers.diagrams import Layout, read_texts
from helpers.graph_models import (
    build_batch_loss,
    build_cs231n_neuron,
    build_rnn_loss,
    build_sample_loss,
    build_shared_node,
    differentiate,
)
from micrograd_de import Value, animate_backward, draw_dot
from micrograd_de.common.graph import sort_topologically
from micrograd_de.visualization.backward_trace import trace_nodes
from micrograd_de.visualization.full_graph import FullGraph
from micrograd_de.visualization.styles import ACTIVE_COLOR


@pytest.fixture
def animation(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return animate_backward(build_shared_node())


def test_trace_nodes_accumulates_the_gradients():
    graph = FullGraph([build_shared_node()])
    steps = [
        (graph.names[node], {graph.names[key]: value for key, value in gradients.items()})
        for node, gradients in trace_nodes(graph)
    ]
    assert steps == [
        ("y", {"y": 1, "v1": 1, "h": 1}),
        ("v1", {"y": 1, "v1": 1, "h": 13}),
        ("h", {"y": 1, "v1": 1, "h": 13, "x": 39, "3": 26}),
    ]


def test_trace_nodes_follows_the_order_of_backward():
    x = Value(1)
    first = x.exp()
    second = x.sin()
    output = second * first
    order = [node for node, _ in trace_nodes(FullGraph([output]))]
    assert order == output.topological_order()[::-1]


@pytest.mark.parametrize("summarize", [False, True])
def test_animate_backward_changes_no_gradient(summarize):
    output = build_shared_node()
    nodes = sort_topologically([output])
    for node in nodes:
        node.grad = 7.0
    frames = animate_backward(output, summarize=summarize).frames
    assert all(node.grad == 7 for node in nodes)
    assert "39" in read_texts(frames[-1])


def test_animate_backward_starts_with_the_forward_pass():
    frames = animate_backward(differentiate(build_shared_node())).frames
    assert read_texts(frames[0]) == [
        "Forward pass",
        *read_texts(draw_dot(build_shared_node())),
    ]


def test_animate_backward_highlights_one_node_and_its_edges(animation):
    for frame, node_id in zip(animation.frames[1:], ["n4", "n3", "n2"], strict=True):
        marked = [line for line in frame.body if "->" in line and ACTIVE_COLOR in line]
        assert sum(f"-> {node_id} " in line for line in marked) == 2
        assert all(node_id in line.partition("->")[2] for line in marked)


def test_animate_backward_shows_a_branch_once_it_has_contributed():
    frames = animate_backward(build_shared_node(), style="circuit").frames
    assert [read_texts(frame).count("6") for frame in frames] == [3, 3, 5, 5]


@pytest.mark.parametrize(
    ("build", "options"),
    [
        (lambda: build_sample_loss([2, 2, 1]), {}),
        (build_shared_node, {"rankdir": "TB", "highlight": "x"}),
        (build_cs231n_neuron, {"style": "circuit"}),
        (lambda: build_batch_loss(activation="relu"), {}),
        (lambda: build_rnn_loss(60, sequence_count=1), {}),
    ],
)
def test_animate_backward_keeps_one_layout(renderer, build, options):
    first, *others = map(Layout, animate_backward(build(), **options).frames)
    for layout in others:
        assert (layout.size, layout.positions) == (first.size, first.positions)


@pytest.mark.parametrize("build", [build_batch_loss, build_rnn_loss])
def test_animate_backward_of_a_summary_ends_at_the_true_gradients(build):
    frames = animate_backward(build()).frames
    expected = read_texts(draw_dot(differentiate(build())))
    assert read_texts(frames[-1])[1:] == expected
    assert len(frames) == 1 + {build_batch_loss: 8, build_rnn_loss: 12}[build]


def test_animation_save_writes_a_gif(renderer, animation):
    assert animation.save("a.gif", duration=0.5) == ["a.gif"]
    with Image.open("a.gif") as image:
        assert (image.n_frames, image.info["duration"], image.info["loop"]) == (4, 500, 0)


@pytest.mark.parametrize(
    ("extension", "magic"), [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<?xml")]
)
def test_animation_save_writes_numbered_files(animation, extension, magic):
    paths = list(map(Path, animation.save(f"slides/a.{extension}")))
    assert paths == [Path(f"slides/a-0{index}.{extension}") for index in range(4)]
    assert sorted(Path("slides").iterdir()) == paths
    assert all(path.read_bytes().startswith(magic) for path in paths)


@pytest.mark.parametrize(
    ("name", "options", "error", "parameter"),
    [
        ("a.mp4", {}, ValueError, "path"),
        ("a.gif", {"duration": 0}, ValueError, "duration"),
        ("a.gif", {"duration": 500}, ValueError, "duration.*seconds"),
        ("a.gif", {"duration": 0.001}, ValueError, "duration.*seconds"),
        ("a.pdf", {"duration": 1}, TypeError, "duration"),
        ("a.svg", {"dpi": 300}, TypeError, "dpi"),
    ],
)
def test_animation_save_rejects_invalid_arguments(
    animation, name, options, error, parameter
):
    with pytest.raises(error, match=parameter):
        animation.save(name, **options)
    assert not list(Path().iterdir())


def test_animation_save_replaces_no_file_if_one_cannot_be_written(animation):
    Path("a-00.svg").write_text("old")
    Path("a-03.svg").mkdir()
    with pytest.raises(ValueError, match=r"a-03\.svg"):
        animation.save("a.svg")
    assert Path("a-00.svg").read_text() == "old"


@pytest.mark.parametrize(
    "leftover_names", [["a-04.svg", "a-05.svg"], ["a-07.svg"], ["a-000.svg", "a-001.svg"]]
)
def test_animation_save_rejects_leftover_frames(animation, leftover_names):
    names = ["a-00.svg", *leftover_names]
    for name in names:
        Path(name).write_text("old")
    with pytest.raises(FileExistsError, match=", ".join(leftover_names)):
        animation.save("a.svg")
    contents = {path.name: path.read_text() for path in Path().iterdir()}
    assert contents == dict.fromkeys(names, "old")


def test_animation_save_replaces_its_frames_and_ignores_unrelated_files(animation):
    unrelated_paths = list(map(Path, ["a-2024.svg", "a-04.png", "ba-04.svg", "a.svg"]))
    for path in [*unrelated_paths, Path("a-00.svg")]:
        path.write_text("old")
    animation.save("a.svg")
    assert Path("a-00.svg").read_bytes().startswith(b"<?xml")
    assert all(path.read_text() == "old" for path in unrelated_paths)


def test_animation_save_names_pillow_if_it_is_missing(animation, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(ImportError, match="pip install pillow"):
        animation.save("a.gif")
    assert animation._repr_html_().startswith("<img")


@pytest.mark.slow
def test_animation_plays_as_notebook_html(animation, browser):
    page = browser.new_page()
    page.set_content(animation._repr_html_())
    screenshots = set()
    for _ in range(3):
        screenshots.add(page.locator("img").screenshot())
        page.wait_for_timeout(1600)
    page.close()
    assert len(screenshots) > 1
    for screenshot in screenshots:
        darkest, _ = Image.open(io.BytesIO(screenshot)).convert("L").getextrema()
        assert darkest < 50
