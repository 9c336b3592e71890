"""Argument types and options that several subcommands share."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..common.localization import LANGUAGES
from ..common.paths import StrPath
from ..nn import ACTIVATIONS
lazy from ..teaching.problems.definitions import INDEX_ORDERS, FunctionProblem
lazy from ..teaching.problems.expression_parser import parse_float
lazy from ..training.loss_specs import DEFAULT_LOSS, LOSS_SPECS
lazy from ..training.weights import count_weights_per_layer

MAX_INTEGER = 2**32 - 1  # the largest seed that scikit-learn accepts
MAX_WEIGHTS = 100_000
NETWORK_OPTIONS = ("loss", "batch_size", "threshold", "index_order", "negative_delta")


def parse_float_argument(text: str) -> float:
    """Return `text` as a finite number."""
    try:
        return parse_float(text)
    except ValueError as error:
        raise ArgumentTypeError(error) from None


def parse_float_list(text: str) -> list[float]:
    """Return the numbers in `text`, which are separated by commas or spaces."""
    parts = re.split(r"\s*,\s*|\s+", text.strip(" ,"))
    return [parse_float_argument(part) for part in parts]


def make_integer_parser(minimum: int) -> Callable[[str], int]:
    """Return an argparse type for integers from `minimum` upward."""

    def parse_integer(text: str) -> int:
        if (
            not re.fullmatch(r"\s*\d{1,10}", text)
            or not minimum <= int(text) <= MAX_INTEGER
        ):
            raise ArgumentTypeError(
                f"expected an integer from {minimum} to {MAX_INTEGER}, got {text!r}"
            )
        return int(text)

    return parse_integer


def parse_layer_sizes(text: str) -> list[int]:
    """Return the widths from input to output, written as 2,3,1 or 2-3-1."""
    parse_width = make_integer_parser(1)
    sizes = [parse_width(part) for part in re.split("[,-]", text)]
    if len(sizes) < 2:
        raise ArgumentTypeError(
            f"expected every width from input to output, as in 2,3,1, got {text!r}"
        )
    weight_count = sum(count_weights_per_layer(sizes))
    if weight_count > MAX_WEIGHTS:
        raise ArgumentTypeError(
            f"expected at most {MAX_WEIGHTS:,} weights, got {weight_count:,}"
        )
    return sizes


def parse_directory(text: str) -> Path:
    """Return `text` as a path, with `~` expanded."""
    return Path(os.path.expanduser(text))


def add_output_directory_option(parser: ArgumentParser) -> None:
    """Add `-o`, for a subcommand that writes several files."""
    parser.add_argument(
        "-o",
        "--out",
        type=parse_directory,
        default="out",
        metavar="DIR",
        help="the output directory (default: out)",
    )


def add_problem_options(parser: ArgumentParser) -> None:
    """Add the arguments that define a problem, for `explain` and `exercise`."""
    parser.add_argument("expression", nargs="?", help="a function, as for graph")
    parser.add_argument("values", nargs="*", default=[], metavar="NAME=VALUE")
    parser.add_argument("--problem", type=Path, metavar="FILE", help="a TOML problem file")
    parser.add_argument(
        "--layers",
        type=parse_layer_sizes,
        help="a random network: all its widths, as in 2,3,1",
    )
    parser.add_argument("--seed", type=make_integer_parser(0), help="of a random network")
    parser.add_argument(
        "--output",
        choices=[*ACTIVATIONS, "softmax"],
        help="the activation of a random network's last layer",
    )
    _add_descent_options(parser)
    _add_notation_options(parser)


def _add_descent_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--loss", choices=LOSS_SPECS, help=f"default: {DEFAULT_LOSS.__name__}"
    )
    parser.add_argument(
        "--lr",
        type=parse_float_argument,
        help="the learning rate (default: 0.5; for a function 0.1)",
    )
    parser.add_argument(
        "--steps",
        type=make_integer_parser(0),
        help="of gradient descent; 0 asks for the gradients alone",
    )
    parser.add_argument(
        "--batch-size", type=make_integer_parser(1), help="samples per step (default: all)"
    )
    parser.add_argument("--momentum", type=parse_float_argument, help="default: 0")


def _add_notation_options(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="default: en")
    parser.add_argument(
        "--index-order", choices=INDEX_ORDERS, help="of a weight (default: source-first)"
    )
    parser.add_argument(
        "--threshold", action="store_true", default=None, help="write Θ = −b"
    )
    parser.add_argument(
        "--negative-delta", action="store_true", default=None, help="write δ = −∂C/∂z"
    )


def get_explicit_options(args: Namespace, *names: str) -> dict[str, Any]:
    """Return those of the options `names` that the user has passed."""
    return {
        name: value
        for name, value in vars(args).items()
        if name in names and value is not None
    }


def reject_options(requirement: str, args: Namespace, names: tuple[str, ...]) -> None:
    """Raise if one of the options `names` was passed, although `requirement` is not met."""
    explicit_names = list(get_explicit_options(args, *names))
    if explicit_names:
        option = "--" + explicit_names[0].replace("_", "-")
        raise ValueError(f"{option} requires {requirement}")


def get_overrides(args: Namespace, problem: object) -> dict[str, Any]:
    """Return the options that replace the settings of `problem`."""
    if isinstance(problem, FunctionProblem):
        reject_options("a network", args, NETWORK_OPTIONS)
    overrides = get_explicit_options(args, "lr", "steps", "momentum", *NETWORK_OPTIONS)
    if args.loss:
        overrides["loss"] = LOSS_SPECS[args.loss].loss
    return overrides


def is_same_file(first: StrPath, second: StrPath | None) -> bool:
    """Return whether both paths exist, and name one file."""
    if second is None:
        return False
    paths = [os.path.expanduser(first), os.path.expanduser(second)]
    return all(map(os.path.exists, paths)) and os.path.samefile(*paths)


def check_not_input(output_path: StrPath, input_path: StrPath | None) -> None:
    """Raise if writing `output_path` would overwrite `input_path`."""
    if is_same_file(output_path, input_path):
        raise ValueError(
            f"{output_path} is the input, and would be overwritten: choose another name"
        )
