"""Sums as by hand, where 0.1 + 0.2 − 0.3 is 0 and 1000.1 − 1000 is 0.1.

A float misses a decimal number by about 1e-16 of its size. That error is invisible until
a sum cancels the leading digits, and then it can decide on which side of 0 a ReLU's
argument lies. So a sum that cancels is replaced by a short decimal number, if the two
differ by no more than roundoff. A page's arithmetic.js has the same rule.

>>> 0.1 + 0.2 - 0.3, add_by_hand(0.1 + 0.2, -0.3)
(5.551115123125783e-17, 0.0)
>>> 1000.1 - 1000, add_by_hand(1000.1, -1000)
(0.10000000000002274, 0.1)
"""

CANCELLATION_RATIO = 1e-3  # a sum that is smaller, relative to its terms, has cancelled
ROUNDOFF_TOLERANCE = 1e-13  # relative to the terms
SHORT_DECIMALS = 8
MAX_SAFE_INTEGER = 2**53 - 1  # up to here, floats add integers exactly


def add_by_hand(a: float, b: float) -> float:
    """Return a + b, without the roundoff error that a cancellation would expose."""
    return remove_roundoff(a + b, magnitude=abs(a))


def remove_roundoff(total: float, magnitude: float) -> float:
    """Return the sum `total` as by hand. `magnitude` is that of its terms."""
    if abs(total) < CANCELLATION_RATIO * magnitude:
        return _snap_to_decimal(total, magnitude)
    return total


def _snap_to_decimal(total: float, magnitude: float) -> float:
    if total.is_integer() and magnitude <= MAX_SAFE_INTEGER:
        return total
    tolerance = ROUNDOFF_TOLERANCE * magnitude
    if abs(total) < tolerance:
        return 0.0
    nearest = round(total, SHORT_DECIMALS)
    return nearest if abs(total - nearest) < tolerance else total
