"""Traversal of a computation graph. It reads fields only, so any engine's nodes work."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from typing import Protocol, TypeIs

NODE_FIELDS = ("data", "grad", "parents", "local_grads", "op")
MAX_EDGES_PER_NODE = 3


class Node(Protocol):
    """What a view reads from a Value. Nodes are hashed by identity."""

    data: float
    grad: float
    op: str

    @property
    def parents(self) -> Sequence[Node]: ...

    @property
    def local_grads(self) -> Sequence[float]: ...


class NodeKind(StrEnum):
    """The role of a node in a diagram."""

    INPUT = "input"
    CONSTANT = "constant"
    COMPUTED = "computed"
    OUTPUT = "output"


def is_node(candidate: object) -> TypeIs[Node]:
    """Return whether `candidate` has the fields of a Value, whatever its class."""
    return all(hasattr(candidate, field) for field in NODE_FIELDS)


def get_label(node: Node) -> str:
    """Return the label of `node`. The field is optional."""
    return str(getattr(node, "label", "") or "")


def classify_node(node: Node, outputs: Collection[Node]) -> NodeKind:
    """Return the role of `node` in the graph of `outputs`."""
    if not node.parents:
        return NodeKind.CONSTANT if node.op == "const" else NodeKind.INPUT
    is_output = any(node is output for output in outputs)
    return NodeKind.OUTPUT if is_output else NodeKind.COMPUTED


def sort_topologically(outputs: Iterable[Node]) -> list[Node]:
    """Return every node that `outputs` depend on, leaves included, parents first.

    This is the order in which one writes the expression: the operands from left to
    right, then their operation. A leaf stands just before the first operation on it.
    """
    order: dict[Node, None] = {}  # used as an ordered set
    for output in outputs:
        stack = [(output, iter(output.parents))]
        while stack:
            node, remaining_parents = stack[-1]
            for parent in remaining_parents:
                if parent.parents and parent not in order:
                    stack.append((parent, iter(parent.parents)))
                    break
            else:
                stack.pop()
                order.update(dict.fromkeys(node.parents))
                order[node] = None
    return list(order)


def exceeds_size_limit(outputs: Iterable[Node], max_nodes: int) -> bool:
    """Return whether a graph is too large to show in full. It stops at the limit."""
    visited = set(outputs)
    stack = list(visited)
    edge_count = 0
    while stack:
        parents = stack.pop().parents
        edge_count += len(parents)
        new_nodes = set(parents) - visited
        visited |= new_nodes
        stack += new_nodes
        if len(visited) > max_nodes or edge_count > MAX_EDGES_PER_NODE * max_nodes:
            return True
    return False


def validate_graph_size(nodes: Collection[Node], max_nodes: int, hint: str) -> None:
    """Raise a ValueError that ends in `hint` if the graph is too large to show in full."""
    if exceeds_size_limit(nodes, max_nodes):
        edge_count = sum(len(node.parents) for node in nodes)
        raise ValueError(
            f"the graph is too large: it must have at most {max_nodes} nodes and "
            f"{MAX_EDGES_PER_NODE * max_nodes} edges, got {len(nodes)} nodes and "
            f"{edge_count} edges. {hint}"
        )


def collect_nodes(value: Node, max_nodes: int, hint: str) -> list[Node]:
    """Return the nodes of `value` in topological order, if they are few enough to show."""
    if not is_node(value):
        raise TypeError(f"value must be one Value, got {type(value).__name__}")
    nodes = sort_topologically([value])
    validate_graph_size(nodes, max_nodes, hint)
    return nodes


def depends_on(outputs: Iterable[Node], sources: Iterable[Node]) -> bool:
    """Return whether any of `outputs` is, or is computed from, any of `sources`."""
    source_set = set(sources)
    visited: set[Node] = set()
    frontier = set(outputs)
    while frontier and frontier.isdisjoint(source_set):
        visited |= frontier
        frontier = {*node.parents for node in frontier} - visited
    return bool(frontier)
