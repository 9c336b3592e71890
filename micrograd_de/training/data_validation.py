"""Converting users' samples to arrays, and rejecting those that cannot be trained on."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy import ma

from ..matrix import ACTIVATIONS, Array
from ..nn import as_list
from .loss_specs import LossSpec, validate_logits

REDUCTIONS = ("mean", "sum")
# Noise may carry a few targets out of an activation's range, by this share on average.
MAX_MEAN_EXCESS = 1 / 6


class Dataset(NamedTuple):
    """Finite inputs and targets, with one row for each sample."""

    X: Array
    Y: Array


def as_dataset(X: Any, Y: Any, name_prefix: str = "") -> Dataset:
    """Return `X` and `Y` as validated arrays with the same number of rows."""
    dataset = Dataset(as_2d_array(X, f"{name_prefix}X"), as_2d_array(Y, f"{name_prefix}Y"))
    if len(dataset.X) != len(dataset.Y):
        raise ValueError(
            f"{name_prefix}X and Y must have the same number of rows, "
            f"got {len(dataset.X)} and {len(dataset.Y)}"
        )
    return dataset


def as_2d_array(rows: Any, name: str) -> Array:
    """Return finite numbers, one row per sample. A flat list has one number per sample."""
    if isinstance(rows, Iterator):
        rows = list(rows)
    try:
        table = ma.asarray(rows)  # np.asarray would expose the masked entries
    except ValueError:  # rows of different lengths
        table = ma.asarray(_read_row_by_row(rows, name))
    if table.ndim == 0:
        raise ValueError(f"{name} must have one row for each sample, got {rows!r}")
    if table.size == 0:
        raise ValueError(f"{name} must have at least one row of numbers, got none")
    if ma.is_masked(table):
        row_index = np.argwhere(table.mask)[0, 0]
        raise ValueError(
            f"row {row_index} of {name} must contain finite numbers, got a masked entry; "
            "drop that row, or fill it in"
        )
    array = np.asarray(table)
    if array.dtype.kind not in "biuf" or array.ndim > 2 or not _is_sum_finite(array):
        array = _read_row_by_row(np.asarray(rows, dtype=object), name)
    return np.ascontiguousarray(array, dtype=float).reshape(len(array), -1)


def _is_sum_finite(array: Array) -> bool:
    """One nan or inf makes the sum non-finite, and a sum needs no second large array."""
    with np.errstate(all="ignore"):
        return math.isfinite(array.sum(dtype=float))


def _read_row_by_row(rows: Iterable[Any], name: str) -> Array:
    """The slow conversion, which can name the invalid row."""
    table: list[list[Any]] = []
    for index, row in enumerate(rows):
        entries = [row] if isinstance(row, str | bytes) else as_list(row)
        for entry in entries:
            _validate_entry(entry, f"row {index} of {name}")
        if table and len(entries) != len(table[0]):
            raise ValueError(
                f"row {index} of {name} must have length {len(table[0])}, as row 0, "
                f"got {len(entries)}"
            )
        table.append(entries)
    return np.array(table, dtype=float)


def _validate_entry(entry: object, row_name: str) -> None:
    if isinstance(entry, Real | np.bool_) and math.isfinite(entry):
        return
    message = f"{row_name} must contain finite numbers, got {entry!r}"
    if isinstance(entry, str):
        message += (
            "; encode text labels as class indices, "
            "as np.unique(labels, return_inverse=True) does"
        )
    raise ValueError(message)


def validate_reduction(reduction: object) -> None:
    if reduction not in REDUCTIONS:
        raise ValueError(f"reduction must be 'mean' or 'sum', got {reduction!r}")


def validate_targets(spec: LossSpec, output_ops: list[str], Y: Array) -> None:
    """Reject targets that a built-in loss cannot use, before their batch comes up."""
    rows = Y[:1] if spec.is_regression else Y  # for a regression, only the length matters
    for targets in dict.fromkeys(tuple(row.tolist()) for row in rows):
        spec.expand_targets(len(output_ops), list(targets))
    validate_logits(spec, output_ops)
    for op, column in zip(output_ops, Y.T):
        if op in ACTIVATIONS:
            _validate_target_range(op, column)


def _validate_target_range(op: str, targets: Array) -> None:
    minimum = ACTIVATIONS[op].output_min
    maximum = ACTIVATIONS[op].output_max
    excess = abs(targets - targets.clip(minimum, maximum))
    scale = maximum - minimum
    if scale == math.inf:
        scale = abs(targets).max() or 1
    if excess.max() >= scale or excess.mean() > MAX_MEAN_EXCESS * scale:
        raise ValueError(
            f"Y must be from {minimum:g} to {maximum:g} for a {op} output, got the target "
            f"{targets[excess.argmax()]:g}; use output='linear', or rescale Y"
        )


def as_validation_dataset(
    validation_data: Any, training: Dataset, spec: LossSpec | None, output_ops: list[str]
) -> Dataset:
    """Return the pair `validation_data` as a dataset that fits the training set."""
    if not isinstance(validation_data, tuple | list) or len(validation_data) != 2:
        raise ValueError(
            f"validation_data must be a pair (X, Y), got {type(validation_data).__name__}"
        )
    X, Y = validation_data
    dataset = as_dataset(X, Y, name_prefix="validation_data's ")
    _validate_column_count("X", dataset.X, training.X)
    if spec is None:
        _validate_column_count("Y", dataset.Y, training.Y)
        return dataset
    try:
        validate_targets(spec, output_ops, dataset.Y)
    except ValueError as error:
        raise ValueError(f"in validation_data: {error}") from error
    return dataset


def _validate_column_count(name: str, validation: Array, training: Array) -> None:
    if validation.shape[1] != training.shape[1]:
        raise ValueError(
            f"validation_data's {name} must have {training.shape[1]} column(s), "
            f"as the training {name}, got {validation.shape[1]}"
        )
