"""Saving and loading a model: one .npz file of plain arrays. Nothing in it is pickled."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from .. import nn
from ..common.paths import StrPath, write_atomically
from ..losses import Loss
from ..nn import MLP
from .loss_specs import LOSS_SPECS, LossRecord, get_recorded_loss, record_loss
from .weights import Weights, extract_weights

FORMAT_NAME = "micrograd_de"
FORMAT_VERSION = 2
MAX_BYTES = 40_000_000  # uncompressed, which is about five million weights
CUSTOM_LOSS_NAME = "own"
LOSS_BY_NAME: dict[str, Loss | LossRecord] = {
    "": LossRecord.UNTRAINED,
    CUSTOM_LOSS_NAME: LossRecord.CUSTOM,
    **{name: spec.loss for name, spec in LOSS_SPECS.items()},
}

type Arrays = dict[str, NDArray[Any]]


def save(model: MLP, path: StrPath) -> None:
    """Write the model to exactly this path. If that fails, an old file stays intact."""
    weights = extract_weights(model, "save")
    weights.validate_activations(nn.ACTIVATIONS, "a model file")
    arrays: dict[str, Any] = {f"W{l}": W for l, W in enumerate(weights.W)}
    arrays |= {f"b{l}": b for l, b in enumerate(weights.b or [])}
    for name, array in arrays.items():
        if not np.isfinite(array).all():
            raise ValueError(f"model must have finite weights, got nan or inf in {name}")
    arrays |= {
        "format": FORMAT_NAME,
        "version": FORMAT_VERSION,
        "sizes": weights.sizes,
        "activations": weights.activations,
        "bias": weights.b is not None,
        "loss": _get_loss_name(model),
    }
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    _validate_size(buffer.tell(), "the model")
    write_atomically(path, buffer.getvalue())


def load(path: StrPath) -> MLP:
    """Return the model that `save` wrote, in this format version or an earlier one."""
    return load_with_size_check(path, validate_sizes=lambda sizes: None)


def load_with_size_check(path: StrPath, validate_sizes: Callable[[list[int]], None]) -> MLP:
    """Like `load`, but pass the layer sizes to `validate_sizes` before building it."""
    arrays = _read_arrays(path)
    version = _read_version(arrays, path)
    with _wrap_format_errors(path):
        sizes = arrays["sizes"].tolist()
        weights = _read_weights(arrays, layer_count=len(sizes) - 1)
        unknown_activations = set(weights.activations) - set(nn.ACTIVATIONS)
        loss = LOSS_BY_NAME[str(arrays["loss"]) if version > 1 else ""]
    validate_sizes(sizes)
    if unknown_activations:
        name = unknown_activations.pop()
        raise ValueError(
            f"{path} has the unknown activation {name!r}: register it with "
            f"micrograd_de.nn.ACTIVATIONS[{name!r}] = your_function, and load again"
        )
    with _wrap_format_errors(path):
        model = weights.build_model()
    record_loss(model, loss)
    return model


def is_model_file(path: StrPath) -> bool:
    """Return whether `save` wrote the file at `path`."""
    try:
        return str(_read_arrays(path).get("format")) == FORMAT_NAME
    except ValueError:
        return False


def _get_loss_name(model: MLP) -> str:
    recorded_loss = get_recorded_loss(model)
    names = (name for name, loss in LOSS_BY_NAME.items() if loss is recorded_loss)
    return next(names, CUSTOM_LOSS_NAME)


def _read_version(arrays: Arrays, path: StrPath) -> int:
    if str(arrays.get("format")) != FORMAT_NAME:
        raise ValueError(f"{path} is not a model that micrograd_de saved")
    with _wrap_format_errors(path):
        version = arrays["version"].tolist()
        nn.validate_integer("version", version)
    if version > FORMAT_VERSION:
        raise ValueError(f"{path} has the newer format {version}: upgrade micrograd_de")
    return int(version)


def _read_weights(arrays: Arrays, layer_count: int) -> Weights:
    W = [arrays[f"W{l}"] for l in range(layer_count)]
    b = [arrays[f"b{l}"] for l in range(layer_count)] if arrays["bias"] else None
    return Weights(W, b, arrays["activations"].tolist())


def _read_arrays(path: StrPath) -> Arrays:
    with open(os.path.expanduser(path), "rb") as file:
        with _wrap_archive_errors(path):
            byte_count = sum(member.file_size for member in ZipFile(file).infolist())
            archive = np.lib.npyio.NpzFile(file, allow_pickle=False)
        # Version 1 could be saved at any size. Uncompressed, it is as large as it looks.
        is_uncompressed_model = "format" in archive and byte_count <= _get_file_size(file)
        if not is_uncompressed_model:
            _validate_size(byte_count, path)
        with _wrap_archive_errors(path):
            return {name: np.asarray(array) for name, array in archive.items()}


def _get_file_size(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size


def _validate_size(byte_count: int, subject: StrPath) -> None:
    if byte_count > MAX_BYTES:
        raise ValueError(
            f"{subject} must have at most {MAX_BYTES:,} bytes of arrays, got {byte_count:,}"
        )


@contextmanager
def _wrap_archive_errors(path: StrPath) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zipfile and numpy raise many types for an invalid archive
        raise ValueError(f"{path} is truncated, corrupt, or not a model") from error


@contextmanager
def _wrap_format_errors(path: StrPath) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"{path} is corrupt: {cause}") from error
