import numpy as np
import pytest

from helpers.models import XOR_X, XOR_Y
from micrograd_de import MLP, Module, Neuron, Value, train


def test_validate_cost_dependency_rejects_a_model_that_uses_data():
    derivative = Value(1)
    methods = {
        "forward": lambda self, x: derivative.data * x[0],
        "parameters": lambda self: [derivative],
    }
    with pytest.raises(TypeError, match=r"\.data"):
        train(type("Detached", (Module,), methods)(), [1, 2], [3, 6])


def test_validate_cost_dependency_rejects_an_output_activation_that_uses_data():
    with pytest.raises(TypeError, match=r"\.data"):
        train(MLP(2, [4, 1], output=lambda z: np.tanh(z.data)), XOR_X, XOR_Y)


def test_validate_cost_dependency_states_the_fact_for_a_loss_at_its_floor():
    model = MLP.from_weights([[[1]]])
    with pytest.raises(TypeError, match=r"no sample's cost depends.*Possible causes.*max"):
        train(model, [1, 2], [1, 2], lambda a, y: max(0.01, (a[0] - y[0]) ** 2))


def test_validate_cost_dependency_accepts_single_samples_that_are_already_correct():
    model = MLP.from_weights([[[-1.0]]], [[0]])
    for x, y in [(1, 1), (-1, -1)] * 10:
        train(model, [x], [y], lambda a, y: max(0, -y[0] * a[0]), epochs=1)
    assert model([-1]) < 0 < model([1])


def test_validate_cost_dependency_accepts_a_frozen_layer():
    model = MLP(2, [4, 1], seed=1)
    first = model.layers[0].parameters()
    before = [p.data for p in first]
    model.layers[0].parameters = list
    history = train(model, XOR_X, XOR_Y)
    assert history.loss[-1] < history.loss[0] and [p.data for p in first] == before


@pytest.mark.parametrize("where", ["activation", "output"])
def test_validate_cost_dependency_accepts_a_dead_custom_activation(where):
    options = {"activation": "linear", where: lambda z: max(z, 0)}
    model = MLP.from_weights([[[-1]], [[1]]], [[0], [0]], **options)
    assert train(model, [1, 2], [0, 0], epochs=5).loss == [0] * 5


def test_validate_cost_dependency_accepts_custom_modules():
    shifted = MLP.from_weights([[[2]]], output=lambda z: (z - 1).log())
    counted = Neuron(1, "linear")
    mixed = MLP(1, [1], seed=0)
    counted.layers = 1
    mixed.layers[0].neurons = [MLP(1, [1], seed=0)]
    for model in shifted, counted, mixed:
        history = train(model, [1, 2], [1, 2], lr=0.01, epochs=5)
        assert history.loss[-1] < history.loss[0]
