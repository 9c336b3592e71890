"""A model's outputs for many samples, by the faster backend that can compute them."""

import numpy as np
from numpy.typing import ArrayLike

from ..engine import Value
from ..matrix import Array
from ..nn import Module, as_values
from .data_validation import as_2d_array
from .weights import UnsupportedModelError, extract_weights, predict_matrix

MAX_SCALAR_ROWS = 4  # for so few rows, the engine is faster than extracting the weights


def predict(model: Module, X: ArrayLike) -> Array:
    """Return the model's outputs, with one row for each sample of `X`."""
    return compute_outputs(model, as_2d_array(X, "X"))


def compute_outputs(model: Module, X: Array) -> Array:
    """Like `predict`, for an `X` that is already validated."""
    if len(X) <= MAX_SCALAR_ROWS:
        return predict_scalar(model, X)
    try:
        weights = extract_weights(model, "the matrix backend", X)
    except UnsupportedModelError:
        return predict_scalar(model, X)
    return predict_matrix(weights.to_matrix_layers(), X)


def predict_scalar(model: Module, X: Array) -> Array:
    """Return the outputs that the model itself computes, one sample at a time."""
    return np.array(
        [[a.data for a in _run_model(model, X, index)] for index in range(len(X))]
    )


def find_output_ops(model: Module, X: Array) -> list[str]:
    """Return the last operation of each output, such as "sigmoid", for the first row."""
    return [a.op for a in _run_model(model, X, 0)]


def _run_model(model: Module, X: Array, index: int) -> list[Value]:
    try:
        return as_values(model(X[index].tolist()))
    except ValueError as error:
        message = f"in row {index} of X: {error}"
        if X.shape[1] == 1:
            message += (
                "; a flat X has one number per sample, so write one sample as [[1, 2]]"
            )
        raise ValueError(message) from error
