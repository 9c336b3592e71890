"""The scalar engine against micrograd 0.1.0, on the same user code.

Each measurement has a fresh process, with the garbage collector on. The engines
alternate for a few rounds, and each one's median round counts. A round is the mean
of several runs, because the collector makes some runs much slower than others.
"""

import math
import random
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import batched
from statistics import median

from harness import print_header, print_row, run_benchmark, run_in_subprocess
lazy import micrograd.engine
lazy import micrograd.nn

lazy import micrograd_de

ROUND_COUNT = 5
MIN_ROUND_SECONDS = 1.5
MIN_RUNS_PER_ROUND = 4


@dataclass
class Engine:
    """A library's Value, and its constructor of a ReLU network with a linear output."""

    Value: type
    MLP: Callable


@dataclass
class Measurement:
    """The time and the peak memory of one run of a workload."""

    seconds: float
    peak_bytes: int


def load_engine(name):
    """Import the library `name`, and not the other one."""
    if name == "micrograd":
        return Engine(micrograd.engine.Value, micrograd.nn.MLP)
    return Engine(micrograd_de.Value, partial(micrograd_de.MLP, activation="relu"))


def sample_moon_point(rng, label, input_count):
    """Return a point on one of two noisy half moons. Further inputs are only noise."""
    angle = rng.uniform(0, math.pi)
    shift = (1 - label) / 2
    point = [label * math.cos(angle) + shift, label * math.sin(angle) + shift / 2]
    point.extend(0.0 for _ in range(input_count - 2))
    return [coordinate + rng.gauss(0, 0.1) for coordinate in point]


def sum_pairwise(terms):
    """Add `terms` in a balanced tree, which is shallow enough for micrograd's recursion."""
    while len(terms) > 1:
        terms = [sum(pair[1:], start=pair[0]) for pair in batched(terms, 2, strict=False)]
    return terms[0]


# Each make_* function returns a workload: a function that does one run, and returns the
# numbers on which the engines must agree.


def make_mlp_step(engine, sizes, sample_count):
    """One full-batch step with the hinge loss: forward, backward and update."""
    Value = engine.Value
    rng = random.Random(0)
    model = engine.MLP(sizes[0], sizes[1:])
    for parameter in model.parameters():
        parameter.data = rng.uniform(-0.5, 0.5)
    Y = [(-1) ** index for index in range(sample_count)]
    X = [sample_moon_point(rng, label, input_count=sizes[0]) for label in Y]

    def run_workload():
        scores = [model([Value(x) for x in point]) for point in X]
        cost = sum((1 + -y * score).relu() for y, score in zip(Y, scores)) / len(Y)
        model.zero_grad()
        cost.backward()
        for parameter in model.parameters():
            parameter.data -= 0.1 * parameter.grad
        return [cost.data, *(parameter.grad for parameter in model.parameters())]

    return run_workload


def make_small_expression(engine):
    """Three leaves and seven operations: ten nodes."""
    Value = engine.Value

    def run_workload():
        a = Value(2.0)
        b = Value(-3.0)
        c = Value(10.0)
        d = a * b + c
        result = ((d - a) * b / c + d).relu()
        result.backward()
        return [result.data, a.grad, b.grad, c.grad]

    return run_workload


def make_tree(engine, node_count):
    """Four nodes for each leaf, with + and * only: micrograd's best case."""
    Value = engine.Value
    leaf_count = node_count // 4

    def run_workload():
        leaves = [Value(index / leaf_count) for index in range(leaf_count)]
        result = sum_pairwise([x * x + x for x in leaves])
        result.backward()
        return [result.data, leaves[-1].grad]

    return run_workload


def make_line_fit(engine, point_count):
    """The mean squared error of a line: seven nodes for each point."""
    Value = engine.Value

    def run_workload():
        w = Value(0.5)
        b = Value(-1.0)
        errors = [w * (i / point_count) + b - (i % 3) for i in range(point_count)]
        result = sum_pairwise([error**2 for error in errors]) / point_count
        result.backward()
        return [result.data, w.grad, b.grad]

    return run_workload


def make_chain(engine, node_count):
    """Repeated multiplication: a graph that is as deep as it is large."""

    def run_workload():
        x = engine.Value(1.0)
        y = x
        for _ in range(node_count):
            y = y * x
        y.backward()
        return [y.data, x.grad]

    return run_workload


