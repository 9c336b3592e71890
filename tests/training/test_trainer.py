import random
import sys

import numpy as np
import pytest
from pytest import approx

from helpers.models import XOR_X, XOR_Y, each_backend, get_weights, train_small_model
from micrograd_de import (
    MLP,
    SGD,
    Module,
    Value,
    binary_cross_entropy,
    cross_entropy,
    half_squared_error,
    hinge,
    predict,
    train,
)


@each_backend
@pytest.mark.parametrize(("reduction", "expected"), [("mean", 1.25), ("sum", 1.5)])
def test_train_takes_one_step_as_by_hand(backend, reduction, expected):
    model = MLP.from_weights([[[1.0]]])  # errors −1 and −2, gradients −1 and −4
    history = train(model, [1, 2], [2, 4], epochs=1, reduction=reduction, backend=backend)
    assert get_weights(model) == approx([expected])
    assert history.loss == approx([1.25])


@each_backend
def test_train_learns_xor(backend):
    model = MLP(2, [4, 1], seed=0)
    train(model, XOR_X, XOR_Y, binary_cross_entropy, lr=0.5, epochs=400, backend=backend)
    assert (predict(model, XOR_X) > 0).tolist() == [[False], [True], [True], [False]]


@each_backend
def test_train_visits_each_sample_once_per_epoch_in_a_new_order(backend):
    seen = []

    def compute_cost(outputs, targets):
        seen.append(targets[0])
        return half_squared_error(outputs, targets)

    train_small_model(
        [0.1] * 7, range(7), 1, loss=compute_cost, batch_size=3, seed=0, backend=backend
    )
    del seen[0]  # the detachment check
    assert sorted(seen[:7]) == sorted(seen[7:14]) == list(range(7))
    assert seen[:7] != seen[7:14]


def test_train_shuffles_by_seed():
    assert train_small_model(XOR_X, XOR_Y, batch_size=1, seed=1) == train_small_model(
        XOR_X, XOR_Y, batch_size=1, seed=1
    )
    assert train_small_model(XOR_X, XOR_Y, batch_size=1, seed=1) != train_small_model(
        XOR_X, XOR_Y, batch_size=1, seed=2
    )
    random.seed(0)
    first = train_small_model(XOR_X, XOR_Y, batch_size=1)
    random.seed(0)
    assert train_small_model(XOR_X, XOR_Y, batch_size=1) == first


@each_backend
def test_train_keeps_the_order_without_shuffle(backend):
    model = MLP.from_weights([[[0.0]]])  # each step halves the distance to its target
    options = {"batch_size": 1, "shuffle": False, "backend": backend}
    train(model, [1, 1, 1], [8, 0, 4], lr=0.5, epochs=1, **options)
    assert get_weights(model) == [3]


@each_backend
def test_train_averages_a_short_last_batch_by_its_size(backend):
    model = MLP.from_weights([[[0.0]]])  # each step halves the distance to 1
    train(model, [1] * 3, [1] * 3, lr=0.5, epochs=1, batch_size=2, backend=backend)
    assert get_weights(model) == approx([0.75])


@pytest.mark.parametrize("method", ["forward", "__call__"])
def test_train_accepts_a_custom_module_and_loss(method):
    derivative = Value(0)
    methods = {
        method: lambda self, x: derivative * x[0],
        "parameters": lambda self: [derivative],
    }
    line = type("Line", (Module,), methods)()
    train(line, [1, 2], [3, 6], loss=lambda a, y: (a[0] - y[0]) ** 2)
    assert predict(line, [10]) == approx(np.array([[30]]))


@each_backend
@pytest.mark.parametrize(
    "result",
    [
        lambda a, y: a,
        lambda a, y: a[0].data ** 2,
        lambda a, y: Value(a[0].data),
        lambda a, y: (a[0].data - y[0]) ** 2 + 0.01 * Value(3) ** 2,
    ],
)
def test_train_rejects_a_loss_that_is_not_a_value_of_the_outputs(backend, result):
    with pytest.raises(TypeError, match="loss"):
        train_small_model(XOR_X, XOR_Y, loss=result, backend=backend)


