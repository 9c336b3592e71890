"""The graph of groups: creating the groups, eliding the middle, and adding the edges."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from ...common.graph import Node, NodeKind
from .disjoint_sets import merge_overlapping_sets
from .group import WEIGHTED_SUMS, Group
from .group_titles import assign_titles
from .leaf_groups import build_leaf_groups
from .node_classification import Classification
from .operand_uses import Use, collect_uses, connect_consumers

# How many groups stay at each end when the middle is elided.
MIN_KEPT_GROUPS = 4
MAX_KEPT_GROUPS = 9


def build_group_graph(
    outputs: Sequence[Node], classification: Classification, *, elide: bool = False
) -> list[Group]:
    """Return the groups of a graph in topological order, leaves first.

    With `elide`, one group replaces all but the first and last few computed groups.
    """
    computed_groups: list[Group] = []
    uses: list[Use] = []
    # Splitting a group depends on its uses, so its consumers come first.
    for unsplit_group in reversed(_create_computed_groups(classification, elide)):
        for group in _split_layers(unsplit_group, uses, classification):
            group.inner_nodes = _collect_inner_nodes(group, classification)
            computed_groups.append(group)
            uses += collect_uses(group, classification.expanded_sums)
    computed_groups.reverse()
    uses.reverse()

    for group in computed_groups:
        members = set(group.nodes)
        if not members.isdisjoint(outputs):
            group.kind = NodeKind.OUTPUT
        group_uses = [use for use in uses if not members.isdisjoint(use.computed)]
        connect_consumers(group, group_uses)
    groups = (
        build_leaf_groups(outputs, uses, classification.expanded_sums) + computed_groups
    )
    assign_titles(groups, classification.expanded_sums)
    return groups


def _create_computed_groups(classification: Classification, elide: bool) -> list[Group]:
    operations = classification.operations
    elided_indices = _choose_elided_indices(operations) if elide else range(0)
    middle = Group(NodeKind.COMPUTED, op="", nodes=[], elided_count=len(elided_indices))
    group_by_index = [
        middle if index in elided_indices else Group(NodeKind.COMPUTED, op, nodes=[])
        for index, op in enumerate(operations)
    ]
    for node, index in classification.group_indices.items():
        group_by_index[index].nodes.append(node)
    middle.nodes.sort(key=classification.group_indices.__getitem__)  # from input to output
    return list(dict.fromkeys(group_by_index))


def _choose_elided_indices(operations: Sequence[str]) -> range:
    """Return the indices of the middle groups. If possible, layers delimit them."""
    group_count = len(operations)
    if group_count <= 2 * MIN_KEPT_GROUPS + 1:
        return range(0)
    max_kept_count = min(MAX_KEPT_GROUPS, group_count // 2 - 1)
    kept_counts = range(MIN_KEPT_GROUPS, max_kept_count + 1)
    head_counts = [count for count in kept_counts if operations[count] in WEIGHTED_SUMS]
    tail_counts = [count for count in kept_counts if operations[-count] in WEIGHTED_SUMS]
    head_count = min(head_counts, default=MIN_KEPT_GROUPS)
    tail_count = max(tail_counts, default=MIN_KEPT_GROUPS)
    return range(head_count, group_count - tail_count)


def _split_layers(
    group: Group, uses: Iterable[Use], classification: Classification
) -> list[Group]:
    """Split `group` into layers that share their input, but neither weights nor uses.

    The query, key and value projections of attention are such layers.
    """
    if group.op not in WEIGHTED_SUMS:
        return [group]
    members = set(group.nodes)
    subsets = merge_overlapping_sets(use.computed & members for use in uses)
    covers_all_members = sum(map(len, subsets)) == len(members)
    if len(subsets) < 2 or not covers_all_members:
        return [group]
    layers = []
    for subset in subsets:
        nodes = [node for node in group.nodes if node in subset]
        layers.append(Group(group.kind, group.op, nodes))
    uses_by_layer = [collect_uses(layer, classification.expanded_sums) for layer in layers]
    uses_by_position = zip(*uses_by_layer)
    return layers if any(map(_has_separate_weights, uses_by_position)) else [group]


def _has_separate_weights(uses: Sequence[Use]) -> bool:
    """Return whether each of `uses` has variables, and shares none with another."""
    if not all(use.variables for use in uses):
        return False
    pairs = combinations(uses, 2)
    return all(first.variables.isdisjoint(second.variables) for first, second in pairs)


def _collect_inner_nodes(group: Group, classification: Classification) -> list[Node]:
    expanded_sums = classification.expanded_sums
    return [
        *expanded_sums[node].inner_nodes for node in group.nodes if node in expanded_sums
    ]
