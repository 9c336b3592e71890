from dataclasses import dataclass

import numpy as np
import pytest
from pytest import approx

from helpers.models import XOR_X, XOR_Y
from micrograd_de import (
    MLP,
    Layer,
    Neuron,
    Value,
    dot,
    explain,
    predict,
    save,
    state_dict,
    train,
)


class Doubled(MLP):
    def forward(self, x):
        return [2 * a for a in super().forward(x)]


class Squaring(Neuron):
    def __call__(self, x):
        return super().__call__(x) ** 2


def build_altered_model(part, name, value):
    model = MLP(3, [2, 2], seed=0)
    first = model.layers[0]
    setattr({"layer": first, "neuron": first.neurons[0]}[part], name, value)
    return model


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (Doubled(3, [2]), "Doubled overrides forward"),
        (Layer(3, 2), "standard MLP, got Layer"),
        (
            build_altered_model("layer", "neurons", [Squaring(3), Neuron(3)]),
            "Squaring overrides",
        ),
        (
            build_altered_model("layer", "forward", lambda x: x[:2]),
            "Layer overrides forward",
        ),
        (build_altered_model("neuron", "activation", "relu"), "mixes activations"),
        (build_altered_model("neuron", "b", None), "only some"),
        (build_altered_model("neuron", "w", [Value(1)] * 3), "share a weight"),
    ],
)
def test_extract_weights_rejects_nonstandard_models_that_predict_accepts(
    model, reason, tmp_path
):
    rows = np.linspace(-1, 1, 18).reshape(6, 3)
    with pytest.raises(ValueError, match=reason):
        train(model, rows, rows[:, :2], backend="matrix")
    with pytest.raises(ValueError, match=reason):
        save(model, tmp_path / "a.npz")
    assert predict(model, rows)[0] == approx([a.data for a in model(rows[0])])


def test_extract_weights_supports_a_custom_activation_for_predict_only(tmp_path):
    def swish(z):
        return z * z.sigmoid()

    model = MLP(2, [4, 1], swish, seed=1)
    train(model, XOR_X, XOR_Y, lr=0.2, epochs=600)
    assert predict(model, XOR_X)[:, 0] == approx([model(x).data for x in XOR_X])
    assert predict(model, XOR_X)[:, 0] == approx(XOR_Y, abs=0.1)
    with pytest.raises(ValueError, match=r"matrix backend.*'swish'"):
        train(model, XOR_X, XOR_Y, backend="matrix")
    with pytest.raises(ValueError, match=r"model file.*'swish'"):
        save(model, tmp_path / "a.npz")


def test_extract_weights_accepts_an_unhashable_activation(tmp_path):
    @dataclass
    class Leaky:
        slope: float

        def __call__(self, z):
            return z if z > 0 else self.slope * z

    model = MLP(2, [4, 1], Leaky(0.1), seed=1)
    train(model, XOR_X * 3, XOR_Y * 3, epochs=3)
    assert predict(model, XOR_X)[:, 0] == approx([model(x).data for x in XOR_X])
    assert explain(model, [1, 0], [1]).a[-1] == approx([model([1, 0]).data])
    with pytest.raises(ValueError, match="custom activation"):
        save(model, tmp_path / "a.npz")


def patch_source(monkeypatch, forward):
    forward.__module__ = Neuron.__module__
    monkeypatch.setattr(Neuron, "forward", forward)


@pytest.mark.parametrize("change", [Value.sin, lambda z: min(z, Value(6))])
def test_extract_weights_detects_an_edit_of_the_source(monkeypatch, change):
    patch_source(monkeypatch, lambda neuron, x: change(dot(neuron.w, x, neuron.b)))
    model = MLP(2, [3, 1], "linear", seed=0)
    rows = [[0, 0], [-9, 9], [9, -9], [10, 10], [1, 1]]
    assert predict(model, rows)[:, 0] == approx([model(x).data for x in rows])
    with pytest.raises(ValueError, match="forward pass has been changed"):
        train(model, rows, [0] * 5, backend="matrix")


def test_extract_weights_detects_an_edit_of_mlp_forward(monkeypatch):
    original_forward = MLP.forward

    def forward(model, x):
        return [a + x[0] for a in original_forward(model, x)]

    forward.__module__ = MLP.__module__
    monkeypatch.setattr(MLP, "forward", forward)
    with pytest.raises(ValueError, match="forward pass has been changed"):
        state_dict(MLP(2, [3, 1], seed=0))


def test_extract_weights_detects_an_edit_that_only_a_large_bias_shows(monkeypatch):
    patch_source(monkeypatch, lambda n, x: min(dot(n.w, x, n.b), Value(20)))
    assert predict(MLP.from_weights([[[0.1]]], [[30]]), [1] * 5).max() == 20


def test_extract_weights_detects_an_edit_of_the_bias_while_biases_are_zero(monkeypatch):
    patch_source(monkeypatch, lambda n, x: dot(n.w, x) - n.b)
    with pytest.raises(ValueError, match="forward pass has been changed"):
        train(MLP(2, [9, 1], "linear", seed=0), XOR_X, XOR_Y, backend="matrix")


def test_extract_weights_detects_a_patch_that_no_input_shows(monkeypatch):
    monkeypatch.setattr(Neuron, "forward", lambda n, x: min(dot(n.w, x), Value(1e6)))
    assert predict(MLP.from_weights([[[1]]]), [1e7] * 5).max() == 1e6


@pytest.mark.parametrize("seed", range(10))
def test_extract_weights_accepts_a_network_that_amplifies_rounding(seed):
    model = MLP(2, [8] * 9 + [1], Value.sin, seed=seed)
    for p in model.parameters():
        p.data *= 30
    assert len(state_dict(model)) == 20


def test_state_dict_has_pytorchs_keys_and_shapes():
    shapes = {key: array.shape for key, array in state_dict(MLP(2, [3, 1])).items()}
    assert shapes == {
        "0.weight": (3, 2),
        "0.bias": (3,),
        "2.weight": (1, 3),
        "2.bias": (1,),
    }
    assert list(state_dict(MLP(2, [3, 1], bias=False))) == ["0.weight", "2.weight"]


def test_state_dict_contains_the_models_numbers():
    state = state_dict(MLP.from_weights([[[1, 2], [3, 4]], [[5, 6]]], [[7, -8], [9]]))
    numbers = [array.tolist() for array in state.values()]
    assert numbers == [[[1, 2], [3, 4]], [7, -8], [[5, 6]], [9]]
