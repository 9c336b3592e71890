"""The matrix (vectorized) backend: the same backpropagation, a layer at a time.

    zˡ = Wˡ aˡ⁻¹ + bˡ                aˡ = σ(zˡ)
    δᴸ = ∇ₐC ⊙ σ′(zᴸ)                δˡ = ((Wˡ⁺¹)ᵀ δˡ⁺¹) ⊙ σ′(zˡ)
    ∂C/∂Wˡ = δˡ (aˡ⁻¹)ᵀ              ∂C/∂bˡ = δˡ

There is no graph: the layers are the topological order. W has a row for each neuron.
a, z and δ have a column for each sample, so δ aᵀ sums the samples' gradients by itself.

>>> layers = [(np.array([[2.0, -1.0]]), np.array([[0.0]]), ACTIVATIONS["linear"])]
>>> a = forward(layers, np.array([[3.0], [4.0]]))
>>> cost, grad_a = half_squared_error(a[-1], np.array([[1.0]]))
>>> [(grad_W, grad_b)] = backward(layers, a, grad_a)
>>> cost, grad_W.tolist()
(0.5, [[3.0, 4.0]])
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]


class ArrayActivation(NamedTuple):
    """An activation. With no engine to differentiate it, it states its derivative."""

    function: Callable[[Any], Any]  # from z to a = σ(z)
    derivative: Callable[
        [Any], Any
    ]  # from a to σ′(z); plain arithmetic, so it is a formula too
    output_min: float = -np.inf  # the range of a
    output_max: float = np.inf

    @property
    def max_derivative(self) -> float:
        """σ′ just right of z = 0, where each of these activations is steepest."""
        return float(self.derivative(self.function(1e-300)))


ACTIVATIONS = {
    "sigmoid": ArrayActivation(lambda z: 1 / (1 + np.exp(-z)), lambda a: a * (1 - a), 0, 1),
    "tanh": ArrayActivation(np.tanh, lambda a: 1.0 - a**2, -1, 1),
    "relu": ArrayActivation(
        lambda z: np.maximum(z, 0.0), lambda a: a > 0, 0
    ),  # True counts as 1
    "step": ArrayActivation(lambda z: np.heaviside(z, 1.0), lambda a: 0, 0, 1),
    "linear": ArrayActivation(lambda z: z, lambda a: 1.0),
}

Layers = list[
    tuple[Array, Array, ArrayActivation]
]  # W, b and σ; layer l takes a[l] to a[l + 1]


def forward(layers: Layers, x: Array) -> list[Array]:
    """Return all activations, from a⁰ = x to the output: the backward pass needs them."""
    a = [x]
    for W, b, activation in layers:
        z = W @ a[-1] + b
        a.append(activation.function(z))
    return a


def backward(layers: Layers, a: list[Array], grad_a: Array) -> list[tuple[Array, Array]]:
    """Return ∂C/∂W and ∂C/∂b of each layer, given ∇ₐC at the output."""
    gradients = []
    ones = np.ones(grad_a.shape[1])  # b is the weight of an input that is always 1
    for l in reversed(range(len(layers))):
        W, _, activation = layers[l]
        delta = grad_a * activation.derivative(a[l + 1])  # σ′(z), computed from a = σ(z)
        gradients.append((delta @ a[l].T, delta.dot(ones)))
        if l > 0:
            grad_a = W.T @ delta
    return gradients[::-1]


# Likewise, each loss states ∇ₐC beside its cost, summed over the samples.


def half_squared_error(a: Array, y: Array) -> tuple[float, Array]:
    error = a - y
    return 0.5 * float(np.vdot(error, error)), error  # vdot sums all the products


def squared_error(a: Array, y: Array) -> tuple[float, Array]:
    error = a - y
    return float(np.vdot(error, error)), 2 * error


def hinge(a: Array, y: Array) -> tuple[float, Array]:
    shortfall = np.maximum(1 - y * a, 0)
    return float(shortfall.sum()), -y * (shortfall > 0)


def cross_entropy(z: Array, y: Array) -> tuple[float, Array]:
    z = z - z.max(axis=0)  # the same softmax, and eᶻ cannot overflow
    exponentials = np.exp(z)
    denominators = exponentials.sum(axis=0)
    cost = np.log(denominators).sum() - np.vdot(y, z)
    return float(cost), exponentials / denominators - y  # softmax − y


def binary_cross_entropy(z: Array, y: Array) -> tuple[float, Array]:
    log_sum = np.logaddexp(0, z)  # ln(1 + eᶻ), without overflow
    return float((log_sum - y * z).sum()), np.exp(z - log_sum) - y  # σ(z) − y
