"""Plots of what a model has learned: its curve, or its decision boundary."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from ..losses import Loss
from ..matrix import ACTIVATIONS, Array
from ..nn import Module
from ..training.data_validation import as_dataset
from ..training.loss_specs import (
    LossRecord,
    find_loss_spec,
    get_recorded_loss,
    logits_to_probabilities,
    resolve_loss,
    validate_logits,
)
from ..training.prediction import find_output_ops, predict
from .figures import (
    FONT_SIZE,
    SMALL_FONT_SIZE,
    create_axes,
    finish_figure,
    get_color,
    get_marker,
)

CURVE_POINT_COUNT = 400
CURVE_MARGIN = 0.05  # beyond the samples, as a share of their range
GRID_POINT_COUNT = 120  # along each axis
GRID_MARGIN = 0.15
MAX_SAMPLES_WITH_LARGE_MARKERS = 20
MAX_LABELS_IN_ERROR = 10


class Threshold(NamedTuple):
    """The output that separates two classes, and how it was chosen if that is a guess."""

    output: float
    remark: str = ""


def plot_fit(model: Module, X: ArrayLike, Y: ArrayLike, ax: Axes | None = None) -> Figure:
    """Plot the curve of a model with one input, through its samples."""
    inputs, targets = as_dataset(X, Y)
    if inputs.shape[1] != 1:
        raise ValueError(f"X must have 1 column for a curve, got {inputs.shape[1]}")
    margin = CURVE_MARGIN * np.ptp(inputs) or 1
    x = np.linspace(inputs.min() - margin, inputs.max() + margin, CURVE_POINT_COUNT)
    outputs = predict(model, x)
    output_count = outputs.shape[1]

    loss = get_recorded_loss(model)
    spec = None if isinstance(loss, LossRecord) else find_loss_spec(loss)
    if spec:
        targets = np.array([spec.expand_targets(output_count, y) for y in targets.tolist()])
    if spec and spec.output_activation:  # the targets are probabilities
        outputs = logits_to_probabilities(spec.output_activation, outputs.T).T
    _validate_target_columns(targets, allowed_counts={output_count})

    ax = ax or create_axes()
    for index in range(output_count):
        ax.plot(x, outputs[:, index], color=get_color(index), linewidth=2.5)
        label = f"output {index}" if output_count > 1 else "samples"
        _draw_samples(ax, inputs[:, 0], targets[:, index], index, label, marker_area=70)
    if output_count > 1:
        _draw_legend_beside(ax)
    else:
        ax.legend(fontsize=SMALL_FONT_SIZE)
    return finish_figure(ax, "$x$", "$y$")


def plot_boundary(
    model: Module,
    X: ArrayLike,
    Y: ArrayLike,
    ax: Axes | None = None,
    threshold: float | None = None,
    loss: Loss | None = None,
) -> Figure:
    """Plot the class that a two-input model gives each point, with the samples on top.

    With several outputs the largest wins. A single output is compared with `threshold`,
    which by default follows from `loss`, or from the loss that the model was trained with.
    """
    inputs, targets = as_dataset(X, Y)
    if inputs.shape[1] != 2:
        raise ValueError(f"X must have 2 columns for a boundary, got {inputs.shape[1]}")
    x1, x2 = _create_grid(inputs)
    scores = predict(model, np.column_stack([x1.ravel(), x2.ravel()]))
    output_count = scores.shape[1]
    _validate_target_columns(targets, allowed_counts={1, output_count})
    labels = (
        targets[:, 0] if targets.shape[1] == 1 else targets.argmax(axis=1).astype(float)
    )
    classes = _find_classes(labels, output_count)

    if output_count > 1:
        if threshold is not None:
            raise ValueError(f"threshold requires a single output, got {output_count}")
        title = "boundary: the largest output wins"
    else:
        remark = ""
        if threshold is None:
            threshold, remark = _choose_threshold(model, loss, inputs, labels)
        scores = np.column_stack([np.full(len(scores), threshold), scores])
        title = f"boundary: output = {threshold:g}{remark}"

    ax = ax or create_axes()
    marker_area = 200 if len(inputs) <= MAX_SAMPLES_WITH_LARGE_MARKERS else 55
    for index, label in enumerate(classes):
        margin = scores[:, index] - np.delete(scores, index, axis=1).max(axis=1)
        _draw_region(ax, x1, x2, margin.reshape(x1.shape), get_color(index))
        points = inputs[labels == label]
        _draw_samples(
            ax, points[:, 0], points[:, 1], index, f"class {label:g}", marker_area
        )
    _draw_legend_beside(ax)
    ax.set_title(title, fontsize=FONT_SIZE)
    return finish_figure(ax, "$x_1$", "$x_2$")


def _validate_target_columns(Y: Array, allowed_counts: set[int]) -> None:
    if Y.shape[1] not in allowed_counts:
        counts = " or ".join(map(str, sorted(allowed_counts)))
        raise ValueError(f"Y must have {counts} column(s) for this model, got {Y.shape[1]}")


def _create_grid(X: Array) -> tuple[Array, Array]:
    extent = np.ptp(X, axis=0)
    margin = GRID_MARGIN * np.where(extent > 0, extent, 1)
    ticks = np.linspace(X.min(axis=0) - margin, X.max(axis=0) + margin, GRID_POINT_COUNT)
    x1, x2 = np.meshgrid(ticks[:, 0], ticks[:, 1])
    return x1, x2


def _find_classes(labels: Array, output_count: int) -> Array:
    """Return the label of each class that a model with these outputs separates."""
    if output_count == 1:
        classes = np.unique(labels)
        if len(classes) != 2:
            raise ValueError(f"Y must have 2 classes for one output, got {len(classes)}")
        return classes
    classes = np.arange(output_count, dtype=float)
    unknown_labels = np.setdiff1d(labels, classes)[:MAX_LABELS_IN_ERROR]
    if len(unknown_labels):
        raise ValueError(
            f"Y must have labels from 0 to {output_count - 1}, "
            f"got {', '.join(f'{label:g}' for label in unknown_labels)}"
        )
    return classes


def _choose_threshold(
    model: Module, loss: Loss | None, X: Array, labels: Array
) -> Threshold:
    """Return the output at which both labels cost the same."""
    midpoint = float(labels.min() + labels.max()) / 2
    if loss is None and get_recorded_loss(model) is LossRecord.UNTRAINED:
        return _infer_threshold(model, X, labels, midpoint)
    hint = "pass threshold=0 for a logit, or threshold=0.5 for a probability"
    spec = find_loss_spec(resolve_loss(model, loss, hint))
    if not spec or spec.has_classes:
        raise ValueError(f"threshold is required with this loss: {hint}")
    validate_logits(spec, find_output_ops(model, X))
    return Threshold(
        midpoint if spec.decision_threshold is None else spec.decision_threshold
    )


def _infer_threshold(model: Module, X: Array, labels: Array, midpoint: float) -> Threshold:
    """Without a loss, the output may be a logit or a fit of the labels."""
    (output_op,) = find_output_ops(model, X)
    is_non_negative = output_op in ACTIVATIONS and ACTIVATIONS[output_op].output_min >= 0
    if midpoint == 0 or is_non_negative:
        return Threshold(midpoint)
    outputs = predict(model, X)[:, 0]
    is_upper_class = labels > midpoint
    accuracy_at_zero = np.mean((outputs > 0) == is_upper_class)
    accuracy_at_midpoint = np.mean((outputs > midpoint) == is_upper_class)
    if accuracy_at_zero > accuracy_at_midpoint:
        return Threshold(0, f" (fits Y better than {midpoint:g})")
    return Threshold(midpoint, " (the labels' midpoint)")


def _draw_region(ax: Axes, x1: Array, x2: Array, margin: Array, color: str) -> None:
    """Shade and outline where a class's `margin` over all other classes is positive."""
    if margin.max() > 0:
        ax.contourf(x1, x2, margin, [0, margin.max()], colors=[color], alpha=0.18)
    if margin.min() < 0 < margin.max():
        ax.contour(x1, x2, margin, [0], colors="black")


def _draw_samples(
    ax: Axes, x: Array, y: Array, index: int, label: str, marker_area: float
) -> None:
    ax.scatter(
        x,
        y,
        marker_area,
        label=label,
        color=get_color(index),
        marker=get_marker(index),
        edgecolors="white",
        zorder=3,
    )


def _draw_legend_beside(ax: Axes) -> None:
    ax.legend(fontsize=SMALL_FONT_SIZE, loc="upper left", bbox_to_anchor=(1, 1))
