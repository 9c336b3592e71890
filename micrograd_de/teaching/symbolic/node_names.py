"""Unique names for the nodes of a computation graph."""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from ...common.graph import Node, get_label
from ...common.symbols import escape_control_characters

MAX_LABEL_LENGTH = 40


def assign_node_names(nodes: Sequence[Node]) -> list[str]:
    """Return a unique name for each of `nodes`, of which the last is the output.

    A node without a label is called f (the output), c1, c2, … (constants) or v1, v2, ….
    """
    labels = [escape_control_characters(get_label(node)) for node in nodes]
    for label in labels:
        if len(label) > MAX_LABEL_LENGTH:
            raise ValueError(
                f"label must have at most {MAX_LABEL_LENGTH} characters, "
                f"got {len(label)}: {label[:MAX_LABEL_LENGTH]!r}…"
            )
    if not labels[-1] and "f" not in labels:
        labels[-1] = "f"
    constant_names = _generate_names("c", "", taken=labels)
    variable_names = _generate_names("v", "", taken=labels)
    names = []
    for node, label in zip(nodes, labels):
        default_names = constant_names if node.op == "const" else variable_names
        names.append(label or next(default_names))
    return number_duplicates(names)


def number_duplicates(names: list[str]) -> list[str]:
    """Append a number to each name that occurs more than once.

    >>> number_duplicates(["x", "y", "x"])
    ['x[1]', 'y', 'x[2]']
    """
    unique_names: list[str] = []
    for name in names:
        if names.count(name) == 1:
            unique_names.append(name)
        else:
            candidates = _generate_names(f"{name}[", "]", taken=names + unique_names)
            unique_names.append(next(candidates))
    return unique_names


def _generate_names(prefix: str, suffix: str, taken: Container[str]) -> Iterator[str]:
    for number in count(1):
        name = f"{prefix}{number}{suffix}"
        if name not in taken:
            yield name
