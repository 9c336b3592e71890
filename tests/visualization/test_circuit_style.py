"""The full graph as a circuit."""

import pytest

from helpers.diagrams import Layout, read_texts
from helpers.graph_models import (
    build_cs231n_neuron,
    build_sample_loss,
    build_shared_node,
    differentiate,
)
from micrograd_de import Value, dot, draw_dot


def read_wires(diagram):
    """Return (value, gradient) for each wire, by which text is directly above which."""
    boxes = Layout(diagram).texts
    return [
        (upper.text, lower.text)
        for upper in boxes
        for lower in boxes
        if 15 < upper.bottom - lower.bottom < 28
        and abs(upper.left + upper.right - lower.left - lower.right) < 4
    ]


def test_circuit_style_reproduces_the_cs231n_figure(renderer):
    diagram = draw_dot(differentiate(build_cs231n_neuron()), style="circuit", precision=2)
    assert {
        ("2.00", "−0.20"),
        ("−3.00", "−0.39"),
        ("−3.00", "0.20"),
        ("−1.00", "0.39"),
        ("−2.00", "−0.59"),
        ("v7 = 1.37", "−0.53"),
        ("0.73", "1.00"),
    } <= set(read_wires(diagram))
    assert {"×−1", "exp", "+1", "1 ÷ v7"} <= set(read_texts(diagram))
    assert diagram.source.count("shape=circle") == 8
    Layout(diagram).assert_legible()


def test_circuit_style_shows_the_contribution_of_each_branch():
    wires = read_wires(draw_dot(differentiate(build_shared_node()), style="circuit"))
    assert ("h = 6", "13") in wires
    assert sorted(gradient for value, gradient in wires if value == "6") == ["1", "6", "6"]


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        (lambda a, b: 1 - a, {"1 − a"}),
        (lambda a, b: a - 1, {"a − 1"}),
        (lambda a, b: a / 4, {"a ÷ 4"}),
        (lambda a, b: 2**a, {"2^a"}),
        (lambda a, b: a**2, {"a²"}),
        (lambda a, b: a * (1 - b), {"1 − b"}),
        (lambda a, b: 3 / b, {"3 ÷ b"}),
        (lambda a, b: (a + b) ** 2, {"v1²", "v1 = 9"}),
        (lambda a, b: Value(36, (a,), (12,), "**"), {"power"}),
        (lambda a, b: b / (a + b), {"b ÷ v1", "v1 = 9"}),
        (lambda a, b: dot([a], [b], 1), {"a · b", "+ 1"}),
    ],
)
def test_circuit_style_shows_the_order_of_operands(build, expected):
    output = build(Value(6, label="a"), Value(3, label="b"))
    assert expected <= set(read_texts(draw_dot(output, style="circuit")))


def test_circuit_style_is_legible_for_a_small_network(renderer):
    loss = differentiate(build_sample_loss([2, 2, 1]))
    Layout(draw_dot(loss, style="circuit")).assert_legible()
