"""The subcommand `exercise`: a sheet, its worked solution and a practice page."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ...common.paths import check_writable, write_atomically
from ...matrix import ACTIVATIONS
from ...teaching.exercise_files import OPTIONAL_FILE_NAMES, render_exercise_files
from ...teaching.exercises.builder import build_random_sheets, build_sheet, create_generator
from ...teaching.exercises.sheet import Sheet
from ...teaching.problems.definitions import (
    FunctionProblem,
    NetworkProblem,
    create_function_problem,
)
from ...teaching.problems.toml_format import load_problem
from .. import arguments

TRAINABLE_ACTIVATIONS = [
    name for name, activation in ACTIVATIONS.items() if activation.max_derivative > 0
]
GENERATOR_OPTIONS = ("layers", "activation", "output", "bias", "integers")
VARIANT_OPTIONS = ("seed", "variants")


def configure_parser(parser: ArgumentParser) -> None:
    """Add the subcommand's arguments. An option that is not given is None."""
    parser.epilog = "A random sheet has --layers 1,3,2,1 and --seed 1 by default."
    arguments.add_problem_options(parser)
    parser.add_argument(
        "--activation",
        choices=TRAINABLE_ACTIVATIONS,
        help="of a random network's hidden layers (default: sigmoid)",
    )
    parser.add_argument(
        "--bias", action="store_true", default=None, help="give each neuron a bias"
    )
    parser.add_argument(
        "--integers",
        action="store_true",
        default=None,
        help="a ReLU network whose first step needs no calculator",
    )
    parser.add_argument(
        "--variants",
        type=arguments.make_integer_parser(1),
        help="the number of random sheets, from --seed upward (default: 1)",
    )
    parser.add_argument(
        "--force", action="store_true", help="replace the files of another sheet"
    )
    arguments.add_output_directory_option(parser)


def run_command(args: Namespace) -> None:
    """Write the files into the directory `args.out`, and print their paths."""
    if args.expression is None and args.problem is None:
        sheets = _build_random_sheets(args)
    else:
        sheets = [build_sheet(_read_problem(args))]
    files = render_exercise_files(
        sheets, args.lang, include_problem_file=args.problem is None
    )
    contents = {args.out / name: text.encode() for name, text in files.items()}

    # All checks come first, so that an error leaves no mixture of two sheets.
    for path, content in contents.items():
        arguments.check_not_input(path, args.problem)
        check_writable(path)
        if not args.force:
            _check_not_overwritten(path, content)
    for path, content in contents.items():
        write_atomically(path, content)
        print("wrote", path)

    if args.force:  # remove the files that only the replaced sheet had
        for name in OPTIONAL_FILE_NAMES:
            path = args.out / name
            if name not in files and not arguments.is_same_file(path, args.problem):
                path.unlink(missing_ok=True)


def _read_problem(args: Namespace) -> NetworkProblem | FunctionProblem:
    arguments.reject_options("a random sheet", args, GENERATOR_OPTIONS + VARIANT_OPTIONS)
    if args.expression is not None and args.problem is not None:
        raise ValueError(
            f"an expression and --problem are mutually exclusive, got {args.expression!r} "
            f"and {str(args.problem)!r}"
        )
    if args.problem is not None:
        problem = load_problem(args.problem)
    else:
        problem = create_function_problem(args.expression, args.values)
    return replace(problem, **arguments.get_overrides(args, problem))


def _build_random_sheets(args: Namespace) -> list[Sheet]:
    overrides = arguments.get_overrides(args, None)
    options = arguments.get_explicit_options(args, *GENERATOR_OPTIONS, "lr")
    if args.loss is not None:
        options["loss"] = overrides["loss"]
    if args.threshold:  # Θ is a bias with the opposite sign
        options["bias"] = True
    variant_options = arguments.get_explicit_options(args, *VARIANT_OPTIONS)
    generator = create_generator(**options)
    return build_random_sheets(generator, overrides=overrides, **variant_options)


def _check_not_overwritten(path: Path, content: bytes) -> None:
    if path.exists() and path.read_bytes() != content:
        raise ValueError(
            f"{path} has other content, which would be overwritten; choose another --out, "
            "or pass --force"
        )
