"""The chain rule as a sum over paths: ∂output/∂source = Σ Π local derivatives."""

from collections.abc import Iterable
from functools import reduce

from ..common.graph import Node
from .diagnostics import compute_contribution


class DerivativePaths:
    """The paths from `source` through `nodes`, which are in topological order.

    Their number can grow exponentially, so they are counted and summed in one forward
    pass, without listing them.
    """

    def __init__(self, source: Node, nodes: Iterable[Node]) -> None:
        self.source = source
        # Both have an entry for each node on a path. A count is a float to bound its size.
        self.path_counts = {source: 1.0}
        self.derivatives = {source: 1.0}
        for node in nodes:
            if not self.path_counts.keys().isdisjoint(node.parents):
                self._add_node(node)

    def list_factors(self, output: Node) -> list[list[float]]:
        """Return the local derivatives along each path, from `output` to the source."""
        paths = []
        stack: list[tuple[Node, list[float]]] = [(output, [])]
        while stack:
            node, factors = stack.pop()
            if node is self.source:
                paths.append(factors)
                continue
            edges = self._get_incoming_edges(node)
            for parent, local_grad in reversed(edges[1:]):
                stack.append((parent, [*factors, local_grad]))
            # The first edge extends the list in place, so a long chain takes linear time.
            first_parent, first_local_grad = edges[0]
            factors.append(first_local_grad)
            stack.append((first_parent, factors))
        return paths

    def _get_incoming_edges(self, node: Node) -> list[tuple[Node, float]]:
        edges = zip(node.parents, node.local_grads)
        return [(parent, local) for parent, local in edges if parent in self.path_counts]

    def _add_node(self, node: Node) -> None:
        edges = self._get_incoming_edges(node)
        self.path_counts[node] = sum(self.path_counts[parent] for parent, _ in edges)
        self.derivatives[node] = sum(
            _multiply_factors(self.derivatives[parent], local_grad)
            for parent, local_grad in edges
        )


def multiply_path(factors: Iterable[float]) -> float:
    """Return the product of the local derivatives along one path."""
    return reduce(_multiply_factors, factors, 1.0)


def _multiply_factors(first: float, second: float) -> float:
    """A factor of 0 ends a path, even if another factor is infinite."""
    return compute_contribution(first, second) if second != 0 else 0.0
