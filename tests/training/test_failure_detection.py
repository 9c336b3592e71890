import math
import random
import re
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from helpers.models import XOR_X, XOR_Y, each_backend, get_weights
from helpers.training_runs import KINDS, classify_run, generate_run
from micrograd_de import MLP, half_squared_error, train

AREAS = [30, 50, 70, 90, 120]
RENTS = [520, 760, 980, 1170, 1540]
LINE_X = np.linspace(0, 10, 40)


@each_backend
@pytest.mark.parametrize("loss", [half_squared_error, lambda a, y: (a[0] - y[0]) ** 2 / 2])
@pytest.mark.parametrize(
    ("sample_count", "options"),
    [(7, {}), (7, {"epochs": 20}), (100, {"epochs": 10, "batch_size": 10})],
)
@pytest.mark.parametrize("scale", [1, 1e6])
def test_train_raises_for_a_long_call_that_ends_far_worse(
    backend, loss, sample_count, options, scale
):
    X = range(1, sample_count + 1)
    Y = [scale * (2 * x + 1) for x in X]
    with pytest.raises(FloatingPointError, match="diverged in epoch"):
        train(MLP(1, [1], seed=0), X, Y, loss, seed=0, backend=backend, **options)


@each_backend
def test_train_detects_divergence_of_a_negative_cost(backend):
    def compute_cost(a, y):
        return half_squared_error(a, y) - 100

    x = np.linspace(-2, 2, 20)
    assert (
        train(
            MLP(1, [16, 1], seed=1), x, np.sin(x), compute_cost, 0.05, backend=backend
        ).loss[-1]
        < -99
    )
    with pytest.raises(FloatingPointError, match="diverged"):
        train(MLP(1, [16, 1], seed=1), x, np.sin(x), compute_cost, 0.5, 10, backend=backend)


@each_backend
@pytest.mark.parametrize("lr", [10, 1e6, 1e200])
@pytest.mark.parametrize("batch_size", [1, None])
def test_train_names_the_epoch_of_divergence_and_leaves_finite_weights(
    backend, lr, batch_size
):
    model = MLP(2, [4, 1], seed=0)
    with pytest.raises(FloatingPointError, match=r"in epoch \d+"):
        train(
            model,
            XOR_X,
            XOR_Y,
            lr=lr,
            epochs=20,
            batch_size=batch_size,
            seed=0,
            backend=backend,
        )
    assert np.isfinite(get_weights(model)).all()


@each_backend
def test_train_reports_an_epoch_with_its_own_cost(backend):
    x = np.linspace(-2, 2, 30)
    with pytest.raises(FloatingPointError) as error:
        train(MLP(1, [16, 1], seed=0), x, np.sin(x), lr=0.5, epochs=30, backend=backend)
    epoch, cost = re.search(r"in epoch (\d+): .*? to (\S+),", str(error.value)).groups()
    assert error.value.history.loss[int(epoch) - 1] == approx(float(cost), rel=0.01)
    assert len(error.value.history.loss) == 30


@each_backend
def test_train_raises_when_divergence_kills_all_neurons(backend):
    with pytest.raises(FloatingPointError, match=r"diverged|same output"):
        train(MLP(1, [8, 1], "relu", seed=0), LINE_X, 3 * LINE_X + 2, backend=backend)


def test_train_detects_full_batch_divergence_after_warm_start():
    x = np.linspace(-2, 2, 30)
    model = MLP(1, [8, 1], seed=10)
    train(model, x, np.sin(2 * x), epochs=1500, lr=0.05, momentum=0.9, backend="matrix")
    with pytest.raises(FloatingPointError, match="diverged"):
        train(model, x, np.sin(2 * x), lr=1, epochs=20)


def test_train_detects_slow_divergence():
    x = np.linspace(-2, 2, 30)
    with pytest.raises(FloatingPointError, match="diverged"):
        train(MLP(1, [1], seed=0), x, 3 * x, lr=1.42, epochs=100)


