"""How each kind of node looks, in Graphviz diagrams and on pages and sheets."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from ..common.colors import CLASS_COLORS, GRADIENT_COLOR
from ..common.graph import Node, NodeKind

EDGE_COLOR = "#555555"
FADED_COLOR = "#bbbbbb"  # an edge that is not on a highlighted path
HIGHLIGHT_COLOR = "#8e24aa"
ACTIVE_COLOR = GRADIENT_COLOR  # the node that a frame propagates, and its edges
WARNING_COLOR = "#ffd9a8"
# Gray and black are left to the edges of nodes with one consumer.
SHARED_NODE_COLORS = [
    color for color in CLASS_COLORS if color not in ("#666666", "#000000")
]


class NodeStyle(NamedTuple):
    """The fill and the outline of a box."""

    fill_color: str
    is_dashed: bool = False
    is_rounded: bool = False
    is_bold: bool = False


NODE_STYLES = {
    NodeKind.INPUT: NodeStyle("#dcebfb", is_rounded=True),
    NodeKind.CONSTANT: NodeStyle("#ffffff", is_dashed=True),
    NodeKind.COMPUTED: NodeStyle("#f4f4f4"),
    NodeKind.OUTPUT: NodeStyle("#fff1c2", is_bold=True),
}


def assign_edge_colors(shared_nodes: Sequence[Node]) -> dict[Node, str]:
    """Give the edges of each shared node one color, so that crossings can be followed."""
    if len(shared_nodes) < 2:  # there is nothing to tell apart
        return {}
    return dict(zip(shared_nodes, cycle(SHARED_NODE_COLORS)))
