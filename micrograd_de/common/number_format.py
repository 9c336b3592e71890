"""Formatting and rounding of numbers.

The pages' scripts have the same rules under the same names, and a test compares the two.
"""

import math
from typing import NamedTuple

lazy import numpy as np
lazy from numpy.typing import NDArray

DEFAULT_DIGITS = 3  # significant digits
MAX_USER_INPUT_DIGITS = 9  # an input with more significant digits was not typed
ALL_DIGITS = 20  # these show what a float contains: 0.29999999999999998890 for 0.3
MIN_DECIMALS = 4
FIXED_NOTATION_EXPONENTS = range(-4, 6)  # other numbers get scientific notation
EXACT_TOLERANCE = 1e-13  # relative; a text this close to a number states it exactly
MAX_EXACT_LENGTH = 12  # a longer text can be that close by chance

# In binary, a decimal tie such as 0.06175 can lie just below the half. So a number is
# moved away from 0 by a little before it is rounded.
TIE_BREAKING_FACTOR = 1 + 1e-14  # in formatting
RELIABLE_DIGITS = 14  # from so many digits on, that factor could change one
TIE_RELATIVE_TOLERANCE = 1e-15  # in round_half_up
TIE_ABSOLUTE_TOLERANCE = 5e-10  # in units of the last decimal


class FormattedNumber(NamedTuple):
    """The text of a number. If it is not exact, a formula has ≈ in place of =."""

    text: str
    is_exact: bool


def format_number(
    x: float, is_user_input: bool = False, digits: int = DEFAULT_DIGITS
) -> FormattedNumber:
    """Format `x` with four decimals, but at least `digits` significant digits.

    A user's input keeps the digits with which it was typed.

    >>> [format_number(x).text for x in (2.0, -1.5, 0.31002, 0.00043857, 0.0000123, -0.0)]
    ['2', '−1.5', '0.3100', '0.000439', '1.23e−5', '0']
    >>> format_number(1.23456)
    FormattedNumber(text='1.2346', is_exact=False)
    >>> format_number(1.23456, is_user_input=True)
    FormattedNumber(text='1.23456', is_exact=True)
    """
    if x == 0:
        return FormattedNumber("0", is_exact=True)
    if math.isnan(x):
        return FormattedNumber("nan", is_exact=True)
    if math.isinf(x):
        return FormattedNumber("∞" if x > 0 else "−∞", is_exact=True)

    mantissa, suffix = _format_digits(x, _choose_precision(x, is_user_input, digits))
    is_close = abs(float(mantissa + suffix) - x) <= EXACT_TOLERANCE * abs(x)
    if is_close:
        mantissa = mantissa.rstrip("0").rstrip(".")
    is_short = not suffix and len(mantissa.lstrip("-")) <= MAX_EXACT_LENGTH
    text = (mantissa + suffix).replace("-", "−")
    return FormattedNumber(text, is_exact=bool(is_close and is_short))


def round_half_up(
    x: float | NDArray[np.float64], decimals: int = MIN_DECIMALS
) -> float | NDArray[np.float64]:
    """Round as at school: a tie goes away from 0, and −0 becomes 0.

    >>> round_half_up(np.array([0.5 * 0.1235, -0.00125, -0.00001])).tolist()
    [0.0618, -0.0013, 0.0]
    """
    scale = 10.0**decimals
    scaled = np.abs(x) * (scale + scale * TIE_RELATIVE_TOLERANCE)
    magnitude = np.floor(scaled + 0.5 + TIE_ABSOLUTE_TOLERANCE) / scale
    rounded: float | NDArray[np.float64] = np.sign(x) * magnitude + 0.0
    return rounded


def _choose_precision(x: float, is_user_input: bool, digits: int) -> int:
    """Return the fewest significant digits that reproduce `x`, or else `digits`."""
    if digits >= ALL_DIGITS:
        return digits
    max_digits = max(digits, MAX_USER_INPUT_DIGITS) if is_user_input else digits
    for precision in range(DEFAULT_DIGITS, max_digits + 1):
        if float(f"{x:.{precision}g}") == x:
            return precision
    return digits


def _format_digits(x: float, digits: int) -> tuple[str, str]:
    """Return the mantissa and the exponent's suffix, which is empty in fixed notation."""
    if digits < RELIABLE_DIGITS:
        x *= TIE_BREAKING_FACTOR
    mantissa, exponent_text = f"{x:.{digits - 1}e}".split("e")
    exponent = int(exponent_text)
    if exponent not in FIXED_NOTATION_EXPONENTS:
        return mantissa, f"e{exponent}"
    decimals = max(MIN_DECIMALS, digits - 1 - exponent)
    return f"{x:.{decimals}f}", ""
