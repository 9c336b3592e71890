"""The default style: a box for each node, and the local derivative on each edge."""

from collections.abc import Sequence
from typing import NamedTuple

from ..common.colors import LOCAL_DERIVATIVE_COLOR
from ..common.graph import Node
from ..common.operations import is_dot
from .dot_markup import (
    LETTER_WIDTH,
    SIDES,
    Stroke,
    add_captions,
    create_diagram,
    format_cell,
    format_grid,
    format_line,
    format_on_line,
    format_text,
    get_edge_stroke,
)
from .full_graph import FullGraph
from .levels import Level, assign_level_indices, build_levels
from .neurons import LayerNodes, NeuronNodes
from .node_boxes import NodeBoxes
from .number_text import format_decimal
from .options import DrawOptions
from .overlay import NodeOverlay
from .renderer import Diagram
from .styles import EDGE_COLOR, assign_edge_colors

LAYER_ATTRIBUTES = {"style": "rounded,filled", "color": "#c8c8c8", "fillcolor": "#f2f2f2"}
NEURON_ATTRIBUTES = {"style": "rounded,filled", "color": "#999999", "fillcolor": "white"}
# In a vertical layout, a cluster's title stays away from the side at which its many edges
# enter. For rankdir BT, Graphviz flips the bottom to the top.
VERTICAL_TITLE_ATTRIBUTES = {"labelloc": "b", "labeljust": "l"}
# Graphviz keeps heavy edges parallel to `rankdir`.
ARROW_WEIGHT = "20"
LINE_WEIGHT = "4"


class Extent(NamedTuple):
    """How far the tables and the boxes of a level extend along the edges, in points."""

    table: int
    box: int


PLAIN_WIDTHS = Extent(table=50, box=100)
NEURON_WIDTHS = Extent(table=200, box=110)
PLAIN_HEIGHTS = Extent(table=36, box=66)
NEURON_HEIGHTS = Extent(table=104, box=66)


