import math
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from helpers.models import (
    get_weights,
)
from micrograd_de import MLP, Layer, hinge, load, save, train
from micrograd_de.training import serialization
from micrograd_de.training.loss_specs import LOSS_SPECS, get_recorded_loss

VERSION_1 = Path(__file__).parents[1] / "data/model-v1.npz"  # never write these files again
VERSION_2 = Path(__file__).parents[1] / "data/model-v2.npz"


def describe_model(model):
    return repr(model), get_weights(model), get_recorded_loss(model)


@pytest.mark.parametrize("bias", [True, False])
def test_load_restores_a_saved_model_exactly(tmp_path, bias):
    model = MLP(3, [4, 1], "relu", "sigmoid", bias, seed=0)
    model.layers.append(Layer(1, 2, "step", bias))
    save(model, tmp_path / "model")
    assert describe_model(load(tmp_path / "model")) == describe_model(model)
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_load_opens_each_format_version():
    layer_weights = [[[0.1, -0.2], [0.3, 1 / 3]], [[-1.5, 2]]]
    biases = [[0.5, -0.5], [0.25]]
    expected = MLP.from_weights(layer_weights, biases, "relu", "sigmoid")
    assert describe_model(load(VERSION_1)) == describe_model(expected)
    expected.trained_with = hinge
    assert describe_model(load(VERSION_2)) == describe_model(expected)


@pytest.mark.parametrize(
    "loss", [*(spec.loss for spec in LOSS_SPECS.values()), lambda a, y: a[0] ** 2]
)
def test_save_keeps_the_loss(tmp_path, loss):
    model = MLP(1, [2], seed=0)
    train(model, [[1]], [[1, -1] if loss is hinge else [1, 0]], loss, epochs=1)
    save(model, tmp_path / "a.npz")
    assert describe_model(load(tmp_path / "a.npz")) == describe_model(model)


def test_save_rejects_a_directory(tmp_path):
    for name in f"{tmp_path}/models/", tmp_path:
        with pytest.raises(ValueError, match="directory"):
            save(MLP(1, [1]), name)
    assert not list(tmp_path.iterdir())


def test_load_rejects_a_large_file_before_decompressing(tmp_path):
    np.savez_compressed(tmp_path / "a.npz", x=np.zeros(6_000_000))
    tracemalloc.start()
    with pytest.raises(ValueError, match="at most 40,000,000"):
        load(tmp_path / "a.npz")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1e6


def test_save_writes_no_file_that_load_would_reject(tmp_path, monkeypatch):
    monkeypatch.setattr(serialization, "MAX_BYTES", 5000)
    save(small := MLP(2, [3, 1]), path := tmp_path / "a.npz")
    with pytest.raises(ValueError, match="at most 5,000"):
        save(MLP(30, [30]), path)
    assert list(tmp_path.iterdir()) == [path]
    assert describe_model(load(path)) == describe_model(small)


def test_save_rejects_nonfinite_weights_and_keeps_the_old_file(tmp_path):
    path = tmp_path / "a.npz"
    path.write_bytes(b"old")
    model = MLP(1, [1])
    model.parameters()[0].data = math.nan
    with pytest.raises(ValueError, match="finite"):
        save(model, path)
    assert path.read_bytes() == b"old"


def test_save_rejects_a_read_only_file(tmp_path):
    path = tmp_path / "a.npz"
    path.write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        save(MLP(1, [1]), path)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize("file", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_load_never_misreads_a_truncated_or_altered_file(tmp_path, file):
    content = file.read_bytes()
    path = tmp_path / "a.npz"
    expected = load(file)
    for n in range(0, len(content), 5):
        path.write_bytes(content[:n])
        with pytest.raises(ValueError, match="truncated"):
            load(path)
        path.write_bytes(content[:n] + bytes([content[n] ^ 1]) + content[n + 1 :])
        try:
            assert describe_model(load(path)) == describe_model(expected)
        except ValueError as error:
            assert "a.npz is" in str(error)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3}, "newer"),
        ({"version": "2"}, "version must be an integer"),
        ({"version": 2}, "'loss' is missing"),
        ({"version": 2, "loss": "huber"}, "huber"),
        ({"format": "other"}, "not a model"),
        ({"W0": np.array([print], dtype=object)}, "not a model"),
        ({"W1": np.ones((1, 3))}, "corrupt"),
        ({"W0": [["a", "b"], ["c", "d"]]}, "corrupt"),
        ({"b1": [np.nan]}, "finite"),
        ({"activations": ["relu", "gelu"]}, r"^(?!.*corrupt).*ACTIVATIONS\['gelu'\] = "),
        ({"activations": ["relu"]}, "corrupt"),
    ],
)
def test_load_rejects_invalid_contents(tmp_path, changes, message):
    with np.load(VERSION_1) as arrays:
        np.savez(tmp_path / "a.npz", **{**arrays, **changes})
    with pytest.raises(ValueError, match=message):
        load(tmp_path / "a.npz")


def test_load_rejects_other_formats(tmp_path):
    (tmp_path / "pickle").write_bytes(pickle.dumps(MLP(1, [1])))
    (tmp_path / "text").write_text("1,2,3")
    np.save(tmp_path / "array.npy", [1.0])
    np.savez(tmp_path / "arrays.npz", x=[1.0])
    for path in tmp_path.iterdir():
        with pytest.raises(ValueError, match="not a model"):
            load(path)


def test_load_opens_an_uncompressed_file_over_the_size_limit(monkeypatch):
    monkeypatch.setattr("micrograd_de.training.serialization.MAX_BYTES", 10)
    assert len(load(VERSION_1).parameters()) == 9
