"""Problem files: TOML that a lecturer can type. docs/problems.md describes the keys."""

import json
import math
import os
import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from ...common.paths import StrPath
from ...matrix import Array
from ...nn import ACTIVATIONS
from ...training.loss_specs import DEFAULT_LOSS, LOSS_SPECS
from ...training.weights import Weights
from .definitions import FunctionProblem, NetworkProblem, Problem, create_function_problem

type Table = dict[str, Any]  # as tomllib returns it

MAX_BYTES = 200_000
MAX_QUOTED_LENGTH = 60  # of a line in an error message

FUNCTION_KEYS = ("f", "at")
REQUIRED_NETWORK_KEYS = ("layer", "x", "y")
NETWORK_KEYS = (
    *REQUIRED_NETWORK_KEYS,
    "loss",
    "reduction",
    "batch_size",
    "fixed_biases",
    "negative_delta",
)
TOP_LEVEL_KEYS = (*NETWORK_KEYS, *FUNCTION_KEYS, "lr", "steps", "momentum")
REQUIRED_LAYER_KEYS = ("activation", "weights")
BIAS_KEYS = ("biases", "thresholds")
LAYER_KEYS = (*REQUIRED_LAYER_KEYS, *BIAS_KEYS)

# These keys are fields of a problem, under the same names.
NUMBER_OPTIONS = ("lr", "steps", "momentum", "batch_size")
FLAG_OPTIONS = ("fixed_biases", "negative_delta")


class ParsedLayer(NamedTuple):
    """One [[layer]] of a file."""

    activation: str
    W: Array
    b: Array  # zeros if the layer has no biases
    bias_key: str | None  # one of BIAS_KEYS, as the file has it


# Reading


