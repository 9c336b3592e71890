"""The problems that every view takes, and the one place where they are validated."""

import math
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ...common.graph import Node, depends_on
from ...common.symbols import format_layer_sizes
from ...engine import Value
from ...losses import Loss
from ...matrix import Array
from ...nn import MLP, Activation, validate_integer
from ...sgd import validate_sgd_options
from ...training.cost_dependency import validate_cost_dependency
from ...training.data_validation import as_2d_array, validate_reduction
from ...training.loss_specs import (
    DEFAULT_LOSS,
    find_loss_spec,
    resolve_loss,
    wrap_custom_loss,
)
from ...training.weights import Weights, count_weights_per_layer, extract_weights
from .expression_parser import parse_expression
from .output_activation import (
    get_fused_activation,
    get_model_activation,
    resolve_output_activation,
)

# One sample's numbers, or one row for each sample
type Samples = ArrayLike | Iterable[Value | ArrayLike]

MAX_WIDTH = 16
MAX_LAYERS = 8
MAX_WEIGHTS = 600
MAX_SAMPLES = 500
MAX_STEPS = 1000
INDEX_ORDERS = ("source-first", "target-first")


class DescentOptions(TypedDict, total=False):
    """The optional fields of every Problem."""

    lr: float
    steps: int
    momentum: float


class NetworkOptions(DescentOptions, total=False):
    """The optional fields of a NetworkProblem, other than its loss."""

    batch_size: int | None
    reduction: str
    fixed_biases: bool
    negative_delta: bool
    threshold: bool
    index_order: str


@dataclass(kw_only=True)
class Problem:
    """The settings of gradient descent. With 0 steps, only the gradients are asked for."""

    lr: float = 0.5
    steps: int = 1
    momentum: float = 0.0

    def __post_init__(self) -> None:
        validate_sgd_options(self.lr, self.momentum)
        validate_integer("steps", self.steps, minimum=0)
        if self.steps > MAX_STEPS:
            raise ValueError(f"steps must be at most {MAX_STEPS}, got {self.steps!r}")


@dataclass
class FunctionProblem(Problem):
    """The computation graph `f`. If it was typed, `text` and the point `at` define it."""

    f: Node
    text: str = ""
    at: dict[str, float] = field(default_factory=dict)
    lr: float = field(default=0.1, kw_only=True)


@dataclass
class NetworkProblem(Problem):
    """A network with its samples, its loss and the conventions of a course.

    `X` and `Y` may be passed as any Samples. They are stored with one row for each
    sample, and a class index in `Y` becomes a one-hot row.
    """

    weights: Weights
    X: Array
    Y: Array
    loss: Loss = DEFAULT_LOSS
    batch_size: int | None = None  # None for all samples
    negative_delta: bool = False  # δ = −∂C/∂z
    reduction: str = "mean"
    fixed_biases: bool = False  # a step updates the weights only
    threshold: bool = False  # z = Σ w·a − Θ, with Θ = −b
    index_order: str = "source-first"
    layers_without_bias: tuple[int, ...] = ()  # in a network whose other layers have one

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_network_size(self.weights.sizes)
        self._validate_options()
        resolve_output_activation(self.loss, self.weights.activations[-1])
        self.X = _as_rows(self.X, "x")
        self.Y = _as_rows(self.Y, "y", sample_count=len(self.X))
        self._validate_shapes()
        self.Y = _expand_targets(self.Y, self.loss, output_count=self.weights.sizes[-1])

    def _validate_options(self) -> None:
        validate_reduction(self.reduction)
        if self.batch_size is not None:
            validate_integer("batch_size", self.batch_size)
        if self.index_order not in INDEX_ORDERS:
            choices = " or ".join(map(repr, INDEX_ORDERS))
            raise ValueError(f"index_order must be {choices}, got {self.index_order!r}")
        _validate_flag("threshold", self.threshold)
        _validate_flag("negative_delta", self.negative_delta)
        _validate_flag("fixed_biases", self.fixed_biases)

    def _validate_shapes(self) -> None:
        sample_count, column_count = self.X.shape
        input_count = self.weights.sizes[0]
        if column_count != input_count:
            raise ValueError(
                f"x must have {input_count} number(s) for each sample, one for each input "
                f"of the network, got {column_count}"
            )
        if len(self.Y) != sample_count:
            raise ValueError(
                f"y must have {sample_count} sample(s), as x has, got {len(self.Y)}"
            )

    @property
    def fused_output_activation(self) -> str | None:
        """The activation that a cross-entropy applies to the model's logits."""
        return get_fused_activation(self.loss)

    @property
    def activations(self) -> list[Activation]:
        """Each layer's activation as it is shown, so with the fused one last."""
        *hidden, output = self.weights.activations
        return [*hidden, resolve_output_activation(self.loss, output)]

    @property
    def loss_name(self) -> str:
        """The name of a built-in loss, or "custom"."""
        return self.loss.__name__ if find_loss_spec(self.loss) else "custom"

    def get_batch_indices(self, step: int) -> range:
        """Return the samples of `step`, as in `train` without shuffling.

        The last batch of an epoch may be short.
        """
        sample_count = len(self.X)
        batch_size = self.batch_size or sample_count
        batch_count = math.ceil(sample_count / batch_size)
        start = (step % batch_count) * batch_size
        return range(start, min(start + batch_size, sample_count))

    def get_biases(self, l: int) -> list[float]:
        """Return layer `l`'s biases b or thresholds Θ, or no numbers if it has neither."""
        if not self.weights.b or l in self.layers_without_bias:
            return []
        biases: list[float] = self.weights.b[l].tolist()
        if self.threshold:
            return [0.0 - bias for bias in biases]  # -bias would turn 0.0 into -0.0
        return biases

    def build_model(self) -> MLP:
        """Return a new MLP with these weights, whose outputs suit the engine's loss."""
        *hidden, output = self.activations
        activations = [*hidden, get_model_activation(self.loss, output)]
        model = Weights(self.weights.W, self.weights.b, activations).build_model()
        for l in self.layers_without_bias:
            for neuron in model.layers[l].neurons:
                neuron.b = None
        return model


