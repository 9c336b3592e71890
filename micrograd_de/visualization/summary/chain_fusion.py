"""Fusing a chain of simple groups, such as the steps of a normalization, into one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...common.graph import NodeKind
from .group import Group

MAX_FUSED_GROUPS = 5


def fuse_groups(groups: Sequence[Group]) -> list[Group]:
    """Return new groups, in which a group absorbs its only parent if nothing else uses it.

    A layer is never absorbed, because its gradients are those that a reader looks for.
    """
    consumer_counts = Counter(parent for group in groups for parent in group.parents)
    new_groups: dict[Group, Group] = {}  # by the last of the original groups
    for group in groups:
        parents = [new_groups[parent] for parent in group.parents]
        is_sole_edge = len(parents) == 1 and consumer_counts[group.parents[0]] == 1
        if is_sole_edge and not group.elided_count and _can_be_absorbed(parents[0]):
            new_groups[group] = _absorb_parent(group, new_groups.pop(group.parents[0]))
        else:
            new_groups[group] = replace(group, parents=parents)
    return list(new_groups.values())


def _can_be_absorbed(group: Group) -> bool:
    has_capacity = len(group.fused_groups) < MAX_FUSED_GROUPS
    is_simple = not group.is_layer and not group.elided_count
    return group.kind is NodeKind.COMPUTED and is_simple and has_capacity


def _absorb_parent(group: Group, parent: Group) -> Group:
    return Group(
        kind=group.kind,
        op="",
        nodes=group.nodes,
        inner_nodes=parent.inner_nodes + parent.nodes + group.inner_nodes,
        parents=parent.parents,
        fused_groups=[*(parent.fused_groups or [parent]), group],
        name_lines=group.name_lines,
    )