@each_backend
def test_train_accepts_a_loss_that_returns_a_plain_zero(backend):
    def compute_margin_cost(a, y):
        return max(0, 1 - y[0] * a[0])

    labels = [1, 1, -1, -1]
    assert train_small_model(
        XOR_X, labels, loss=compute_margin_cost, lr=1, backend=backend
    ) == approx(train_small_model(XOR_X, labels, loss=hinge, lr=1))


@each_backend
def test_train_accepts_a_loss_that_is_capped_by_a_constant(backend):
    model = MLP.from_weights([[[1.0]]])  # only the first sample is below the cap
    options = {"epochs": 1, "reduction": "sum", "backend": backend}
    train(model, [1, 1], [1.5, 9], lambda a, y: min((a[0] - y[0]) ** 2, 1.0), **options)
    assert get_weights(model) == approx([1.1])


@each_backend
def test_train_gives_a_custom_loss_only_real_outputs(backend):
    def log_loss(a, y):
        return -(y[0] * a[0].log() + (1 - y[0]) * (1 - a[0]).log())

    model = MLP(2, [4, 1], output="sigmoid", seed=1)
    history = train(model, XOR_X, XOR_Y, log_loss, lr=0.5, epochs=500, backend=backend)
    assert history.loss[-1] < 0.02


@each_backend
def test_train_treats_one_hot_targets_as_class_indices(backend):
    def run_training(Y):
        model = MLP(2, [3, 3], seed=0)
        train(model, XOR_X, XOR_Y, cross_entropy, epochs=3, backend=backend)
        return get_weights(model)

    assert run_training(np.eye(3)[[0, 2, 1, 2]]) == run_training([0, 2, 1, 2])


@each_backend
def test_train_keeps_the_weights_after_ctrl_c(backend):
    calls = iter(range(1 + 3 * len(XOR_X)))

    def compute_cost(outputs, targets):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return half_squared_error(outputs, targets)

    model = MLP(2, [3, 1], seed=0)
    with pytest.raises(KeyboardInterrupt):
        train(model, XOR_X, XOR_Y, compute_cost, backend=backend)
    assert get_weights(model) == approx(train_small_model(XOR_X, XOR_Y))


@each_backend
def test_train_calls_on_epoch_after_each_epoch(backend):
    calls = []
    history = train(
        MLP(2, [1]),
        XOR_X,
        XOR_Y,
        epochs=3,
        on_epoch=lambda *a: calls.append(a),
        backend=backend,
    )
    assert calls == list(enumerate(history.loss, start=1))


def test_train_shows_a_progress_bar_on_request(capsys, monkeypatch):
    train_small_model(XOR_X, XOR_Y)
    assert capsys.readouterr().err == ""
    train_small_model(XOR_X, XOR_Y, progress=True, batch_size=3)
    assert "6/6" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "tqdm", None)
    with pytest.raises(ImportError, match="pip install tqdm"):
        train_small_model(XOR_X, XOR_Y, progress=True)


def test_train_runs_the_loop_in_sgd_py(monkeypatch):
    monkeypatch.setattr(SGD, "step", lambda self: None)
    assert train_small_model(XOR_X, XOR_Y) == get_weights(MLP(2, [3, 1], seed=0))


@each_backend
@pytest.mark.parametrize("is_custom", [False, True])
def test_train_records_the_validation_cost_after_each_epoch(backend, is_custom):
    model = MLP.from_weights([[[0.0]]])  # each epoch halves the distance to 1
    (w,) = model.parameters()

    def compute_cost(outputs, targets):
        return half_squared_error(w * 2 if targets == [4] else outputs, targets)

    history = train(
        model,
        [1],
        [1],
        compute_cost if is_custom else half_squared_error,
        lr=0.5,
        epochs=2,
        backend=backend,
        validation_data=([2], [4]),
    )
    assert history.loss == approx([0.5, 0.125])
    assert history.validation_loss == approx([0.5 * (1 - 4) ** 2, 0.5 * (1.5 - 4) ** 2])
