"""The two ways to run an epoch: on the scalar engine, and with matrices."""

from collections.abc import Callable, Iterable
from typing import Protocol

import numpy as np

from ..engine import Value
from ..losses import Loss
from ..matrix import ACTIVATIONS, Array, backward, forward
from ..nn import Module
from ..sgd import Optimizer, run_epoch
from .batching import LazyBatch, SampleIndices
from .data_validation import Dataset
from .flat_parameters import FlatParameters
from .loss_specs import find_loss_spec
from .prediction import compute_outputs, find_output_ops
from .weights import extract_weights, predict_matrix


class Backend(Protocol):
    """What `train` needs of a backend."""

    output_ops: list[str]  # the last operation of each output, such as "sigmoid"
    may_be_detached: bool  # whether the user's code computes the outputs

    def __init__(
        self, model: Module, loss: Loss, optimizer: Optimizer, dataset: Dataset
    ) -> None: ...

    def run_epoch(self, batches: Iterable[SampleIndices], average_gradients: bool) -> float:
        """Take one step for each batch, and return the sum of all samples' costs."""

    def predict(self, X: Array) -> Array:
        """Return the outputs for `X` at the current weights."""

    def get_weights(self) -> Array:
        """Return a copy of all current parameters, as one vector."""

    def set_weights(self, weights: Array) -> None:
        """Go back to a vector that `get_weights` returned."""

    def run_callback(self, callback: Callable[[], object]) -> None:
        """Run the user's code, which may read and change the model and the optimizer."""

    def close(self) -> None:
        """Leave the current state in the model and the optimizer."""


class ScalarBackend(Backend):
    """The loop in sgd.py. The weights live in the model, so there is nothing to copy."""

    may_be_detached = True

    def __init__(
        self, model: Module, loss: Loss, optimizer: Optimizer, dataset: Dataset
    ) -> None:
        self.model = model
        self.loss = loss
        self.optimizer = optimizer
        self.dataset = dataset
        self.output_ops = find_output_ops(model, dataset.X)

    def run_epoch(self, batches: Iterable[SampleIndices], average_gradients: bool) -> float:
        samples = (LazyBatch(self.dataset, indices) for indices in batches)
        return run_epoch(self.model, self.loss, self.optimizer, samples, average_gradients)

    def predict(self, X: Array) -> Array:
        return compute_outputs(self.model, X)

    def get_weights(self) -> Array:
        return np.array([p.data for p in self.optimizer.parameters])

    def set_weights(self, weights: Array) -> None:
        for p, data in zip(self.optimizer.parameters, weights.tolist()):
            p.data = data

    def run_callback(self, callback: Callable[[], object]) -> None:
        callback()

    def close(self) -> None:
        return None


class MatrixBackend(Backend):
    """The functions in matrix.py. The weights live in one vector while they run."""

    may_be_detached = False

    def __init__(
        self, model: Module, loss: Loss, optimizer: Optimizer, dataset: Dataset
    ) -> None:
        weights = extract_weights(model, "the matrix backend", dataset.X)
        weights.validate_activations(ACTIVATIONS, "the matrix backend")
        self.loss = loss
        self.loss_spec = find_loss_spec(loss)
        self.dataset = dataset
        self.parameters = FlatParameters(model, weights, optimizer)
        self.output_ops = [str(weights.activations[-1])] * weights.sizes[-1]

    def run_epoch(self, batches: Iterable[SampleIndices], average_gradients: bool) -> float:
        total_cost = 0.0
        for indices in batches:
            X, Y = self.dataset
            if len(indices) < len(X):
                X = X.take(indices, axis=0)
                Y = Y.take(indices, axis=0)
            scale = 1 / len(X) if average_gradients else 1.0
            total_cost += self._compute_gradients(X.T, Y.T, scale)
            self.parameters.step()
        if not self.loss_spec:  # a custom loss may read the weights, also for validation
            self.parameters.copy_to_model()
        return total_cost

    def _compute_gradients(self, x: Array, y: Array, scale: float) -> float:
        """Store `scale` times the batch's gradient, and return its summed cost."""
        parameters = self.parameters
        a = forward(parameters.layers, x)
        if self.loss_spec:
            cost, grad_a = self.loss_spec.compute_batch_loss(a[-1], y)
        else:
            cost, grad_a = self._differentiate_custom_loss(a[-1], y)
        parameters.store_gradients(backward(parameters.layers, a, grad_a * scale))
        if not self.loss_spec:  # it may have used the weights, or even changed them
            parameters.grad += [value.grad * scale for value in parameters.values]
            parameters.copy_from_model()
        return cost

    def _differentiate_custom_loss(self, a: Array, y: Array) -> tuple[float, Array]:
        """Return the summed cost and ∇ₐC, by running the loss on the engine."""
        self.parameters.copy_to_model()
        for value in self.parameters.values:
            value.grad = 0.0
        total_cost = 0.0
        grad_a = []
        for sample_outputs, targets in zip(a.T.tolist(), y.T.tolist()):
            outputs = [Value(output) for output in sample_outputs]
            cost = self.loss(outputs, targets)
            cost.backward()
            total_cost += cost.data
            grad_a.append([output.grad for output in outputs])
        return total_cost, np.array(grad_a).T

    def predict(self, X: Array) -> Array:
        return predict_matrix(self.parameters.layers, X)

    def get_weights(self) -> Array:
        return self.parameters.data.copy()

    def set_weights(self, weights: Array) -> None:
        self.parameters.data[:] = weights

    def run_callback(self, callback: Callable[[], object]) -> None:
        self.close()
        try:
            callback()
        finally:
            self.parameters.copy_from_model()
            self.parameters.pack_optimizer_state()
        if self.parameters.has_structure_changed():
            raise ValueError(
                "on_epoch must not replace a weight, a layer or an activation with "
                "backend='matrix'; set .data, or use backend='scalar'"
            )

    def close(self) -> None:
        self.parameters.copy_to_model()
        self.parameters.unpack_optimizer_state()


BACKENDS: dict[str, type[Backend]] = {"scalar": ScalarBackend, "matrix": MatrixBackend}
