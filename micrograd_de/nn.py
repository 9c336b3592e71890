"""Networks: a neuron computes a = activation(w·x + b), a layer is neurons side by side,
and a multi-layer perceptron (MLP) is layers one after another. There is no backward pass
here: they compute with Values, so the engine differentiates them.

>>> model = MLP.from_weights([[[2.0, -1.0]]])  # one layer of one neuron
>>> a = model([3.0, 4.0])
>>> a.backward()
>>> a.data, [w.grad for w in model.parameters()]
(2.0, [3.0, 4.0])
"""

import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from numbers import Integral
from typing import Any

from .engine import Value, as_float, dot

type Vector = Sequence[Value | float]
type Activation = Callable[[Value], Value] | str  # a function, or one of these names

ACTIVATIONS: dict[str, Callable[[Value], Value]] = {
    "sigmoid": Value.sigmoid,
    "tanh": Value.tanh,
    "relu": Value.relu,
    "step": Value.step,
    "linear": lambda z: z,
}


class Module:
    """Anything with parameters. A subclass defines `forward` and `parameters`."""

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define forward")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.forward(*args, **kwargs)

    def parameters(self) -> list[Value]:
        return []

    def zero_grad(self) -> None:
        """Reset the gradients, since `backward()` adds to them."""
        for p in self.parameters():
            p.grad = 0.0


class Neuron(Module):
    """One weight for each of `nin` inputs, a bias, and an activation."""

    def __init__(
        self,
        nin: int,
        activation: Activation = "tanh",
        bias: bool = True,
        rng: Any = random,
    ) -> None:
        validate_neuron(nin, activation)
        bound = math.sqrt(6 / nin)  # more inputs, smaller weights: so z stays moderate
        self.w = [Value(rng.uniform(-bound, bound), label=f"w{i + 1}") for i in range(nin)]
        self.b = Value(0.0, label="b") if bias else None
        self.activation = activation

    def forward(self, x: Vector) -> Value:
        z = dot(self.w, as_list(x), self.b)  # w[0] * x[0] + w[1] * x[1] + ... + b
        return resolve_activation(self.activation)(z)

    def parameters(self) -> list[Value]:
        return [*self.w] if self.b is None else [*self.w, self.b]

    def __repr__(self) -> str:
        return f"Neuron({len(self.w)}, {self.activation!r})"


class Layer(Module):
    """`nout` neurons that all see the same `nin` inputs."""

    def __init__(
        self,
        nin: int,
        nout: int,
        activation: Activation = "tanh",
        bias: bool = True,
        rng: Any = random,
    ) -> None:
        validate_integer("nout", nout)
        self.neurons = [Neuron(nin, activation, bias, rng) for _ in range(nout)]
        prefix_labels(self.neurons, "N")

    def forward(self, x: Vector) -> list[Value]:
        x = as_values(x, "x")  # once, so that all neurons share the same input nodes
        return [neuron(x) for neuron in self.neurons]

    def parameters(self) -> list[Value]:
        return [*neuron.parameters() for neuron in self.neurons]

    def __repr__(self) -> str:
        return f"Layer({len(self.neurons)} × {self.neurons[0]})"


class MLP(Module):
    """`nin` inputs, then one layer for each width in `nouts`.

    The hidden layers use `activation`, and the last layer uses `output`.
    """

    def __init__(
        self,
        nin: int,
        nouts: Sequence[int],
        activation: Activation | Sequence[Activation] = "tanh",
        output: Activation = "linear",
        bias: bool = True,
        seed: int | None = None,
    ) -> None:
        validate_widths(nouts)
        sizes = [nin, *nouts]  # layer l has sizes[l] inputs and sizes[l + 1] neurons
        activations = list_activations(activation, output, len(nouts))
        rng = create_rng(seed)
        self.layers = [
            Layer(sizes[l], sizes[l + 1], activations[l], bias, rng)
            for l in range(len(nouts))
        ]
        prefix_labels(self.layers, "L")

    def forward(self, x: Vector) -> list[Value]:
        for layer in self.layers:
            x = layer(x)
        return as_values(x)

    def parameters(self) -> list[Value]:
        return [*layer.parameters() for layer in self.layers]

    # The lesson ends here. What follows is convenience and validation.

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Return the list of outputs, or the Value itself if there is only one."""
        outputs = self.forward(*args, **kwargs)
        return outputs[0] if isinstance(outputs, list) and len(outputs) == 1 else outputs

    def __repr__(self) -> str:
        return f"MLP({', '.join(map(repr, self.layers))})"

    @classmethod
    def from_weights(
        cls,
        weights: Sequence[Sequence[Sequence[float]]],
        biases: Sequence[Sequence[float]] | None = None,
        activation: Activation | Sequence[Activation] = "tanh",
        output: Activation = "linear",
    ) -> MLP:
        """Build a network from `weights[layer][neuron][input]`, `biases[layer][neuron]`."""
        nin, *nouts = infer_layer_sizes(weights, biases)
        model = cls(nin, nouts, activation, output, bias=biases is not None, seed=0)
        for l, layer in enumerate(model.layers):
            for j, neuron in enumerate(layer.neurons):
                row = weights[l][j] if biases is None else [*weights[l][j], biases[l][j]]
                assign_parameters(neuron, row)
        return model


def resolve_activation(activation: Activation) -> Callable[[Value], Value]:
    """Return the function that `activation` names, or `activation` if it is one."""
    return activation if callable(activation) else ACTIVATIONS[activation]


def list_activations(
    hidden: Activation | Sequence[Activation], output: Activation, layer_count: int
) -> list[Activation]:
    """Return each layer's activation. `hidden` is one for all hidden layers, or a list."""
    hidden_count = layer_count - 1
    if isinstance(hidden, str) or callable(hidden):
        hidden = [hidden] * hidden_count
    if len(hidden) != hidden_count:
        raise ValueError(
            "activation must have one entry per hidden layer: "
            f"expected {hidden_count}, got {len(hidden)}"
        )
    return [*hidden, output]