def create_function_problem(
    text: str, assignments: Sequence[str], **options: Unpack[DescentOptions]
) -> FunctionProblem:
    """Return the problem of the expression `text`, at `assignments` such as "x=2"."""
    output, inputs = parse_expression(text, assignments)
    point = {name: value.data for name, value in inputs.items()}
    return FunctionProblem(output, text, point, **options)


def create_network_problem(
    model: MLP,
    x: Samples | None,
    y: Samples | None,
    loss: Loss | None = None,
    **options: Unpack[NetworkOptions],
) -> NetworkProblem:
    """Return the problem of `model` on `x` and `y`. `loss` defaults to the model's."""
    weights = extract_weights(model, "the walkthrough")
    validate_network_size(weights.sizes)
    loss = resolve_loss(model, loss)
    if x is None or y is None:
        raise TypeError("x and y are required for a network, as in explain(model, x, y)")
    X = as_input_rows(x, input_count=weights.sizes[0])
    Y = _as_rows(y, "y", sample_count=len(X))
    problem = NetworkProblem(weights, X, Y, loss, **options)
    if not find_loss_spec(loss):
        _validate_custom_loss(problem, model)
    return problem


def as_input_rows(x: Samples, input_count: int) -> Array:
    """Return `x` with one row for each sample.

    As in `train`, a flat `x` has one number for each sample if `input_count` is 1.
    """
    entries = _as_sized(x)
    return _as_rows(entries, "x", sample_count=len(entries) if input_count == 1 else 1)


def validate_network_size(sizes: list[int]) -> None:
    """Raise a ValueError if a network with these layer `sizes` is too large to show."""
    layer_count = len(sizes) - 1
    weight_count = sum(count_weights_per_layer(sizes))
    if max(sizes) > MAX_WIDTH or layer_count > MAX_LAYERS or weight_count > MAX_WEIGHTS:
        raise ValueError(
            f"the network is too large to show: it must have at most {MAX_WIDTH} inputs or "
            f"neurons in a layer, {MAX_LAYERS} layers and {MAX_WEIGHTS} weights, "
            f"got {format_layer_sizes(sizes)}"
        )


def _validate_flag(name: str, value: object) -> None:
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, got {value!r}")


def _validate_custom_loss(problem: NetworkProblem, model: MLP) -> None:
    """The cost must depend on the outputs, and not directly on `model`'s parameters."""
    loss = wrap_custom_loss(problem.loss)
    model_copy = problem.build_model()
    validate_cost_dependency(model_copy, loss, problem.X, problem.Y)
    cost = loss(model_copy.forward(problem.X[0]), problem.Y[0].tolist())
    if depends_on([cost], model.parameters()):
        raise ValueError(
            "loss must depend on the outputs only, got one that reads the model's "
            "parameters; the walkthrough does not support weight decay"
        )


def _as_sized(samples: Any) -> Any:
    """Return `samples` as a collection with a length. A single number becomes a list."""
    if isinstance(samples, np.ndarray):
        return np.atleast_1d(samples)
    if isinstance(samples, str) or not isinstance(samples, Iterable):
        return [samples]
    return samples if isinstance(samples, Sized) else list(samples)


def _as_rows(samples: Samples, name: str, sample_count: int = 1) -> Array:
    """Return one row for each sample. A flat list is one sample if `sample_count` is 1."""
    entries = _as_sized(samples)
    if len(entries) > MAX_SAMPLES:
        raise ValueError(
            f"{name} must have at most {MAX_SAMPLES} rows, got {len(entries):,}"
        )
    if isinstance(entries, list | tuple):
        entries = [entry.data if isinstance(entry, Value) else entry for entry in entries]
    # Only the first entry decides, so that as_2d_array can report a ragged row.
    first_entry = np.array(entries, dtype=object)[:1].tolist()
    if np.ndim(first_entry) == 1 and sample_count == 1:
        entries = [entries]
    return as_2d_array(entries, name)


def _expand_targets(Y: Array, loss: Loss, output_count: int) -> Array:
    loss_spec = find_loss_spec(loss)
    if loss_spec is None:
        return Y
    try:
        return np.array([loss_spec.expand_targets(output_count, y) for y in Y.tolist()])
    except ValueError as error:
        raise ValueError(f"y must match the outputs and the loss: {error}") from None
