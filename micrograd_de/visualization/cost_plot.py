"""The plot of the cost against the epoch."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure
lazy from matplotlib.ticker import LogLocator, MaxNLocator

from ..engine import Value
from ..matrix import Array
from ..nn import as_values
from ..training.history import History
from .figures import FONT_SIZE, create_axes, finish_figure, get_color, get_marker

type Costs = History | Iterable[Value | float]

LINE_STYLES = ("-", "--", ":", "-.")
MAX_EPOCHS_WITH_MARKERS = 29
MIN_RANGE_FOR_LOG_SCALE = 20  # the largest cost over the smallest
MAX_RANGE_FOR_EXTRA_TICKS = 1000  # below this, powers of ten alone are too few ticks
# A curve that rises this far above the starting costs would flatten all others. The axis
# then ends at one of the two smaller factors, and the legend gives the curve's peak.
OFF_SCALE_FACTOR = 1e6
LOG_AXIS_FACTOR = 1e3
LINEAR_AXIS_FACTOR = 4
MAX_AXIS_LIMIT = 1e100  # nearer to the largest float, matplotlib's ticks overflow


class Curve(NamedTuple):
    """The cost of each epoch, under its name in the legend."""

    name: str
    costs: Array


def plot_cost(history: Costs | Mapping[str, Costs], ax: Axes | None = None) -> Figure:
    """Plot the cost of each epoch, on a log scale if it spans a wide range.

    `history` comes from `train`, or is a list of costs, or a dict that names several of
    either. A history with a validation cost gives two curves.
    """
    curves = _collect_curves(history)
    all_costs = np.array([*curve.costs for curve in curves])
    finite_costs = all_costs[np.isfinite(all_costs)].tolist() or [0.0]
    min_cost = min(finite_costs)
    is_log_scale = 0 < MIN_RANGE_FOR_LOG_SCALE * min_cost < max(finite_costs)
    cost_limit = _choose_cost_limit(curves, is_log_scale)

    ax = ax or create_axes()
    labels = [_format_label(curve, cost_limit) for curve in curves]
    for index, (curve, label) in enumerate(zip(curves, labels)):
        # Far enough beyond the limit that the line leaves the axes at its true angle.
        costs = np.minimum(curve.costs, OFF_SCALE_FACTOR * cost_limit)
        _draw_curve(ax, costs, label, index)
    if is_log_scale:
        _set_log_scale(ax, cost_range=min(max(finite_costs), cost_limit) / min_cost)
    if cost_limit < np.inf:
        bottom = min_cost / 2 if is_log_scale else min_cost - (cost_limit - min_cost) / 20
        ax.set_ylim(bottom, cost_limit)
    if any(labels):
        ax.legend(ax.lines[-len(curves) :], labels, fontsize=FONT_SIZE)
    epoch_locator = ax.xaxis.get_major_locator()
    if isinstance(epoch_locator, MaxNLocator):  # the user may have set other ticks
        epoch_locator.set_params(integer=True)
    ax.grid(alpha=0.3)
    return finish_figure(ax, "epoch", "mean cost")


def _collect_curves(history: Costs | Mapping[str, Costs]) -> list[Curve]:
    histories = history if isinstance(history, Mapping) else {"": history}
    curves = []
    for name, costs in histories.items():
        if not isinstance(costs, History):
            curves.append(_create_curve(str(name), costs))
        elif not costs.validation_loss:
            curves.append(_create_curve(str(name), costs.loss))
        else:
            prefix = f"{name}, " if name != "" else ""
            curves.append(_create_curve(f"{prefix}training", costs.loss))
            curves.append(_create_curve(f"{prefix}validation", costs.validation_loss))
    return curves


def _create_curve(name: str, costs: Iterable[Value | float]) -> Curve:
    try:
        return Curve(name, np.array([cost.data for cost in as_values(costs)]))
    except TypeError as error:
        raise TypeError(
            "history must be a History, a list of costs, or a dict of several, "
            f"such as {{'SGD': first, 'Adam': second}}: {error}"
        ) from error


def _choose_cost_limit(curves: list[Curve], is_log_scale: bool) -> float:
    """Return the top of the axis if a curve is off the scale, and otherwise infinity."""
    initial_costs = np.array([*curve.costs[:1] for curve in curves])
    initial_cost = float(abs(initial_costs[np.isfinite(initial_costs)]).max(initial=0))
    peaks = [_find_peak(curve) for curve in curves]
    if initial_cost and min(peaks) < OFF_SCALE_FACTOR * initial_cost < max(peaks):
        return initial_cost * (LOG_AXIS_FACTOR if is_log_scale else LINEAR_AXIS_FACTOR)
    return MAX_AXIS_LIMIT if max(peaks, default=0) > MAX_AXIS_LIMIT else np.inf


def _find_peak(curve: Curve) -> float:
    return float(curve.costs[np.isfinite(curve.costs)].max(initial=-np.inf))


def _format_label(curve: Curve, cost_limit: float) -> str:
    label = curve.name.replace("$", r"\$")  # text, not mathtext
    peak = _find_peak(curve)
    if peak <= cost_limit:
        return label
    return f"{label} (rises to {peak:.2g})" if label else f"rises to {peak:.2g}"


def _draw_curve(ax: Axes, costs: Array, label: str, index: int) -> None:
    has_markers = len(costs) <= MAX_EPOCHS_WITH_MARKERS
    ax.plot(
        range(1, len(costs) + 1),
        costs,
        label=label,
        color=get_color(index),
        linestyle=LINE_STYLES[index % len(LINE_STYLES)],
        linewidth=2.5,
        marker=get_marker(index) if has_markers else "",
    )


def _set_log_scale(ax: Axes, cost_range: float) -> None:
    ax.set_yscale("log")
    if cost_range < MAX_RANGE_FOR_EXTRA_TICKS:
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.yaxis.set_major_formatter("{x:g}")
    ax.yaxis.set_minor_formatter("")