class BoxStyle:
    """Draws the frames `overlays` of `graph`, all with one layout.

    The edges into a node pass through one table, with a lane for each operand. That fixes
    their order, and each local derivative interrupts the line of its own edge, so it cannot
    be taken for a neighbor's. In a neuron, a lane starts with the operand's box or name.

    The edges are straight, because splines merge where many of them cross.
    """

    def __init__(
        self, graph: FullGraph, options: DrawOptions, overlays: Sequence[NodeOverlay]
    ) -> None:
        self.graph = graph
        self.options = options
        self.overlays = overlays
        self.sides = SIDES[options.rankdir]
        self.title_attributes = {} if options.is_horizontal else VERTICAL_TITLE_ATTRIBUTES
        self.boxes = NodeBoxes(graph, options.precision, overlays)
        self.ids = {node: f"n{index}" for index, node in enumerate(graph.nodes)}
        self.edge_colors = assign_edge_colors(graph.shared_nodes)
        self.level_indices = assign_level_indices(graph)
        self.levels = build_levels(graph, self.level_indices)

    def draw(self, overlay: NodeOverlay) -> Diagram:
        """Return the diagram for one of the overlays."""
        diagram = create_diagram(
            self.options, nodesep="0.18", ranksep="0.28", splines="line", newrank="true"
        )
        for node in self.graph.nodes:
            if not self.graph.is_inside_neuron(node):
                diagram.node(self.ids[node], f"<{self.boxes.format_box(node, overlay)}>")
            if node.parents:
                indices = range(len(node.parents))
                lanes = [self._format_lane(node, index, overlay) for index in indices]
                table = format_grid(lanes, self.options)
                diagram.node(self._get_table_id(node), f"<{table}>")
                for index in indices:
                    self._add_edge(diagram, node, index, overlay)
        for layer in self.graph.layers:
            self._add_layer(diagram, layer)
        add_captions(diagram, overlay, self.overlays)
        return diagram

    def _get_stroke(self, node: Node, index: int, overlay: NodeOverlay) -> Stroke:
        parent = node.parents[index]
        color = self.edge_colors.get(parent, EDGE_COLOR)
        return get_edge_stroke(overlay, parent, node, color)

    def _get_table_id(self, node: Node) -> str:
        return f"{self.ids[node]}_operands"

    def _format_lane(self, node: Node, index: int, overlay: NodeOverlay) -> list[str]:
        """Return the cells for one operand of `node`, with a port at either end."""
        parent = node.parents[index]
        stroke = self._get_stroke(node, index, overlay)
        number = format_decimal(node.local_grads[index], self.options.precision)
        text = format_text(f" {number} ", LOCAL_DERIVATIVE_COLOR)
        lane = format_on_line(text, stroke, self.options)
        cells = [format_cell(lane, port=f"number{index}")]
        if self.graph.is_inside_neuron(parent):
            cells.insert(0, format_cell(self.boxes.format_box(parent, overlay)))
        elif is_dot(node):
            text = format_text(
                f" {self.graph.names[parent]} ", self.edge_colors.get(parent)
            )
            lane = format_on_line(text, stroke, self.options)
            cells.insert(0, format_cell(lane, port=f"name{index}"))
        return cells

    def _add_edge(
        self, diagram: Diagram, node: Node, index: int, overlay: NodeOverlay
    ) -> None:
        """Add the line from a parent to its lane, and the arrow from there to `node`."""
        table_id = self._get_table_id(node)
        level = self.levels[self.level_indices[node]]
        stroke = self._get_stroke(node, index, overlay)
        diagram.edge(
            f"{table_id}:number{index}:{self.sides.exit}",
            self.ids[node],
            minlen=str(level.fan_in_span),
            weight=ARROW_WEIGHT,
            **stroke.to_attributes(),
        )
        parent = node.parents[index]
        if self.graph.is_inside_neuron(parent):
            return
        port = f"name{index}" if is_dot(node) else f"number{index}"
        is_single_use = len(self.graph.consumers[parent]) == 1
        diagram.edge(
            self._add_bypasses(diagram, node, index, stroke),
            f"{table_id}:{port}:{self.sides.entry}",
            arrowhead="none",
            minlen=str(level.gap_span),
            weight=LINE_WEIGHT if is_single_use and not is_dot(node) else "1",
            **stroke.to_attributes(),
        )

    def _add_bypasses(
        self, diagram: Diagram, node: Node, index: int, stroke: Stroke
    ) -> str:
        """Lead an edge past the levels that it skips, and return where it continues.

        Graphviz does not route a straight edge around nodes. So beside each skipped table
        and box, the edge gets a node of its own that looks like a piece of the line.
        """
        entry, exit = self.sides
        parent = node.parents[index]
        source = f"{self.ids[parent]}:{exit}"
        for level_index in range(self.level_indices[parent] + 1, self.level_indices[node]):
            level = self.levels[level_index]
            spans = (level.gap_span, level.fan_in_span)
            for part, (span, length) in enumerate(zip(spans, self._estimate_extent(level))):
                bypass = f"{self.ids[node]}_edge{index}_bypass{level_index}_{part}"
                diagram.node(bypass, f"<{format_line(stroke, self.options, length)}>")
                diagram.edge(
                    source,
                    f"{bypass}:{entry}",
                    arrowhead="none",
                    minlen=str(span),
                    weight=LINE_WEIGHT,
                    **stroke.to_attributes(),
                )
                source = f"{bypass}:{exit}"
        return source

    def _estimate_extent(self, level: Level) -> Extent:
        has_neuron = any(map(is_dot, level.nodes))
        if not self.options.is_horizontal:
            return NEURON_HEIGHTS if has_neuron else PLAIN_HEIGHTS
        table_width, box_width = NEURON_WIDTHS if has_neuron else PLAIN_WIDTHS
        title_length = max(len(self.boxes.format_title(node)) for node in level.nodes)
        return Extent(table_width, max(box_width, round(title_length * LETTER_WIDTH)))

    def _add_layer(self, diagram: Diagram, layer: LayerNodes) -> None:
        if len(layer.neurons) == 1 and not layer.name:
            self._add_neuron(diagram, layer.neurons[0])
            return
        name = f"cluster_layer_{self.ids[layer.neurons[0].z]}"
        with diagram.subgraph(name=name) as cluster:
            title = format_text(f"layer {layer.name}".strip(), is_bold=True)
            cluster.attr(label=f"<{title}>", **LAYER_ATTRIBUTES)
            cluster.attr(**self.title_attributes)
            for neuron in layer.neurons:
                self._add_neuron(cluster, neuron)

    def _add_neuron(self, diagram: Diagram, neuron: NeuronNodes) -> None:
        z_id = self.ids[neuron.z]
        with diagram.subgraph(name=f"cluster_neuron_{z_id}") as cluster:
            title = f"<{format_text(neuron.name)}>" if neuron.name else ""
            cluster.attr(label=title, **NEURON_ATTRIBUTES)
            cluster.attr(**self.title_attributes)
            cluster.node(self._get_table_id(neuron.z))
            cluster.node(z_id)
            if neuron.a is not None:
                cluster.node(self._get_table_id(neuron.a))
                cluster.node(self.ids[neuron.a])