@each_backend
def test_train_restores_weights_and_recorded_loss_after_divergence(backend):
    model = MLP(1, [1], seed=0)
    train(model, LINE_X, 3 * LINE_X + 2, lr=0.02, backend=backend)
    before = get_weights(model)
    with pytest.raises(FloatingPointError, match="have been restored"):
        train(
            model, LINE_X, 3 * LINE_X + 2, lambda a, y: (a[0] - y[0]) ** 2, backend=backend
        )
    assert get_weights(model) == before and model.trained_with is half_squared_error


def test_train_restores_only_the_model_that_diverged():
    outer = MLP(2, [4, 1], seed=1)
    inner = MLP(1, [1], seed=0)
    before = get_weights(outer)
    inner.count = 0

    def count_epoch(*_):
        inner.count += 1

    with pytest.raises(FloatingPointError):
        train(
            outer,
            XOR_X,
            XOR_Y,
            on_epoch=lambda *_: train(inner, AREAS, RENTS, on_epoch=count_epoch),
        )
    assert get_weights(outer) != before and outer.trained_with is half_squared_error
    assert inner.count > 0 and not hasattr(inner, "trained_with")


@each_backend
def test_train_restores_the_optimizer_state_after_divergence(backend):
    def run_calls(has_failed_call):
        model = MLP(2, [4, 1], seed=1)
        train(model, XOR_X, XOR_Y, momentum=0.9, epochs=5, backend=backend)
        if has_failed_call:
            with pytest.raises(FloatingPointError):
                train(model, XOR_X, XOR_Y, lr=1e6, momentum=0.9, backend=backend)
        train(model, XOR_X, XOR_Y, momentum=0.9, epochs=5, backend=backend)
        return get_weights(model)

    assert run_calls(has_failed_call=True) == run_calls(has_failed_call=False)


@each_backend
def test_train_returns_a_failed_run_on_request(backend):
    model = MLP.from_weights([[[1.0]]])  # each epoch multiplies the weight by −2
    history = train(
        model, [1], [0], lr=3, epochs=20, backend=backend, raise_on_failure=False
    )
    assert history.loss == approx([0.5 * 4**k for k in range(20)])
    assert "diverged" in history.failure
    assert get_weights(model) == [2**20]


@each_backend
def test_train_keeps_the_last_finite_weights_on_request(backend):
    model = MLP.from_weights([[[1.0]]])
    history = train(
        model, [1], [0], lr=3, epochs=2000, backend=backend, raise_on_failure=False
    )
    assert history.loss[-1] == math.inf
    assert len(history.loss) == 513  # the square of 2⁵¹² overflows
    assert get_weights(model) == [2**512]


@each_backend
def test_train_raises_for_constant_outputs_with_a_hint_that_works(backend):
    model = MLP(1, [8, 1], seed=1)
    with pytest.raises(FloatingPointError, match=r"994.*from 30 to 120") as error:
        train(model, AREAS, RENTS, epochs=200, backend=backend)
    data = {"X": AREAS, "Y": RENTS, "np": np}
    for line in re.findall(r"standardize it: (.*?\))\. ", str(error.value)):
        exec(line, data)
    assert train(model, data["X"], data["Y"], epochs=200, backend=backend).loss[-1] < 0.01


def test_train_raises_for_constant_outputs_with_a_custom_activation():
    x = np.linspace(-2, 2, 30)
    model = MLP(1, [4, 1], activation=lambda z: z * z.sigmoid(), seed=0)
    with pytest.raises(FloatingPointError, match=r"same output.*from 10 to 30"):
        train(model, 5 * x + 20, np.sin(2 * x), lr=0.03, epochs=20)


@each_backend
def test_train_raises_for_constant_outputs_despite_one_live_neuron(backend):
    x = np.linspace(150, 190, 20)
    model = MLP(1, [16, 1], "sigmoid", seed=8)
    with pytest.raises(FloatingPointError, match="same output"):
        train(model, x, (x - x.mean()) / x.std(), lr=0.03, backend=backend)


