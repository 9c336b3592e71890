import numpy as np
import pytest
from pytest import approx

from helpers.models import get_weights, measure_peak_memory
from micrograd_de import (
    MLP,
    SGD,
    Adam,
    Value,
    cross_entropy,
    half_squared_error,
    hinge,
    matrix,
    squared_error,
    train,
)
from micrograd_de.matrix import ACTIVATIONS
from micrograd_de.training import backends
from micrograd_de.training.loss_specs import LOSS_SPECS

RNG = np.random.default_rng(0)


X = RNG.normal(size=(11, 3))
BITS = RNG.integers(2, size=(11, 2))


def get_state(model):
    return np.array([(p.data, p.grad) for p in model.parameters()])


def assert_same_run(run):
    """`run(backend)` gives some numbers, and both backends must give the same."""
    for slow, fast in zip(run("scalar"), run("matrix"), strict=True):
        assert np.array(fast) == approx(np.array(slow), abs=1e-10, rel=0)


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(
    "loss", [spec.loss for spec in LOSS_SPECS.values()], ids=LOSS_SPECS
)
@pytest.mark.parametrize(
    ("bias", "options"),
    [
        (True, {}),
        (True, {"batch_size": 4, "momentum": 0.9}),
        (False, {"batch_size": 5, "reduction": "sum"}),
    ],
)
def test_backends_reach_the_same_weights(activation, loss, bias, options):
    Y = {hinge: 2 * BITS - 1, cross_entropy: BITS[:, 0]}.get(loss, BITS)

    def run_training(backend):
        output = activation if loss in (half_squared_error, squared_error) else "linear"
        model = MLP(3, [4, 1, 2], activation, output, bias, seed=1)
        history = train(model, X, Y, loss, 0.01, 6, seed=2, backend=backend, **options)
        return get_state(model), history.loss

    assert_same_run(run_training)


@pytest.mark.parametrize(
    "create_optimizer",
    [
        lambda p: SGD(p, lr=0.05, momentum=0.9, weight_decay=0.1),
        lambda p: Adam(p, lr=0.05, weight_decay=0.1),
        lambda p: Adam(p[-5:], lr=0.05),
    ],
    ids=["sgd", "adam", "frozen"],
)
def test_backends_agree_for_each_optimizer(create_optimizer):
    def run_training(backend):
        model = MLP(3, [4, 2], seed=0)
        optimizer = create_optimizer(model.parameters())
        history = train(
            model,
            X,
            BITS,
            optimizer=optimizer,
            epochs=6,
            batch_size=4,
            seed=0,
            backend=backend,
            validation_data=(X[:6], BITS[:6]),
        )
        return get_weights(model), history.loss, history.validation_loss

    assert_same_run(run_training)


def test_backends_agree_for_a_loss_that_uses_the_weights():
    def run_training(backend):
        model = MLP(3, [4, 2], seed=0)
        seen = []

        def compute_cost(outputs, targets):
            seen.append(model.parameters()[0].data)
            decay = 0.01 * sum(p * p for p in model.parameters())
            return abs(outputs.pop() - targets[0]) + decay

        train(model, X, BITS, compute_cost, epochs=4, batch_size=4, seed=0, backend=backend)
        return get_state(model), seen

    assert_same_run(run_training)


@pytest.mark.parametrize("stop", [RuntimeError, KeyboardInterrupt])
def test_backends_let_on_epoch_read_and_change_the_weights(stop):
    def run_training(backend):
        model = MLP(3, [4, 2], seed=0)
        seen = []

        def clip_weights(epoch, cost):
            seen.append(get_state(model))
            for p in model.parameters():
                p.data = min(p.data, 0.5)
            if epoch == 3:
                raise stop

        with pytest.raises(stop):
            train(model, X, BITS, on_epoch=clip_weights, backend=backend)
        return get_state(model), seen

    assert_same_run(run_training)


def test_backends_keep_weights_that_a_loss_changes():
    def run_training(backend):
        model = MLP(3, [4, 2], seed=0)

        def clip_weights_in_loss(outputs, targets):
            for p in model.parameters():
                p.data = min(p.data, 0.5)
            return half_squared_error(outputs, targets)

        options = {"epochs": 2, "batch_size": 1, "seed": 0, "backend": backend}
        return train(model, X, BITS, clip_weights_in_loss, **options).loss, get_state(model)

    assert_same_run(run_training)


@pytest.mark.parametrize("change", [{"activation": "relu"}, {"b": Value(0)}])
def test_matrix_backend_rejects_a_structural_change_in_on_epoch(change):
    model = MLP(3, [1, 2], seed=0)
    neuron = vars(model.layers[0].neurons[0])
    with pytest.raises(ValueError, match="on_epoch must not replace"):
        train(model, X, BITS, on_epoch=lambda *_: neuron.update(change), backend="matrix")


def test_matrix_backend_keeps_the_weights_after_ctrl_c_within_a_step(monkeypatch):
    model = MLP(3, [2], seed=0)
    expected = MLP(3, [2], seed=0)
    train(expected, X, BITS, epochs=2)
    calls = [matrix.backward] * 2

    def interrupt_third_call(*args):
        if not calls:
            raise KeyboardInterrupt
        return calls.pop()(*args)

    monkeypatch.setattr(backends, "backward", interrupt_third_call)
    with pytest.raises(KeyboardInterrupt):
        train(model, X, BITS, backend="matrix")
    assert get_state(model) == approx(get_state(expected))


def test_matrix_backend_memory_does_not_grow_with_the_steps():
    model = MLP(50, [5, 1], seed=0)
    rows = np.ones((400, 50))

    def measure_peak(epochs):
        return measure_peak_memory(
            lambda: train(
                model,
                rows,
                rows[:, 0],
                lr=0.001,
                epochs=epochs,
                batch_size=4,
                backend="matrix",
            )
        )

    measure_peak(10)  # fills the caches
    assert measure_peak(40) < measure_peak(10) + 5000


def test_scalar_backend_memory_does_not_grow_with_the_batch():
    def measure_peak(sample_count):
        model = MLP(30, [10, 1], seed=0)
        rows = np.ones((sample_count, 30))
        targets = np.ones(sample_count)
        return measure_peak_memory(lambda: train(model, rows, targets, lr=0.001, epochs=1))

    assert measure_peak(1200) < 1.1 * measure_peak(300)
