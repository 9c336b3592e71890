"""What the benchmarks share: measurements in subprocesses, and Markdown tables."""

import json
import os
import platform
import subprocess
import sys


def run_in_subprocess(script, *arguments, env=None):
    """Run `script` with `arguments` as JSON, and return the JSON that it prints."""
    command = [sys.executable, script, json.dumps(arguments)]
    output = subprocess.check_output(command, env={**os.environ, **(env or {})})
    return json.loads(output)


def run_benchmark(measure, compare):
    """Call `measure` in a subprocess of `run_in_subprocess`, and `compare` otherwise."""
    if len(sys.argv) > 1:
        arguments = json.loads(sys.argv[1])
        print(json.dumps(measure(*arguments)))
    else:
        version = platform.python_version()
        print(f"Python {version}, {platform.machine()}, {os.cpu_count()} cores")
        compare()


def print_header(*titles):
    """Start a Markdown table with the column `titles`."""
    print()
    print_row(*titles)
    print_row(*("---" for _ in titles))


def print_row(*cells):
    """Print one row of a Markdown table."""
    print("|", " | ".join(str(cell) for cell in cells), "|", flush=True)


def format_layer_sizes(sizes):
    """Return a network's name, such as "2-4-1"."""
    return "-".join(str(size) for size in sizes)
