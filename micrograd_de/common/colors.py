"""The colors that diagrams, plots and pages share."""

GRADIENT_COLOR = "#b3261e"
LOCAL_DERIVATIVE_COLOR = "#1a56b0"
# One for each class or curve in a plot. Ten, so that each digit has a color to itself.
CLASS_COLORS = (
    "#1a56b0",
    "#d95f02",
    "#1b7a3d",
    "#7b3294",
    "#666666",
    "#d01c8b",
    "#0097a7",
    "#8c510a",
    "#9a9a00",
    "#000000",
)
# One for each layer's δ, from the output backward: blue, red, green, then further colors.
LAYER_COLORS = (
    "#1546c0",
    "#c4161c",
    "#0b7a35",
    "#7b2fb0",
    "#a35200",
    "#00707d",
    "#b0176f",
    "#5c5c00",
)
