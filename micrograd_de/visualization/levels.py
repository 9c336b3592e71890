"""The columns of the box style. Graphviz calls a column a rank.

A node's level is its distance from the inputs. Each level takes up several ranks: a gap
in which the incoming edges cross, the tables with their numbers, and the boxes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..common.graph import Node
from ..common.operations import is_dot
from .full_graph import FullGraph

MAX_GAP_SPAN = 26
EDGES_PER_GAP_RANK = 3  # an edge into a neuron is steeper, and gets a rank to itself
OPERANDS_PER_FAN_IN_RANK = 3


class Level(NamedTuple):
    """The computed nodes of one level, and the numbers of ranks before them."""

    nodes: Sequence[Node]
    gap_span: int  # from the previous level's boxes to this level's tables
    fan_in_span: int  # from the tables to the boxes


def assign_level_indices(graph: FullGraph) -> dict[Node, int]:
    """Put a computed node into the earliest level possible, and a leaf into the latest."""
    indices: dict[Node, int] = {}
    for node in graph.nodes:
        indices[node] = max((indices[parent] + 1 for parent in node.parents), default=0)
    for node in graph.nodes:
        if not node.parents:
            consumers = graph.consumers[node]
            indices[node] = min((indices[each] - 1 for each in consumers), default=0)
    return indices


def build_levels(graph: FullGraph, indices: dict[Node, int]) -> list[Level]:
    """Return the levels from the inputs on. The first has no computed nodes."""
    levels = []
    for index in range(max(indices.values()) + 1):
        nodes = [node for node in graph.nodes if node.parents and indices[node] == index]
        operand_count = max((len(node.parents) for node in nodes), default=0)
        fan_in_span = 1 + operand_count // OPERANDS_PER_FAN_IN_RANK
        levels.append(Level(nodes, _compute_gap_span(graph, nodes), fan_in_span))
    return levels


def _compute_gap_span(graph: FullGraph, nodes: Sequence[Node]) -> int:
    neuron_edge_count = 0
    other_edge_count = 0
    for node in nodes:
        if is_dot(node):
            outside = [each for each in node.parents if not graph.is_inside_neuron(each)]
            neuron_edge_count += len(outside)
        elif len(node.parents) > 1:
            other_edge_count += len(node.parents)
    return min(1 + neuron_edge_count + other_edge_count // EDGES_PER_GAP_RANK, MAX_GAP_SPAN)
