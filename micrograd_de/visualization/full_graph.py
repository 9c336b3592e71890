"""A graph that is small enough to draw node by node, with a name for each node."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from ..common.graph import Node, NodeKind, classify_node, get_label, sort_topologically
from ..common.number_format import format_number
from ..common.operations import is_dot
from .neurons import NeuronNodes, find_layers


class FullGraph:
    """The nodes of `outputs` in topological order, with their consumers and names."""

    def __init__(self, outputs: Sequence[Node]) -> None:
        self.outputs = outputs
        self.nodes = sort_topologically(outputs)
        self.kinds = {node: classify_node(node, outputs) for node in self.nodes}
        # One entry for each edge, so a * a is listed twice as a consumer of a.
        self.consumers: dict[Node, list[Node]] = {node: [] for node in self.nodes}
        for node in self.nodes:
            for parent in node.parents:
                self.consumers[parent].append(node)
        self.shared_nodes = [
            node for node in self.nodes if len(set(self.consumers[node])) > 1
        ]
        self.layers = find_layers(self.nodes, self.consumers)
        self.neurons = [*layer.neurons for layer in self.layers]
        self.names = self._assign_names()

    def is_literal(self, node: Node) -> bool:
        """Return whether `node` is a constant without a label, like the 1 in `x + 1`."""
        return self.kinds[node] is NodeKind.CONSTANT and not get_label(node)

    def is_inside_neuron(self, node: Node) -> bool:
        """Return whether `node` is a leaf that only one neuron uses, such as its weight."""
        consumers = self.consumers[node]
        return not node.parents and len(consumers) == 1 and is_dot(consumers[0])

    def _assign_names(self) -> dict[Node, str]:
        """Name a node by its label, else z or a in a neuron, else f or v1, v2, ..."""
        names = {node: get_label(node) for node in self.nodes if get_label(node)}
        labels = set(names.values())
        for node, name in _name_neuron_nodes(self.neurons):
            if name not in labels:
                names.setdefault(node, name)
        if len(self.outputs) == 1 and "f" not in labels:
            names.setdefault(self.outputs[0], "f")
        unused_names = (f"v{index}" for index in count(1) if f"v{index}" not in labels)
        for node in self.nodes:
            if self.is_literal(node):
                names[node] = format_number(node.data, True).text
            elif node not in names:
                names[node] = next(unused_names)
        return names


def _name_neuron_nodes(neurons: Sequence[NeuronNodes]) -> Iterator[tuple[Node, str]]:
    """Yield z and a of each neuron, with a number if the neuron's name is not unique."""
    total_counts = Counter(neuron.name for neuron in neurons)
    running_counts: Counter[str] = Counter()
    for neuron in neurons:
        running_counts[neuron.name] += 1
        prefix = f"{neuron.name}." if neuron.name else ""
        suffix = running_counts[neuron.name] if total_counts[neuron.name] > 1 else ""
        yield neuron.z, f"{prefix}z{suffix}"
        if neuron.a is not None:
            yield neuron.a, f"{prefix}a{suffix}"
