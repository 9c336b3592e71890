"""Regenerate the images of docs/graphs.md and the README's two diagrams."""

import random
from pathlib import Path

from micrograd_de import (
    MLP,
    Value,
    animate_backward,
    cross_entropy,
    draw_dot,
    half_squared_error,
)

IMAGE_DIRECTORY = Path(__file__).parent


def build_neuron():
    """Return tanh(w·x + b), the README's first example."""
    w = Value(-3, label="w")
    x = Value(2, label="x")
    b = Value(6.5, label="b")
    return (w * x + b).tanh()


def build_sample_loss():
    """Return the loss of a 2-3-1 network on one sample."""
    return half_squared_error(MLP(2, [3, 1], seed=1)([0.5, -1]), 1)


def build_sigmoid_neuron():
    """Return σ(w0·x0 + w1·x1 + w2) from elementary operations."""
    w0, w1, w2 = (Value(data, label=f"w{i}") for i, data in enumerate([2, -3, -3]))
    x0, x1 = (Value(data, label=f"x{i}") for i, data in enumerate([-1, -2]))
    return 1 / (1 + (-(w0 * x0 + w1 * x1 + w2)).exp())


def build_shared_node():
    """Return y = h·h + h with h = 3x."""
    h = 3 * Value(2, label="x")
    h.label = "h"
    y = h * h + h
    y.label = "y"
    return y


def build_classifier_loss():
    """Return the mean cross-entropy of a 64-32-10 network on 100 random samples."""
    rng = random.Random(0)
    model = MLP(64, [32, 10], "relu", seed=0)
    samples = [[rng.uniform(-1, 1) for _ in range(64)] for _ in range(100)]
    return sum(cross_entropy(model(x), rng.randrange(10)) for x in samples) / len(samples)


def build_rnn_loss():
    """Return the loss of an RNN after 60 steps, written without `dot` or a Module."""
    rng = random.Random(0)
    width = 6
    W = [
        [Value(rng.uniform(-0.6, 0.6), label=f"W[{i}][{j}]") for j in range(1 + width)]
        for i in range(width)
    ]
    h = [0.0] * width
    for _ in range(60):
        inputs = [rng.uniform(-1, 1), *h]
        h = [sum(w * x for w, x in zip(row, inputs)).tanh() for row in W]
    return (sum(h) - 1) ** 2


def save_diagram(name, output, dpi=96, **options):
    """Differentiate `output`, and write its diagram to the file `name`."""
    output.backward()
    print("wrote", draw_dot(output, **options).render(IMAGE_DIRECTORY / name, dpi=dpi))


if __name__ == "__main__":
    save_diagram("neuron.png", build_neuron())
    save_diagram("graph-network.png", build_sample_loss(), dpi=72)
    save_diagram("graph-circuit.png", build_sigmoid_neuron(), style="circuit", precision=2)
    save_diagram("graph-paths.png", build_shared_node(), highlight="x")
    save_diagram("graph-summary.png", build_classifier_loss())
    save_diagram("graph-rnn.png", build_rnn_loss())
    print("wrote", *animate_backward(build_neuron()).save(IMAGE_DIRECTORY / "backward.gif"))
