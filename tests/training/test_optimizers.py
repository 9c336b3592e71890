import math

import pytest
from pytest import approx

from helpers.models import XOR_X, XOR_Y, each_backend, evaluate_bowl, get_weights
from micrograd_de import MLP, SGD, Adam, train


class SignDescent:
    """A user's optimizer, which works on plain floats only."""

    def __init__(self, parameters):
        self.parameters = parameters

    def zero_grad(self):
        for p in self.parameters:
            p.grad = 0.0

    def step(self):
        for p in self.parameters:
            p.data -= math.copysign(0.25, p.grad)


@each_backend
@pytest.mark.parametrize(
    ("create_optimizer", "expected"),
    [
        (lambda p: Adam(p, lr=0.1), [1.078536831527, -0.116561824541]),
        (lambda p: Adam(p, lr=0.1, weight_decay=0.5), [1.047336285493, -0.111117844252]),
        (lambda p: SGD(p, 0.1, 0.9, weight_decay=0.5), [1.181974281670, 0.145467878612]),
    ],
)
def test_train_matches_pytorch_for_each_optimizer(backend, create_optimizer, expected):
    model = MLP.from_weights([[[2], [-1]]])  # for the input 1, the outputs are the weights
    optimizer = create_optimizer(model.parameters())
    history = train(
        model,
        [1],
        [0],
        lambda a, y: evaluate_bowl(*a),
        epochs=10,
        optimizer=optimizer,
        backend=backend,
    )
    assert get_weights(model) == approx(expected, abs=1e-10, rel=0)
    assert history.loss[0] == 2  # without the weight decay


@each_backend
def test_train_accepts_a_custom_optimizer(backend):
    model = MLP.from_weights([[[0.0]]])
    train(
        model,
        [1],
        [5],
        epochs=3,
        optimizer=SignDescent(model.parameters()),
        backend=backend,
    )
    assert get_weights(model) == [0.75]


@each_backend
def test_train_follows_a_learning_rate_that_on_epoch_changes(backend):
    model = MLP.from_weights([[[0.0]]])
    optimizer = SGD(model.parameters(), lr=0.5)

    def halve_lr(epoch, cost):
        optimizer.lr /= 2

    train(
        model, [1], [1], epochs=2, optimizer=optimizer, on_epoch=halve_lr, backend=backend
    )
    assert get_weights(model) == [0.5 + 0.25 * 0.5]


@pytest.mark.parametrize("backend_cycle", [["scalar"], ["matrix"], ["scalar", "matrix"]])
@pytest.mark.parametrize("uses_adam", [False, True])
def test_train_keeps_the_optimizer_state_between_calls(backend_cycle, uses_adam):
    def run_calls(call_count, epochs):
        model = MLP(2, [4, 1], seed=1)
        options = (
            {"optimizer": Adam(model.parameters(), lr=0.05)}
            if uses_adam
            else {"momentum": 0.9}
        )
        for index in range(call_count):
            backend = backend_cycle[index % len(backend_cycle)]
            history = train(model, XOR_X, XOR_Y, epochs=epochs, backend=backend, **options)
        return get_weights(model), history.loss[-1]

    actual, cost = run_calls(100, epochs=1)
    expected, _ = run_calls(1, epochs=100)
    assert actual == approx(expected, abs=1e-10, rel=0)
    assert uses_adam or cost == approx(4.8e-6, rel=0.02)


def test_train_drops_the_velocity_after_a_call_without_momentum():
    model = MLP.from_weights([[[0.0]]])
    train(model, [1], [1], lr=0.5, momentum=0.5, epochs=1)
    train(model, [1], [1], lr=0.5, epochs=1)
    train(model, [1], [1], lr=0.5, momentum=0.5, epochs=1)
    assert get_weights(model) == [0.875]


@pytest.mark.parametrize("name", ["lr", "momentum"])
def test_train_rejects_an_optimizer_together_with(name):
    model = MLP(2, [1])
    with pytest.raises(ValueError, match=f"{name} must not be given"):
        train(model, XOR_X, XOR_Y, optimizer=Adam(model.parameters()), **{name: 0.1})


@pytest.mark.parametrize("optimizer", ["adam", Adam])
def test_train_rejects_an_optimizer_without_the_interface(optimizer):
    with pytest.raises(TypeError, match="optimizer must be an object"):
        train(MLP(2, [1]), XOR_X, XOR_Y, optimizer=optimizer)


def test_train_rejects_the_optimizer_of_another_model():
    with pytest.raises(ValueError, match="this model's parameters"):
        train(MLP(2, [1]), XOR_X, XOR_Y, optimizer=Adam(MLP(2, [1]).parameters()))
