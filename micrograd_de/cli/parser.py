"""Parsing the command line. Only the module of the chosen subcommand is loaded."""

import argparse
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, NoReturn, Protocol

from .. import __version__
from ..common.symbols import SUPERSCRIPTS
lazy from .commands import assignment, demo, exercise, explain, graph, train

PROGRAM_NAME = "micrograd-de"
OPTION_PATTERN = re.compile("--|-[oh]$")
NEGATED_NAME_PATTERN = re.compile(rf"-(?P<name>o[^\W{SUPERSCRIPTS}]*)")  # -omega in -omega²


class CommandModule(Protocol):
    """A module in commands/."""

    def configure_parser(self, parser: argparse.ArgumentParser) -> None: ...

    def run_command(self, args: argparse.Namespace) -> None: ...


class Subcommand(NamedTuple):
    """A subcommand's help text, and a function that imports its module."""

    description: str
    load_module: Callable[[], CommandModule]


SUBCOMMANDS = {
    "demo": Subcommand(
        "The short tour: a neuron, two live pages, and training on moons and Iris.",
        lambda: demo,
    ),
    "graph": Subcommand("Differentiate an expression and draw its graph.", lambda: graph),
    "train": Subcommand(
        "Train a network on a small data set, test it and plot the run.", lambda: train
    ),
    "explain": Subcommand(
        "Show backpropagation step by step, for a network or an expression.",
        lambda: explain,
    ),
    "exercise": Subcommand(
        "Write an exercise sheet, its worked solution, and a practice page.",
        lambda: exercise,
    ),
    "assignment": Subcommand(
        "Write a programming assignment: an engine to complete, with tests in stages.",
        lambda: assignment,
    ),
}


class Parser(argparse.ArgumentParser):
    """Raises a ValueError for invalid arguments, and accepts values with a leading dash."""

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")

    def takes_value(self, option: str) -> bool:
        """Return whether `option` is one of this parser's, and is followed by a value."""
        action = self._option_string_actions.get(option)
        return action is not None and action.nargs != 0

    def _parse_optional(self, argument: str) -> Any:
        """argparse would take "-x^2", "-1,2" and "-g.svg" for options."""
        return super()._parse_optional(argument) if OPTION_PATTERN.match(argument) else None


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Return the parsed arguments. Their `run_command` is that of the subcommand."""
    parser = Parser(prog=PROGRAM_NAME, description="Learn and teach backpropagation.")
    parser.add_argument("--version", action="version", version=__version__)
    parser.set_defaults(parse_arguments=parse_arguments)  # for `demo`, which runs others
    subparsers = parser.add_subparsers(dest="subcommand", required=True)
    for name, (description, load_module) in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=description, description=description)
        if name in argv[:1]:
            module = load_module()
            module.configure_parser(subparser)
            subparser.set_defaults(run_command=module.run_command)
            argv = _split_attached_output(argv, subparser)

    args, remaining = parser.parse_known_args(argv)
    has_unknown_option = any(argument.startswith("--") for argument in remaining)
    if "values" in args and not has_unknown_option:
        args.values += remaining  # x=2 may come after an option
    elif remaining:
        parser.error(f"unrecognized arguments: {' '.join(remaining)}")
    return args


def _split_attached_output(argv: Sequence[str], parser: Parser) -> list[str]:
    """Turn `-oblatt` into `-o blatt`.

    The value in `--save -old.npz` and the expression in `-omega^2 omega=3` stay whole.
    """
    variable_names = set(re.findall(r"(\w+)\s*=", " ".join(argv)))
    arguments = []
    for previous, argument in pairwise(["", *argv]):
        if parser.takes_value(previous) or not _is_attached_output(
            argument, variable_names
        ):
            arguments.append(argument)
        else:
            arguments += ["-o", argument.removeprefix("-o").removeprefix("=")]
    return arguments


def _is_attached_output(argument: str, variable_names: set[str]) -> bool:
    match = NEGATED_NAME_PATTERN.match(argument)
    if match is None or argument == "-o":
        return False
    return argument.startswith("-o=") or match["name"] not in variable_names
