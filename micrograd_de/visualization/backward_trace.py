"""A replay of the backward pass that records each step and changes no `grad`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, runtime_checkable

from ..common.graph import Node
from .diagnostics import compute_contribution
from .full_graph import FullGraph
from .summary.box_packing import Summary
from .summary.group import Group
from .summary.magnitudes import GradientStatistics, measure_gradients


@runtime_checkable
class _Ordered(Protocol):
    """A node whose engine states the order of its backward pass."""

    def topological_order(self) -> Sequence[Node]: ...


def trace_nodes(graph: FullGraph) -> Iterator[tuple[Node, dict[Node, float]]]:
    """Yield each computed node in the order of `backward()`, with the gradients after it.

    Each output starts with the gradient 1, so several outputs stand for their sum.
    """
    gradients = dict.fromkeys(graph.outputs, 1.0)
    order: Sequence[Node] = graph.nodes
    if len(graph.outputs) == 1 and isinstance(graph.outputs[0], _Ordered):
        order = graph.outputs[0].topological_order()
    for node in reversed(order):
        if node.parents:
            _propagate_gradients([node], gradients)
            yield node, dict(gradients)


def trace_groups(
    summary: Summary, outputs: Sequence[Node]
) -> Iterator[tuple[Group, dict[Group, GradientStatistics]]]:
    """Yield each computed group from the outputs back, with the gradients after it."""
    gradients = dict.fromkeys(outputs, 1.0)
    indices = {node: index for index, node in enumerate(summary.computed_nodes)}
    statistics = {}
    for group in reversed(summary.groups):
        if group.is_leaf:
            continue
        members = [node for node in group.nodes + group.inner_nodes if node.parents]
        _propagate_gradients(
            sorted(members, key=indices.__getitem__, reverse=True), gradients
        )
        for changed in [group, *group.parents]:
            numbers = [gradients.get(node, 0.0) for node in changed.nodes]
            statistics[changed] = measure_gradients(numbers, changed.elided_count > 0)
        yield group, dict(statistics)


def _propagate_gradients(nodes: Iterable[Node], gradients: dict[Node, float]) -> None:
    for node in nodes:
        for parent, local_grad in zip(node.parents, node.local_grads):
            contribution = compute_contribution(local_grad, gradients[node])
            gradients[parent] = gradients.get(parent, 0.0) + contribution
