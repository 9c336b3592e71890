import math
import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers.models import get_weights
from micrograd_de import (
    MLP,
    Layer,
    Module,
    Neuron,
    Value,
    binary_cross_entropy,
    half_squared_error,
    hinge,
    nn,
)


def test_mlp_matches_reference_networks(reference_network):
    activations = [reference_network.x]
    for layer in reference_network.model.layers:
        activations.append(layer(activations[-1]))
    cost = half_squared_error(activations[-1], reference_network.y)
    cost.backward()
    assert cost.data == approx(reference_network.cost, abs=1e-11)
    for l, layer in enumerate(reference_network.model.layers):
        a = activations[l + 1]
        assert [v.data for v in a] == approx(reference_network.a[l], abs=1e-11)
        assert [v.parents[0].data for v in a] == approx(reference_network.z[l], abs=1e-11)
        assert [v.parents[0].grad for v in a] == approx(
            reference_network.delta[l], abs=1e-11
        )
        grads = np.array([[w.grad for w in n.w] for n in layer.neurons])
        assert grads == approx(np.array(reference_network.grad_w[l]), abs=1e-11)


def test_mlp_supports_layers_of_width_one():
    assert isinstance(MLP(1, [1, 1, 1])([0.5]), Value)
    assert len(MLP(2, [1, 2])([0.5, 1])) == 2
    assert len(MLP(1, [1]).forward([0.5])) == len(Layer(2, 1)([1, 2])) == 1


@pytest.mark.parametrize("n", [2, 4])
def test_forward_rejects_a_wrong_number_of_inputs(n):
    for module in Neuron(3), MLP(3, [2, 1]):
        with pytest.raises(ValueError, match=f"inputs must have length 3, got {n}"):
            module([1.0] * n)


def test_mlp_initial_weights_follow_seed_and_bound():
    assert get_weights(MLP(2, [3], seed=1)) == get_weights(MLP(2, [3], seed=1))
    assert get_weights(MLP(2, [3], seed=1)) != get_weights(MLP(2, [3], seed=2))
    random.seed(5)
    first = MLP(600, [1])
    random.seed(5)
    assert get_weights(MLP(600, [1])) == get_weights(first)
    *w, b = get_weights(first)
    assert b == 0
    assert 0.09 < max(map(abs, w)) <= math.sqrt(6 / 600)


def test_mlp_survives_pickling():
    model = MLP(2, [3, 1], "relu", seed=0)
    assert pickle.loads(pickle.dumps(model))([1, 2]).data == model([1, 2]).data


def test_mlp_unpickles_from_release_0_2():
    model = pickle.loads(
        (Path(__file__).parents[1] / "data/model-0.2.0.pickle").read_bytes()
    )
    assert model([1, 2]).data == 1.1125017203957912
    assert model.trained_with is hinge and model.parameters()[0].m == 0.5


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: MLP(2, []), "nouts"),
        (lambda: MLP(2, 3), "nouts"),
        (lambda: MLP(0, [1]), "nin must be an integer >= 1, got 0"),
        (lambda: MLP(2, [2.5]), r"nouts\[0\] must be an integer"),
        (lambda: MLP(2, [3, 1], "gelu"), "activation must be"),
        (lambda: MLP(2, [3, 1], ["relu", "tanh"]), "expected 1, got 2"),
        (lambda: Layer(2, nout=0), "nout must be"),
        (lambda: MLP.from_weights([[1, 2]]), r"weights\[layer\]"),
        (lambda: MLP.from_weights([[[1, 2], [3]]]), "rows of length 2"),
        (
            lambda: MLP.from_weights([[[1], [2]], [[1]]]),
            r"weights\[1\] must have rows of length 2",
        ),
        (lambda: MLP.from_weights([[[1]]], [[1, 2]]), "biases"),
        (lambda: MLP.from_weights([[[math.nan]]]), "finite"),
    ],
)
def test_constructors_reject_invalid_arguments(build, message):
    with pytest.raises(ValueError, match=message):
        build()


def test_mlp_trains_in_a_micrograd_style_program():
    from sklearn.datasets import make_moons

    random.seed(0)
    assert isinstance(nn.Neuron(2)([Value(1.0), Value(-2.0)]), Value)
    X, y = make_moons(40, noise=0.1, random_state=0)
    y = y * 2 - 1
    model = MLP(2, [16, 16, 1])
    for _ in range(60):
        scores = [model(list(map(Value, row))) for row in X]
        cost = sum((1 + -yi * s).relu() for yi, s in zip(y, scores)) * (1.0 / len(y))
        cost += 1e-4 * sum(p * p for p in model.parameters())
        model.zero_grad()
        cost.backward()
        for p in model.parameters():
            p.data -= 0.3 * p.grad
    assert np.mean([(yi > 0) == (s.data > 0) for yi, s in zip(y, scores)]) >= 0.9


def test_mlp_accepts_any_function_as_activation():
    model = MLP.from_weights([[[1]]], output=lambda z: z * z.sigmoid())
    model([x := Value(-2)]).backward()
    assert x.grad == approx(-0.0908, abs=1e-4)


def test_mlp_labels_each_parameter_uniquely():
    labels = [p.label for p in MLP(2, [3, 1]).parameters()]
    assert len(set(labels)) == 13 and labels[4] == "L1.N2.w2" and labels[-1] == "L2.N1.b"


def test_parameters_are_found_by_identity():
    model = MLP(2, [3, 1], seed=1)
    assert (
        len([p for p in model.parameters() if p not in model.layers[0].parameters()]) == 4
    )


def test_mlp_accepts_one_activation_per_hidden_layer():
    model = MLP(2, [3, 3, 1], activation=["relu", "tanh"])
    assert [l.neurons[0].activation for l in model.layers] == ["relu", "tanh", "linear"]


def test_as_list_accepts_a_row_and_rejects_a_table():
    model = MLP(2, [3, 1], seed=1)
    frame = pd.DataFrame([[1, 0]])
    assert (
        model(frame.iloc[0]).data
        == model(np.array([True, False])).data
        == model([1, 0]).data
    )
    for call in model, model.layers[0].neurons[0], lambda y: half_squared_error([1, 2], y):
        for table in frame, {0: 1, 1: 0}:
            with pytest.raises(TypeError, match="pass one row"):
                call(table)


@pytest.mark.parametrize("base", [Module, MLP])
def test_module_call_passes_on_all_arguments(base):
    class Cell(base):
        def __init__(self):
            self.w = Value(2)

        def forward(self, x, h, *, gain=1):
            return gain * (self.w * x + h)

    assert Cell()(3, 4).data == 10
    assert Cell()(3, h=4, gain=2).data == 20


def test_mlp_and_graph_unpickle_from_release_0_3():
    path = Path(__file__).parents[1] / "data/model-0.3.0.pickle"
    model, x, y = pickle.loads(path.read_bytes())  # y = h·h + h, with h = 3x at x = 2
    assert model([1, 2]).data == -0.0749869146739811
    assert model.trained_with is binary_cross_entropy
    (2 * y).backward()
    assert x.grad == 2 * 39
