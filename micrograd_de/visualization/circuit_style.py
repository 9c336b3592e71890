"""The circuit style of Stanford's CS231n notes: operations are gates, and each wire has
its value above it and its gradient below."""

from collections.abc import Callable, Sequence

from ..common.colors import GRADIENT_COLOR
from ..common.graph import Node, get_label
from ..common.operations import (
    format_formula,
    format_operation,
    is_dot,
    is_order_dependent,
    parenthesize_operand,
    parse_exponent,
    split_dot_operands,
)
from .diagnostics import compute_contribution
from .dot_markup import (
    SIDES,
    Stroke,
    add_captions,
    create_diagram,
    escape_text,
    format_cell,
    format_table,
    format_text,
    format_warning_cell,
    get_edge_stroke,
    get_item_stroke,
    reserve_width,
)
from .full_graph import FullGraph
from .number_text import format_decimal
from .options import DrawOptions
from .overlay import NodeOverlay
from .renderer import Diagram
from .styles import EDGE_COLOR, assign_edge_colors

VALUE_COLOR = "#1b7a3d"
PREFIX_OPERATIONS = ("+", "*")  # with a constant, their gates read +1 and ×3
WIRE_WIDTH = 2  # an integer, since a wire's straight segment is a table cell
MAX_CIRCLE_CHARACTERS = 7  # a longer formula gets an ellipse
STRAIGHT_WIRE_WEIGHT = "8"
CROSSING_SPAN = "4"  # ranks in which the branches of several wires can cross

type GetGradient = Callable[[NodeOverlay], float | None]


