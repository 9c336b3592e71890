"""`train`: the loop in sgd.py, with validation, batches and progress around it.

>>> from micrograd_de import MLP, predict
>>> X, Y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
>>> model = MLP(2, [4, 1], seed=1)
>>> history = train(model, X, Y, lr=0.2, epochs=500)
>>> (predict(model, X) > 0.5).ravel().tolist()
[False, True, True, False]
"""

import math
from collections.abc import Callable
from contextlib import closing
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..losses import Loss
from ..nn import Module, validate_integer
from ..sgd import Optimizer
from .backends import BACKENDS, Backend
from .batching import BatchSampler
from .cost_dependency import validate_cost_dependency
from .data_validation import (
    Dataset,
    as_dataset,
    as_validation_dataset,
    validate_reduction,
    validate_targets,
)
from .failure_detection import FailureDetector, find_nonfinite_value, format_failure_hint
from .history import History
from .loss_specs import (
    DEFAULT_LOSS,
    compute_mean_cost,
    find_loss_spec,
    get_recorded_loss,
    record_loss,
    wrap_custom_loss,
)
from .optimizers import (
    copy_optimizer_state,
    resolve_optimizer,
    restore_optimizer_state,
    store_velocity,
)
from .progress import ProgressBar

type EpochCallback = Callable[[int, float], object]


def train(
    model: Module,
    X: ArrayLike,
    Y: ArrayLike,
    loss: Loss = DEFAULT_LOSS,
    lr: float | None = None,
    epochs: int = 100,
    batch_size: int | None = None,
    reduction: str = "mean",
    seed: int | None = None,
    backend: str = "scalar",
    progress: bool | None = None,
    on_epoch: EpochCallback | None = None,
    momentum: float | None = None,
    shuffle: bool = True,
    *,
    optimizer: Optimizer | None = None,
    validation_data: tuple[ArrayLike, ArrayLike] | None = None,
    raise_on_failure: bool = True,
) -> History:
    """Fit `model` to the inputs `X` and the targets `Y`, which have one row per sample.

    The default optimizer is SGD with `lr` (0.1) and `momentum` (0). A step uses
    `batch_size` samples (all by default), shuffled by `seed` unless `shuffle` is off, and
    follows the "mean" or the "sum" of their gradients. After each epoch, the cost of
    `validation_data` is recorded, and `on_epoch(epoch, cost)` is called, counting from 1.
    `backend="matrix"` reaches the same weights with numpy, many times faster.

    A failed run raises a FloatingPointError and restores the initial weights. With
    `raise_on_failure=False`, it returns its history and keeps its last finite weights.
    """
    dataset = as_dataset(X, Y)
    _validate_options(epochs, reduction, backend)
    batches = BatchSampler(len(dataset.X), batch_size, seed, shuffle)
    active_optimizer = resolve_optimizer(model, optimizer, lr, momentum)
    initial_optimizer_state = copy_optimizer_state(active_optimizer)
    previous_loss = get_recorded_loss(model)
    loss = wrap_custom_loss(loss)

    active_backend = BACKENDS[backend](model, loss, active_optimizer, dataset)
    run = TrainingRun(active_backend, loss, dataset, batches, reduction == "mean", on_epoch)
    try:
        with closing(active_backend), np.errstate(all="ignore"):  # rule 1 reports overflows
            run.validate_data(model, validation_data)
            if epochs:
                record_loss(model, loss)
                run.run_epochs(epochs, progress, keep_failed_weights=not raise_on_failure)
    finally:  # also after Ctrl-C
        if run.is_rolled_back:
            restore_optimizer_state(active_optimizer, initial_optimizer_state)
            model.zero_grad()
        if optimizer is None and run.history.loss:
            store_velocity(model, active_optimizer)

    if run.history.failure and raise_on_failure:
        record_loss(model, previous_loss)
        hint = format_failure_hint(dataset, loss, getattr(active_optimizer, "lr", None))
        raise _create_failure_error(run.history, hint)
    return run.history


