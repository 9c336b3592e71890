"""The full graph in the default style."""

import pytest

from helpers.diagrams import Layout, read_texts
from helpers.graph_models import (
    build_cs231n_neuron,
    build_kernel,
    build_product,
    build_sample_loss,
    build_shared_node,
    differentiate,
)
from micrograd_de import MLP, Value, cross_entropy, dot, draw_dot
from micrograd_de.visualization.styles import HIGHLIGHT_COLOR


def find_statement(diagram, node_id):
    (statement,) = (line for line in diagram.body if line.startswith(f"\t{node_id} [label"))
    return statement


def test_box_style_shows_the_factors_of_the_chain_rule(renderer):
    texts = read_texts(draw_dot(differentiate(build_product() * 7)))
    assert texts[:5] == ["a", "data", "2", "grad", "−21"]
    assert texts[5:7] == ["−3", "2"]  # the edges from a and b to their product
    assert texts[12:17] == ["v1 = a × b", "data", "−6", "grad", "7"]


def test_box_style_puts_each_local_derivative_on_its_own_edge():
    diagram = draw_dot(Value(6) / Value(2))
    assert "n0:e -> n2_operands:number0:w" in diagram.source
    assert "n1:e -> n2_operands:number1:w" in diagram.source
    first_lane, second_lane = find_statement(diagram, "n2_operands").split("number1")
    assert "> 0.5 <" in first_lane
    assert "> −1.5 <" in second_lane


def test_box_style_draws_two_edges_for_a_square():
    a = Value(3)
    assert draw_dot(a * a).source.count("n0:e -> n1_operands") == 2


def test_box_style_distinguishes_inputs_constants_and_outputs():
    diagram = draw_dot(build_product())
    statements = [find_statement(diagram, f"n{index}") for index in range(5)]
    outlines = [statement.split("<table")[1] for statement in statements]
    assert len(set(outlines)) == 4
    assert ["dashed" in line for line in outlines] == [False, False, False, True, False]
    assert ["rounded" in line for line in outlines] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("build", "title"),
    [
        (lambda a, b: a + b, "f = a + b"),
        (lambda a, b: b - a, "f = b − a"),
        (lambda a, b: a * b, "f = a × b"),
        (lambda a, b: b / a, "f = b ÷ a"),
        (lambda a, b: b**a, "f = b^a"),
        (lambda a, b: 1 - a * b, "f = 1 − v1"),
        (lambda a, b: 1 / (1 + (-a).exp()), "f = 1 ÷ v3"),
        (lambda a, b: Value(1, (b, a), (0, 1), "atan2"), "f = atan2(b, a)"),
    ],
)
def test_box_style_shows_the_operands_in_their_order(build, title):
    assert title in read_texts(draw_dot(build(Value(6, label="a"), Value(3, label="b"))))


def test_box_style_applies_precision():
    texts = read_texts(draw_dot(differentiate(build_cs231n_neuron()), precision=1))
    assert {"2.0", "−0.2", "0.7", "1.4"} <= set(texts)


def test_box_style_groups_neurons_and_layers():
    diagram = draw_dot(differentiate(build_sample_loss([2, 3, 1])))
    texts = read_texts(diagram)
    assert {"layer L1", "layer L2", "L1.N1", "L1.N2", "L1.N3", "L2.N1"} <= set(texts)
    assert texts.count("z = Σ w·x + b") == 4
    assert texts.count("a = tanh(z)") == 3
    assert any(text.endswith("= L2.N1.z − y1") for text in texts)


def test_box_style_lists_the_operands_of_a_neuron_in_their_order():
    texts = read_texts(draw_dot(build_sample_loss([2, 2, 1])))
    expected = ["L2.N1.w1", "L1.N1.a", "L2.N1.w2", "L1.N2.a", "L2.N1.b"]
    assert [text for text in texts if text in expected] == expected


def test_box_style_names_inputs_targets_and_weights():
    cost = differentiate(cross_entropy(MLP(2, [3, 2], seed=0)([1, 2]), [0, 1]))
    assert {"x1", "x2", "y1", "L1.N3.w1"} <= set(read_texts(draw_dot(cost)))


def test_box_style_gives_unlabeled_neurons_distinct_names():
    x = [Value(1), Value(2)]
    texts = read_texts(draw_dot([dot([3, 4], x).relu(), dot([5, 6], x).relu()]))
    assert {"a1 = relu(z1)", "a2 = relu(z2)", "layer"} <= set(texts)


@pytest.mark.parametrize(
    "build",
    [
        lambda: build_sample_loss([2, 3, 1]),
        lambda: build_kernel(use_dot=True),
        lambda: build_kernel(use_dot=False),
        build_cs231n_neuron,
    ],
    ids=["2-3-1", "kernel with dot", "kernel with products", "sigmoid"],
)
def test_box_style_is_legible(renderer, build):
    Layout(draw_dot(differentiate(build()))).assert_legible()


@pytest.mark.parametrize("rankdir", ["LR", "TB", "RL", "BT"])
def test_box_style_has_no_overlap_in_a_network(renderer, rankdir):
    loss = differentiate(build_sample_loss([3, 4, 4, 1]))
    Layout(draw_dot(loss, rankdir=rankdir)).assert_no_overlap()


def test_box_style_names_and_colors_each_use_of_a_shared_weight():
    diagram = draw_dot(build_kernel())
    assert read_texts(diagram).count("w2") == 1 + 4
    colors_by_source = {}
    for line in diagram.body:
        if ":name" in line:
            source = line.split(":")[0]
            colors_by_source.setdefault(source, set()).add(line.split('color="')[1][:7])
    assert all(len(colors) == 1 for colors in colors_by_source.values())
    assert len(set.union(*colors_by_source.values())) == 3 + 4  # x1 and x6 have one use


def test_box_style_highlights_only_the_paths_from_a_node():
    diagram = draw_dot(build_shared_node(), highlight="h")
    statements = [find_statement(diagram, f"n{index}") for index in range(5)]
    assert [HIGHLIGHT_COLOR in line for line in statements] == [False] * 2 + [True] * 3
    arrows = [line for line in diagram.body if "->" in line and "arrowhead" not in line]
    assert [HIGHLIGHT_COLOR in line for line in arrows] == [False] * 2 + [True] * 4
