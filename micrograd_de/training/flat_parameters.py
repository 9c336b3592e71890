"""All parameters of an MLP as one vector, so that an optimizer moves them in one update."""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from ..adam import Adam
from ..engine import Value
from ..matrix import Array
from ..nn import MLP, Activation, Module
from ..sgd import SGD, Optimizer
from .weights import Weights


class FlatParameters:
    """To `Optimizer.update`, this is one parameter whose `data` and `grad` are arrays."""

    def __init__(self, model: Module, weights: Weights, optimizer: Optimizer) -> None:
        self.model = cast(MLP, model)
        self.values = _collect_values(self.model)  # in the order of the vector
        self.activations = _collect_activations(self.model)
        self.data = np.concatenate(weights.W + (weights.b or []), axis=None)
        self.grad = np.zeros_like(self.data)
        self.layers = _split_vector(self.data, weights).to_matrix_layers()
        gradient_layers = _split_vector(self.grad, weights).to_matrix_layers()
        self.gradient_views = [(W, b[:, 0]) for W, b, _ in gradient_layers]

        self.optimizer = optimizer
        # A custom optimizer may not work on arrays, and frozen parameters must not move.
        is_complete = len(optimizer.parameters) == len(self.values)
        self.is_vectorized = type(optimizer) in (SGD, Adam) and is_complete
        self.pack_optimizer_state()

    def store_gradients(self, gradients: list[tuple[Array, Array]]) -> None:
        """Write each layer's ∂C/∂W and ∂C/∂b into `grad`."""
        for (W_view, b_view), (grad_W, grad_b) in zip(self.gradient_views, gradients):
            W_view[...] = grad_W
            b_view[...] = grad_b

    def step(self) -> None:
        """Let the optimizer move the parameters."""
        if self.is_vectorized:
            self.optimizer.update([self])
        else:
            self.copy_to_model()
            self.optimizer.step()
            self.copy_from_model()

    def copy_to_model(self) -> None:
        for value, data, grad in zip(self.values, self.data.tolist(), self.grad.tolist()):
            value.data = data
            value.grad = grad

    def copy_from_model(self) -> None:
        self.data[:] = [value.data for value in self.values]

    def has_structure_changed(self) -> bool:
        """Return whether the model has other Values or activations than at the start."""
        has_same_values = _collect_values(self.model) == self.values
        return not has_same_values or _collect_activations(self.model) != self.activations

    def pack_optimizer_state(self) -> None:
        """Turn the optimizer's state for each Value, such as velocities, into a vector."""
        for buffer in self._get_state_buffers():
            if buffer:
                buffer[self] = np.array([buffer.get(value, 0.0) for value in self.values])

    def unpack_optimizer_state(self) -> None:
        """Undo `pack_optimizer_state`, so that either backend can continue from here."""
        for buffer in self._get_state_buffers():
            if self in buffer:
                buffer.update(zip(self.values, buffer.pop(self).tolist()))

    def _get_state_buffers(self) -> list[dict[Any, Any]]:
        match self.optimizer:
            case SGD(velocity=velocity) if self.is_vectorized:
                return [velocity]
            case Adam(m=m, v=v) if self.is_vectorized:
                return [m, v]
        return []


def _split_vector(vector: Array, template: Weights) -> Weights:
    """Return views of `vector` in the shapes of `template`."""
    arrays = template.W + (template.b or [])
    offsets = np.cumsum([array.size for array in arrays[:-1]])
    parts = np.split(vector, offsets)
    views = [part.reshape(array.shape) for part, array in zip(parts, arrays)]
    layer_count = len(template.W)
    return replace(template, W=views[:layer_count], b=views[layer_count:])


def _collect_values(model: MLP) -> list[Value]:
    """Return all weights, and then all biases."""
    neurons = [*layer.neurons for layer in model.layers]
    weights = [*neuron.w for neuron in neurons]
    biases = [neuron.b for neuron in neurons if neuron.b is not None]
    return weights + biases


def _collect_activations(model: MLP) -> list[Activation]:
    return [neuron.activation for layer in model.layers for neuron in layer.neurons]
