"""`explain` and `draw_network`. The reference results are PyTorch's, in float64."""

import os
import runpy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pytest
from pytest import approx

from helpers.problems import load_named_problem
from micrograd_de import (
    MLP,
    Value,
    binary_cross_entropy,
    cross_entropy,
    draw_network,
    engine,
    explain,
    train,
)


class Reference(NamedTuple):
    cost: float
    cost_after_step: float
    delta: list
    grad_w: list


REFERENCES = {
    "mazur": Reference(
        cost=0.298371,
        cost_after_step=0.291028,
        delta=[[0.008771, 0.009954], [0.138499, -0.038098]],
        grad_w=[
            [[0.000439, 0.000877], [0.000498, 0.000995]],
            [[0.082167, 0.082668], [-0.022603, -0.022740]],
        ],
    ),
    "binary": Reference(
        cost=0.313262,
        cost_after_step=0.271670,
        delta=[[-0.268941, 0], [-0.268941]],
        grad_w=[[[-0.268941, -0.268941, 0.268941], [0, 0, 0]], [[-0.268941, 0]]],
    ),
    "no-half": Reference(
        cost=0.995061,
        cost_after_step=0.993642,
        delta=[[0.002460, 0.004921, 0], [0.004921]],
        grad_w=[[[0.009842], [0.019683], [0]], [[0.019683, 0.019683, 0]]],
    ),
    "softmax": Reference(
        cost=2.104131,
        cost_after_step=0.791304,
        delta=[[0.107525, 1.209547], [0.546549, 0.331499, -0.878048]],
        grad_w=[
            [[0.107525, 0.215050], [1.209547, 2.419095]],
            [[1.093099, 0.819824], [0.662998, 0.497248], [-1.756097, -1.317073]],
        ],
    ),
    "batch": Reference(
        cost=0.5,
        cost_after_step=0.140005,
        delta=[[-1, 2], [-1]],
        grad_w=[[[-1, -0.5], [3, 4]], [[-0.5, -4]]],
    ),
}


@dataclass(eq=False)
class MinimalNode:
    """The five fields, with no label and no method."""

    data: float
    parents: tuple = ()
    local_grads: tuple = ()
    op: str = ""
    grad: float = 0.0


@pytest.mark.parametrize("name", REFERENCES)
def test_explain_matches_reference(name):
    reference = REFERENCES[name]
    walkthrough = explain(load_named_problem(name))
    assert walkthrough.cost == approx(reference.cost, abs=1e-6)
    layers = zip(
        walkthrough.delta + walkthrough.grad_w,
        reference.delta + reference.grad_w,
        strict=True,
    )
    for actual, expected in layers:
        assert np.array(actual) == approx(np.array(expected), abs=1e-6)
    assert f"→ {reference.cost_after_step:.4f}" in str(walkthrough)


def test_explain_averages_over_the_batch():
    walkthrough = explain(load_named_problem("batch"))
    assert walkthrough.grad_b == [[-0.5, 2], [-1]]
    assert "∂E/∂w¹₁₁ = (∂C₁/∂w¹₁₁ + ∂C₂/∂w¹₁₁)/2 = (−2 + 0)/2 = −1\n" in str(walkthrough)


def test_explain_sums_over_the_batch():
    walkthrough = explain(load_named_problem("batch"), reduction="sum")
    assert walkthrough.cost == 1
    assert "∂C₂/∂w¹₁₁ = −2 + 0 = −2\n" in str(walkthrough)


def test_explain_abridges_a_long_sum():
    assert "E = (C₁ + C₂ + C₃ + ⋯)/200" in str(explain(load_named_problem("moons")))


def test_explain_shows_the_requested_sample():
    walkthrough = explain(load_named_problem("batch"), sample=1)
    assert walkthrough.delta == [[0, 2], [-1]]
    text = " ".join(str(walkthrough).split())
    assert "sample 2. x₁ x₂ y sample 1 2 1 −5 sample 2 1 3 −6" in text


def test_explain_gives_the_same_grad_b_for_thresholds():
    problem = load_named_problem("batch")
    assert explain(problem, threshold=True).grad_b == explain(problem).grad_b
    assert not problem.threshold


def test_explain_shows_logits_and_sigmoid_outputs_alike():
    logit_model = MLP(2, [3, 1], output="linear", seed=1)
    sigmoid_model = MLP(2, [3, 1], output="sigmoid", seed=1)
    walkthrough = explain(logit_model, [1, 2], 1, loss=binary_cross_entropy)
    assert str(walkthrough) == str(
        explain(sigmoid_model, [1, 2], 1, loss=binary_cross_entropy)
    )
    assert walkthrough.a[-1] == approx([sigmoid_model([1, 2]).data])
    assert "δ²₁ = (a²₁ − y)/(a²₁ (1 − a²₁)) · a²₁ (1 − a²₁)" in str(walkthrough)


