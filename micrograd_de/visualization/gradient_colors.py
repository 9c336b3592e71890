"""The color scale of a summary: the same color always means the same gradient size."""

import math
from itertools import pairwise

from .summary.magnitudes import Magnitude

# By the decimal exponent of the mean |grad|. Black text is legible on all of them.
COLOR_BY_EXPONENT = {
    -8: "#7f8fe0",
    -6: "#74b2ec",
    -4: "#a5dcee",
    -2: "#e4f5e0",
    0: "#fff0a0",
    2: "#fdb262",
    4: "#f4775c",
}
ZERO_COLOR = "#b4b4b4"
NON_FINITE_COLOR = "#f48fe0"


def get_gradient_color(magnitude: Magnitude) -> str:
    """Return the color for `magnitude`, interpolated on a logarithmic scale."""
    if magnitude.infinite_fraction or magnitude.nan_fraction:
        return NON_FINITE_COLOR
    if magnitude.mean == 0:
        return ZERO_COLOR
    exponent = max(math.log10(magnitude.mean), min(COLOR_BY_EXPONENT))
    for lower, upper in pairwise(COLOR_BY_EXPONENT):
        if exponent <= upper:
            fraction = (exponent - lower) / (upper - lower)
            return _mix_colors(COLOR_BY_EXPONENT[lower], COLOR_BY_EXPONENT[upper], fraction)
    return COLOR_BY_EXPONENT[max(COLOR_BY_EXPONENT)]


def _mix_colors(first: str, second: str, fraction: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]))
    return "#" + bytes(round(a + fraction * (b - a)) for a, b in channels).hex()
