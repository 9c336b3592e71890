"""The matplotlib figure that a plot is drawn into, and how a notebook displays it."""

import io
import sys
from functools import partial
from typing import Any, cast

lazy from matplotlib import get_backend
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from ..common.colors import CLASS_COLORS
from ..common.optional_imports import import_optional

FONT_SIZE = 14
SMALL_FONT_SIZE = 12
MARKERS = "o^sDvPX"
FIGURE_OPTIONS: dict[str, Any] = {"figsize": (7, 4.5), "dpi": 120, "layout": "constrained"}


def create_axes() -> Axes:
    """Return the axes of a new figure.

    If the program has imported pyplot, the figure belongs to it, so that `plt.show()`
    shows it. Otherwise no window system is loaded and no global state changes.
    """
    import_optional("matplotlib", "matplotlib", "plotting")
    pyplot = sys.modules.get("matplotlib.pyplot")
    figure: Figure = pyplot.figure(**FIGURE_OPTIONS) if pyplot else Figure(**FIGURE_OPTIONS)
    vars(figure)["_repr_png_"] = partial(render_png, figure)
    return figure.add_subplot()


def finish_figure(ax: Axes, x_label: str, y_label: str) -> Figure:
    """Label the axes, and return their figure."""
    ax.set_xlabel(x_label, fontsize=FONT_SIZE)
    ax.set_ylabel(y_label, fontsize=FONT_SIZE)
    ax.tick_params(which="both", labelsize=SMALL_FONT_SIZE)
    figure = cast(Figure, ax.get_figure(root=True))
    belongs_to_pyplot = figure.canvas.manager is not None
    if belongs_to_pyplot and "inline" in get_backend():
        vars(figure)["_ipython_display_"] = partial(_display_and_close, figure)
    return figure


def get_color(index: int) -> str:
    """Return the color of the curve or class with this index."""
    return CLASS_COLORS[index % len(CLASS_COLORS)]


def get_marker(index: int) -> str:
    """Return the marker of the curve or class with this index, for grayscale print."""
    return MARKERS[index % len(MARKERS)]


def _display_and_close(figure: Figure) -> None:
    """A notebook shows a cell's result, and then pyplot's open figures: avoid a repeat."""
    del vars(figure)["_ipython_display_"]
    sys.modules["IPython.display"].display(figure)
    sys.modules["matplotlib.pyplot"].close(figure)


def render_png(figure: Figure) -> bytes:
    """Return the figure as the content of a PNG file."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png")
    return buffer.getvalue()