def test_explain_shows_softmax_probabilities_without_overflow():
    assert sum(explain(load_named_problem("softmax")).a[-1]) == approx(1)
    walkthrough = explain(MLP.from_weights([[[0], [1000]]]), 1, 0, loss=cross_entropy)
    assert walkthrough.cost == 1000
    assert walkthrough.a == [[0, 1]]
    assert walkthrough.delta == [[-1, 1]]


def test_explain_and_draw_network_use_the_recorded_loss():
    model = MLP(2, [3, 2], seed=1)
    train(model, [[0, 1], [1, 0]], [0, 1], cross_entropy, epochs=5)
    cost = cross_entropy(model([0, 1]), 0).data
    assert explain(model, [0, 1], 0).cost == approx(cost)
    assert f"{cost:.4f}" in draw_network(model, [0, 1], 0).source
    assert "softmax" in draw_network(model).source


def test_explain_and_draw_network_require_loss_after_a_custom_one():
    model = MLP(1, [1], seed=0)
    train(model, [0, 1], [0, 1], lambda a, y: binary_cross_entropy(a, y))
    for view in explain, draw_network:
        with pytest.raises(ValueError, match="loss="):
            view(model, 1, 1)
    assert "a₁" in draw_network(model, 1).source  # nothing in it depends on the loss


def test_draw_network_shows_the_first_of_several_inputs_without_targets():
    model = MLP.from_weights([[[2, 3]]])
    assert "47" in draw_network(model, [[10, 9], [1, 1], [0, 0]]).source


def test_explain_differentiates_a_custom_loss():
    model = MLP.from_weights([[[2]]], output="tanh")
    walkthrough = explain(model, 0.25, 1, loss=lambda a, y: (a[0] - y[0]) ** 4)
    a = np.tanh(0.5)
    assert walkthrough.delta == [[approx(4 * (a - 1) ** 3 * (1 - a * a))]]
    assert f"δ₁ = ∂C/∂a₁ tanh′(z₁) ≈ (−{4 * (1 - a) ** 3:.4f})" in str(walkthrough)


def test_explain_accepts_a_pasted_copy_of_the_engine():
    def build_neuron(value_class):
        w = value_class(-3, label="w")
        x = value_class(2, label="x")
        return (w * x + 6.5).tanh() ** 2

    pasted_class = runpy.run_path(engine.__file__)["Value"]
    assert pasted_class is not Value
    output = build_neuron(pasted_class)
    assert str(explain(output, lr=0.1)) == str(explain(build_neuron(Value), lr=0.1))
    assert output.grad == 0


@pytest.mark.parametrize("extension", ["txt", "html", "tex", "svg"])
def test_explain_accepts_a_node_with_only_the_five_fields(tmp_path, extension):
    x = MinimalNode(3)
    square = MinimalNode(9, (x, x), (3, 3), "*")
    walkthrough = explain(MinimalNode(729, (square,), (243,), "cube"))
    assert "∂f/∂v1 = 1458" in str(walkthrough)  # 6·x⁵
    walkthrough.save(tmp_path / f"cube.{extension}")
    assert "cube" in (tmp_path / f"cube.{extension}").read_text("utf-8")


@pytest.mark.parametrize("local_grads", [(), (MinimalNode(6),)], ids=["missing", "node"])
def test_explain_rejects_invalid_local_grads(local_grads):
    with pytest.raises((ValueError, TypeError), match="local_grads"):
        explain(MinimalNode(9, (MinimalNode(3),), local_grads, "square"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("x", [1]),
        ("loss", cross_entropy),
        ("index_order", "nonsense"),
        ("reduction", "mean"),
        ("sample", 99),
        ("threshold", True),
        ("batch_size", 2),
        ("negative_delta", True),
    ],
)
def test_explain_rejects_network_argument_for_a_value(name, value):
    with pytest.raises(TypeError, match=f"got {name}"):
        explain(Value(1) * 2, **{name: value})


@pytest.mark.parametrize("name", ["unbiased", "layers_without_bias", "weights"])
def test_explain_rejects_unknown_argument(name):
    with pytest.raises(TypeError, match=name):
        explain(MLP(1, [1]), 1, 0, **{name: (0,)})


def test_explain_rejects_a_list_of_values():
    with pytest.raises(TypeError, match=r"model must be .* got list"):
        explain([Value(1), Value(2)])


def test_explain_and_draw_network_require_x_with_y():
    with pytest.raises(TypeError, match="x and y are required"):
        explain(MLP(1, [1]), x=1)
    with pytest.raises(ValueError, match="x is required"):
        draw_network(MLP(1, [1]), y=1)


@pytest.mark.parametrize("extension", ["txt", "html", "tex"])
def test_save_keeps_the_old_file_if_writing_fails(tmp_path, monkeypatch, extension):
    def fail_fsync(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / f"page.{extension}"
    path.write_text("old content")
    monkeypatch.setattr(os, "fsync", fail_fsync)
    with pytest.raises(OSError, match="No space"):
        explain(Value(1) * 2).save(path)
    assert path.read_text() == "old content"
    assert list(tmp_path.iterdir()) == [path]
