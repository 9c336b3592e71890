"""Splitting the samples into mini-batches."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..nn import validate_integer
from .data_validation import Dataset

type SampleIndices = range | NDArray[np.int64]


class BatchSampler:
    """Each iteration is one epoch, and yields the row indices of each batch."""

    def __init__(
        self, sample_count: int, batch_size: int | None, seed: int | None, shuffle: bool
    ) -> None:
        if batch_size is not None:
            validate_integer("batch_size", batch_size)
        if seed is None:
            seed = random.getrandbits(64)  # so that random.seed controls it
        validate_integer("seed", seed, minimum=0)
        self.sample_count = sample_count
        self.batch_size = min(batch_size or sample_count, sample_count)
        self.shuffle = shuffle
        self.rng = np.random.default_rng(seed)

    def __len__(self) -> int:
        return math.ceil(self.sample_count / self.batch_size)

    def __iter__(self) -> Iterator[SampleIndices]:
        if self.batch_size == self.sample_count:  # within a batch, order does not matter
            yield range(self.sample_count)
            return
        order = np.arange(self.sample_count)
        if self.shuffle:
            self.rng.shuffle(order)
        for start in range(0, self.sample_count, self.batch_size):
            yield order[start : start + self.batch_size]


@dataclass
class LazyBatch:
    """A batch for `run_epoch`. It converts one row at a time, so it takes no memory."""

    dataset: Dataset
    indices: SampleIndices

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[tuple[list[float], list[float]]]:
        for index in self.indices:
            yield self.dataset.X[index].tolist(), self.dataset.Y[index].tolist()
