"""Grouping the leaves of a graph by where they are used."""

from collections.abc import Mapping, Sequence

from ...common.graph import Node, NodeKind, get_label
from .disjoint_sets import partition_by_smallest_set
from .group import WEIGHTED_SUMS, Group, OperandPosition
from .node_classification import ExpandedSum
from .operand_uses import Use, connect_consumers, is_elementwise_sum, list_terms


def build_leaf_groups(
    outputs: Sequence[Node], uses: Sequence[Use], expanded_sums: Mapping[Node, ExpandedSum]
) -> list[Group]:
    """Return the groups of leaves, each connected to its consumers.

    A constant that its consumer's title can show is folded into that consumer instead.
    """
    leaf_outputs = {node for node in outputs if not node.parents}
    constant_outputs = {node for node in leaf_outputs if node.op == "const"}
    variable_outputs = leaf_outputs - constant_outputs
    variables_by_use = [use.variables for use in uses]
    constants_by_use = [use.constants for use in uses]
    return [
        *_build_groups(
            NodeKind.INPUT, uses, variables_by_use, variable_outputs, expanded_sums
        ),
        *_build_groups(
            NodeKind.CONSTANT, uses, constants_by_use, constant_outputs, expanded_sums
        ),
    ]


def _build_groups(
    kind: NodeKind,
    uses: Sequence[Use],
    leaves_by_use: Sequence[set[Node]],
    leaf_outputs: set[Node],
    expanded_sums: Mapping[Node, ExpandedSum],
) -> list[Group]:
    groups = []
    for members in partition_by_smallest_set([*leaves_by_use, leaf_outputs]):
        group = Group(kind, op="", nodes=list(members))
        group_uses = [
            use
            for use, leaves in zip(uses, leaves_by_use)
            if not members.isdisjoint(leaves)
        ]
        if len(group_uses) == 1 and _is_foldable(group, group_uses[0], expanded_sums):
            use = group_uses[0]
            use.consumer.folded_constants[use.position] = group.nodes[0].data
            use.consumer.inner_nodes += group.nodes
        else:
            connect_consumers(group, group_uses)
            groups.append(group)
    return groups


def _is_foldable(group: Group, use: Use, expanded_sums: Mapping[Node, ExpandedSum]) -> bool:
    """Return whether `group` is one number that fits into the formula of its one use."""
    if group.kind is not NodeKind.CONSTANT or use.position is OperandPosition.ANY:
        return False
    is_factor = (
        use.consumer.op in WEIGHTED_SUMS and use.position is not OperandPosition.TERM
    )
    has_other_constants = len(use.constants) > len(group.nodes)
    is_position_taken = use.position in use.consumer.folded_constants
    if is_factor or has_other_constants or is_position_taken:
        return False
    is_uniform = len({node.data for node in group.nodes}) == 1
    has_label = any(map(get_label, group.nodes))
    return (
        is_uniform and not has_label and _applies_to_every_node(group, use, expanded_sums)
    )


def _applies_to_every_node(
    constants: Group, use: Use, expanded_sums: Mapping[Node, ExpandedSum]
) -> bool:
    """Return whether a formula with the constant holds for each node of the consumer."""
    if use.position is not OperandPosition.TERM:
        return not use.computed and not use.variables
    is_zero = constants.nodes[0].data == 0
    if is_zero and not is_elementwise_sum(use.consumer, expanded_sums):
        return True  # the start value of sum(), which a Σ leaves out
    return all(
        sum(term in use.constants for term in list_terms(node, expanded_sums)) == 1
        for node in use.consumer.nodes
    )
