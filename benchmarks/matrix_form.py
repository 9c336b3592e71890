"""The matrix backend against PyTorch, jax.jit and a bare numpy loop, in float64.

Each run has a fresh process, as a user's script has, and each case's fastest run
counts. Imports are not timed. The peers run on one thread and on all; `train` runs on the
default threads.
"""

import math
import time
import tracemalloc
from dataclasses import asdict, dataclass
from itertools import product

import numpy as np
from harness import (
    format_layer_sizes,
    print_header,
    print_row,
    run_benchmark,
    run_in_subprocess,
)
from peers import STEP_COUNT, TRAINERS, Workload, compute_outputs

from micrograd_de import MLP, cross_entropy, train

ROUND_COUNT = 2
SINGLE_THREAD_ENV = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1",
}


@dataclass
class Case:
    """A network and its batches.

    With a `row_count`, it classifies that many rows in shuffled mini-batches. Without, it
    fits one full batch by the half squared error.
    """

    sizes: list[int]
    batch_size: int
    row_count: int | None = None
    use_adam: bool = False

    @property
    def title(self):
        title = f"{format_layer_sizes(self.sizes)}, {self.batch_size}"
        if self.row_count:
            title += f" of {self.row_count}"
        return title


@dataclass
class Measurement:
    """The duration of a run, the part of it spent compiling, and the final cost."""

    seconds: float
    compile_seconds: float
    cost: float


SGD_CASES = [
    Case([2, 4, 1], batch_size=4),
    Case([2, 16, 16, 1], batch_size=100),
    Case([64, 32, 10], batch_size=32),
    Case([784, 30, 10], batch_size=10),
    Case([5, 12, 12, 12, 2], batch_size=16),
    Case([30, 50, 3], batch_size=64),
    Case([100, 128, 64, 10], batch_size=128),
    Case([4, 8, 3], batch_size=10, row_count=200),
    Case([64, 32, 10], batch_size=32, row_count=1600),
    Case([784, 30, 10], batch_size=10, row_count=5000),
]
ADAM_CASES = [
    Case([2, 4, 1], batch_size=4, use_adam=True),
    Case([2, 16, 16, 1], batch_size=100, use_adam=True),
    Case([5, 12, 12, 12, 2], batch_size=16, use_adam=True),
    Case([64, 32, 10], batch_size=32, use_adam=True),
    Case([4, 8, 3], batch_size=10, row_count=200, use_adam=True),
    Case([784, 30, 10], batch_size=10, use_adam=True),
]


def make_workload(case):
    """Return random data for `case`."""
    rng = np.random.default_rng(1)
    X = rng.normal(size=(case.row_count or case.batch_size, case.sizes[0])) / 2
    if case.row_count:
        Y = rng.integers(case.sizes[-1], size=case.row_count)
    else:
        Y = rng.normal(size=(case.batch_size, case.sizes[-1]))
    return Workload(X, Y, case.batch_size, case.use_adam)


def compute_mean_cost(layers, workload):
    """Return the mean cost of the network `layers` over all rows."""
    outputs = compute_outputs(np, layers, workload.X)
    if workload.is_classification:
        target_logits = outputs[np.arange(len(outputs)), workload.Y]
        costs = np.logaddexp.reduce(outputs, axis=1) - target_logits
    else:
        costs = 0.5 * ((outputs - workload.Y) ** 2).sum(axis=1)
    return costs.mean()


def measure_case(library, case_fields):
    """Train once with `library`. It runs in a subprocess, so it takes and returns dicts."""
    case = Case(**case_fields)
    workload = make_workload(case)
    model = MLP(case.sizes[0], case.sizes[1:], seed=0)
    result = TRAINERS[library](model, workload)
    cost = compute_mean_cost(result.layers, workload)
    return asdict(Measurement(result.seconds, result.compile_seconds, cost))


def profile_case(case, libraries):
    """Return the Measurements by library, and check that the final costs agree."""
    profile = {library: [] for library in libraries}
    for _, single_thread, library in product(range(ROUND_COUNT), [False, True], libraries):
        env = SINGLE_THREAD_ENV if single_thread and library != "micrograd_de" else {}
        fields = run_in_subprocess(__file__, library, asdict(case), env=env)
        profile[library].append(Measurement(**fields))

    costs = [run.cost for runs in profile.values() for run in runs]
    assert math.isclose(min(costs), max(costs), rel_tol=1e-6, abs_tol=1e-12), (case, costs)
    return profile


def find_min_times(profile):
    """Return the seconds of each library's fastest run."""
    return {library: min(run.seconds for run in runs) for library, runs in profile.items()}


def format_step_time(seconds):
    """Return the microseconds of one step of a run that took `seconds`."""
    return f"{seconds / STEP_COUNT * 1e6:.0f}"


def print_sgd_table():
    print_header(
        "Network, batch",
        "Ours, µs a step",
        "PyTorch ÷ ours",
        "JAX ÷ ours",
        "JAX compiled, µs a step",
        "Ours ÷ bare numpy",
    )
    for case in SGD_CASES:
        profile = profile_case(case, list(TRAINERS))
        seconds = find_min_times(profile)
        jax_seconds = min(run.seconds - run.compile_seconds for run in profile["jax"])
        print_row(
            case.title,
            format_step_time(seconds["micrograd_de"]),
            f"{seconds['pytorch'] / seconds['micrograd_de']:.1f}",
            f"{seconds['jax'] / seconds['micrograd_de']:.1f}",
            format_step_time(jax_seconds),
            f"{seconds['micrograd_de'] / seconds['numpy']:.2f}",
        )


def print_adam_table():
    print_header("Adam: network, batch", "Ours, µs a step", "PyTorch ÷ ours")
    for case in ADAM_CASES:
        profile = profile_case(case, ["micrograd_de", "pytorch"])
        seconds = find_min_times(profile)
        print_row(
            case.title,
            format_step_time(seconds["micrograd_de"]),
            f"{seconds['pytorch'] / seconds['micrograd_de']:.1f}",
        )


def print_memory_table():
    row_count = 60_000
    batch_size = 10
    rng = np.random.default_rng(0)
    X = rng.random((row_count, 784))
    Y = rng.integers(10, size=row_count)

    def measure_training_time(epochs):
        model = MLP(784, [30, 10], seed=0)
        start_time = time.perf_counter()
        train(
            model,
            X,
            Y,
            loss=cross_entropy,
            lr=0.01,
            epochs=epochs,
            batch_size=batch_size,
            backend="matrix",
            progress=False,
        )
        return time.perf_counter() - start_time

    print_header(f"784-30-10 on {row_count:,} rows", "Time", "Peak memory beyond the data")
    for epochs in [1, 5]:
        seconds = measure_training_time(epochs)
        tracemalloc.start()  # in a second run, because tracing slows it down
        measure_training_time(epochs)
        _, peak_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        step_count = epochs * row_count // batch_size
        print_row(f"{step_count:,} steps", f"{seconds:.2f} s", f"{peak_bytes / 1e6:.0f} MB")


def print_tables():
    print_sgd_table()
    print_adam_table()
    print_memory_table()


if __name__ == "__main__":
    run_benchmark(measure=measure_case, compare=print_tables)