class CircuitStyle:
    """Draws the frames `overlays` of `graph`, all with one layout.

    The straight segment of a wire is a Graphviz node: a table with the line in its middle.
    """

    def __init__(
        self, graph: FullGraph, options: DrawOptions, overlays: Sequence[NodeOverlay]
    ) -> None:
        self.graph = graph
        self.options = options
        self.overlays = overlays
        self.sides = SIDES[options.rankdir]
        self.ids = {node: f"n{index}" for index, node in enumerate(graph.nodes)}
        self.wire_colors = assign_edge_colors(graph.shared_nodes)
        self.folded = {node for node in graph.nodes if self._is_foldable(node)}
        # A branch, and the formula of a gate such as `v1 ÷ v2`, refer to a wire by name.
        self.referenced_nodes = {
            *node.parents
            for node in graph.nodes
            if node.parents and self._needs_operand_names(node)
        } | set(self.wire_colors)

    def draw(self, overlay: NodeOverlay) -> Diagram:
        """Return the diagram for one of the overlays."""
        diagram = create_diagram(self.options, nodesep="0.2", ranksep="0.22")
        for node in self.graph.nodes:
            if node in self.folded:
                continue
            self._add_source(diagram, node, overlay)
            self._add_trunk(diagram, node, overlay)
            for index, parent in enumerate(node.parents):
                if parent not in self.folded:
                    self._add_operand(diagram, node, index, overlay)
        add_captions(diagram, overlay, self.overlays)
        return diagram

    def _is_foldable(self, node: Node) -> bool:
        """Return whether `node` is a literal that its gate's formula can show."""
        consumers = self.graph.consumers[node]
        if not self.graph.is_literal(node) or len(consumers) != 1:
            return False
        operands = consumers[0].parents
        is_marked = any(
            node in overlay.highlighted or node in overlay.warnings
            for overlay in self.overlays
        )
        has_wire = not all(map(self.graph.is_literal, operands))
        is_binary = len(operands) == 2 and not is_dot(consumers[0])
        return is_binary and has_wire and not is_marked and node not in self.graph.outputs

    def _needs_operand_names(self, node: Node) -> bool:
        """Return whether the gate of `node` shows a formula, not only a sign."""
        if not self.folded.isdisjoint(node.parents):
            return node.op not in PREFIX_OPERATIONS
        is_power = parse_exponent(node.op) is not None
        return is_power or is_order_dependent(node.op, len(node.parents))

    def _format_gate(self, node: Node) -> list[str]:
        """Return the lines of text in the gate of `node`."""
        names = [self.graph.names[parent] for parent in node.parents]
        if is_dot(node):
            weights, inputs, bias = split_dot_operands(
                list(map(parenthesize_operand, names))
            )
            terms = [f"{weight} · {x}" for weight, x in zip(weights, inputs)]
            if bias is not None:
                terms.append(bias)
            return [terms[0], *(f"+ {term}" for term in terms[1:])]
        if self._needs_operand_names(node):
            return [format_formula(node.op, names)]
        if node.op == "neg":
            return ["×−1"]
        sign = format_operation(node.op, names).text or "op"
        constants = [self.graph.names[each] for each in node.parents if each in self.folded]
        return [sign + "".join(constants)]

    def _add_source(self, diagram: Diagram, node: Node, overlay: NodeOverlay) -> None:
        """Add the gate of a computed node, or the name of a leaf."""
        if not node.parents:
            name = "const" if self.graph.is_literal(node) else self.graph.names[node]
            diagram.node(self.ids[node], f"<{format_text(f' {name} ')}>")
            return
        lines = self._format_gate(node)
        is_short = len(lines) == 1 and len(lines[0]) <= MAX_CIRCLE_CHARACTERS
        stroke = get_item_stroke(overlay, node) or Stroke("black")
        diagram.node(
            self.ids[node],
            f"<{'<br/>'.join(map(escape_text, lines))}>",
            shape="circle" if is_short else "ellipse",
            width="0.7",
            height="0.7",
            margin="0.04",
            ordering="in",
            **stroke.to_attributes(),
        )

    def _add_trunk(self, diagram: Diagram, node: Node, overlay: NodeOverlay) -> None:
        """Add the wire that leaves `node`, with its total gradient."""
        entry, exit = self.sides
        consumers = self.graph.consumers[node]
        is_output = node in self.graph.outputs
        is_branching = self._is_branching(node)
        # A wire that does not branch is the edge into its consumer.
        consumer = consumers[0] if consumers and not is_branching else None
        stroke = self._get_wire_stroke(overlay, node, consumer)
        line = {**stroke.to_attributes(), "weight": STRAIGHT_WIRE_WEIGHT}
        wire = f"{self.ids[node]}_wire"
        has_name = get_label(node) or node in self.referenced_nodes
        # A leaf and an output show their name anyway.
        is_inner_node = bool(node.parents and consumers)
        name = self.graph.names[node] if has_name and is_inner_node else ""
        label = self._format_wire(
            node,
            lambda frame: frame.gradients.get(node),
            overlay,
            stroke,
            name,
            overlay.warnings.get(node, ()),
        )
        diagram.node(wire, label)
        diagram.edge(self.ids[node], f"{wire}:line:{entry}", arrowhead="none", **line)
        end = f"{wire}:line:{exit}"
        if is_branching:
            junction = f"{self.ids[node]}_junction"
            diagram.node(junction, "", shape="point", width="0.12", color=stroke.color)
            diagram.edge(end, junction, arrowhead="none", **line)
            end = junction
        if is_output:
            terminal = f"{self.ids[node]}_output"
            diagram.node(terminal, f"<{format_text(f' {self.graph.names[node]} ')}>")
            diagram.edge(end, terminal, **line)

    def _add_operand(
        self, diagram: Diagram, node: Node, index: int, overlay: NodeOverlay
    ) -> None:
        """Connect an operand to the gate of `node`. A branch shows its contribution."""
        entry, exit = self.sides
        parent = node.parents[index]
        stroke = self._get_wire_stroke(overlay, parent, node)
        wire = f"{self.ids[parent]}_wire"
        if self._is_branching(parent):

            def get_contribution(frame: NodeOverlay) -> float | None:
                if node not in frame.propagated:
                    return None
                return compute_contribution(node.local_grads[index], frame.gradients[node])

            wire = f"{self.ids[node]}_branch{index}"
            # Among several branching wires, a name tells where each branch comes from.
            name = self.graph.names[parent] if parent in self.wire_colors else ""
            label = self._format_wire(parent, get_contribution, overlay, stroke, name)
            diagram.node(wire, label)
            diagram.edge(
                f"{self.ids[parent]}_junction",
                f"{wire}:line:{entry}",
                arrowhead="none",
                minlen=CROSSING_SPAN if self.wire_colors else "1",
                **stroke.to_attributes(),
            )
        diagram.edge(f"{wire}:line:{exit}", self.ids[node], **stroke.to_attributes())

    def _is_branching(self, node: Node) -> bool:
        min_consumers = 1 if node in self.graph.outputs else 2
        return len(self.graph.consumers[node]) >= min_consumers

    def _get_wire_stroke(
        self, overlay: NodeOverlay, source: Node, consumer: Node | None
    ) -> Stroke:
        """All wires have one width, because that of a table cell affects the layout."""
        color = self.wire_colors.get(source, EDGE_COLOR)
        return Stroke(get_edge_stroke(overlay, source, consumer, color).color, WIRE_WIDTH)

    def _format_wire(
        self,
        node: Node,
        get_gradient: GetGradient,
        overlay: NodeOverlay,
        stroke: Stroke,
        name: str = "",
        warnings: Sequence[str] = (),
    ) -> str:
        """Return the label of a wire's straight segment."""
        precision = self.options.precision

        def format_gradient(frame: NodeOverlay) -> str:
            gradient = get_gradient(frame)
            return "" if gradient is None else format_decimal(gradient, precision)

        value = format_decimal(node.data, precision, is_input=not node.parents)
        width = reserve_width([format_gradient(frame) for frame in self.overlays])
        value_text = format_text(f"{name} = {value}" if name else value, VALUE_COLOR)
        gradient_text = format_text(format_gradient(overlay), GRADIENT_COLOR)
        gradient_rows = [format_cell(gradient_text, width=width)]
        gradient_rows += [format_warning_cell(warning) for warning in warnings]
        line = format_cell(
            "",
            port="line",
            bgcolor=stroke.color,
            cellpadding=0,
            width=WIRE_WIDTH,
            height=WIRE_WIDTH,
        )
        cells = [format_cell(value_text), line, format_cell(format_table(gradient_rows))]
        if self.options.is_horizontal:
            return f"<{format_table(cells, cellpadding=2)}>"
        return f"<{format_table([''.join(cells)], cellpadding=4)}>"