@each_backend
@pytest.mark.parametrize(
    ("build_model", "X", "Y", "options"),
    [
        (lambda: MLP(2, [3, 1], "step", seed=0), XOR_X, XOR_Y, {}),
        (lambda: MLP(2, [1], seed=0), XOR_X, XOR_Y, {"epochs": 900}),  # a line on XOR
        (lambda: MLP(2, [3] * 9 + [1], "sigmoid", seed=0), XOR_X, XOR_Y, {}),  # δ vanishes
        (lambda: MLP.from_weights([[[-1]], [[1]]], [[0], [0]], "relu"), [1, 2], [1, 3], {}),
        (lambda: MLP(1, [8, 1], seed=1), AREAS, RENTS, {"epochs": 1}),
        (lambda: MLP(1, [8, 1], seed=1), AREAS, [3] * 5, {}),
        (lambda: MLP(1, [8, 1], seed=1), [50] * 5, RENTS, {}),
    ],
)
def test_train_does_not_raise_on_expected_non_convergence(
    backend, build_model, X, Y, options
):
    history = train(build_model(), X, Y, backend=backend, **options)
    assert history.loss[-1] <= history.loss[0]


def test_train_fits_the_mean_for_constant_inputs():
    model = MLP(1, [4, 1], seed=2)
    train(model, [2, 2, 2, 2], [0, 1, 2, 3])
    assert model([2]).data == approx(1.5)


@pytest.mark.parametrize("seed", range(10))
def test_train_does_not_mistake_noise_for_divergence(seed):
    model = MLP(2, [4, 1], seed=seed)
    options = {"seed": seed, "backend": "matrix"}
    for _ in range(30):  # single samples, an epoch at a time
        train(model, XOR_X, XOR_Y, epochs=1, batch_size=1, **options)
    train(model, XOR_X, XOR_Y, lr=0.2, epochs=2000, **options)
    assert train(model, XOR_X, XOR_Y, epochs=5, batch_size=1, **options).loss[-1] < 0.13
    assert (
        len(set(train(MLP(2, [3, 1], "step", "step", seed=seed), XOR_X, XOR_Y).loss)) == 1
    )


def test_train_lets_a_short_call_overshoot():
    model = MLP.from_weights([[[1.0]]])
    train(model, [2], [2.1], lr=1, epochs=1)  # the cost goes from 0.005 to 0.045
    assert get_weights(model) == approx([1.2])


def test_train_accepts_periodic_data():
    history = train(MLP(2, [4, 1], seed=1), XOR_X * 256, XOR_Y * 256, backend="matrix")
    assert history.loss[-1] < 0.01


def test_train_lets_the_cost_rise_and_recover_over_short_calls():
    x = np.linspace(-2, 2, 30)
    model = MLP(1, [16, 16, 1], "relu", seed=0)
    for _ in range(100):
        history = train(model, x, np.sin(x), epochs=1, backend="matrix")
    assert history.loss[-1] == approx(0.012, abs=0.001)


@pytest.mark.parametrize("seed", range(10))
def test_train_accepts_one_call_per_sample(seed):
    model = MLP(2, [8, 1], "relu", seed=seed)
    for x, y in list(zip(XOR_X, XOR_Y)) * 50:
        history = train(model, [x], [y], epochs=1)
    assert history.loss[-1] < 0.2


def test_train_accepts_a_module_with_dropout():
    rng = random.Random(0)

    def apply_dropout(z):
        return z.tanh() * rng.choice([0, 2])

    model = MLP(2, [16, 1], apply_dropout, seed=0)
    history = train(model, XOR_X * 2, XOR_Y * 2, lr=0.02, epochs=200)
    assert np.mean(history.loss[-20:]) < np.mean(history.loss[:20])


@pytest.mark.parametrize("kind", KINDS)
def test_train_has_no_false_positive_or_negative_on_seeded_runs(kind):
    outcomes = Counter(classify_run(generate_run(kind, seed)) for seed in range(12))
    assert set(outcomes) <= {"success", "true positive"}
