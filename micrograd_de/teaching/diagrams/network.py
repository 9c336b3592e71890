"""The network diagram: one box for each neuron, with its weights in front of it.

Each edge ends in a horizontal segment, with the weight above it and the gradient below.
Edges cross only before that segment, so no label overlaps another.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from ...common.localization import LocalizedText, join_sentences
from ...training.weights import count_weights_per_layer
from ...visualization.renderer import Diagram
from ..messages import walkthrough as messages
from ..messages.conventions import describe_conventions
from ..rendering.graphviz_scene import render_diagram
from ..rendering.scene import (
    BOX_PADDING,
    FONT_SIZE,
    LINE_HEIGHT,
    TEXT_COLOR,
    Box,
    BoxRow,
    Edge,
    LineStyle,
    Scene,
    Text,
    estimate_text_width,
    make_polyline,
)
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import Symbol
from ..symbolic.training_step import TrainingStep

# The formatted value of each symbol. A missing key leaves a blank that can be filled in,
# and "" reserves no space for the value.
type TextsByKey = Mapping[str, str]

# In points
SLIDE_WIDTH = 960
SLIDE_HEIGHT = 540
MIN_SLIDE_FONT_SIZE = 14

# Edges are labeled up to so many between two layers, and up to so many layers.
MAX_LABELED_EDGES = 12
MAX_PAGE_LABELED_EDGES = 8
MAX_LABELED_LAYERS = 4
MAX_PRINT_LABELED_LAYERS = 3
MAX_PRINT_LAYERS = 5  # a deeper network's diagram is illegible on A4

# In pixels
MARGIN = 6
SPACING = 7  # between two boxes of a column, and between an edge's label and its box
TEXT_INSET = 2
CROSSING_GAP = 80  # between two columns whose edges cross
PLAIN_GAP = 36
MIN_EDGE_SPACING = 2 * LINE_HEIGHT + 3  # of labeled edges
MAX_EDGE_SPACING = 3 * LINE_HEIGHT

LATEX_STRETCH = 1.25
CAPTION_COLOR = "#555555"
GRADIENT_LABEL = "∂C/∂w"
# From the output backward. They tell the layers apart in grayscale.
LAYER_BORDERS = (LineStyle.SOLID, LineStyle.DASHED, LineStyle.DOTTED)
# A page's numbers change, so a box is at least wide enough for these.
TYPICAL_SAMPLE_TEXT = "−0.00"
TYPICAL_VALUE_TEXT = "−0.0000"


def format_values(
    training_step: TrainingStep, keys: Iterable[str] | None = None
) -> dict[str, str]:
    """Format the values under `keys`, by default all, for a diagram."""
    if keys is None:
        keys = training_step.values
    return {key: training_step.format_value(key).text for key in keys}


def draw_network_slide(
    network: NetworkEquations,
    training_step: TrainingStep,
    lang: str,
    keys: Iterable[str] | None = None,
) -> Diagram:
    """Draw `network` at 16:9, with the values under `keys`, by default all.

    The diagram is larger than a slide if its text would otherwise be too small.
    """
    captions = describe_conventions(network)
    if network.has_multiple_samples:
        sample_count = len(network.problem.X)
        captions.append(
            messages.SAMPLE_CAPTION.format(k=training_step.sample + 1, n=sample_count)
        )
    scene = build_network_scene(
        network,
        format_values(training_step, keys),
        max_edges=MAX_LABELED_EDGES if len(network.layers) <= MAX_LABELED_LAYERS else 0,
        aspect_ratio=SLIDE_WIDTH / SLIDE_HEIGHT,
        captions=captions,
    )
    scale = max(SLIDE_WIDTH / scene.width, MIN_SLIDE_FONT_SIZE / FONT_SIZE)
    return render_diagram(scene, scale, lang)


def build_print_network_scene(network: NetworkEquations, texts: TextsByKey) -> Scene | None:
    """Lay out `network` for a handout, or return None if it is too deep for that."""
    layer_count = len(network.layers)
    if layer_count > MAX_PRINT_LAYERS:
        return None
    max_edges = MAX_LABELED_EDGES if layer_count <= MAX_PRINT_LABELED_LAYERS else 0
    # A handout states the conventions in its text.
    return build_network_scene(network, texts, max_edges, captions=[])


def build_network_scene(
    network: NetworkEquations,
    texts: TextsByKey,
    max_edges: int = MAX_LABELED_EDGES,
    *,
    aspect_ratio: float | None = None,
    compact: bool = False,
    captions: Sequence[LocalizedText] | None = None,
) -> Scene:
    """Lay out `network` with the values in `texts`.

    Args:
        max_edges: the edges are labeled if no two layers have more between them.
        aspect_ratio: the width over the height, to which the scene is expanded.
        compact: whether a neuron shows only its a, in a box just wide enough for it.
        captions: the sentences below the diagram, by default the conventions.
    """
    has_labels = max(count_weights_per_layer(network.sizes)) <= max_edges
    columns = _ColumnBuilder(network, texts, has_labels, compact).build_columns()
    gaps = [
        CROSSING_GAP
        if min(len(left.box_symbols), len(right.box_symbols)) > 1
        else PLAIN_GAP
        for left, right in pairwise(columns)
    ]
    rigid_width = sum(column.label_width + column.width for column in columns) + 2 * MARGIN
    min_width = rigid_width + sum(gaps)

    if captions is None:
        captions = describe_conventions(network)
    if captions and estimate_text_width(join_sentences(*captions)) < min_width:
        captions = [join_sentences(*captions)]
    frame_height = (1 + len(captions)) * LINE_HEIGHT + 2 * MARGIN  # titles and captions

    scene = Scene(
        width=max([min_width, *map(estimate_text_width, captions)]),
        height=frame_height + max(column.min_height for column in columns),
        latex_stretch=LATEX_STRETCH,
    )
    if aspect_ratio:
        _expand_to_aspect_ratio(scene, aspect_ratio)
    _add_captions(scene, captions)

    gap_scale = (scene.width - rigid_width) / sum(gaps)  # the gaps take the spare width
    x = float(MARGIN)
    for column, gap in zip(columns, [*gaps, 0]):
        _add_column(
            scene, column, texts, x + column.label_width, scene.height - frame_height
        )
        x += column.label_width + column.width + gap * gap_scale

    for l, j in network.iterate_neurons():
        weights = list(zip(network.w[l][j], network.grad_w[l][j]))
        _add_weight_edges(scene, columns[l], columns[l + 1], j, weights, texts)
    *_, output_column, cost_column = columns
    for box in output_column.boxes:
        points = make_polyline(box.exit, cost_column.boxes[0].entry)
        scene.edges.append(Edge(points, keys=(network.cost.key, "")))
    return scene


@dataclass
class _Column:
    """The inputs, one layer, or the cost."""

    title: LocalizedText
    box_symbols: list[list[Symbol]]  # for each box, the symbol of each row
    width: float
    color: str = TEXT_COLOR
    border: LineStyle = LineStyle.SOLID
    labeled_edge_count: int = 0  # arriving at each box
    label_width: float = 0  # of those edges' horizontal segments
    # Set by _add_column
    edge_spacing: float = 0
    boxes: list[Box] = field(default_factory=list)

    @property
    def text_height(self) -> float:
        return 2 * BOX_PADDING + LINE_HEIGHT * len(self.box_symbols[0])

    @property
    def min_height(self) -> float:
        box_height = max(self.text_height, self.labeled_edge_count * MIN_EDGE_SPACING)
        return len(self.box_symbols) * (box_height + SPACING)


@dataclass(frozen=True)
class _ColumnBuilder:
    """Decides which symbols each box shows, and how wide each column must be."""

    network: NetworkEquations
    texts: TextsByKey
    has_labels: bool  # whether the weights and biases are shown
    is_compact: bool

    def build_columns(self) -> list[_Column]:
        network = self.network
        return [
            self._build_column(messages.INPUT_COLUMN, [[x] for x in network.x]),
            *map(self._build_layer_column, network.layers),
            self._build_column(messages.COST_COLUMN, [[*network.y, network.cost]]),
        ]

    def _build_column(
        self, title: LocalizedText, box_symbols: list[list[Symbol]]
    ) -> _Column:
        text_width = max(
            self._estimate_row_width(symbol.name, symbol) for symbol in chain(*box_symbols)
        )
        width = max(text_width + 2 * BOX_PADDING, estimate_text_width(title) - MARGIN)
        return _Column(title, box_symbols, width)

    def _build_layer_column(self, l: int) -> _Column:
        network = self.network
        # In a deep chain each weight stands in its neuron's box, which saves width.
        is_deep_chain = network.is_chain and len(network.layers) > MAX_LABELED_LAYERS

        rows = [network.z[l], network.a[l], network.delta[l]]
        if self.is_compact:
            rows = [network.a[l]]
        if self.has_labels and network.b[l]:
            rows = [network.b[l], *rows]
        if self.has_labels and is_deep_chain:
            rows = [network.w[l][0], *rows, network.grad_w[l][0]]

        title = messages.LAYER_COLUMN.format(l=l + 1)
        column = self._build_column(title, [list(neuron) for neuron in zip(*rows)])
        column.color = network.colors[l]
        column.border = LAYER_BORDERS[(network.last_layer - l) % len(LAYER_BORDERS)]
        if self.has_labels and not is_deep_chain:
            column.labeled_edge_count = network.sizes[l]
            column.label_width = SPACING + self._estimate_label_width(l)
        return column

    def _estimate_label_width(self, l: int) -> float:
        weights = chain(*self.network.w[l])
        gradients = chain(*self.network.grad_w[l])
        return max(
            *(self._estimate_row_width(weight.name, weight) for weight in weights),
            *(self._estimate_row_width(GRADIENT_LABEL, gradient) for gradient in gradients),
        )

    def _estimate_row_width(self, name: str, symbol: Symbol) -> float:
        text = self.texts.get(symbol.key, " ")
        width = estimate_text_width(f"{name} {text}")
        if self.is_compact or not text:
            return width
        is_sample = symbol in self.network.x + self.network.y
        typical_text = TYPICAL_SAMPLE_TEXT if is_sample else TYPICAL_VALUE_TEXT
        return max(width, estimate_text_width(f"{name} {typical_text}"))


def _expand_to_aspect_ratio(scene: Scene, aspect_ratio: float) -> None:
    width = max(scene.width, scene.height * aspect_ratio)
    scene.height = max(scene.height, scene.width / aspect_ratio)
    scene.width = width


def _add_captions(scene: Scene, captions: Sequence[LocalizedText]) -> None:
    for line_count, caption in enumerate(reversed(captions), start=1):
        top = scene.height - line_count * LINE_HEIGHT - TEXT_INSET
        scene.texts.append(Text(0, top, scene.width, caption, color=CAPTION_COLOR))


def _add_column(
    scene: Scene, column: _Column, texts: TextsByKey, x: float, height: float
) -> None:
    """Add the title of `column` at `x`, and distribute its boxes evenly over `height`."""
    scene.texts.append(Text(x, TEXT_INSET, column.width, column.title, color=column.color))
    height_per_box = height / len(column.box_symbols)
    box_height = column.text_height
    if column.labeled_edge_count:
        column.edge_spacing = min(
            height_per_box / column.labeled_edge_count, MAX_EDGE_SPACING
        )
        edge_span = (column.labeled_edge_count - 1) * column.edge_spacing
        box_height = max(box_height, edge_span + LINE_HEIGHT)
    for j, symbols in enumerate(column.box_symbols):
        center_y = LINE_HEIGHT + MARGIN + (j + 0.5) * height_per_box
        top = center_y - box_height / 2
        box = Box(x, top, column.width, box_height, column.color, column.border)
        column.boxes.append(box)
        scene.add_box(box, [_make_row(symbol.name, symbol, texts) for symbol in symbols])


def _add_weight_edges(
    scene: Scene,
    sources: _Column,
    targets: _Column,
    j: int,
    weights_and_gradients: list[tuple[Symbol, Symbol]],
    texts: TextsByKey,
) -> None:
    """Add an edge from each box of `sources` to box `j` of `targets`, with its labels."""
    entry_x, center_y = targets.boxes[j].entry
    bend_x = entry_x - targets.label_width

    def add_label(name: str, symbol: Symbol, top: float) -> None:
        if targets.labeled_edge_count and texts.get(symbol.key) != "":
            width = targets.label_width - SPACING - TEXT_INSET
            row = _make_row(name, symbol, texts)
            scene.texts.append(Text(bend_x + TEXT_INSET, top, width, *row))

    middle_index = (len(sources.boxes) - 1) / 2
    for i, (weight, gradient) in enumerate(weights_and_gradients):
        y = center_y + (i - middle_index) * targets.edge_spacing
        points = make_polyline(sources.boxes[i].exit, (bend_x, y), (entry_x, y))
        scene.edges.append(Edge(points, keys=(weight.key, gradient.key)))
        add_label(weight.name, weight, top=y - LINE_HEIGHT - 1)
        add_label(GRADIENT_LABEL, gradient, top=y + TEXT_INSET)


def _make_row(name: str, symbol: Symbol, texts: TextsByKey) -> BoxRow:
    return BoxRow(name, texts.get(symbol.key, ""), symbol.key, symbol.color or TEXT_COLOR)
