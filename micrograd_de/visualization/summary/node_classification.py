"""Classifying the computed nodes into groups, in linear time.

1. A tree of `+` whose inner results are used once is one sum. A product that only this
   sum uses belongs to it, so `sum(w * x for ...)` is one unit, as `dot` is.
2. In topological order, a node's group is its operation and its computed operands' groups.
3. Beside a group, the sum of that group does not count as an operand. So the eᶻ / Σ eᶻ of
   a softmax is one group, even if a softmax over one element has no `+` node.

The loops here visit every edge of graphs with millions of edges, so they are kept flat.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...common.graph import Node

WEIGHTED_SUM = "sum of products"  # the operation of a sum that has absorbed products


class ExpandedSum(NamedTuple):
    """A tree of `+` and `*` nodes, flattened to w₁·x₁ + w₂·x₂ + … + t₁ + t₂ + …"""

    factors: list[Node]  # w₁, x₁, w₂, x₂, ...
    terms: list[Node]
    inner_nodes: list[Node]  # the products and partial sums


class Classification(NamedTuple):
    """The computed nodes of a graph. Group indices are in topological order."""

    order: list[Node]  # every computed node, parents first
    group_indices: dict[Node, int]  # all but the inner nodes of sums, parents first
    operations: list[str]  # one for each group
    expanded_sums: dict[Node, ExpandedSum]  # only the sums that have inner nodes


def classify_computed_nodes(outputs: Sequence[Node]) -> Classification:
    """Return the computed nodes of `outputs`, grouped by their role."""
    order, shared_nodes = _sort_computed_nodes(outputs)
    inner_nodes = _find_inner_nodes(order) - shared_nodes
    table = _GroupTable()
    group_indices: dict[Node, int] = {}
    expanded_sums = {}
    for node in order:
        if node in inner_nodes:
            continue
        op = node.op
        operands = node.parents
        if op == "+" and not inner_nodes.isdisjoint(operands):
            expanded = _expand_sum(node, inner_nodes)
            expanded_sums[node] = expanded
            operands = expanded.factors + expanded.terms
            op = WEIGHTED_SUM if expanded.factors else op
        parent_indices = {group_indices[operand] for operand in operands if operand.parents}
        group_indices[node] = table.get_index(op, parent_indices)
    classification = Classification(order, group_indices, table.operations, expanded_sums)
    return table.sort_groups(classification)


class _GroupTable:
    """The groups found so far, by their operation and their parents' groups."""

    def __init__(self) -> None:
        self.operations: list[str] = []
        self.index_by_key: dict[tuple[object, ...], int] = {}
        self.summand_by_sum: dict[int, int] = {}  # for the sums over a single group
        self.ignored_sums: set[int] = set()  # those to which rule 3 has applied

    def get_index(self, op: str, parent_indices: set[int]) -> int:
        """Return the index of the group, which is created if it is new."""
        if len(parent_indices) > 1 and op != "+":
            ignored = {
                index
                for index in parent_indices
                if self.summand_by_sum.get(index) in parent_indices
            }
            self.ignored_sums |= ignored
            parent_indices = parent_indices - ignored
        key = (op, *sorted(parent_indices))
        index = self.index_by_key.setdefault(key, len(self.operations))
        if index == len(self.operations):
            self.operations.append(op)
            if op == "+" and len(parent_indices) == 1:
                self.summand_by_sum[index] = next(iter(parent_indices))
        return index

    def sort_groups(self, classification: Classification) -> Classification:
        """Move each ignored sum right behind its summands: a consumer can be older."""
        if not self.ignored_sums:
            return classification

        def get_position(index: int) -> tuple[int, int]:
            anchor = index
            while anchor in self.ignored_sums:
                anchor = self.summand_by_sum[anchor]
            return anchor, index

        old_indices = sorted(range(len(self.operations)), key=get_position)
        new_indices = {old: new for new, old in enumerate(old_indices)}
        return classification._replace(
            operations=[self.operations[index] for index in old_indices],
            group_indices={
                node: new_indices[index]
                for node, index in classification.group_indices.items()
            },
        )


def _sort_computed_nodes(outputs: Sequence[Node]) -> tuple[list[Node], set[Node]]:
    """Return the computed nodes, parents first, and those that have several uses.

    Being an output counts as a use.
    """
    order = []
    visited = set()
    shared_nodes = set()
    path: list[Node] = []
    iterators = [iter(outputs)]  # then the unvisited parents of each node in `path`
    while iterators:
        for node in iterators[-1]:
            if not node.parents:
                continue
            if node in visited:
                shared_nodes.add(node)
                continue
            visited.add(node)
            path.append(node)
            iterators.append(iter(node.parents))
            break
        else:
            iterators.pop()
            if path:
                order.append(path.pop())
    return order, shared_nodes


def _find_inner_nodes(nodes: Iterable[Node]) -> set[Node]:
    """Return the sums and products that are operands of a sum.

    A square such as `w * w` is left out, which keeps weight decay apart from a layer.
    """
    return {
        parent
        for node in nodes
        if node.op == "+"
        for parent in node.parents
        if len(parent.parents) == 2
        and (
            parent.op == "+"
            or (parent.op == "*" and parent.parents[0] is not parent.parents[1])
        )
    }


def _expand_sum(root: Node, inner_nodes: set[Node]) -> ExpandedSum:
    factors: list[Node] = []
    terms = []
    absorbed = []
    stack = list(root.parents)
    while stack:
        node = stack.pop()
        if node not in inner_nodes:
            terms.append(node)
            continue
        absorbed.append(node)
        if node.op == "+":
            stack += node.parents
        else:
            factors += node.parents
    return ExpandedSum(factors, terms, absorbed)
