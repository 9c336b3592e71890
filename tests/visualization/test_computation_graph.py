"""`draw_dot`: its arguments, and the choice between the full graph and the summary."""

import runpy
from pathlib import Path

import graphviz
import numpy as np
import pytest

import micrograd_de.engine
from helpers.diagrams import Layout, read_texts
from helpers.graph_models import (
    build_batch_loss,
    build_chain,
    build_product,
    build_random_graph,
    build_shared_node,
    differentiate,
)
from micrograd_de import MLP, Value, animate_backward, dot, draw_dot

ENGINE_PATHS = [
    Path(micrograd_de.engine.__file__),
    *sorted((Path(__file__).parents[1] / "data/engines").glob("*.py")),
]
each_view = pytest.mark.parametrize(
    "options", [{}, {"style": "circuit"}, {"summarize": True}], ids=str
)


@each_view
def test_draw_dot_is_deterministic(options):
    first = draw_dot(differentiate(build_batch_loss(sample_count=1)), **options)
    second = draw_dot(differentiate(build_batch_loss(sample_count=1)), **options)
    assert isinstance(first, graphviz.Digraph)
    assert first.source == second.source


@each_view
def test_draw_dot_leaves_gradients_blank_before_backward(options):
    assert "0" not in read_texts(draw_dot(build_product(), **options))


@each_view
@pytest.mark.parametrize(
    "label", ["w_{1}", "x<0", "w\\", "<a> <b>", "δ", r"\N\n\\", 'a&amp;"', "a|b]"]
)
def test_draw_dot_shows_a_label_as_typed(renderer, options, label):
    node = Value(1, label=label)
    assert label in read_texts(draw_dot(dot([node], [node]), highlight=node, **options))


@each_view
def test_draw_dot_escapes_control_characters(options):
    assert r"a\x00\n" in read_texts(draw_dot(Value(1, label="a\0\n"), **options))


@each_view
@pytest.mark.parametrize("path", ENGINE_PATHS, ids=lambda path: path.name)
def test_draw_dot_accepts_another_engine(path, options):
    value_class = runpy.run_path(str(path))["Value"]
    x = value_class(2.0)
    h = x * 3
    y = differentiate(h * h + h)
    texts = read_texts(draw_dot(y, highlight=x, **options))
    assert "39" in texts
    assert texts[0].endswith("= 39")
    assert "39" in read_texts(animate_backward(y, **options).frames[-1])


def test_draw_dot_summarizes_above_max_nodes():
    assert "|data|" not in draw_dot(build_chain(79)).source
    assert "|data|" in draw_dot(build_chain(80)).source


def test_draw_dot_summarizes_a_graph_with_too_many_edges():
    x = Value(1)
    assert "|data|" in draw_dot(dot([x] * 200, [x] * 200)).source


def test_draw_dot_rejects_a_large_graph_if_summarize_is_false():
    y = MLP(2, [16, 16, 1])([1, 2])
    with pytest.raises(ValueError, match=r"too large.*max_nodes.*draw_network"):
        draw_dot(y, summarize=False)
    assert draw_dot(y, 500, summarize=False).source.count(">data <") == 337 + 2 + 33 + 32


@pytest.mark.parametrize("container", [list, tuple, np.array, iter])
def test_draw_dot_draws_several_outputs_in_one_diagram(container):
    outputs = MLP(2, [2, 2])([1, 2])
    source = draw_dot(container(outputs)).source
    assert source.count(">data <") == 2 + 12 + 4 + 2
    assert source.count("#fff1c2") == 2


@pytest.mark.parametrize(
    ("value", "error"),
    [(3.0, TypeError), ("x", TypeError), ([Value(1), 2], TypeError), ([], ValueError)],
)
def test_draw_dot_rejects_what_is_not_a_value(value, error):
    with pytest.raises(error, match="value must be a Value"):
        draw_dot(value)


@pytest.mark.parametrize("function", [draw_dot, animate_backward])
@pytest.mark.parametrize(
    ("option", "value", "hint"),
    [
        ("style", "round", "box, circuit"),
        ("rankdir", "lr", "LR, TB, RL, BT"),
        ("format", "docx", "svg, png, pdf"),
        ("precision", -1, "from 0"),
        ("precision", 1.5, "integer"),
        ("max_nodes", 0, ">= 1"),
        ("summarize", "yes", "True, False or None"),
        ("highlight", "c", "a, b"),
        ("highlight", Value(2), "in the graph"),
        ("highlight", 2, "in the graph"),
    ],
)
def test_draw_dot_lists_the_valid_values_of_an_option(function, option, value, hint):
    with pytest.raises(ValueError, match=f"{option} must be.*{hint}"):
        function(build_product(), **{option: value})


def test_draw_dot_rejects_an_ambiguous_label():
    with pytest.raises(ValueError, match=r"highlight.*2 nodes"):
        draw_dot(Value(1, label="x") + Value(2, label="x"), highlight="x")


def test_draw_dot_format_is_the_default_of_pipe():
    assert draw_dot(build_product(), format="png").pipe().startswith(b"\x89PNG")


@each_view
@pytest.mark.parametrize(
    ("rankdir", "axis", "sign"), [("LR", 0, 1), ("RL", 0, -1), ("TB", 1, -1), ("BT", 1, 1)]
)
def test_draw_dot_rankdir_sets_the_direction(options, rankdir, axis, sign):
    layout = Layout(draw_dot(build_chain(1), rankdir=rankdir, **options))
    (source,) = (box for box in layout.texts if box.text.strip() == "x")
    (target,) = (box for box in layout.texts if "tanh" in box.text)
    offset = (target.left - source.left, target.top - source.top)
    assert sign * offset[axis] > 50


@each_view
def test_draw_dot_follows_a_rankdir_set_in_graph_attr(options):
    diagram = draw_dot(build_shared_node(), **options)
    expected = draw_dot(build_shared_node(), rankdir="TB", **options)
    diagram.node("note")
    expected.node("note")
    diagram.graph_attr["rankdir"] = "TB"
    assert diagram.pipe() == expected.pipe()


@each_view
@pytest.mark.parametrize("seed", range(4))
def test_draw_dot_has_no_overlap_on_an_irregular_graph(renderer, options, seed):
    diagram = draw_dot(differentiate(build_random_graph(seed, 15)[-1]), **options)
    Layout(diagram).assert_no_overlap()
    assert "edges give" not in diagram.source
