"""The data sets of the subcommand `train`, each with settings that learn it."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import NamedTuple

import numpy as np

from ..common.optional_imports import import_optional
from ..matrix import Array

SAMPLE_COUNT = 300  # of a generated data set
SPIRAL_TURNS = 1.5


@dataclass(frozen=True)
class TrainingConfig:
    """The network and the settings of a run. Each field is also an option."""

    layers: list[int]
    lr: float
    epochs: int
    batch_size: int
    activation: str = "tanh"
    optimizer: str = "sgd"
    momentum: float = 0.0


class Split(NamedTuple):
    """The training samples, and the test samples."""

    X: Array
    X_test: Array
    Y: Array
    Y_test: Array


class DatasetSpec(NamedTuple):
    """How to get a data set's X and Y for a seed, and how to learn it."""

    load_samples: Callable[[int], tuple[Array, Array]]
    config: TrainingConfig
    has_test_split: bool = True


def make_xor() -> tuple[Array, Array]:
    """Return the four rows of XOR."""
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], dtype=float)
    return X, np.array([0, 1, 1, 0], dtype=float)


def make_spiral(
    sample_count: int = SAMPLE_COUNT, noise: float = 0.03, seed: int = 0
) -> tuple[Array, Array]:
    """Return points on two interleaved spiral arms of radius 1, with the labels 0 and 1."""
    Y = np.arange(sample_count) % 2
    radius = np.linspace(0.1, 1, sample_count)
    angle = 2 * np.pi * SPIRAL_TURNS * radius + np.pi * Y
    X = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    X += np.random.default_rng(seed).normal(scale=noise, size=X.shape)
    return X, Y.astype(float)


def _import_sklearn(submodule: str = "datasets") -> ModuleType:
    return import_optional(f"sklearn.{submodule}", "scikit-learn", "this data set")


DATASETS = {
    "xor": DatasetSpec(
        lambda seed: make_xor(),
        TrainingConfig([2, 4, 1], lr=0.5, epochs=500, batch_size=4),
        has_test_split=False,
    ),
    "moons": DatasetSpec(
        lambda seed: _import_sklearn().make_moons(
            SAMPLE_COUNT, noise=0.12, random_state=seed
        ),
        TrainingConfig([2, 8, 8, 1], lr=0.2, epochs=60, batch_size=15),
    ),
    "circles": DatasetSpec(
        lambda seed: _import_sklearn().make_circles(
            SAMPLE_COUNT, noise=0.1, factor=0.4, random_state=seed
        ),
        TrainingConfig([2, 8, 1], lr=0.3, epochs=60, batch_size=15),
    ),
    "spiral": DatasetSpec(
        lambda seed: make_spiral(seed=seed),
        TrainingConfig([2, 16, 16, 1], lr=0.2, epochs=200, batch_size=15),
    ),
    "iris": DatasetSpec(
        lambda seed: _import_sklearn().load_iris(return_X_y=True),
        TrainingConfig([4, 8, 3], lr=0.3, epochs=60, batch_size=16),
    ),
    "digits": DatasetSpec(
        lambda seed: _import_sklearn().load_digits(return_X_y=True),
        TrainingConfig([64, 32, 10], lr=0.4, epochs=10, batch_size=10, activation="relu"),
    ),
}


def load_split(name: str, seed: int) -> Split:
    """Return the data set `name`, with a quarter held out. XOR has no test split."""
    spec = DATASETS[name]
    X, Y = spec.load_samples(seed)
    if not spec.has_test_split:
        return Split(X, X, Y, Y)
    model_selection = _import_sklearn("model_selection")
    return Split(*model_selection.train_test_split(X, Y, stratify=Y, random_state=seed))
