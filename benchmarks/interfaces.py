"""Latency: of each command from start to exit, of imports, and of building a page."""

import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

from harness import format_layer_sizes, print_header, print_row

from micrograd_de import MLP, explain

COMMANDS = [
    "--version",
    "graph tanh(w*x+b) w=-3 x=2 b=6.5",
    "graph tanh(w*x+b) w=-3 x=2 b=6.5 -o a.svg",
    "explain --example branching -o a.html",
    "explain --example moons -o a.html",
    "exercise --seed 7 --force",
    "exercise --variants 150 --force",
    "exercise --variants 150 --layers 3,4,3 --activation tanh --bias --force",
    "assignment --out homework",
    "demo",
    "train spiral",
    "train spiral --optimizer adam --backend matrix",
    "train digits",
    "train digits --backend matrix",
]
IMPORT_STATEMENTS = [
    "pass",
    "from micrograd_de import Value",
    "from micrograd_de import train",
]
PAGE_LAYER_SIZES = [[1, 3, 2, 1], [4, 8, 8, 3], [16, 16, 16, 5]]
MAX_REPEAT_SECONDS = 5


def measure_min_time(function, repeat_count=3):
    """Return the seconds that the fastest of `repeat_count` calls takes.

    A slow function is repeated only until its calls total MAX_REPEAT_SECONDS.
    """
    times = []
    while len(times) < repeat_count and sum(times) < MAX_REPEAT_SECONDS:
        times.append(timeit.timeit(function, number=1))
    return min(times)


def run_python(*arguments):
    """Run Python with `arguments` in an empty directory, and discard its output."""
    with tempfile.TemporaryDirectory() as directory:
        subprocess.check_output([sys.executable, *arguments], cwd=directory)


def build_page(sizes, path):
    """Write the walkthrough of a network with the layer `sizes` to `path`."""
    model = MLP(sizes[0], sizes[1:], seed=0)
    explain(model, x=[0.5] * sizes[0], y=[1] * sizes[-1]).save(path)


def print_command_times():
    print_header("Command", "Time")
    for command in COMMANDS:
        run_command = partial(run_python, "-m", "micrograd_de", *command.split())
        print_row(f"`{command}`", f"{measure_min_time(run_command):.2f} s")


def print_import_times():
    print_header("Starting Python, and", "Time")
    for statement in IMPORT_STATEMENTS:
        seconds = measure_min_time(partial(run_python, "-c", statement), repeat_count=9)
        print_row(f"`{statement}`", f"{1000 * seconds:.0f} ms")


def print_page_times():
    print_header("Page for the network", "Time to build", "Size")
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "page.html")
        for sizes in PAGE_LAYER_SIZES:
            seconds = measure_min_time(partial(build_page, sizes, path))
            megabytes = path.stat().st_size / 1e6
            print_row(format_layer_sizes(sizes), f"{seconds:.2f} s", f"{megabytes:.1f} MB")


if __name__ == "__main__":
    print_command_times()
    print_import_times()
    print_page_times()
