"""The time of `draw_dot`'s summary against that of the forward and backward pass.

The summary's time covers the analysis and the DOT source. Graphviz's time is listed
beside it, and does not grow with the graph. Each figure is the least CPU time of several
runs in a fresh process.
"""

import random
import re
import time

import harness

from micrograd_de import MLP, Value, cross_entropy, draw_dot
from micrograd_de.common.graph import sort_topologically

NODE_COUNTS = (1_000, 10_000, 100_000, 1_000_000)
NODES_PER_MEASUREMENT = 300_000  # a small graph is timed more often
MIN_RUN_COUNT = 2
MAX_RUN_COUNT = 20


def prepare_classifier(node_count):
    """A 16-16-10 network with a cross-entropy: about 130 nodes for each sample."""
    rng = random.Random(0)
    model = MLP(16, [16, 10], "relu", seed=0)
    sample_count = (node_count - len(model.parameters())) // 130
    samples = [[rng.random() for _ in range(16)] for _ in range(sample_count)]
    return lambda: sum(cross_entropy(model(x), 3) for x in samples)


def prepare_rnn(node_count):
    """An RNN of width 4 written with `sum(w * x ...)`: 50 nodes for each step."""
    rng = random.Random(0)
    W = [[Value(rng.uniform(-0.5, 0.5)) for _ in range(5)] for _ in range(4)]
    sequence = [rng.random() for _ in range(node_count // 50)]

    def forward():
        h = [0.0] * 4
        for x in sequence:
            h = [sum(w * v for w, v in zip(row, [x, *h])).tanh() for row in W]
        return sum(h)

    return forward


def prepare_chain(node_count):
    """A chain of tanh, in which each node is a group of its own."""

    def forward():
        node = Value(0.5)
        for _ in range(node_count):
            node = node.tanh()
        return node

    return forward


def prepare_sum(node_count):
    """A plain sum of leaves."""
    leaves = [Value(float(index)) for index in range(node_count // 2)]
    return lambda: sum(leaves)


def prepare_wide_network(node_count):
    """One sample through a wide network, so nearly every node is a labeled weight."""
    width = round(node_count**0.5)
    model = MLP(width, [width, 1], seed=0)
    return lambda: model([0.01] * width)


MODELS = {
    "classifier": prepare_classifier,
    "RNN": prepare_rnn,
    "chain": prepare_chain,
    "sum": prepare_sum,
    "wide network": prepare_wide_network,
}


def measure_graph(model_name, node_count):
    """Return the actual number of nodes, and the three times in seconds."""
    forward = MODELS[model_name](node_count)
    run_count = min(max(NODES_PER_MEASUREMENT // node_count, MIN_RUN_COUNT), MAX_RUN_COUNT)
    pass_times = []
    summary_times = []
    for _ in range(run_count):
        output = None  # frees the previous graph outside the timed part
        start = time.process_time()
        output = forward()
        output.backward()
        pass_times.append(time.process_time() - start)
        re.purge()  # a single call finds no compiled label pattern either
        start = time.process_time()
        diagram = draw_dot(output)
        summary_times.append(time.process_time() - start)
    start = time.perf_counter()  # Graphviz runs in another process
    diagram.pipe("svg")
    graphviz_time = time.perf_counter() - start
    return (
        len(sort_topologically([output])),
        min(pass_times),
        min(summary_times),
        graphviz_time,
    )


def print_tables():
    """Print a table with a row for each model and size."""
    harness.print_header(
        "Graph", "Nodes", "Forward and backward", "Summary", "Ratio", "Graphviz"
    )
    for model_name in MODELS:
        for node_count in NODE_COUNTS:
            result = harness.run_in_subprocess(__file__, model_name, node_count)
            actual_count, pass_time, summary_time, graphviz_time = result
            harness.print_row(
                model_name,
                f"{actual_count:,}",
                f"{1000 * pass_time:,.1f} ms",
                f"{1000 * summary_time:,.1f} ms",
                f"{summary_time / pass_time:.1f}",
                f"{1000 * graphviz_time:.0f} ms",
            )


if __name__ == "__main__":
    harness.run_benchmark(measure=measure_graph, compare=print_tables)
