"""The xcolor name of each color, so that a .tex file needs no color definitions."""

from ...common.colors import GRADIENT_COLOR, LAYER_COLORS, LOCAL_DERIVATIVE_COLOR

_LAYER_COLOR_NAMES = (
    "blue",
    "red",
    "green!50!black",
    "violet",
    "brown",
    "teal",
    "magenta",
    "olive",
)
XCOLOR_NAMES = {
    **dict(zip(LAYER_COLORS, _LAYER_COLOR_NAMES, strict=True)),
    GRADIENT_COLOR: "red",
    LOCAL_DERIVATIVE_COLOR: "blue",
}