def create_rng(seed: int | None) -> Any:
    """Return a random number generator. Without a seed, `random.seed` controls it."""
    return random if seed is None else random.Random(int(seed))


def prefix_labels(modules: Sequence[Module], letter: str) -> None:
    """Extend each parameter's label by its module's number, up to L1.N2.w3."""
    for number, module in enumerate(modules, start=1):
        for p in module.parameters():
            p.label = f"{letter}{number}.{p.label}"


def assign_parameters(module: Module, numbers: Iterable[float]) -> None:
    """Set the parameters of `module` to `numbers`, in order."""
    for p, number in zip(module.parameters(), numbers):
        p.data = as_float(number)
        if not math.isfinite(p.data):
            raise ValueError(f"weights and biases must be finite, got {p.label} = {p.data}")


def as_list(sample: Any) -> list[Any]:
    """Return the numbers of one sample as a list. A single number gives a list of one."""
    if type(sample) is list:
        return sample
    dimension_count = getattr(sample, "ndim", None)  # of an array, a tensor or a table
    if dimension_count == 0:
        return [sample.item()]
    if not isinstance(sample, Iterable):
        return [sample]
    if isinstance(sample, Mapping | Set) or dimension_count not in (None, 1):
        raise TypeError(
            f"a sample must be a 1-D sequence of numbers, got {type(sample).__name__}; "
            "pass one row, such as X[0]"
        )
    return list(sample)


def as_values(sample: Any, label_prefix: str = "c") -> list[Value]:
    """Return one sample as a list of Values. The prefix "x" labels new ones x1, x2, …"""
    return [
        x if isinstance(x, Value) else Value(x, (), (), "const", f"{label_prefix}{i}")
        for i, x in enumerate(as_list(sample), start=1)
    ]


def infer_layer_sizes(weights: Sequence[Any], biases: Sequence[Any] | None) -> list[int]:
    """Return the widths from input to output, or raise if the shapes do not fit."""
    try:
        sizes = [len(weights[0][0]), *map(len, weights)]
        row_lengths = [{len(row) for row in layer} for layer in weights]
        bias_counts = sizes[1:] if biases is None else [len(layer) for layer in biases]
    except TypeError, IndexError:
        raise ValueError(
            "weights must be nested as weights[layer][neuron][input], "
            "and biases as biases[layer][neuron]"
        ) from None
    for l, lengths in enumerate(row_lengths):
        if lengths != {sizes[l]}:
            raise ValueError(
                f"weights[{l}] must have rows of length {sizes[l]}, got {sorted(lengths)}"
            )
    if bias_counts != sizes[1:]:
        raise ValueError(f"biases must have the lengths {sizes[1:]}, got {bias_counts}")
    return sizes


def validate_neuron(nin: int, activation: Activation) -> None:
    validate_integer("nin", nin)
    names = list(ACTIVATIONS)
    if not callable(activation) and activation not in names:
        raise ValueError(
            f"activation must be a function or one of {names}, got {activation!r}"
        )


def validate_widths(nouts: Sequence[int]) -> None:
    if isinstance(nouts, Integral) or len(nouts) == 0:
        raise ValueError(f"nouts must list each layer's width, as in [4, 1], got {nouts!r}")
    for index, width in enumerate(nouts):
        validate_integer(f"nouts[{index}]", width)


def validate_integer(name: str, value: Any, minimum: int = 1) -> None:
    if not isinstance(value, Integral) or value < minimum:
        raise ValueError(f"{name} must be an integer >= {minimum}, got {value!r}")
