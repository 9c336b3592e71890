"""A group: the nodes that a tensor library would hold in one tensor."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from ...common.graph import Node, NodeKind
from .node_classification import WEIGHTED_SUM

WEIGHTED_SUMS = ("dot", WEIGHTED_SUM)


class OperandPosition(Enum):
    """Where an operand stands in its operation."""

    FIRST = auto()  # a in a − b, or w in Σ w·x
    SECOND = auto()  # b in a − b, or x in Σ w·x
    TERM = auto()  # a summand that is not a product, such as a bias
    ANY = auto()  # in an operation whose operands are not told apart


@dataclass(eq=False)
class Group:
    """Nodes with the same function in a graph. Each node is in exactly one group."""

    kind: NodeKind
    op: str
    nodes: list[Node]
    # The products, partial sums and constants that the formula of `nodes` stands for.
    inner_nodes: list[Node] = field(default_factory=list)
    parents: list[Group] = field(default_factory=list)
    # The parents by their position, as they are before any chain is fused.
    operand_groups: dict[OperandPosition, set[Group]] = field(default_factory=dict)
    # The constant operands that the title shows, such as the 4 in □ ÷ 4.
    folded_constants: dict[OperandPosition, float] = field(default_factory=dict)
    fused_groups: list[Group] = field(default_factory=list)  # a chain that this replaces
    elided_count: int = 0  # the number of groups that this replaces without naming them
    name_lines: list[str] = field(default_factory=list)  # the title above the formula
    formula: str = ""  # empty for leaves, and for fused or elided groups

    @property
    def is_leaf(self) -> bool:
        """Whether the nodes have no parents."""
        return self.kind in (NodeKind.INPUT, NodeKind.CONSTANT)

    @property
    def is_layer(self) -> bool:
        """Whether the nodes are weighted sums with trainable operands."""
        # NodeKind.INPUT is any leaf but a constant, so it includes the parameters.
        has_parameters = any(parent.kind is NodeKind.INPUT for parent in self.parents)
        return self.op in WEIGHTED_SUMS and has_parameters

    @property
    def node_count(self) -> int:
        """The number of nodes, inner ones included."""
        return len(self.nodes) + len(self.inner_nodes)


def is_binary(nodes: Iterable[Node]) -> bool:
    """Return whether each of `nodes` has two operands."""
    return all(len(node.parents) == 2 for node in nodes)