class TrainingRun:
    """The epochs of one call of `train`."""

    def __init__(
        self,
        backend: Backend,
        loss: Loss,
        dataset: Dataset,
        batches: BatchSampler,
        average_gradients: bool,
        on_epoch: EpochCallback | None,
    ) -> None:
        self.backend = backend
        self.loss = loss
        self.dataset = dataset
        self.batches = batches
        self.average_gradients = average_gradients
        self.on_epoch = on_epoch
        self.validation: Dataset | None = None
        self.history = History()
        self.is_rolled_back = False
        self.gradient_error: str | None = None
        self.user_error_state = np.geterr()

    def validate_data(self, model: Module, validation_data: object) -> None:
        """Raise for anything that would otherwise fail after the weights have changed."""
        spec = find_loss_spec(self.loss)
        output_ops = self.backend.output_ops
        if spec:
            validate_targets(spec, output_ops, self.dataset.Y)
        if not spec or self.backend.may_be_detached:
            check = partial(validate_cost_dependency, model, self.loss, *self.dataset)
            self.backend.run_callback(check)  # a custom loss may change the weights
        if validation_data is not None:
            self.validation = as_validation_dataset(
                validation_data, self.dataset, spec, output_ops
            )

    def run_epochs(
        self, epochs: int, progress: bool | None, keep_failed_weights: bool
    ) -> None:
        """Train, and record a failure in the history. After one, roll the weights back."""
        detector = FailureDetector(self.backend.predict, self.loss, self.dataset, epochs)
        checkpoint = self.backend.get_weights()
        nonfinite_failure = None
        with closing(ProgressBar(epochs * len(self.batches), progress)) as progress_bar:
            for epoch in range(1, epochs + 1):
                cost = self._run_epoch(progress_bar)
                # A weight that overflows shows in the next cost, if there is one.
                needs_weights = keep_failed_weights or epoch == epochs
                weights = self.backend.get_weights() if needs_weights else None
                nonfinite_failure = find_nonfinite_value(
                    epoch, cost, weights, self.gradient_error
                )
                if nonfinite_failure:
                    break
                if keep_failed_weights and weights is not None:
                    checkpoint = weights
                self._finish_epoch(epoch, cost)

        self.history.failure = nonfinite_failure or detector.find_failure(self.history.loss)
        if nonfinite_failure or (self.history.failure and not keep_failed_weights):
            self.backend.set_weights(checkpoint)
            self.is_rolled_back = True

    def _run_epoch(self, progress_bar: ProgressBar) -> float:
        batches = progress_bar.track_batches(self.batches)
        try:
            total_cost = self.backend.run_epoch(batches, self.average_gradients)
        except OverflowError:  # where numpy would give inf
            total_cost = math.inf
        except FloatingPointError as error:  # the optimizer names the parameter
            total_cost = math.nan
            self.gradient_error = str(error)
        self.history.loss.append(total_cost / len(self.dataset.X))
        return self.history.loss[-1]

    def _finish_epoch(self, epoch: int, cost: float) -> None:
        if self.validation:
            outputs = self.backend.predict(self.validation.X)
            validation_cost = compute_mean_cost(self.loss, outputs, self.validation.Y)
            self.history.validation_loss.append(validation_cost)
        if self.on_epoch:
            with np.errstate(**self.user_error_state):
                self.backend.run_callback(partial(self.on_epoch, epoch, cost))


def _validate_options(epochs: int, reduction: str, backend: str) -> None:
    validate_integer("epochs", epochs, minimum=0)
    validate_reduction(reduction)
    if backend not in BACKENDS:
        raise ValueError(f"backend must be one of {list(BACKENDS)}, got {backend!r}")


def _create_failure_error(history: History, hint: str) -> FloatingPointError:
    error = FloatingPointError(
        f"{history.failure}. {hint}. The initial weights have been restored; "
        "pass raise_on_failure=False to keep the failed run"
    )
    vars(error)["history"] = history
    return error
