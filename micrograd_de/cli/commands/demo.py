"""The subcommand `demo`: a short tour of the others."""

from argparse import ArgumentParser, Namespace
from typing import NamedTuple

from ..arguments import add_output_directory_option


class DemoStep(NamedTuple):
    """One command of the tour."""

    title: str
    command: str
    output_name: str = ""  # without one, the command is given the output directory


DEMO_STEPS = [
    DemoStep("One neuron", "graph tanh(w*x+b) w=-3 x=2 b=6.5", "neuron.svg"),
    DemoStep(
        "Step by step, in a browser", "explain --example branching", "walkthrough.html"
    ),
    DemoStep(
        "In a browser, click Train, then Run", "explain --example moons", "moons.html"
    ),
    DemoStep("Training on moons", "train moons"),
    DemoStep("Training on Iris", "train iris"),
]


def configure_parser(parser: ArgumentParser) -> None:
    """Add the subcommand's arguments to `parser`."""
    add_output_directory_option(parser)


def run_command(args: Namespace) -> None:
    """Run each step, with its files going to `args.out`."""
    for step in DEMO_STEPS:
        print(f"\n{step.title}")
        argv = [*step.command.split(), "--out", str(args.out / step.output_name)]
        step_args = args.parse_arguments(argv)
        step_args.run_command(step_args)
    print(f"\nAll files are in {args.out.resolve()}")
