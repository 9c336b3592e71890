"""Finding the neurons and layers of a graph from its structure."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..common.graph import Node, get_label
from ..common.operations import is_dot, parse_exponent, split_dot_operands

# After a linear neuron, these functions belong to the loss.
NON_ACTIVATIONS = ("neg", "exp", "log", "sqrt")


class NeuronNodes(NamedTuple):
    """A `dot` node z and its activation a. `name` is a prefix such as L1.N2, or empty."""

    name: str
    z: Node
    a: Node | None


class LayerNodes(NamedTuple):
    """The neurons that have the same inputs. `name` is a prefix such as L1, or empty."""

    name: str
    neurons: list[NeuronNodes]


def find_layers(
    nodes: Iterable[Node], consumers: Mapping[Node, Sequence[Node]]
) -> list[LayerNodes]:
    """Return every `dot` node among `nodes` as a neuron in a layer."""
    neurons_by_inputs: dict[tuple[Node, ...], list[NeuronNodes]] = defaultdict(list)
    for node in filter(is_dot, nodes):
        weights, inputs, _ = split_dot_operands(node.parents)
        name = _find_common_scope([get_label(weight) for weight in weights])
        neuron = NeuronNodes(name, z=node, a=_find_activation(consumers[node]))
        neurons_by_inputs[tuple(inputs)].append(neuron)
    return [
        LayerNodes(_find_common_scope([neuron.name for neuron in neurons]), neurons)
        for neurons in neurons_by_inputs.values()
    ]


def _find_activation(consumers: Sequence[Node]) -> Node | None:
    if len(consumers) != 1 or len(consumers[0].parents) != 1:
        return None
    op = consumers[0].op
    if op in NON_ACTIVATIONS or parse_exponent(op) is not None:
        return None
    return consumers[0]


def _find_common_scope(names: list[str]) -> str:
    """Return the dotted prefix that `names` have in common.

    >>> _find_common_scope(["L1.N2.w1", "L1.N2.w2"]), _find_common_scope(["w1", "w2"])
    ('L1.N2', '')
    """
    common_parts = []
    for parts in zip(*(name.split(".")[:-1] for name in names)):
        if len(set(parts)) > 1:
            break
        common_parts.append(parts[0])
    return ".".join(common_parts)
