"""The title of a group in a summary: its name, then its formula.

A formula shows an operand as a constant, as the name of a cell, or as a placeholder.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from ...common.graph import Node, NodeKind, get_label
from ...common.number_format import format_number
from ...common.operations import (
    OPERAND_PLACEHOLDER,
    format_formula,
    format_operation,
    is_order_dependent,
    parenthesize_operand,
    parse_exponent,
)
from .group import WEIGHTED_SUMS, Group, OperandPosition, is_binary
from .label_patterns import find_label_patterns
from .node_classification import ExpandedSum
from .operand_uses import is_elementwise_sum, list_terms

MAX_NAME_LENGTH = 8  # a longer name in a formula would widen its cell
BINARY_POSITIONS = (OperandPosition.FIRST, OperandPosition.SECOND)
LAYER_LETTERS = {
    OperandPosition.FIRST: "w",
    OperandPosition.SECOND: "x",
    OperandPosition.TERM: "b",
}
_INDEX_CHARACTERS = re.compile(r"[\W\d_]")  # all but the b of b[*] or b0_*


def format_group_title(group: Group) -> list[str]:
    """Return the lines at the top of the cell of `group`."""
    if group.elided_count:
        return ["· · ·", f"{group.elided_count:,} groups"]
    if group.is_leaf:
        return group.name_lines
    first, *others = group.fused_groups or [group]
    return [*group.name_lines, first.formula, *(f"→ {other.formula}" for other in others)]


def assign_titles(
    groups: Sequence[Group], expanded_sums: Mapping[Node, ExpandedSum]
) -> None:
    """Set `name_lines` and `formula` of each of `groups`, none of which is fused yet."""
    visible_groups = [group for group in groups if not group.elided_count]
    for group in visible_groups:
        group.name_lines = _list_label_lines(group)
    formatter = _FormulaFormatter(visible_groups, expanded_sums)
    for group in visible_groups:
        if not group.is_leaf:
            group.formula = formatter.format_formula(group)


def _list_label_lines(group: Group) -> list[str]:
    if not group.is_leaf and not all(map(get_label, group.nodes)):
        return []
    default = "const" if group.kind is NodeKind.CONSTANT else "leaf"
    patterns = find_label_patterns(list(map(get_label, group.nodes)))
    return [pattern or default for pattern in patterns]


def _assign_names(groups: Sequence[Group]) -> dict[Group, str]:
    """Return the names that formulas can use, each of which identifies one cell.

    A group without one gets the line v1, v2, ... if an operand order depends on it.
    """
    line_counts = Counter(line for group in groups for line in group.name_lines)
    unused_names = (f"v{index}" for index in count(1) if f"v{index}" not in line_counts)
    ordered_operands = {*_list_ordered_operands(group) for group in groups}
    names = {}
    for group in groups:
        match group.name_lines:
            case [line] if line_counts[line] == 1 and len(line) <= MAX_NAME_LENGTH:
                names[group] = line
            case _ if group in ordered_operands:
                names[group] = next(unused_names)
                group.name_lines.insert(0, names[group])
    return names


def _list_ordered_operands(group: Group) -> list[Group]:
    """Return the parents that the formula of `group` must name to show their order."""
    has_order = group.op not in WEIGHTED_SUMS and is_order_dependent(group.op, 2)
    if not has_order or len(group.parents) < 2:
        return []
    sources = [group.operand_groups.get(position, set()) for position in BINARY_POSITIONS]
    return [*parents for parents in sources if len(parents) == 1]


class _FormulaFormatter:
    """Formats the formulas of the computed groups of one summary."""

    def __init__(
        self, groups: Sequence[Group], expanded_sums: Mapping[Node, ExpandedSum]
    ) -> None:
        self.groups = groups
        self.expanded_sums = expanded_sums
        self.names = _assign_names(groups)

    def format_formula(self, group: Group) -> str:
        """Return a formula that holds for each node of `group`."""
        if group.op in WEIGHTED_SUMS:
            return self._format_weighted_sum(group)
        if group.op == "+":
            return self._format_plain_sum(group)
        if is_binary(group.nodes):
            operands = [self._format_operand(group, each) for each in BINARY_POSITIONS]
            if group.op == "*" and all(len(set(node.parents)) == 1 for node in group.nodes):
                return format_formula("**2", operands[:1])
            return format_formula(group.op, operands)
        operands = [self._format_operand(group, OperandPosition.ANY)]
        if group.op == "neg" or parse_exponent(group.op) is not None:
            return format_formula(group.op, operands)
        return format_operation(group.op, operands).text or "op"

    def _format_operand(self, group: Group, position: OperandPosition) -> str:
        if position in group.folded_constants:
            return format_number(group.folded_constants[position], True).text
        return self._get_parent_name(group, position)

    def _get_parent_name(self, group: Group, position: OperandPosition) -> str:
        parents = group.operand_groups.get(position, set())
        if len(parents) != 1:
            return OPERAND_PLACEHOLDER
        (parent,) = parents
        if len(group.parents) == 1 and not parent.is_leaf:  # fusion can remove its name
            return OPERAND_PLACEHOLDER
        return self.names.get(parent, OPERAND_PLACEHOLDER)

    def _format_plain_sum(self, group: Group) -> str:
        if not is_elementwise_sum(group, self.expanded_sums):
            return " + ".join(["Σ", *_list_offsets(group)])
        if not group.folded_constants:
            return format_formula("+", [OPERAND_PLACEHOLDER] * 2)
        term = self._get_parent_name(group, OperandPosition.TERM)
        return format_formula(
            "+", [term, self._format_operand(group, OperandPosition.TERM)]
        )

    def _format_weighted_sum(self, group: Group) -> str:
        term_count = self._count_terms(group)
        positions = list(LAYER_LETTERS) if term_count else list(BINARY_POSITIONS)
        is_layer = group.op == "dot" or (group.is_layer and len(group.nodes) > 1)
        if is_layer and not any(
            self._has_letter_conflict(group, each) for each in positions
        ):
            names = [LAYER_LETTERS[position] for position in positions]
        else:
            names = [self._get_parent_name(group, position) for position in positions]
        weight, x, *terms = map(parenthesize_operand, names)
        if term_count > 1:
            terms = [f"Σ {terms[0]}"]
        return " + ".join([f"Σ {weight}·{x}", *terms, *_list_offsets(group)])

    def _count_terms(self, group: Group) -> int:
        """Return the most summands of any node, without products and folded constants."""
        if OperandPosition.TERM not in group.operand_groups:
            return 0
        term_lists = (list_terms(node, self.expanded_sums) for node in group.nodes)
        if not group.folded_constants:
            return max(map(len, term_lists))
        folded_nodes = {node for node in group.inner_nodes if not node.parents}
        return max(sum(term not in folded_nodes for term in terms) for terms in term_lists)

    def _has_letter_conflict(self, group: Group, position: OperandPosition) -> bool:
        """Return whether the letter for `position` in Σ w·x + b names some other cell."""
        letter = LAYER_LETTERS[position]
        operands = group.operand_groups.get(position, set())
        other_parents = [parent for parent in group.parents if parent not in operands]
        parent_lines = [*parent.name_lines for parent in other_parents]
        if any(_INDEX_CHARACTERS.sub("", line) == letter for line in parent_lines):
            return True
        return any(
            letter in other.name_lines for other in self.groups if other not in operands
        )


def _list_offsets(group: Group) -> list[str]:
    """Return the constant summand of `group`, unless it has none or it is 0."""
    offset = group.folded_constants.get(OperandPosition.TERM, 0)
    return [parenthesize_operand(format_number(offset, True).text)] if offset else []
