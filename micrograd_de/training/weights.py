"""A standard MLP as arrays: a W and a b for each layer, with one row for each neuron.

Code that works from these arrays, without calling the model, is right only if they
describe the model completely. So any other model is rejected, with the reason.

>>> weights = extract_weights(MLP.from_weights([[[1, 2], [3, 4]]]), "this example")
>>> weights.sizes, weights.activations, weights.W[0][1].tolist()
([2, 2], ['linear'], [3.0, 4.0])
"""

from collections.abc import Container, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import cast

import numpy as np

from .. import matrix, nn
from ..engine import Value, as_value
from ..matrix import Array, ArrayActivation, Layers
from ..nn import MLP, Activation, as_values, resolve_activation
from .model_structure import find_unsupported_structure

MAX_ACTIVATIONS_PER_CHUNK = 1_000_000  # so that a wide network on many rows fits in memory
PROBE_BIAS_OFFSET = 0.0731  # any number that is not round
ROWS_SEARCHED_FOR_PROBE = 64


class UnsupportedModelError(ValueError):
    """The model is more than its weights and activations."""


@dataclass
class Weights:
    """The weight matrices, bias vectors and activations of an MLP, by layer."""

    W: list[Array]
    b: list[Array] | None
    activations: Sequence[Activation]

    @property
    def sizes(self) -> list[int]:
        """The layer widths from input to output."""
        return [self.W[0].shape[1], *map(len, self.W)]

    def build_model(self) -> MLP:
        """Return a new MLP with these weights."""
        biases = [b.tolist() for b in self.b] if self.b else None
        *hidden, output = self.activations
        return MLP.from_weights([W.tolist() for W in self.W], biases, hidden, output)

    def to_matrix_layers(self) -> Layers:
        """Return the layers for matrix.py. They share their memory with these arrays."""
        biases = self.b or [np.zeros(len(W)) for W in self.W]
        bias_columns = [b.reshape(-1, 1) for b in biases]
        return list(zip(self.W, bias_columns, map(_vectorize_activation, self.activations)))

    def validate_activations(self, supported: Container[object], feature: str) -> None:
        """Raise unless each activation is one of the names that `feature` supports."""
        for activation in self.activations:
            if callable(activation) or activation not in supported:
                name = getattr(activation, "__name__", activation)
                raise UnsupportedModelError(
                    f"{feature} does not support the custom activation {name!r}"
                )


def count_weights_per_layer(sizes: Sequence[int]) -> list[int]:
    """Return each layer's number of weights, for `sizes` from input to output."""
    return [input_count * neuron_count for input_count, neuron_count in pairwise(sizes)]


