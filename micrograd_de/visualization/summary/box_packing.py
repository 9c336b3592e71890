"""Arranging the groups of a summary in boxes, so that the diagram fits on a slide."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...common.graph import Node, NodeKind
from ..options import MAX_NODES
from .chain_fusion import fuse_groups
from .group import Group
from .group_graph import build_group_graph
from .node_classification import classify_computed_nodes

# What fits into 1920 × 1080 pixels with 14-pixel text. A larger max_nodes scales these.
MAX_COMPUTED_GROUPS = 60
MAX_COLUMNS = 12
EXTRA_COLUMNS_BEFORE_ELISION = 2  # slightly smaller text is better than hidden groups
MAX_LINES_PER_COLUMN = 60
LINES_PER_GROUP = 5  # the count, the statistics and the spacing

# A chain in which each group is used only by the next, or leaves with the same consumers.
type Box = list[Group]


class Packing(NamedTuple):
    """How densely the computed groups are put into boxes."""

    max_chain_length: int
    is_fused: bool = False
    separates_layers: bool = True


PACKINGS = (
    Packing(2),
    Packing(3),
    Packing(2, is_fused=True),
    Packing(3, is_fused=True),
    Packing(3, is_fused=True, separates_layers=False),
    Packing(4, is_fused=True, separates_layers=False),
)


class Summary(NamedTuple):
    """A graph as groups, and the boxes in which they are drawn."""

    computed_nodes: list[Node]  # in topological order
    groups: list[Group]  # in topological order
    boxes: list[Box]


def build_summary(outputs: Sequence[Node], max_nodes: int = MAX_NODES) -> Summary:
    """Return the most detailed summary of `outputs` that fits."""
    scale = max(1, max_nodes / MAX_NODES)
    classification = classify_computed_nodes(outputs)
    if len(classification.operations) <= MAX_COMPUTED_GROUPS * scale:
        groups = build_group_graph(outputs, classification)
        summary = _pack_groups(classification.order, groups, scale)
        if _fits_on_slide(summary.boxes, scale, EXTRA_COLUMNS_BEFORE_ELISION):
            return summary
    groups = build_group_graph(outputs, classification, elide=True)
    return _pack_groups(classification.order, groups, scale)


def _pack_groups(computed_nodes: list[Node], groups: list[Group], scale: float) -> Summary:
    """Return the loosest packing that fits, or else the densest."""
    for packing in PACKINGS:
        packed_groups = fuse_groups(groups) if packing.is_fused else groups
        boxes = _bundle_leaves(packed_groups) + _chain_groups(packed_groups, packing)
        if _fits_on_slide(boxes, scale):
            break
    return Summary(computed_nodes, packed_groups, boxes)


def _bundle_leaves(groups: Sequence[Group]) -> list[Box]:
    """Put leaves of one kind with the same consumers, such as W and b, into one box."""
    bundles: dict[tuple[object, ...], Box] = defaultdict(list)
    for leaf in groups:
        if leaf.is_leaf:
            consumers = [group for group in groups if leaf in group.parents]
            bundles[leaf.kind, *consumers].append(leaf)
    return [
        sorted(bundle, key=lambda leaf: leaf.node_count, reverse=True)
        for bundle in bundles.values()
    ]


def _chain_groups(groups: Sequence[Group], packing: Packing) -> list[Box]:
    """Append each group to the box of its deepest parent, if it is the only consumer."""
    consumer_counts = Counter(parent for group in groups for parent in group.parents)
    box_by_last_group: dict[Group, Box] = {}
    depths: dict[Group, int] = {}
    for group in groups:
        depths[group] = 1 + max((depths[parent] for parent in group.parents), default=0)
        candidates = [
            parent
            for parent in group.parents
            if consumer_counts[parent] == 1
            and parent.kind is NodeKind.COMPUTED
            and not parent.elided_count
            and depths[parent] == depths[group] - 1
            and len(box_by_last_group[parent]) < packing.max_chain_length
        ]
        starts_box = group.elided_count or (packing.separates_layers and group.is_layer)
        if len(candidates) == 1 and not starts_box:
            box_by_last_group[group] = [*box_by_last_group.pop(candidates[0]), group]
        else:
            box_by_last_group[group] = [group]
    return [box for box in box_by_last_group.values() if not box[0].is_leaf]


def _estimate_line_count(group: Group) -> int:
    title_line_count = max(1, len(group.fused_groups))
    result_line_count = 1 if group.inner_nodes else 0
    return LINES_PER_GROUP + title_line_count + result_line_count


def _fits_on_slide(boxes: Sequence[Box], scale: float, extra_columns: int = 0) -> bool:
    """Estimate the layout: each box is one column before its earliest consumer."""
    columns: dict[Group, int] = {}  # counted from the outputs
    column_sizes: Counter[int] = Counter()
    for box in reversed(boxes):
        column = columns.get(box[-1], 0)
        column_sizes[column] += sum(map(_estimate_line_count, box))
        for parent in {*group.parents for group in box}:
            columns[parent] = max(columns.get(parent, 0), column + 1)
    return (
        len(column_sizes) <= MAX_COLUMNS * scale + extra_columns
        and max(column_sizes.values()) <= MAX_LINES_PER_COLUMN * scale
    )
