"""Numbers as the diagrams of a graph print them."""

import math

from ..common.number_format import format_number

MAX_FIXED_POINT = 1e6
DEFAULT_SIGNIFICANT_DIGITS = 2
FIXED_POINT_EXPONENTS = range(-3, 4)  # for a magnitude


def format_decimal(number: float, precision: int | None, is_input: bool = False) -> str:
    """Return `number` with `precision` decimals, or by default as pages show it.

    >>> format_decimal(-0.1966, 2), format_decimal(-1e-9, 2), format_decimal(2.5, None)
    ('−0.20', '0.00', '2.5')
    """
    if precision is None or not math.isfinite(number):
        return format_number(float(number), is_input).text
    if abs(number) >= MAX_FIXED_POINT:
        return _format_scientific(number, precision)
    return f"{number:z.{precision}f}".replace("-", "−")


def format_magnitude(number: float, precision: int | None) -> str:
    """Return `number`, which is not negative, with `precision` significant digits.

    >>> [format_magnitude(number, None) for number in (0.0, 0.01234, 1234.0, 1.26e-7)]
    ['0', '0.012', '1200', '1.3e−7']
    """
    if number == 0 or not math.isfinite(number):
        return format_number(number).text
    digits = DEFAULT_SIGNIFICANT_DIGITS if precision is None else max(1, precision)
    rounded = f"{number:.{digits - 1}e}"
    exponent = int(rounded.partition("e")[2])
    if exponent not in FIXED_POINT_EXPONENTS:
        return _format_scientific(number, digits - 1)
    return f"{float(rounded):.{max(0, digits - 1 - exponent)}f}"


def format_percentage(fraction: float) -> str:
    """Return a positive fraction as a percentage that is 100% only if it is exact.

    >>> [format_percentage(fraction) for fraction in (0.001, 0.5, 0.999, 1.0)]
    ['<1%', '50%', '>99%', '100%']
    """
    text = f"{fraction:.0%}"
    if text == "0%":
        return "<1%"
    return ">99%" if text == "100%" and fraction < 1 else text


def _format_scientific(number: float, decimals: int) -> str:
    mantissa, _, exponent = f"{number:.{decimals}e}".partition("e")
    return f"{mantissa}e{int(exponent)}".replace("-", "−")
