import numpy as np
import pytest
from pytest import approx

from micrograd_de import Value, matrix, nn
from micrograd_de.matrix import ACTIVATIONS
from micrograd_de.training.weights import extract_weights

ANY = [(-2.3,), (-0.4,), (0.7,), (3.1,)]


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activation_matches_the_engine(name):
    assert list(nn.ACTIVATIONS) == list(ACTIVATIONS)
    function, derivative, low, high = ACTIVATIONS[name]
    for (number,) in [*ANY, (0.0,)]:
        a = nn.ACTIVATIONS[name](z := Value(number))
        a.backward()
        assert (function(number), float(derivative(a.data))) == approx((a.data, z.grad))
        assert low <= a.data <= high


def test_backward_matches_reference_networks(reference_network):
    layers = extract_weights(reference_network.model, "test").to_matrix_layers()
    a = matrix.forward(layers, np.array([reference_network.x]).T)
    gradients = matrix.backward(layers, a, a[-1] - np.array([reference_network.y]).T)
    for (actual, _), expected in zip(gradients, reference_network.grad_w, strict=True):
        assert actual == approx(np.array(expected), abs=1e-11)
