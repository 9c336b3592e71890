"""The overhead of `train` on the scalar backend, against the bare loop in sgd.py."""

import timeit
import tracemalloc

import numpy as np
from harness import format_layer_sizes, print_header, print_row

from micrograd_de import MLP, SGD, half_squared_error, train
from micrograd_de.sgd import run_epoch

ROUND_COUNT = 5
SAMPLES_PER_RUN = 3000
LR = 0.01


def make_samples(sizes, sample_count):
    """Return random inputs X and targets Y for a network with the layer `sizes`."""
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (sample_count, sizes[0]))
    Y = rng.uniform(-1, 1, (sample_count, sizes[-1]))
    return X, Y


def measure_time(function):
    """Return the seconds that one call takes, with the garbage collector on."""
    return timeit.timeit(function, setup="gc.enable()", number=1)


def print_overhead(sizes, batch_size):
    """Print the time of a full-batch step of `train`, and its ratio to the bare loop's."""
    model = MLP(sizes[0], sizes[1:], seed=0)
    X, Y = make_samples(sizes, batch_size)
    step_count = SAMPLES_PER_RUN // batch_size
    batch = list(zip(X.tolist(), Y.tolist()))
    batches = [batch for _ in range(step_count)]
    optimizer = SGD(model.parameters(), LR)

    def run_train():
        train(model, X, Y, lr=LR, epochs=step_count, progress=False)

    def run_baseline():
        run_epoch(model, half_squared_error, optimizer, batches)

    train_times = []
    baseline_times = []
    for _ in range(ROUND_COUNT):
        train_times.append(measure_time(run_train))
        baseline_times.append(measure_time(run_baseline))
    print_row(
        f"{format_layer_sizes(sizes)}, batch of {batch_size:,}",
        f"{1000 * min(train_times) / step_count:.3g} ms",
        f"{min(train_times) / min(baseline_times):.2f}",
    )


def print_peak_memory(sizes, batch_size):
    """Print the peak memory that one full-batch step of `train` allocates."""
    model = MLP(sizes[0], sizes[1:], seed=0)
    X, Y = make_samples(sizes, batch_size)
    tracemalloc.start()
    train(model, X, Y, lr=LR, epochs=1, progress=False)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    title = f"{format_layer_sizes(sizes)}, batch of {batch_size:,}"
    print_row(title, f"{peak_bytes / 1e6:.1f} MB")


if __name__ == "__main__":
    print_header("A step of", "`train`", "÷ the bare loop")
    print_overhead([2, 4, 1], batch_size=4)
    print_overhead([2, 16, 16, 1], batch_size=100)
    print_overhead([64, 32, 10], batch_size=1000)

    print_header("Peak memory beyond data and model", "`train`")
    print_peak_memory([784, 30, 10], batch_size=300)