COMPARED_WORKLOADS = {
    "2-16-16-1 step, 100 points": partial(
        make_mlp_step, sizes=[2, 16, 16, 1], sample_count=100
    ),
    "2-32-8-1 step, 30 points": partial(
        make_mlp_step, sizes=[2, 32, 8, 1], sample_count=30
    ),
    "3-14-18-1 step, 50 points": partial(
        make_mlp_step, sizes=[3, 14, 18, 1], sample_count=50
    ),
    "2-4-1 step, 4 points": partial(make_mlp_step, sizes=[2, 4, 1], sample_count=4),
    "arithmetic, 10 nodes": make_small_expression,
    "arithmetic, 4,200 nodes: a line's cost": partial(make_line_fit, point_count=600),
    "arithmetic, 4,000 nodes: + and * only": partial(make_tree, node_count=4000),
}
LARGE_GRAPHS = {
    "tree of 100,000 nodes": partial(make_tree, node_count=100_000),
    "tree of 1,000,000 nodes": partial(make_tree, node_count=1_000_000),
    "chain of 100,000 nodes": partial(make_chain, node_count=100_000),
    "chain of 1,000,000 nodes": partial(make_chain, node_count=1_000_000),
}
WORKLOADS = COMPARED_WORKLOADS | LARGE_GRAPHS


def measure_time(run_workload):
    """Return the mean seconds of a run after one warm-up run, and that run's result."""
    result = run_workload()
    run_count = 0
    elapsed = 0.0
    start_time = time.perf_counter()
    while elapsed < MIN_ROUND_SECONDS or run_count < MIN_RUNS_PER_ROUND:
        run_workload()
        run_count += 1
        elapsed = time.perf_counter() - start_time
    return {"seconds": elapsed / run_count, "result": result}


def measure_memory(run_workload):
    """Return the peak of the bytes that one run allocates."""
    tracemalloc.start()
    run_workload()
    _, peak_bytes = tracemalloc.get_traced_memory()
    return peak_bytes


METRICS = {"time": measure_time, "memory": measure_memory}


def measure_workload(engine_name, title, metric):
    """Take one measurement. This runs in a subprocess."""
    run_workload = WORKLOADS[title](load_engine(engine_name))
    return METRICS[metric](run_workload)


def profile_workload(title, engine_names, round_count=ROUND_COUNT):
    """Return a Measurement for each engine, and check that their results agree."""
    rounds = {name: [] for name in engine_names}
    for _ in range(round_count):
        for name in engine_names:
            rounds[name].append(run_in_subprocess(__file__, name, title, "time"))

    results = [rounds[name][0]["result"] for name in engine_names]
    for numbers in zip(*results, strict=True):
        assert math.isclose(min(numbers), max(numbers), abs_tol=1e-12), (title, numbers)

    return [
        Measurement(
            seconds=median(timing["seconds"] for timing in rounds[name]),
            peak_bytes=run_in_subprocess(__file__, name, title, "memory"),
        )
        for name in engine_names
    ]


def print_tables():
    print_header("Workload", "micrograd", "micrograd_de", "Speed-up", "Peak memory, ratio")
    for title in COMPARED_WORKLOADS:
        baseline, candidate = profile_workload(title, ["micrograd", "micrograd_de"])
        print_row(
            title,
            f"{baseline.seconds * 1e3:.4g} ms",
            f"{candidate.seconds * 1e3:.3g} ms",
            f"{baseline.seconds / candidate.seconds:.1f}×",
            f"1/{baseline.peak_bytes / candidate.peak_bytes:.1f}",
        )

    print_header("Graph", "Time per node", "Memory per node")
    for title, make_workload in LARGE_GRAPHS.items():
        node_count = make_workload.keywords["node_count"]
        (measurement,) = profile_workload(title, ["micrograd_de"], round_count=1)
        print_row(
            title,
            f"{measurement.seconds / node_count * 1e6:.2f} µs",
            f"{measurement.peak_bytes / node_count:.0f} bytes",
        )


if __name__ == "__main__":
    run_benchmark(measure=measure_workload, compare=print_tables)
