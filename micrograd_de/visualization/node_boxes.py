"""The box of one node: its name and formula, its data and its gradient."""

from collections.abc import Sequence

from ..common.colors import GRADIENT_COLOR
from ..common.graph import Node, get_label
from ..common.operations import format_formula
from .dot_markup import (
    format_box,
    format_cell,
    format_number_row,
    format_text,
    format_warning_cell,
    get_item_stroke,
    reserve_width,
)
from .full_graph import FullGraph
from .number_text import format_decimal
from .overlay import NodeOverlay
from .styles import NODE_STYLES


class NodeBoxes:
    """Formats the boxes of `graph`. A box has the same size in all of `overlays`."""

    def __init__(
        self, graph: FullGraph, precision: int | None, overlays: Sequence[NodeOverlay]
    ) -> None:
        self.graph = graph
        self.precision = precision
        self.scopes = {
            node: neuron.name
            for neuron in graph.neurons
            for node in (neuron.z, neuron.a)
            if node is not None
        }
        self.gradient_widths = {
            node: reserve_width([self._format_gradient(node, frame) for frame in overlays])
            for node in graph.nodes
        }

    def format_box(self, node: Node, overlay: NodeOverlay) -> str:
        """Return the box of `node` as a table."""
        data = format_decimal(node.data, self.precision, is_input=not node.parents)
        gradient = self._format_gradient(node, overlay)
        title = format_text(
            self.format_title(node), is_bold=not self.graph.is_literal(node)
        )
        rows = [
            format_cell(title, colspan=2),
            format_number_row("data", data),
            format_number_row("grad", gradient, GRADIENT_COLOR, self.gradient_widths[node]),
        ]
        for warning in overlay.warnings.get(node, ()):
            rows.append(format_warning_cell(warning, colspan=2))
        style = NODE_STYLES[self.graph.kinds[node]]
        return format_box(rows, style, get_item_stroke(overlay, node))

    def _format_gradient(self, node: Node, overlay: NodeOverlay) -> str:
        if node not in overlay.gradients:
            return ""
        return format_decimal(overlay.gradients[node], self.precision)

    def format_title(self, node: Node) -> str:
        """Return the name of `node`, and the formula of a computed one."""
        if self.graph.is_literal(node):
            return "const"
        title = self._get_name(node, context=node)
        if node.parents:
            operand_names = [
                self._get_name(parent, context=node) for parent in node.parents
            ]
            title += f" = {format_formula(node.op, operand_names)}"
        return title

    def _get_name(self, node: Node, context: Node) -> str:
        """Return the name of `node` in the box of `context`: in neuron L1.N2, just z."""
        name = self.graph.names[node]
        if context not in self.scopes or get_label(node):
            return name
        return name.removeprefix(f"{self.scopes[context]}.")
