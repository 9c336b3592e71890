"""Which gradients `draw_dot` shows, and what it marks."""

import math

import pytest

from helpers.diagrams import read_texts
from helpers.graph_models import build_sample_loss, differentiate
from micrograd_de import MLP, SGD, Value, cross_entropy, dot, draw_dot, squared_error
from micrograd_de.visualization.diagnostics import inspect_gradients
from micrograd_de.visualization.full_graph import FullGraph
from micrograd_de.visualization.styles import WARNING_COLOR

each_style = pytest.mark.parametrize("style", ["box", "circuit"])


def inspect(*outputs):
    return inspect_gradients(FullGraph(outputs))


@pytest.fixture
def lecture():
    """Return the nodes of L = (a·b + c)·f, with no gradient set."""
    a, b, c, f = map(Value, [2, -3, 10, -2])
    e = a * b
    d = e + c
    return {"a": a, "b": b, "c": c, "d": d, "e": e, "f": f, "L": d * f}


def test_inspect_gradients_shows_an_inner_node_without_warning():
    w = Value(3)
    x = Value(2)
    z = w * x
    (z * z + w).backward()
    assert inspect(z) == ({z: 12, w: 25, x: 36}, {}, False)


def test_inspect_gradients_accepts_gradients_set_one_at_a_time(lecture):
    expected = {}
    for name, gradient in zip("Ldfceab", [1, -2, 4, -2, -2, 6, -4]):
        lecture[name].grad = expected[lecture[name]] = gradient
        assert inspect(lecture["L"]) == (expected, {}, False)


@pytest.mark.parametrize(("name", "correct"), [("d", -2), ("a", 6), ("f", 4)])
def test_draw_dot_names_no_cause_for_a_wrong_gradient_set_by_hand(lecture, name, correct):
    lecture["L"].backward()
    lecture[name].grad = 5
    assert inspect(lecture["L"]).expected[lecture[name]] == correct
    source = draw_dot(lecture["L"]).source
    assert "edges give" in source
    assert "zero_grad" not in source


def test_inspect_gradients_shows_a_true_zero():
    x = Value(-1)
    assert inspect(differentiate(x.relu())).gradients[x] == 0


def test_inspect_gradients_hides_the_gradients_of_an_earlier_graph():
    w = Value(3)
    (w * w).backward()
    assert inspect(w + 1).gradients == {}


def test_inspect_gradients_accepts_several_outputs():
    outputs = MLP(2, [2, 2], seed=0)([1, 2])
    outputs[0].backward()
    report = inspect(*outputs)
    assert len(report.gradients) == 20
    assert not report.expected


@pytest.mark.parametrize(
    "build",
    [
        lambda: cross_entropy(MLP(2, [3, 2], seed=0)([1, 2]), [0, 1]),
        lambda: build_sample_loss([3, 4, 4, 1], "relu"),
        lambda: Value(-1).relu().sqrt(),
        lambda: Value(0).sqrt() * 2,
        lambda: Value(math.nan) * Value(math.inf) + 1,
        lambda: Value(1),
    ],
)
def test_draw_dot_marks_nothing_after_one_backward_pass(build):
    assert WARNING_COLOR not in draw_dot(differentiate(build())).source


@each_style
def test_draw_dot_marks_a_gradient_from_repeated_backward_passes(style):
    w = Value(3)
    for _ in range(3):
        output = differentiate(w * w)
    diagram = draw_dot(output, style=style)
    assert {"18", "edges give 6"} <= set(read_texts(diagram))
    assert "zero_grad" in diagram.source


def test_draw_dot_marks_a_forgotten_zero_grad_in_training():
    model = MLP(2, [2, 1], seed=0)
    differentiate(squared_error(model([1, 2]), 1))
    SGD(model.parameters(), lr=0.1).step()
    assert "zero_grad" in draw_dot(differentiate(squared_error(model([1, 2]), 1))).source


@each_style
def test_draw_dot_marks_data_changed_since_the_forward_pass(style):
    w = Value(3)
    output = differentiate(w * Value(2))
    assert "changed" not in draw_dot(output, style=style).source
    w.data -= 0.5 * w.grad
    texts = read_texts(draw_dot(output, style=style))
    assert texts.count("was 3") == texts.count("out of date") == 1
    assert "was 2" not in texts
    assert "changed since the forward pass" in " ".join(texts)


@pytest.mark.parametrize("bias", [None, 1])
def test_draw_dot_shows_the_previous_factors_of_a_dot(bias):
    w = [Value(2), Value(3)]
    x = [Value(5), Value(7)]
    z = dot(w, x, bias)
    w[1].data = x[0].data = 0.5
    texts = read_texts(draw_dot(z))
    assert [text for text in texts if text.startswith("was")] == ["was 5", "was 3"]


def test_draw_dot_explains_the_mark_on_one_term_of_a_sum():
    w = Value(3)
    term = w * 2
    (term + w * 5).backward()
    texts = read_texts(draw_dot(term))
    assert {"7", "edges give 2"} <= set(texts)
    assert "That is expected only if the node is also used outside this diagram." in texts