def predict_matrix(layers: Layers, X: Array) -> Array:
    """Return the outputs of `layers` for `X`, with one row for each sample."""
    neuron_count = sum(len(W) for W, _, _ in layers)
    chunk_size = max(1, MAX_ACTIVATIONS_PER_CHUNK // neuron_count)
    chunks = (X[start : start + chunk_size] for start in range(0, len(X), chunk_size))
    with np.errstate(over="ignore"):  # if a sigmoid's exp overflows, 1/∞ is the right 0
        return np.concatenate([matrix.forward(layers, chunk.T)[-1].T for chunk in chunks])


def state_dict(model: MLP) -> dict[str, Array]:
    """Return copies of the weights, keyed as in torch's Sequential(Linear, Tanh, ...)."""
    weights = extract_weights(model, "state_dict")
    state = {}
    for l, W in enumerate(weights.W):
        state[f"{2 * l}.weight"] = W
        if weights.b:
            state[f"{2 * l}.bias"] = weights.b[l]
    return state


def extract_weights(model: object, feature: str, X: Array | None = None) -> Weights:
    """Return a copy of the model's numbers, for a `feature` that needs a standard MLP.

    `X` has the inputs that the weights will be applied to, if they are known.
    """
    prefix = f"{feature} cannot represent {type(model).__name__}"
    reason = find_unsupported_structure(model)
    if reason:
        raise UnsupportedModelError(f"{prefix}: {reason}")
    mlp = cast(MLP, model)
    weights = _read_weights(mlp)
    if not _matches_scalar_forward(mlp, weights, _choose_probe_row(weights.sizes[0], X)):
        raise UnsupportedModelError(f"{prefix}: its forward pass has been changed")
    return weights


def _read_weights(model: MLP) -> Weights:
    name_by_id = {id(function): name for name, function in nn.ACTIVATIONS.items()}
    W = []
    b = []
    activations = []
    for layer in model.layers:
        neurons = layer.neurons
        W.append(np.array([[w.data for w in neuron.w] for neuron in neurons], dtype=float))
        biases = [neuron.b.data for neuron in neurons if neuron.b is not None]
        if biases:
            b.append(np.array(biases, dtype=float))
        activation = neurons[0].activation
        activations.append(name_by_id.get(id(activation), activation))
    return Weights(W, b or None, activations)


def _vectorize_activation(activation: Activation) -> ArrayActivation:
    """A custom activation is evaluated by the engine, and states no derivative."""
    if isinstance(activation, str) and activation in matrix.ACTIVATIONS:
        return matrix.ACTIVATIONS[activation]
    function = resolve_activation(activation)
    vectorized = np.vectorize(lambda z: as_value(function(Value(z))).data, otypes=[float])
    return ArrayActivation(vectorized, derivative=lambda a: np.nan)


def _choose_probe_row(input_count: int, X: Array | None) -> list[float]:
    """Return a large row of `X`, since a row of zeros would hide most changes."""
    if X is None:
        return np.sin(np.arange(1, input_count + 1)).tolist()
    if X.shape[1] != input_count:
        raise ValueError(
            f"each row of X must have length {input_count}, the model's number of inputs, "
            f"got {X.shape[1]}; X has one row for each sample, as in [[1, 2]]"
        )
    rows = X[:ROWS_SEARCHED_FOR_PROBE]
    row: list[float] = rows[abs(rows).sum(axis=1).argmax()].tolist()
    return row


def _matches_scalar_forward(model: MLP, weights: Weights, x: list[float]) -> bool:
    """Compare both backends on the input `x`: a student may have edited nn.py itself."""
    probe = _copy_with_offset_biases(model)
    probe_biases = weights.b and [b + PROBE_BIAS_OFFSET for b in weights.b]
    layers = replace(weights, b=probe_biases).to_matrix_layers()
    try:
        outputs = _get_data(probe.forward(x))
        if _is_close(outputs, predict_matrix(layers, np.array([x]))[0]):
            return True
        # Rounding errors can grow from layer to layer, so give both the same input.
        for scalar_layer, matrix_layer in zip(probe.layers, layers):
            matrix_outputs = predict_matrix([matrix_layer], np.array([x]))[0]
            x = _get_data(scalar_layer(x))
            if not _is_close(x, matrix_outputs):
                return False
    except ArithmeticError, ValueError:  # x is outside a custom activation's domain
        return True
    return _is_close(outputs, np.array(x))


def _copy_with_offset_biases(model: MLP) -> MLP:
    """Biases of 0 would hide a change to their use, and round ones can put z on a jump."""
    probe = copy(model)
    probe.layers = [copy(layer) for layer in model.layers]
    for layer in probe.layers:
        layer.neurons = [copy(neuron) for neuron in layer.neurons]
        for neuron in layer.neurons:
            if neuron.b is not None:
                neuron.b = Value(neuron.b.data + PROBE_BIAS_OFFSET)
    return probe


def _get_data(outputs: object) -> list[float]:
    return [a.data for a in as_values(outputs)]


def _is_close(scalar_outputs: list[float], matrix_outputs: Array) -> bool:
    if len(scalar_outputs) != len(matrix_outputs):
        return False
    return np.allclose(scalar_outputs, matrix_outputs, equal_nan=True)
