"""The subcommand `explain`: backpropagation step by step, in a network or expression."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...nn import ACTIVATIONS, MLP
from ...teaching.api import explain, resolve_network_problem
from ...teaching.problems.definitions import (
    FunctionProblem,
    NetworkProblem,
    create_function_problem,
    validate_network_size,
)
from ...teaching.problems.examples import EXAMPLES
from ...teaching.problems.output_activation import (
    choose_output_activation,
    get_model_activation,
)
from ...teaching.problems.toml_format import load_problem
from ...teaching.results import Walkthrough
from ...training.loss_specs import DEFAULT_LOSS, LOSS_SPECS, resolve_loss
from ...training.serialization import load_with_size_check
from .. import arguments

DEFAULT_ACTIVATION = "sigmoid"
SOURCE_OPTIONS = ("expression", "problem", "example", "layers", "model")
RANDOM_NETWORK_OPTIONS = ("seed", "activation", "output", "no_bias")
SAMPLE_OPTIONS = ("x", "y", "sample")


def configure_parser(parser: ArgumentParser) -> None:
    """Add the options of `explain` to `parser`."""
    arguments.add_problem_options(parser)
    parser.add_argument(
        "--example", choices=EXAMPLES, help="a problem that is ready for a lecture"
    )
    parser.add_argument(
        "--model", type=Path, metavar="FILE", help="a network from train --save"
    )
    parser.add_argument(
        "--x", type=arguments.parse_float_list, nargs="+", help="the input, as in 0.5,-1"
    )
    parser.add_argument(
        "--y", type=arguments.parse_float_list, nargs="+", help="the target"
    )
    parser.add_argument(
        "--sample",
        type=arguments.make_integer_parser(1),
        help="the number of the sample whose pass is shown (default: 1)",
    )
    parser.add_argument(
        "--activation",
        choices=ACTIVATIONS,
        help=f"with --layers (default: {DEFAULT_ACTIVATION})",
    )
    parser.add_argument(
        "--no-bias", action="store_true", default=None, help="with --layers"
    )
    parser.add_argument(
        "-o",
        "--out",
        metavar="FILE",
        help=".html, .tex, .txt, or a diagram: .svg, .png, .pdf (default: print the text)",
    )


def run_command(args: Namespace) -> None:
    """Print the walkthrough, or write it to --out."""
    source = _load_source(args)
    walkthrough: Walkthrough
    if isinstance(source, FunctionProblem):
        arguments.reject_options("a network", args, SAMPLE_OPTIONS)
        overrides = arguments.get_overrides(args, source)
        walkthrough = explain(source, lang=args.lang, **overrides)
    else:
        walkthrough = _explain_network(source, args)

    if args.out is None:
        print(walkthrough, end="")
        return
    arguments.check_not_input(args.out, args.problem or args.model)
    walkthrough.save(args.out)
    print("wrote", args.out)


def _load_source(args: Namespace) -> MLP | NetworkProblem | FunctionProblem:
    source_count = len(arguments.get_explicit_options(args, *SOURCE_OPTIONS))
    if source_count != 1:
        raise ValueError(
            "explain requires exactly one of an expression, --problem, --example, "
            f"--layers and --model, got {source_count}"
        )
    if args.layers:
        return _create_random_model(args)
    arguments.reject_options("--layers", args, RANDOM_NETWORK_OPTIONS)
    if args.problem:
        return load_problem(args.problem)
    if args.example:
        return EXAMPLES[args.example]()
    if args.model:
        return _load_model(args)
    steps = 0 if args.lr is None else 1
    return create_function_problem(args.expression, args.values, steps=steps)


def _create_random_model(args: Namespace) -> MLP:
    validate_network_size(args.layers)
    loss = LOSS_SPECS[args.loss].loss if args.loss else DEFAULT_LOSS
    activation = args.activation or DEFAULT_ACTIVATION
    output = choose_output_activation(loss, args.output, default=activation)
    input_count, *layer_sizes = args.layers
    return MLP(
        input_count,
        layer_sizes,
        activation=activation,
        output=get_model_activation(loss, output),
        bias=not args.no_bias,
        seed=args.seed or 0,
    )


def _load_model(args: Namespace) -> MLP:
    model = load_with_size_check(args.model, validate_network_size)
    if args.loss is None:  # fail here, with a hint that suits the command line
        resolve_loss(model, None, "pass the closest built-in loss as --loss")
    return model


def _explain_network(source: MLP | NetworkProblem, args: Namespace) -> Walkthrough:
    x = _join_sample(args.x)
    y = _join_sample(args.y)
    if isinstance(source, MLP) and (x is None or y is None):
        raise ValueError("--x and --y are required, as in --x 0.5,-1 --y 1")
    problem = resolve_network_problem(source, x, y, **arguments.get_overrides(args, source))

    sample_number = args.sample or 1
    batch_size = len(problem.get_batch_indices(step=0))
    if sample_number > batch_size:
        raise ValueError(
            f"--sample must be from 1 to {batch_size}, the size of the first batch, "
            f"got {sample_number}"
        )
    return explain(problem, lang=args.lang, sample=sample_number - 1)


def _join_sample(lists: list[list[float]] | None) -> list[list[float]] | None:
    """Return one row, whether the numbers were typed as `1,2` or as `1 2`."""
    if lists is None:
        return None
    return [[*numbers for numbers in lists]]
