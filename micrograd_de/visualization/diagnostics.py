"""Which gradients of a graph are set, and which numbers contradict the edges."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..common.graph import Node, NodeKind
from ..common.operations import is_close, is_dot, is_stale, split_dot_operands
from .full_graph import FullGraph


class GradientReport(NamedTuple):
    """The state of the `grad` fields of a graph."""

    gradients: dict[Node, float]  # only those that are set
    expected: dict[Node, float]  # what the edges give, where `grad` differs
    is_accumulated: bool  # the differences look like those of a second backward()


class StaleReport(NamedTuple):
    """The effects of changing `data` after the forward pass."""

    stale_nodes: list[Node]
    previous_data: dict[Node, float]


def compute_contribution(local_grad: float, gradient: float) -> float:
    """Return what an edge adds to its parent's gradient. A local 0 propagates nothing."""
    return local_grad * gradient if local_grad != 0 else 0.0


def inspect_gradients(graph: FullGraph) -> GradientReport:
    """Compare each `grad` with the sum over the node's outgoing edges.

    A `grad` of 0 counts as unset unless the edges give 0 too. The comparison needs every
    consumer of a node, so it is made only if the backward pass started at the one output.
    """
    if not has_gradients(graph.outputs, [node for node in graph.nodes if node.parents]):
        return GradientReport({}, {}, is_accumulated=False)
    is_backward_root = len(graph.outputs) == 1 and graph.outputs[0].grad == 1
    gradients: dict[Node, float] = {}
    expected: dict[Node, float] = {}
    contributions: dict[Node, list[float]] = defaultdict(list)
    for node in reversed(graph.nodes):
        terms = contributions[node]
        is_complete = 0 < len(terms) == len(graph.consumers[node])
        agrees = is_complete and is_close(node.grad, sum(terms), sum(map(abs, terms)))
        is_set = node.grad != 0 or agrees or _is_unused_output(node, graph)
        if not is_set:
            continue
        gradients[node] = node.grad
        if is_backward_root and is_complete and not agrees:
            expected[node] = sum(terms)
        for parent, local_grad in zip(node.parents, node.local_grads):
            contributions[parent].append(compute_contribution(local_grad, node.grad))
    return GradientReport(gradients, expected, _is_accumulated(graph, gradients, expected))


def has_gradients(outputs: Sequence[Node], computed_nodes: Sequence[Node]) -> bool:
    """Return whether a backward pass has begun. A leaf's `grad` can be older."""
    return any(node.grad != 0 for nodes in (outputs, computed_nodes) for node in nodes)


def find_stale_nodes(nodes: Sequence[Node]) -> StaleReport:
    """Return the nodes whose operands have changed, and the old data where it is known."""
    stale_nodes = [node for node in nodes if node.parents and is_stale(node)]
    previous_data: dict[Node, float] = {}
    for node in stale_nodes:
        if node.op == "*" or is_dot(node):
            # In a product, the local derivative for one factor is the other's data.
            factors = split_dot_operands(node.parents)
            local_grads = split_dot_operands(node.local_grads)
            previous_data.update(zip(factors.weights, local_grads.inputs))
            previous_data.update(zip(factors.inputs, local_grads.weights))
    changed = {node: data for node, data in previous_data.items() if node.data != data}
    return StaleReport(stale_nodes, changed)


def _is_unused_output(node: Node, graph: FullGraph) -> bool:
    """Return whether `node` is an output that the pass from another output left at 0."""
    return not graph.consumers[node] and any(output.grad != 0 for output in graph.outputs)


def _is_accumulated(
    graph: FullGraph, gradients: Mapping[Node, float], expected: Mapping[Node, float]
) -> bool:
    """Return whether repeated calls of backward() explain the differences.

    They leave every gradient set and only leaves wrong. So can a calculation by hand, so
    there must be one more sign of them.
    """
    if not expected or len(gradients) < len(graph.nodes):
        return False
    if any(node.parents for node in expected):
        return False
    inputs = [node for node in graph.nodes if graph.kinds[node] is NodeKind.INPUT]
    constants = [node for node in graph.nodes if graph.kinds[node] is NodeKind.CONSTANT]
    has_constant_gradient = any(node.grad != 0 for node in constants)  # not set by hand
    affects_all_inputs = len(inputs) > 1 and all(node in expected for node in inputs)
    are_multiples = all(_is_multiple(node.grad, total) for node, total in expected.items())
    return has_constant_gradient or affects_all_inputs or are_multiples


def _is_multiple(gradient: float, expected: float) -> bool:
    """Return whether `gradient` is 2, 3, 4, ... times `expected`."""
    if expected == 0 or not math.isfinite(gradient / expected):
        return False
    ratio = gradient / expected
    return round(ratio) > 1 and is_close(ratio, round(ratio), scale=ratio)
