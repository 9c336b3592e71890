"""The three rules by which a run has failed, and the hints that go with them.

1. A cost or a weight is not finite.
2. After 10 epochs or more, the cost is far above both the initial cost and that of a
   constant output.
3. On unscaled data, the outputs are the same for all samples.

A `train` call with fewer epochs is a step of the user's own loop, in which a cost may
rise and recover.
"""

import math
from collections.abc import Callable

import numpy as np

from ..losses import Loss
from ..matrix import Array
from .data_validation import Dataset
from .loss_specs import compute_mean_cost, find_loss_spec

MIN_EPOCHS_FOR_DIVERGENCE = 10
COST_INCREASE_FACTOR = 4
ROUNDING_TOLERANCE = 1e-9  # after a perfect fit, rounding alone multiplies the cost
MIN_EPOCHS_FOR_CONSTANT_OUTPUT = 2
CONSTANT_OUTPUT_TOLERANCE = 0.01  # as a share of the targets' range
UNSCALED_DATA_THRESHOLD = 10


def find_nonfinite_value(
    epoch: int, cost: float, weights: Array | None, gradient_error: str | None
) -> str | None:
    """Rule 1: return the failure if `cost`, a weight or a gradient is not finite."""
    prefix = f"training diverged in epoch {epoch}"
    if gradient_error:
        return f"{prefix}: {gradient_error}"
    if not math.isfinite(cost):
        return f"{prefix}: the cost became {cost}"
    if weights is not None and not np.isfinite(weights).all():
        return f"{prefix}: the weights overflowed"
    return None


class FailureDetector:
    """Applies rules 2 and 3. It is created before the first step, to record the start."""

    def __init__(
        self, predict: Callable[[Array], Array], loss: Loss, dataset: Dataset, epochs: int
    ) -> None:
        self.predict = predict
        self.loss = loss
        self.dataset = dataset
        self.epochs = epochs
        self.loss_spec = find_loss_spec(loss)
        self.initial_outputs = None  # stays None if rule 2 does not apply
        if epochs >= MIN_EPOCHS_FOR_DIVERGENCE:
            self.initial_outputs = predict(dataset.X)

    def find_failure(self, costs: list[float]) -> str | None:
        """Return the failure of a run that has ended with these costs per epoch, if any."""
        is_long_enough = self.epochs >= MIN_EPOCHS_FOR_CONSTANT_OUTPUT
        checks_constant_output = is_long_enough and self._has_unscaled_data()
        checks_cost_increase = self.initial_outputs is not None
        if not checks_cost_increase and not checks_constant_output:
            return None
        outputs = self.predict(self.dataset.X)
        failure = self._find_cost_increase(outputs, costs)
        if not failure and checks_constant_output:
            failure = self._find_constant_output(outputs)
        return failure

    def _find_cost_increase(self, outputs: Array, costs: list[float]) -> str | None:
        if self.initial_outputs is None:
            return None
        initial_cost = self._compute_cost(self.initial_outputs)
        final_cost = self._compute_cost(outputs) if np.isfinite(outputs).all() else math.inf
        if not _is_far_above(final_cost, initial_cost):
            return None
        mean_output = self.initial_outputs.mean(axis=0)
        constant_outputs = np.broadcast_to(mean_output, outputs.shape)
        if not _is_far_above(final_cost, self._compute_cost(constant_outputs)):
            return None
        rise = f"the cost rose from {initial_cost:.3g}"
        for epoch, cost in enumerate(costs, start=1):
            if _is_far_above(cost, initial_cost):
                return (
                    f"training diverged in epoch {epoch}: {rise} to {cost:.3g}, "
                    f"and is {final_cost:.3g} after epoch {len(costs)}"
                )
        return f"training diverged in epoch {len(costs)}: {rise} to {final_cost:.3g}"

    def _find_constant_output(self, outputs: Array) -> str | None:
        X, Y = self.dataset
        target_range = np.ptp(Y, axis=0).max()
        if self.loss_spec and self.loss_spec.has_classes:
            target_range = min(target_range, 1)  # a class index stands for one-hot targets
        output_range = np.ptp(outputs, axis=0).max()
        if output_range >= CONSTANT_OUTPUT_TOLERANCE * target_range:
            return None
        do_inputs_vary = np.ptp(X, axis=0).any()
        if not do_inputs_vary:
            return None
        return (
            f"training failed: the model gives nearly the same output, "
            f"{outputs[0, 0]:.4g}, for all samples"
        )

    def _has_unscaled_data(self) -> bool:
        return bool(_find_unscaled_data(self.dataset, self.loss))

    def _compute_cost(self, outputs: Array) -> float:
        return compute_mean_cost(self.loss, outputs, self.dataset.Y)


def format_failure_hint(dataset: Dataset, loss: Loss, lr: float | None) -> str:
    """Return what to try after a failure."""
    unscaled = _find_unscaled_data(dataset, loss)
    hints = [_format_scaling_hint(name, data) for name, data in unscaled.items()]
    if hints:  # the rate may then be too small as well as too large
        return " ".join([*hints, "If it still fails, try another learning rate"])
    example = f", such as lr={lr / 10:g}" if lr else ""
    return f"Try a smaller learning rate{example}"


def _find_unscaled_data(dataset: Dataset, loss: Loss) -> dict[str, Array]:
    spec = find_loss_spec(loss)
    candidates = {"X": dataset.X}
    if not spec or spec.is_regression:  # class labels are not measurements
        candidates["Y"] = dataset.Y
    return {
        name: data
        for name, data in candidates.items()
        if max(data.max(), -data.min()) >= UNSCALED_DATA_THRESHOLD
    }


def _is_far_above(cost: float, reference: float) -> bool:
    """Return whether `cost` is over 4 times `reference`, or as far above a negative one."""
    allowed_increase = (COST_INCREASE_FACTOR - 1) * abs(reference) + ROUNDING_TOLERANCE
    return cost - reference > allowed_increase


def _format_scaling_hint(name: str, data: Array) -> str:
    has_constant_column = not np.ptp(data, axis=0).all()
    std_expression = f"np.std({name})" if has_constant_column else f"np.std({name}, axis=0)"
    return (
        f"{name} runs from {data.min():.4g} to {data.max():.4g}, so standardize it: "
        f"{name} = ({name} - np.mean({name}, axis=0)) / {std_expression}."
    )
