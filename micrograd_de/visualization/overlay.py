"""What a diagram shows on top of the fixed structure of a graph."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ..common.graph import Node
from .summary.group import Group
from .summary.magnitudes import GradientStatistics


@dataclass(frozen=True)
class Overlay[Item, Gradient]:
    """The state of one diagram or frame. An item is a node, or a group of a summary."""

    gradients: Mapping[Item, Gradient]  # an item without an entry is left blank
    propagated: Collection[Item] = ()  # these have passed their gradient to their parents
    highlighted: Collection[Item] = ()  # the items on the paths from `highlight`
    active: Item | None = None  # the item that this frame propagates
    warnings: Mapping[Item, Sequence[str]] = field(default_factory=dict)
    captions: Sequence[str] = ()


type NodeOverlay = Overlay[Node, float]
type GroupOverlay = Overlay[Group, GradientStatistics]
