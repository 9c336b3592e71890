"""`explain` and `draw_network`: from a model, a problem or a Value to its views.

>>> steps = explain(MLP.from_weights([[[2.0]]]), x=[3], y=[5])
>>> steps.cost, steps.delta, steps.grad_w
(0.5, [[1.0]], [[[3.0]]])
"""

from dataclasses import replace
from itertools import chain
from typing import Any, overload

from ..common.graph import Node, is_node
from ..common.localization import LANGUAGES
from ..losses import Loss
from ..nn import MLP
from ..training.loss_specs import (
    DEFAULT_LOSS,
    LossRecord,
    find_loss_spec,
    get_recorded_loss,
)
from ..training.weights import extract_weights
from ..visualization.renderer import Diagram
from .diagrams.network import draw_network_slide
from .problems.definitions import (
    FunctionProblem,
    NetworkProblem,
    Samples,
    as_input_rows,
    create_network_problem,
    validate_network_size,
)
from .results import NetworkWalkthrough, Walkthrough
from .symbolic.network_equations import NetworkEquations
from .symbolic.training_step import evaluate_network
from .walkthrough.builder import build_walkthrough


@overload
def explain(
    model: MLP | NetworkProblem,
    x: Samples | None = None,
    y: Samples | None = None,
    lr: float | None = None,
    lang: str = "en",
    threshold: bool | None = None,
    index_order: str | None = None,
    loss: Loss | None = None,
    reduction: str | None = None,
    sample: int = 0,
    *,
    steps: int | None = None,
    momentum: float | None = None,
    batch_size: int | None = None,
    negative_delta: bool | None = None,
    fixed_biases: bool | None = None,
) -> NetworkWalkthrough: ...


@overload
def explain(
    model: Node | FunctionProblem,
    *,
    lr: float | None = None,
    lang: str = "en",
    steps: int | None = None,
    momentum: float | None = None,
) -> Walkthrough: ...


def explain(
    model: MLP | NetworkProblem | Node | FunctionProblem,
    x: Samples | None = None,
    y: Samples | None = None,
    lr: float | None = None,
    lang: str = "en",
    threshold: bool | None = None,
    index_order: str | None = None,
    loss: Loss | None = None,
    reduction: str | None = None,
    sample: int = 0,
    *,
    steps: int | None = None,
    momentum: float | None = None,
    batch_size: int | None = None,
    negative_delta: bool | None = None,
    fixed_biases: bool | None = None,
) -> Walkthrough:
    """Work out backpropagation step by step. No weight or gradient of `model` changes.

    An argument that is None keeps the problem's setting, or else the default. A Value or
    a function problem takes only `lr`, `lang`, `steps` and `momentum`.

    Args:
        model: an MLP, a problem from `load_problem`, or a Value of any engine.
        x, y: one sample's input and target, or one row for each sample.
        lr: the learning rate. For a Value, passing it adds a step of gradient descent.
        lang: "en" or "de".
        threshold: whether to write z = Σ w·a − Θ in place of a bias.
        index_order: "source-first" or "target-first", for the indices of a weight.
        loss: by default the one that the model was trained with.
        reduction: "mean" or "sum", over a batch.
        sample: the index of the sample whose forward and backward pass is shown.
        steps: the number of training steps. 0 asks for the gradients alone.
        momentum: μ in v ← μ·v + gradient.
        batch_size: the number of samples in a step, by default all.
        negative_delta: whether δ is −∂C/∂z.
        fixed_biases: whether a step updates the weights only.
    """
    _validate_language(lang)
    descent_options = _drop_none(lr=lr, steps=steps, momentum=momentum)
    network_options = _drop_none(
        x=x,
        y=y,
        loss=loss,
        threshold=threshold,
        index_order=index_order,
        reduction=reduction,
        batch_size=batch_size,
        negative_delta=negative_delta,
        fixed_biases=fixed_biases,
    )
    if isinstance(model, MLP | NetworkProblem):
        problem = resolve_network_problem(model, **descent_options, **network_options)
        return NetworkWalkthrough(build_walkthrough(problem, sample), lang)

    if is_node(model):
        model = FunctionProblem(model, steps=0 if lr is None else 1)
    if not isinstance(model, FunctionProblem):
        raise TypeError(
            f"model must be an MLP, a problem or one Value, got {type(model).__name__}"
        )
    if sample != 0:
        network_options["sample"] = sample
    if network_options:
        raise TypeError(
            "explain takes only lr, lang, steps and momentum for a Value or a function, "
            f"got {', '.join(network_options)}"
        )
    return Walkthrough(build_walkthrough(replace(model, **descent_options)), lang)


def draw_network(
    model: MLP | NetworkProblem,
    x: Samples | None = None,
    y: Samples | None = None,
    lang: str = "en",
    threshold: bool | None = None,
    index_order: str | None = None,
    loss: Loss | None = None,
) -> Diagram:
    """Draw one box for each neuron, as a 16:9 slide. The arguments are `explain`'s.

    The weights are always shown. `x` adds z and a, and `y` the cost, δ and the gradients.
    """
    _validate_language(lang)
    if not isinstance(model, MLP | NetworkProblem):
        raise TypeError(
            f"model must be an MLP or a network problem, got {type(model).__name__}"
        )
    options = _drop_none(x=x, y=y, loss=loss, threshold=threshold, index_order=index_order)
    if isinstance(model, NetworkProblem) or (x is not None and y is not None):
        network = NetworkEquations(resolve_network_problem(model, lr=0, **options))
        return draw_network_slide(network, evaluate_network(network), lang)
    if y is not None:
        raise ValueError("x is required if y is passed")

    options |= _choose_placeholder_sample(model, x, loss)
    network = NetworkEquations(resolve_network_problem(model, lr=0, **options))
    visible_symbols = [parameter.value for parameter in network.parameters]
    if x is not None:
        visible_symbols += chain(network.x, *network.z, *network.a)
    visible_keys = [symbol.key for symbol in visible_symbols]
    return draw_network_slide(network, evaluate_network(network), lang, visible_keys)


def resolve_network_problem(
    source: MLP | NetworkProblem,
    x: Samples | None = None,
    y: Samples | None = None,
    **options: Any,
) -> NetworkProblem:
    """Return the problem of a model, or a copy of a problem with the arguments applied."""
    if isinstance(source, MLP):
        return create_network_problem(source, x, y, **options)
    return replace(source, **_drop_none(X=x, Y=y), **options)


def _choose_placeholder_sample(
    model: MLP, x: Samples | None, loss: Loss | None
) -> dict[str, Any]:
    """Return a valid x, y and loss for a diagram that shows nothing computed from y.

    The loss still decides whether the last layer is shown as a sigmoid or a softmax.
    """
    sizes = extract_weights(model, "draw_network").sizes
    chosen_loss = loss or get_recorded_loss(model)
    loss_spec = None if isinstance(chosen_loss, LossRecord) else find_loss_spec(chosen_loss)
    validate_network_size(sizes)
    is_class_index = loss_spec is not None and loss_spec.has_classes
    X = as_input_rows([0] * sizes[0] if x is None else x, input_count=sizes[0])
    target = [0] if is_class_index else [1] * sizes[-1]
    return {
        "x": X,
        "y": [target] * len(X),
        "loss": loss_spec.loss if loss_spec else DEFAULT_LOSS,
    }


def _drop_none(**arguments: object) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def _validate_language(lang: str) -> None:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be {' or '.join(map(repr, LANGUAGES))}, got {lang!r}")
