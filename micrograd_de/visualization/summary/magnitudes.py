"""The statistics that a summary shows for the numbers of a group."""

import math
from collections.abc import Sequence
from typing import NamedTuple

PROFILE_LENGTH = 8


class Magnitude(NamedTuple):
    """The size of some numbers, and the fractions of them that have no ordinary size."""

    mean: float  # of the finite absolute values; nan if there are none
    zero_fraction: float
    infinite_fraction: float = 0.0
    nan_fraction: float = 0.0


class GradientStatistics(NamedTuple):
    """The gradients of a group. An elided group also has a profile from input to output."""

    total: Magnitude
    profile: Sequence[Magnitude] = ()


def measure_magnitude(numbers: Sequence[float]) -> Magnitude:
    """Return the magnitude of `numbers`, which must not be empty.

    >>> measure_magnitude([0.0, -3.0, math.inf, math.nan])
    Magnitude(mean=1.5, zero_fraction=0.25, infinite_fraction=0.25, nan_fraction=0.25)
    """
    count = len(numbers)
    zero_fraction = numbers.count(0.0) / count
    total = sum(map(abs, numbers))
    if math.isfinite(total):
        return Magnitude(total / count, zero_fraction)
    finite = [abs(number) for number in numbers if math.isfinite(number)]
    # Dividing first keeps a sum of large numbers from overflowing.
    mean = sum(number / len(finite) for number in finite) if finite else math.nan
    infinite_fraction = sum(map(math.isinf, numbers)) / count
    nan_fraction = sum(map(math.isnan, numbers)) / count
    return Magnitude(mean, zero_fraction, infinite_fraction, nan_fraction)


def measure_gradients(gradients: Sequence[float], with_profile: bool) -> GradientStatistics:
    """Return the magnitude of `gradients`, and optionally that of consecutive slices."""
    total = measure_magnitude(gradients)
    if not with_profile:
        return GradientStatistics(total)
    length = math.ceil(len(gradients) / PROFILE_LENGTH)
    starts = range(0, len(gradients), length)
    profile = [measure_magnitude(gradients[start : start + length]) for start in starts]
    return GradientStatistics(total, profile)