def load_problem(path: StrPath) -> NetworkProblem | FunctionProblem:
    """Read the problem file at `path`. A ValueError names the key or layer at fault."""
    with open(os.path.expanduser(path), "rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        return _parse_problem(_parse_toml(content))
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{path}: {error}") from None


def _parse_toml(content: bytes) -> Table:
    if len(content) > MAX_BYTES:
        raise ValueError(f"a problem file must have at most {MAX_BYTES // 1000} kB")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("a problem file must be UTF-8; save it in that encoding") from None
    # Text that is copied from a PDF has non-breaking spaces and typographic minus signs.
    text = text.replace("\xa0", " ").replace("−", "-")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("the brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        line = error.doc.split("\n")[error.lineno - 1].strip()
        raise ValueError(
            f"{error}: {line[:MAX_QUOTED_LENGTH]!r}. "
            'Write values as in 0.5, [1, 2], "relu" or true'
        ) from None


def _parse_problem(table: Table) -> NetworkProblem | FunctionProblem:
    if "layer" in table:
        _validate_layer_tables(table["layer"])
    function_keys = [key for key in FUNCTION_KEYS if key in table]
    network_keys = [key for key in NETWORK_KEYS if key in table]
    if function_keys and network_keys:
        raise ValueError(
            f"a file must describe a function or a network, got {function_keys[0]} "
            f"for a function and {network_keys[0]} for a network"
        )
    if function_keys:
        return _parse_function_problem(table)
    return _parse_network_problem(table)


def _parse_function_problem(table: Table) -> FunctionProblem:
    _validate_keys(table, allowed=TOP_LEVEL_KEYS, required=FUNCTION_KEYS)
    text = table["f"]
    point = table["at"]
    if not isinstance(text, str):
        raise ValueError(f'f must be a string, as in f = "x*y", got {_format_value(text)}')
    if not isinstance(point, dict):
        raise ValueError(
            f"at must be a table, as in at = {{ x = 2, y = 1 }}, got {_format_value(point)}"
        )
    assignments = []
    for name, number in point.items():
        _validate_number(number, f"at.{name}")
        assignments.append(f"{name}={number!r}")
    return create_function_problem(text, assignments, **_parse_options(table))


def _parse_network_problem(table: Table) -> NetworkProblem:
    _validate_keys(table, allowed=TOP_LEVEL_KEYS, required=REQUIRED_NETWORK_KEYS)
    options = _parse_options(table)
    x = _parse_numbers(table["x"], "x")
    y = _parse_numbers(table["y"], "y")
    input_count = len(x[0]) if isinstance(x[0], list) else len(x)
    layers = _parse_layers(table["layer"], input_count)

    bias_keys = {layer.bias_key for layer in layers if layer.bias_key}
    if len(bias_keys) > 1:
        raise ValueError("a file must have biases or thresholds, the same in every layer")
    weights = Weights(
        W=[layer.W for layer in layers],
        b=[layer.b for layer in layers] if bias_keys else None,
        activations=[layer.activation for layer in layers],
    )
    loss_name = _parse_choice(table.get("loss", DEFAULT_LOSS.__name__), "loss", LOSS_SPECS)
    return NetworkProblem(
        weights,
        x,
        y,
        loss=LOSS_SPECS[loss_name].loss,
        reduction=_parse_choice(
            table.get("reduction", "mean"), "reduction", ("mean", "sum")
        ),
        threshold="thresholds" in bias_keys,
        layers_without_bias=tuple(
            l for l, layer in enumerate(layers) if not layer.bias_key
        ),
        **options,
    )


def _parse_options(table: Table) -> Table:
    """Check the types here, since Python would take true for 1. A Problem checks ranges."""
    options = {key: table[key] for key in NUMBER_OPTIONS + FLAG_OPTIONS if key in table}
    for key, value in options.items():
        if key in NUMBER_OPTIONS:
            _validate_number(value, key)
        elif not isinstance(value, bool):
            raise ValueError(f"{key} must be true or false, got {_format_value(value)}")
    return options


def _validate_layer_tables(layers: object) -> None:
    if not (
        isinstance(layers, list)
        and layers
        and all(isinstance(layer, dict) for layer in layers)
    ):
        raise ValueError("each layer must begin with [[layer]], in double brackets")
    for key in TOP_LEVEL_KEYS:
        if any(key in layer for layer in layers):
            raise ValueError(f"{key} must stand above the first [[layer]]")


def _parse_layers(tables: list[Table], input_count: int) -> list[ParsedLayer]:
    layers: list[ParsedLayer] = []
    for l, table in enumerate(tables):
        try:
            layer = _parse_layer(table, l, len(layers[-1].W) if layers else input_count)
            if layer.activation == "softmax" and l < len(tables) - 1:
                raise ValueError("activation must not be softmax before the last layer")
        except ValueError as error:
            raise ValueError(f"in layer {l + 1}, {error}") from None
        layers.append(layer)
    return layers


def _parse_layer(table: Table, l: int, input_count: int) -> ParsedLayer:
    _validate_keys(table, allowed=LAYER_KEYS, required=REQUIRED_LAYER_KEYS)
    activation = _parse_choice(table["activation"], "activation", [*ACTIVATIONS, "softmax"])
    W = _parse_weights(table["weights"], l, input_count)
    if all(key in table for key in BIAS_KEYS):
        raise ValueError("there must be biases or thresholds, got both")
    if "biases" in table:
        biases = _parse_biases(table["biases"], "biases", neuron_count=len(W))
        return ParsedLayer(activation, W, biases, bias_key="biases")
    if "thresholds" in table:
        thresholds = _parse_biases(table["thresholds"], "thresholds", neuron_count=len(W))
        return ParsedLayer(activation, W, -thresholds, bias_key="thresholds")
    return ParsedLayer(activation, W, np.zeros(len(W)), bias_key=None)


def _parse_weights(value: object, l: int, input_count: int) -> Array:
    rows = _parse_numbers(value, "weights")
    if not isinstance(rows[0], list):
        raise ValueError(
            "weights must have one row for each neuron, as in [[0.5, 1], [2, 3]], "
            f"got {_format_value(value)}"
        )
    source = f"neuron of layer {l}" if l else "number in x"
    for j, row in enumerate(rows):
        if len(row) != input_count:
            hints = "; ".join(_list_shape_hints(rows, len(row), l, input_count))
            raise ValueError(
                f"row {j + 1} of weights must have {input_count} number(s), one for each "
                f"{source}, got {len(row)}; {hints}"
            )
    return np.array(rows, dtype=float)


def _list_shape_hints(
    rows: list[list[float]], row_length: int, l: int, input_count: int
) -> list[str]:
    """Return the likely reasons why a row of weights has `row_length` numbers."""
    hints = []
    is_rectangular = all(len(row) == row_length for row in rows)
    if is_rectangular and len(rows) == input_count:
        hints.append("rows and columns may be swapped: one row is one neuron")
    if row_length == input_count + 1:
        hints.append("if a row contains its bias, move that to biases")
    if l == 0 and row_length == 1:
        hints.append("several samples need a row each, as in x = [[1], [2]]")
    hints.append("decimals have a point, as in 0.5")
    return hints


def _parse_biases(value: object, key: str, neuron_count: int) -> Array:
    numbers = _parse_numbers(value, key)
    if len(numbers) != neuron_count or isinstance(numbers[0], list):
        raise ValueError(
            f"{key} must have {neuron_count} number(s), one for each row of weights, "
            f"got {_format_value(value)}"
        )
    return np.array(numbers, dtype=float)


def _parse_numbers(value: object, key: str) -> Any:
    """Return a list of finite numbers, or of rows of them. One number becomes a list."""
    entries = value if isinstance(value, list) else [value]
    has_rows = bool(entries) and all(isinstance(entry, list) for entry in entries)
    rows: list[Any] = entries if has_rows else [entries]
    for row in rows:
        if not row:
            raise ValueError(f"{key} must contain numbers, got []")
        for number in row:
            _validate_number(number, f"each entry of {key}")
    return entries


def _validate_number(value: object, subject: str) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"{subject} must be a number, got {_format_value(value)}")
    if not math.isfinite(value):
        raise ValueError(f"{subject} must be a finite number, got {value!r}")


def _parse_choice(value: object, key: str, choices: Collection[str]) -> str:
    """Return the choice that `value` names, in any letter case and with - or spaces."""
    choice = str(value).strip().lower().replace("-", "_").replace(" ", "_")
    if choice not in choices:
        raise ValueError(
            f"{key} must be one of {', '.join(choices)}, got {_format_value(value)}"
        )
    return choice


def _validate_keys(
    table: Table, allowed: Collection[str], required: Collection[str]
) -> None:
    for key in table:
        if key not in allowed:
            matches = get_close_matches(key.lower(), allowed, n=1)
            hint = (
                f"write {matches[0]}" if matches else f"the keys are {', '.join(allowed)}"
            )
            raise ValueError(f"the key {key!r} is unknown; {hint}")
    for key in required:
        if key not in table:
            raise ValueError(f"{'[[layer]]' if key == 'layer' else key} is required")


# Writing


def serialize_problem(problem: Problem) -> str:
    """Return the text of a problem file.

    A sheet's ID is a hash of this text, so its keys, their order and its spacing are
    fixed. A new key must be left out where it has its default.
    """
    match problem:
        case FunctionProblem():
            return _serialize_function_problem(problem)
        case NetworkProblem():
            return _serialize_network_problem(problem)
    raise TypeError(f"problem must describe a function or a network, got {problem!r}")


def _serialize_function_problem(problem: FunctionProblem) -> str:
    entries = {"f": problem.text, "lr": float(problem.lr), **_get_descent_entries(problem)}
    point = ", ".join(f"{_format_value(name)} = {x}" for name, x in problem.at.items())
    return _format_entries(entries) + f"at = {{ {point} }}\n"


def _serialize_network_problem(problem: NetworkProblem) -> str:
    is_single_sample = len(problem.X) == 1
    entries = {
        "x": (problem.X[0] if is_single_sample else problem.X).tolist(),
        "y": (problem.Y[0] if is_single_sample else problem.Y).tolist(),
        "loss": problem.loss_name,
        "lr": float(problem.lr),
        "reduction": problem.reduction,
        "fixed_biases": problem.fixed_biases,
        **_get_descent_entries(problem),
    }
    if problem.batch_size is not None:
        entries["batch_size"] = problem.batch_size
    if problem.negative_delta:
        entries["negative_delta"] = problem.negative_delta

    sections = [_format_entries(entries)]
    bias_key = "thresholds" if problem.threshold else "biases"
    for l, activation in enumerate(problem.activations):
        layer = {"activation": activation, "weights": problem.weights.W[l].tolist()}
        if biases := problem.get_biases(l):
            layer[bias_key] = biases
        sections.append("[[layer]]\n" + _format_entries(layer))
    return "\n".join(sections)


def _get_descent_entries(problem: Problem) -> dict[str, float]:
    """Return `steps` and `momentum`, each unless it has its default."""
    entries: dict[str, float] = {}
    if problem.steps != 1:
        entries["steps"] = problem.steps
    if problem.momentum:
        entries["momentum"] = problem.momentum
    return entries


def _format_entries(entries: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_format_value(value)}\n" for key, value in entries.items())


def _format_value(value: object) -> str:
    """JSON writes finite numbers, booleans, strings and lists exactly as TOML does."""
    return json.dumps(value, ensure_ascii=False, default=str)
