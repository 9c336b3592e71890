"""Whether a model has the structure of a standard MLP, which arrays can represent."""

from typing import cast

from .. import nn
from ..engine import Value
from ..nn import MLP, Layer, Neuron


def find_unsupported_structure(model: object) -> str | None:
    """Return why `model` is not a standard MLP, or None if it is one."""
    reason = _find_nonstandard_module(model)
    if reason:
        return reason
    mlp = cast(MLP, model)
    return _find_irregular_layer(mlp) or _find_irregular_parameter(mlp)


def _find_nonstandard_module(model: object) -> str | None:
    if reason := _find_override(model, MLP):
        return reason
    for layer in cast(MLP, model).layers:
        if reason := _find_override(layer, Layer):
            return reason
        for neuron in layer.neurons:
            if reason := _find_override(neuron, Neuron):
                return reason
    return None


def _find_override(module: object, base: type) -> str | None:
    """Find a method that a subclass, an instance or a patch from a notebook replaces."""
    class_name = type(module).__name__
    if not isinstance(module, base):
        return f"expected a standard {base.__name__}, got {class_name}"
    for name in "forward", "__call__", "parameters":
        method = getattr(type(module), name)
        is_inherited = method is getattr(base, name) and name not in vars(module)
        if not is_inherited or method.__module__ != nn.__name__:
            return f"{class_name} overrides {name}"
    return None


def _find_irregular_layer(model: MLP) -> str | None:
    first_neuron = model.layers[0].neurons[0]
    input_count = len(first_neuron.w)
    for l, layer in enumerate(model.layers):
        for neuron in layer.neurons:
            if len(neuron.w) != input_count:
                return f"layers[{l}] has a neuron with other than {input_count} weights"
            if neuron.activation != layer.neurons[0].activation:
                return f"layers[{l}] mixes activations"
            if (neuron.b is None) != (first_neuron.b is None):
                return "only some of its neurons have a bias"
        input_count = len(layer.neurons)
    return None


def _find_irregular_parameter(model: MLP) -> str | None:
    parameters = model.parameters()
    if not all(isinstance(p, Value) and not p.parents for p in parameters):
        return "one of its weights is not a leaf Value"
    if len(set(parameters)) != len(parameters):
        return "some of its neurons share a weight"
    return None
