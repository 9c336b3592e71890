"""Builds the sheet for a given problem, or sheets for random ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...common.symbols import format_layer_sizes
from ...losses import Loss
from ...matrix import ACTIVATIONS
from ...training.loss_specs import DEFAULT_LOSS
from ..problems.definitions import FunctionProblem, NetworkProblem
from ..problems.output_activation import IDENTITY, choose_output_activation
from ..symbolic.activations import SYMBOLIC_ACTIVATIONS
from ..symbolic.losses import SYMBOLIC_LOSSES
from .function_sheet import DescentSheet, GraphSheet
from .generator import ProblemGenerator
from .network_sheet import NetworkSheet
from .sheet import Sheet

DEFAULT_LAYERS = (1, 3, 2, 1)
DEFAULT_SEED = 1
DEFAULT_ACTIVATION = "sigmoid"
DEFAULT_LR = 0.5
DEFAULT_INTEGER_ACTIVATION = "relu"
DEFAULT_INTEGER_LR = 0.01
MAX_VARIANTS = 500
MAX_SEEDS_PER_VARIANT = 3  # a tiny network can give the same problem for two seeds


def build_sheet(problem: NetworkProblem | FunctionProblem) -> Sheet:
    """Return the kind of sheet that suits `problem`."""
    if isinstance(problem, NetworkProblem):
        return NetworkSheet(problem)
    if problem.steps == 0:
        return GraphSheet(problem)
    return DescentSheet(problem)


def build_random_sheets(
    generator: ProblemGenerator,
    *,
    seed: int = DEFAULT_SEED,
    variants: int = 1,
    overrides: Mapping[str, Any] | None = None,
) -> list[Sheet]:
    """Return `variants` different sheets, for the seeds from `seed` upward.

    `overrides` replaces fields of each generated problem, such as `steps`.
    """
    if variants > MAX_VARIANTS:
        raise ValueError(f"--variants must be at most {MAX_VARIANTS}, got {variants}")
    sheets_by_id: dict[str, Sheet] = {}
    for variant_seed in range(seed, seed + MAX_SEEDS_PER_VARIANT * variants):
        problem = replace(generator.generate_problem(variant_seed), **(overrides or {}))
        sheet = NetworkSheet(problem, variant_seed)
        sheets_by_id.setdefault(sheet.sheet_id, sheet)
        if len(sheets_by_id) == variants:
            return list(sheets_by_id.values())
    raise ValueError(
        f"--variants is {variants}, but only {len(sheets_by_id)} different problems were "
        f"found for a {format_layer_sizes(generator.sizes)} network; use larger --layers"
    )


def create_generator(
    *,
    layers: Sequence[int] = DEFAULT_LAYERS,
    activation: str | None = None,
    output: str | None = None,
    loss: Loss = DEFAULT_LOSS,
    lr: float | None = None,
    bias: bool = False,
    integers: bool = False,
) -> ProblemGenerator:
    """Return a generator for the options of `exercise`. None selects the default.

    `activation` is that of the hidden layers, and `output` that of the last layer.
    """
    if activation is None:
        activation = DEFAULT_INTEGER_ACTIVATION if integers else DEFAULT_ACTIVATION
    if lr is None:
        lr = DEFAULT_INTEGER_LR if integers else DEFAULT_LR
    default_output = _choose_default_output(activation, loss)
    output = choose_output_activation(loss, output, default_output)
    if output in ACTIVATIONS and ACTIVATIONS[output].max_derivative == 0:
        raise ValueError(f"--output must have a nonzero derivative, got {output!r}")
    if integers:
        _validate_integer_activations(activation, output)
    hidden_activations = [activation for _ in layers[1:-1]]
    return ProblemGenerator(
        layers,
        [*hidden_activations, output],
        loss=loss,
        lr=lr,
        has_biases=bias,
        integers=integers,
    )


def _choose_default_output(activation: str, loss: Loss) -> str:
    """Return the hidden activation, unless the output could be dead or must be negative."""
    has_negative_targets = min(SYMBOLIC_LOSSES[loss.__name__].class_labels) < 0
    if SYMBOLIC_ACTIVATIONS[activation].has_dead_region or has_negative_targets:
        return IDENTITY
    return activation


def _validate_integer_activations(*names: str) -> None:
    for name in names:
        if not SYMBOLIC_ACTIVATIONS[name].preserves_integers:
            raise ValueError(
                "--integers requires relu or linear activations and a loss without a "
                f"logarithm, got the activation {name!r}"
            )
