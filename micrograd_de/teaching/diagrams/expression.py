"""An expression on a page or a sheet: its graph as a scene, and its formula."""

from ...common.colors import GRADIENT_COLOR
from ...common.graph import classify_node
from ...common.operations import (
    OperationText,
    format_formula,
    format_operation,
    is_dot,
    is_order_dependent,
)
from ...common.symbols import escape_control_characters
from ...visualization.styles import NODE_STYLES
from ..rendering.math_nodes import SEMICOLON, Line, join_lines
from ..rendering.scene import (
    BOX_PADDING,
    LINE_HEIGHT,
    TEXT_COLOR,
    Box,
    BoxRow,
    Edge,
    LineStyle,
    Point,
    Scene,
    Text,
    estimate_text_width,
)
from ..rendering.tikz import compute_print_font_size
from ..rendering.typesetting import FUNCTION_NAMES, typeset_symbolic, typeset_term
from ..symbolic.expression_equations import ExpressionEquations, ExpressionNode
from ..symbolic.terms import Constant, Equation, Symbol, Term, substitute_symbols
from .graph_layout import EdgeRoute, LabeledEdge, Size, compute_layout
from .network import TextsByKey

BOX_HEIGHT = 3 * LINE_HEIGHT + 2 * BOX_PADDING  # the title, data and grad
LABEL_HEIGHT = LINE_HEIGHT + 6
LABEL_PADDING = 4
MIN_PRINT_FONT_SIZE = 7  # points
PRINT_BLANK = "______"  # for a number that the student fills in
TYPICAL_NUMBER = "−0.000"  # a page's numbers change, so each gets at least this width


def build_print_graph_scene(
    expression: ExpressionEquations,
    texts: TextsByKey,
    min_font_size: int = MIN_PRINT_FONT_SIZE,
) -> Scene | None:
    """Return the graph for paper, from left to right or else from top to bottom.

    Return None if both would be printed below `min_font_size`, or Graphviz is missing.
    """
    for rankdir in ("LR", "TB"):
        try:
            scene = build_graph_scene(expression, texts, PRINT_BLANK, rankdir)
        except ImportError:
            return None
        if compute_print_font_size(scene) >= min_font_size:
            return scene
    return None


def build_graph_scene(
    expression: ExpressionEquations, texts: TextsByKey, blank: str = "", rankdir: str = "LR"
) -> Scene:
    """Return the graph with the numbers in `texts`, and `blank` for the others."""
    return _GraphSceneBuilder(expression, texts, blank).build(rankdir)


def typeset_expression(expression: ExpressionEquations) -> Line:
    """Return the formula. A node with a label or several uses is an equation of its own."""
    inlined_terms: dict[str, Term] = {}
    equations = []
    for node in expression.nodes:
        if node.parents:
            term = substitute_symbols(node.equations[0].term, inlined_terms)
            if node.has_user_label or node.use_count != 1:
                equations.append(typeset_symbolic(Equation(node.symbol, term)))
            else:
                inlined_terms[node.symbol.key] = term
        elif node.value.op == "const":
            inlined_terms[node.symbol.key] = Constant(node.value.data)
    return join_lines(equations, SEMICOLON) or typeset_term(expression.output.symbol)


class _GraphSceneBuilder:
    """Measures the boxes and labels, has Graphviz place them, and fills them in."""

    def __init__(
        self, expression: ExpressionEquations, texts: TextsByKey, blank: str
    ) -> None:
        self.expression = expression
        self.texts = texts
        self.blank = blank

    def build(self, rankdir: str) -> Scene:
        nodes = self.expression.nodes
        indices = {node: index for index, node in enumerate(nodes)}
        edges = []
        for contribution in self.expression.contributions:
            width = self._measure_number(contribution.local_derivative) + LABEL_PADDING
            source = indices[contribution.parent]
            target = indices[contribution.node]
            edges.append(LabeledEdge(source, target, Size(width, LABEL_HEIGHT)))
        box_sizes = [Size(self._measure_box(node), BOX_HEIGHT) for node in nodes]
        layout = compute_layout(box_sizes, edges, rankdir)

        scene = Scene(layout.size.width, layout.size.height)
        for node, center in zip(nodes, layout.box_centers):
            self._add_box(scene, node, center)
        for route in layout.routes:
            self._add_edge(scene, route, rankdir)
        return scene

    def _get_text(self, symbol: Symbol) -> str:
        return self.texts.get(symbol.key, self.blank)

    def _measure_number(self, symbol: Symbol) -> float:
        return max(map(estimate_text_width, [TYPICAL_NUMBER, self._get_text(symbol)]))

    def _measure_box(self, node: ExpressionNode) -> float:
        number_width = max(map(self._measure_number, [node.symbol, node.get_adjoint()]))
        row_width = estimate_text_width("data  ") + number_width
        title_width = estimate_text_width("".join(_format_title(node)))
        return 2 * BOX_PADDING + max(row_width, title_width)

    def _add_box(self, scene: Scene, node: ExpressionNode, center: Point) -> None:
        style = NODE_STYLES[classify_node(node.value, [self.expression.output.value])]
        line_style = LineStyle.DASHED if style.is_dashed else LineStyle.SOLID
        width = self._measure_box(node)
        x, y = center
        left = x - width / 2
        top = y - BOX_HEIGHT / 2
        box = Box(left, top, width, BOX_HEIGHT, TEXT_COLOR, line_style, style.fill_color)
        title = _format_title(node)
        adjoint = node.get_adjoint()
        rows = [
            BoxRow(title.text, superscript=title.superscript),
            BoxRow("data", self._get_text(node.symbol), node.symbol.key),
            BoxRow("grad", self._get_text(adjoint), adjoint.key, GRADIENT_COLOR),
        ]
        scene.add_box(box, rows)

    def _add_edge(self, scene: Scene, route: EdgeRoute, rankdir: str) -> None:
        symbol = self.expression.contributions[route.edge_index].local_derivative
        scene.edges.append(Edge(route.points, (symbol.key, ""), has_arrow=True))
        width = self._measure_number(symbol)
        x, y = route.label_center
        left = x - (width + LABEL_PADDING) / 2
        if rankdir == "TB":  # the edge is on the left, and a value is right-aligned
            width = estimate_text_width(self._get_text(symbol)) + LABEL_PADDING
        label = Text(
            left,
            y - LINE_HEIGHT / 2,
            width,
            name="",
            value=self._get_text(symbol),
            key=symbol.key,
            color=symbol.color,
        )
        scene.texts.append(label)


def _format_title(node: ExpressionNode) -> OperationText:
    """Return the node's name and operation, with the operands if their order matters."""
    if not node.parents:
        return OperationText(node.value.label)
    op = node.value.op
    operand_symbols = [parent.symbol.name for parent in node.parents]
    text, superscript = format_operation(op, operand_symbols)
    is_power = bool(superscript)  # it names its operands already
    if is_order_dependent(op, len(node.parents)) and not (is_power or is_dot(node.value)):
        text = format_formula(op, [parent.value.label for parent in node.parents])
    text = escape_control_characters(FUNCTION_NAMES.get(text, text))
    return OperationText(f"{node.value.label} : {text}", superscript)
