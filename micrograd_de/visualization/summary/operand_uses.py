"""Which nodes a group uses as operands, and in which position."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...common.graph import Node
from ...common.operations import split_dot_operands
from .group import Group, OperandPosition, is_binary
from .node_classification import WEIGHTED_SUM, ExpandedSum

type OperandSets = list[tuple[OperandPosition, set[Node]]]


class Use(NamedTuple):
    """The operands that `consumer` uses in one position, by their kind."""

    consumer: Group
    position: OperandPosition
    computed: set[Node]
    variables: set[Node]  # the leaves that are not constants, such as parameters
    constants: set[Node]


def collect_uses(group: Group, expanded_sums: Mapping[Node, ExpandedSum]) -> list[Use]:
    """Return the operands of all nodes of `group`."""
    uses = []
    for position, operands in _collect_operands(group, expanded_sums):
        computed = {node for node in operands if node.parents}
        # The conditions avoid copying a set of a million weights.
        leaves = operands - computed if computed else operands
        constants = {node for node in leaves if node.op == "const"}
        variables = leaves - constants if constants else leaves
        uses.append(Use(group, position, computed, variables, constants))
    return uses


def connect_consumers(parent: Group, uses: Sequence[Use]) -> None:
    """Add one edge from `parent` to each consumer in `uses`."""
    for consumer in dict.fromkeys(use.consumer for use in uses):
        consumer.parents.append(parent)
    for use in uses:
        use.consumer.operand_groups.setdefault(use.position, set()).add(parent)


def list_terms(node: Node, expanded_sums: Mapping[Node, ExpandedSum]) -> Sequence[Node]:
    """Return the summands of the sum `node`, without its absorbed products."""
    if node in expanded_sums:
        return expanded_sums[node].terms
    if node.op == "dot":
        has_bias = len(node.parents) % 2 == 1
        return node.parents[-1:] if has_bias else ()
    return node.parents


def is_elementwise_sum(group: Group, expanded_sums: Mapping[Node, ExpandedSum]) -> bool:
    """Return whether each node of `group` is a single `+` of two operands."""
    is_flat = expanded_sums.keys().isdisjoint(group.nodes)
    return group.op == "+" and is_flat and is_binary(group.nodes)


def _collect_operands(
    group: Group, expanded_sums: Mapping[Node, ExpandedSum]
) -> OperandSets:
    if group.elided_count:
        members = group.nodes + group.inner_nodes
        external_parents = _collect_parents(members).difference(members)
        return [(OperandPosition.ANY, external_parents)]
    if group.op == "dot":
        return _collect_dot_operands(group.nodes)
    is_sum = group.op in ("+", WEIGHTED_SUM)
    if is_sum and not expanded_sums.keys().isdisjoint(group.nodes):
        return _collect_sum_operands(group.nodes, expanded_sums)
    if not is_binary(group.nodes):
        return [(OperandPosition.ANY, _collect_parents(group.nodes))]
    first_operands = {node.parents[0] for node in group.nodes}
    second_operands = {node.parents[1] for node in group.nodes}
    if is_sum:  # an elementwise a + b
        return [
            (OperandPosition.TERM, first_operands),
            (OperandPosition.TERM, second_operands),
        ]
    return [
        (OperandPosition.FIRST, first_operands),
        (OperandPosition.SECOND, second_operands),
    ]


def _collect_parents(nodes: Iterable[Node]) -> set[Node]:
    return {*node.parents for node in nodes}


def _collect_dot_operands(nodes: Iterable[Node]) -> OperandSets:
    weights: set[Node] = set()
    inputs: set[Node] = set()
    biases = set()
    for node in nodes:
        operands = split_dot_operands(node.parents)
        weights.update(operands.weights)
        inputs.update(operands.inputs)
        if operands.bias is not None:
            biases.add(operands.bias)
    return [
        (OperandPosition.FIRST, weights),
        (OperandPosition.SECOND, inputs),
        (OperandPosition.TERM, biases),
    ]


def _collect_sum_operands(
    nodes: Iterable[Node], expanded_sums: Mapping[Node, ExpandedSum]
) -> OperandSets:
    factors: list[Node] = []
    terms: set[Node] = set()
    for node in nodes:
        if node in expanded_sums:
            factors += expanded_sums[node].factors
            terms.update(expanded_sums[node].terms)
        else:
            terms.update(node.parents)
    first_factors, second_factors, _ = split_dot_operands(factors)
    return [
        *_split_factors(OperandPosition.FIRST, first_factors, second_factors),
        *_split_factors(OperandPosition.SECOND, second_factors, first_factors),
        (OperandPosition.TERM, terms),
    ]


def _split_factors(
    position: OperandPosition, factors: Sequence[Node], other_factors: Sequence[Node]
) -> OperandSets:
    """Split `factors` by whether the other factor of their product is computed.

    In an RNN's W·x + U·h, x is a leaf and h is computed, so this tells W from U.
    """
    times_computed = {node for node, other in zip(factors, other_factors) if other.parents}
    times_leaf = {node for node, other in zip(factors, other_factors) if not other.parents}
    return [(position, times_computed), (position, times_leaf)]
