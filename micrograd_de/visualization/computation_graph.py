"""`draw_dot` and `animate_backward`: the graph behind a Value, drawn with Graphviz.

The chain rule can be read off a diagram: a node's gradient is the sum, over its outgoing
edges, of the number on the edge times the gradient at the edge's end.
"""

from collections.abc import Iterable, Mapping

from ..common.graph import (
    Node,
    exceeds_size_limit,
    is_node,
    sort_topologically,
    validate_graph_size,
)
from .animation import Animation
from .graph_views import FullView, SummaryView
from .options import MAX_NODES, DrawOptions
from .renderer import Diagram, validate_format


def draw_dot(
    value: Node | Iterable[Node],
    max_nodes: int = MAX_NODES,
    *,
    summarize: bool | None = None,
    style: str = "box",
    rankdir: str = "LR",
    highlight: Node | str | None = None,
    precision: int | None = None,
    format: str = "svg",
) -> Diagram:
    """Return a `graphviz.Digraph` of everything that `value` depends on.

    Args:
        value: A Value, or a sequence of them.
        max_nodes: A larger graph is summarized, with one box for each group of nodes.
        summarize: True always summarizes. False raises a ValueError above `max_nodes`.
        style: "box", or "circuit" for gates and wires. A summary has only one style.
        rankdir: The direction of the edges: "LR", "TB", "RL" or "BT".
        highlight: A Value or its label. Its paths to the output are marked and summed.
        precision: The number of decimals; in a summary, of significant digits.
        format: The default format of `render` and `pipe`.
    """
    options = DrawOptions(max_nodes, summarize, style, rankdir, precision, format)
    return _create_view(value, highlight, options).draw()


def animate_backward(
    value: Node | Iterable[Node],
    max_nodes: int = MAX_NODES,
    *,
    summarize: bool | None = None,
    style: str = "box",
    rankdir: str = "LR",
    highlight: Node | str | None = None,
    precision: int | None = None,
    format: str = "svg",
) -> Animation:
    """Return the backward pass from `value` as frames, without changing any `grad`.

    The first frame shows the forward pass. Each further frame propagates one computed
    node, or one group of a summary. The options are those of `draw_dot`.
    """
    options = DrawOptions(max_nodes, summarize, style, rankdir, precision, format)
    return Animation(_create_view(value, highlight, options).draw_backward_pass())


def _create_view(
    value: object, highlight: Node | str | None, options: DrawOptions
) -> FullView | SummaryView:
    validate_format(options.format)
    outputs = _collect_outputs(value)
    if options.summarize is False:
        hint = "Raise max_nodes, leave out summarize=False, or see draw_network"
        validate_graph_size(sort_topologically(outputs), options.max_nodes, hint)
    elif options.summarize or exceeds_size_limit(outputs, options.max_nodes):
        return SummaryView(outputs, highlight, options)
    return FullView(outputs, highlight, options)


def _collect_outputs(value: object) -> list[Node]:
    """Return the distinct nodes in `value`, which is a node or an iterable of them."""
    if is_node(value):
        return [value]
    requirement = "value must be a Value or a sequence of Values"
    if not isinstance(value, Iterable) or isinstance(value, str | Mapping):
        raise TypeError(f"{requirement}, got {type(value).__name__}")
    outputs = list(value)
    if not outputs:
        raise ValueError(f"{requirement}, got an empty {type(value).__name__}")
    for index, output in enumerate(outputs):
        if not is_node(output):
            raise TypeError(f"{requirement}, got {type(output).__name__} at index {index}")
    return list(dict.fromkeys(outputs))
