"""What is known about each built-in loss, and the loss that a model was trained with."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from numbers import Real
from typing import cast

import numpy as np

from .. import losses, matrix
from ..engine import Value, as_value
from ..losses import Loss, Sample, encode_one_hot, pair_with_targets
from ..matrix import Array
from ..nn import as_values


@dataclass(frozen=True)
class LossSpec:
    """A built-in loss on both backends, and what it expects of outputs and targets."""

    loss: Loss
    matrix_loss: Callable[[Array, Array], tuple[float, Array]]
    validate_targets: Callable[[list[float]], None] | None = None
    output_activation: str | None = None  # the loss takes logits, and applies this itself
    decision_threshold: float | None = None  # between two classes, if not their midpoint
    has_classes: bool = False  # one output for each class; a target may be a class index

    @property
    def is_regression(self) -> bool:
        """Whether any number is a valid target."""
        return not (self.validate_targets or self.has_classes)

    def compute_batch_loss(self, a: Array, y: Array) -> tuple[float, Array]:
        """Return the summed cost and ∇ₐC, for a and y with one column for each sample."""
        if len(y) < len(a):  # class indices
            class_indices = np.arange(len(a)).reshape(-1, 1)
            y = (class_indices == y).astype(float)
        return self.matrix_loss(a, y)

    def expand_targets(self, output_count: int, targets: list[float]) -> list[float]:
        """Validate one sample's targets, and return one for each output."""
        if self.has_classes:
            return encode_one_hot(output_count, targets)
        pair_with_targets([0.0] * output_count, targets)  # rejects a wrong length
        if self.validate_targets:
            self.validate_targets(targets)
        return targets


LOSS_SPECS = {
    "half_squared_error": LossSpec(losses.half_squared_error, matrix.half_squared_error),
    "squared_error": LossSpec(losses.squared_error, matrix.squared_error),
    "hinge": LossSpec(
        losses.hinge,
        matrix.hinge,
        validate_targets=losses.validate_hinge_targets,
        decision_threshold=0,
    ),
    "binary_cross_entropy": LossSpec(
        losses.binary_cross_entropy,
        matrix.binary_cross_entropy,
        validate_targets=losses.validate_probabilities,
        output_activation="sigmoid",
        decision_threshold=0,
    ),
    "cross_entropy": LossSpec(
        losses.cross_entropy,
        matrix.cross_entropy,
        output_activation="softmax",
        has_classes=True,
    ),
}
DEFAULT_LOSS: Loss = losses.half_squared_error


class LossRecord(Enum):
    """What `get_recorded_loss` returns for a model without a built-in loss."""

    UNTRAINED = "train has not seen the model"
    CUSTOM = "train used a custom loss, which no file can store"


def find_loss_spec(loss: object) -> LossSpec | None:
    """Return the spec of a built-in loss, or None for a custom one."""
    if not callable(loss):
        raise TypeError(f"loss must be a function, got {loss!r}")
    return next((spec for spec in LOSS_SPECS.values() if spec.loss is loss), None)


def get_recorded_loss(model: object) -> Loss | LossRecord:
    """Return what `train` recorded: the weights do not say whether an output is a logit."""
    loss = getattr(model, "trained_with", LossRecord.UNTRAINED)
    return LossRecord.CUSTOM if loss is None else loss


def record_loss(model: object, loss: Loss | LossRecord) -> None:
    """Set `model.trained_with`, which is None for a custom loss, and absent before."""
    if loss is LossRecord.UNTRAINED:
        vars(model).pop("trained_with", None)
    else:
        is_built_in = loss is not LossRecord.CUSTOM and find_loss_spec(loss)
        vars(model)["trained_with"] = loss if is_built_in else None


def resolve_loss(model: object, loss: Loss | None, hint: str = "pass it as loss=") -> Loss:
    """Return `loss` if there is one, or else the recorded one, or else the default."""
    if loss is not None:
        return loss
    recorded_loss = get_recorded_loss(model)
    if recorded_loss is LossRecord.CUSTOM:
        raise ValueError(f"the model was trained with a custom loss: {hint}")
    return DEFAULT_LOSS if recorded_loss is LossRecord.UNTRAINED else recorded_loss


def wrap_custom_loss(loss: Loss) -> Loss:
    """A custom loss gets its own list of outputs, and may return a plain number."""

    def compute_cost(outputs: Sample, targets: Sample) -> Value:
        cost: object = loss(as_values(outputs), targets)
        if not isinstance(cost, Value | Real):
            raise TypeError(f"loss must return one Value, got {cost!r}")
        return as_value(cast(Value, cost))

    return loss if find_loss_spec(loss) else compute_cost


def compute_mean_cost(loss: Loss, outputs: Array, Y: Array) -> float:
    """Return the mean cost of `outputs`, which have one row for each sample."""
    spec = find_loss_spec(loss)
    if spec:
        total_cost, _ = spec.compute_batch_loss(outputs.T, Y.T)
        return total_cost / len(Y)
    try:
        return sum(loss(a.tolist(), y.tolist()).data for a, y in zip(outputs, Y)) / len(Y)
    except OverflowError:
        return math.inf
    except ArithmeticError, ValueError:  # such as ln 0, which a perfect fit can give
        return math.nan


def logits_to_probabilities(output_activation: str, z: Array) -> Array:
    """Apply a sigmoid or a softmax to logits with one column for each sample."""
    with np.errstate(over="ignore"):
        if output_activation == "softmax":
            return np.asarray(np.exp(z - np.logaddexp.reduce(z)))
        return np.asarray(matrix.ACTIVATIONS[output_activation].function(z))


def validate_logits(spec: LossSpec, output_ops: Iterable[str]) -> None:
    """Raise if the loss takes logits, but an output has a bounded activation."""
    for op in output_ops:
        activation = matrix.ACTIVATIONS.get(op)
        if spec.output_activation and activation and activation.output_min > -math.inf:
            raise ValueError(
                f"{spec.loss.__name__} takes logits, so output must be 'linear', got {op!r}"
            )
