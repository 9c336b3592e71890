"""The path of gradient descent on the contour lines of a function of two inputs."""

import math
from collections.abc import Callable
from typing import NamedTuple

import contourpy
import numpy as np

from ...common.colors import GRADIENT_COLOR
from ...common.number_format import format_number
from ...matrix import Array
from ..rendering.scene import LINE_HEIGHT, Box, Edge, Point, Scene, Text, make_polyline

# Lengths are in pixels.
PLOT_SIZE = 480
PLOT_LEFT = 64  # also the margin on the right
PLOT_TOP = LINE_HEIGHT
PLOT_BOTTOM = PLOT_TOP + PLOT_SIZE
MARKER_SIZE = 8
STEP_LABEL_WIDTH = 24
STEP_LABEL_OFFSET = 18  # from its marker
MIN_STEP_LABEL_DISTANCE = 30  # between two markers that both get a label
X_TICK_WIDTH = 80
X_TICK_GAP = 4
Y_TICK_GAP = 6

VIEW_RADIUS_FACTOR = 0.7  # half the view's width, relative to the extent of the path
GRID_SIZE = 61
# The share of the view that lies below each contour. Squaring spaces them evenly on a bowl.
CONTOUR_QUANTILES = np.linspace(0.15, 0.97, 8) ** 2
MIN_BEND = 0.3  # a path counts as straight if its two unit vectors sum to less
TICK_SPACING_FACTOR = 0.6  # relative to the view's radius
TICK_INSET = 0.2  # the first tick's least distance from the corner, in tick spacings
MAX_TICKS = 6
TICK_DECIMALS = 9  # rounding to these removes the binary error of 3 · 0.1

NO_KEYS = ("", "")  # no step of a page highlights these lines


class Viewport(NamedTuple):
    """The square of the plane that the plot shows, with one scale for both axes."""

    lower_left: Array
    radius: float

    def convert_to_pixels(self, point: Array) -> Point:
        """Return the position of `point` in the scene, where y grows downward."""
        x, y = (point - self.lower_left) / (2 * self.radius) * PLOT_SIZE
        return PLOT_LEFT + x, PLOT_BOTTOM - y


def build_contour_scene(
    function: Callable[[Array, Array], Array], path: Array, x_label: str, y_label: str
) -> Scene:
    """Draw `path`, with one row (x, y) for each step, on the contours of `function`."""
    viewport = _fit_viewport(path)
    scene = Scene(width=PLOT_SIZE + 2 * PLOT_LEFT, height=PLOT_BOTTOM + 2 * LINE_HEIGHT)
    scene.boxes.append(Box(PLOT_LEFT, PLOT_TOP, PLOT_SIZE, PLOT_SIZE, fill="none"))
    for line in _trace_contours(function, viewport):
        corners = [viewport.convert_to_pixels(point) for point in line]
        scene.edges.append(Edge(make_polyline(*corners), keys=NO_KEYS))
    positions = [viewport.convert_to_pixels(point) for point in path]
    _draw_path(scene, positions)
    _draw_step_labels(scene, positions)
    _draw_ticks(scene, viewport)
    right = PLOT_LEFT + PLOT_SIZE
    scene.texts.append(Text(right, PLOT_BOTTOM - LINE_HEIGHT, PLOT_LEFT, x_label))
    scene.texts.append(Text(0, 0, PLOT_LEFT, y_label))
    return scene


def _fit_viewport(path: Array) -> Viewport:
    extent = np.ptp(path, axis=0).max()
    radius = VIEW_RADIUS_FACTOR * extent if extent > 0 else 1.0
    center = (path.min(axis=0) + path.max(axis=0)) / 2
    return Viewport(center - radius, radius)


def _trace_contours(
    function: Callable[[Array, Array], Array], viewport: Viewport
) -> list[Array]:
    """Return each contour line as an array with one row (x, y) for each point."""
    upper_right = viewport.lower_left + 2 * viewport.radius
    xs, ys = np.linspace(viewport.lower_left, upper_right, GRID_SIZE).T
    heights = np.ma.masked_invalid(function(*np.meshgrid(xs, ys)))
    levels = np.quantile(heights.compressed(), CONTOUR_QUANTILES)
    generator = contourpy.contour_generator(xs, ys, heights, line_type="Separate")
    return [np.asarray(line) for lines in generator.multi_lines(levels) for line in lines]


def _draw_path(scene: Scene, positions: list[Point]) -> None:
    scene.edges.append(Edge(make_polyline(*positions), keys=NO_KEYS, color=GRADIENT_COLOR))
    for x, y in positions:
        left = x - MARKER_SIZE / 2
        top = y - MARKER_SIZE / 2
        marker = Box(
            left, top, MARKER_SIZE, MARKER_SIZE, color=GRADIENT_COLOR, fill=GRADIENT_COLOR
        )
        scene.boxes.append(marker)


def _draw_step_labels(scene: Scene, positions: list[Point]) -> None:
    """Number the steps, except where a label would collide with an earlier one."""
    labeled_positions: list[Point] = []
    for step, position in enumerate(positions):
        distances = [math.dist(position, other) for other in labeled_positions]
        if any(distance <= MIN_STEP_LABEL_DISTANCE for distance in distances):
            continue
        labeled_positions.append(position)
        x, y = position + STEP_LABEL_OFFSET * _choose_label_direction(positions, step)
        left = x - STEP_LABEL_WIDTH / 2
        top = y - LINE_HEIGHT / 2
        scene.texts.append(
            Text(left, top, STEP_LABEL_WIDTH, str(step), color=GRADIENT_COLOR)
        )


def _choose_label_direction(positions: list[Point], step: int) -> Array:
    """Return a unit vector from the marker of `step` that points away from the path."""
    previous_step = max(step - 1, 0)
    next_step = min(step + 1, len(positions) - 1)
    from_previous = _normalize(np.subtract(positions[step], positions[previous_step]))
    from_next = _normalize(np.subtract(positions[step], positions[next_step]))
    outward = from_previous + from_next
    if np.linalg.norm(outward) > MIN_BEND:
        return _normalize(outward)
    if from_previous.any():  # a straight path: the label goes beside it
        return np.array([-from_previous[1], from_previous[0]])
    return np.array([1.0, 0.0])


def _normalize(vector: Array) -> Array:
    length = float(np.linalg.norm(vector))
    return vector / length if length > 0 else vector


def _draw_ticks(scene: Scene, viewport: Viewport) -> None:
    spacing = float(f"{TICK_SPACING_FACTOR * viewport.radius:.1g}")  # one significant digit
    first_multiples = np.ceil(viewport.lower_left / spacing + TICK_INSET)
    for index in range(MAX_TICKS):
        tick = spacing * (first_multiples + index)  # its value on each axis
        x, y = viewport.convert_to_pixels(tick)
        x_text, y_text = (
            format_number(value, is_user_input=True).text
            for value in tick.round(TICK_DECIMALS)
        )
        if x < PLOT_LEFT + PLOT_SIZE:
            left = x - X_TICK_WIDTH / 2
            scene.texts.append(Text(left, PLOT_BOTTOM + X_TICK_GAP, X_TICK_WIDTH, x_text))
        if y > PLOT_TOP + LINE_HEIGHT:  # below the label of the axis
            top = y - LINE_HEIGHT / 2
            scene.texts.append(Text(0, top, PLOT_LEFT - Y_TICK_GAP, name="", value=y_text))
