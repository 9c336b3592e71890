"""Vanishing gradients: each layer multiplies δ by σ′(z), at most ¼ for the sigmoid."""

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import MLP, half_squared_error

DEPTH = 10
WIDTH = 16
X = np.random.default_rng(0).normal(size=(40, WIDTH))


def get_delta(a):
    """Return δ = ∂C/∂z of the neuron with the activation `a`, whose only parent is z."""
    (z,) = a.parents
    return z.grad


def compute_mean_deltas(activation):
    """Return the mean |δ| in each hidden layer of an untrained network."""
    model = MLP(WIDTH, [WIDTH] * DEPTH + [1], activation, seed=0)
    *hidden_layers, output_layer = model.layers
    deltas = []  # deltas[sample][layer][neuron]
    for x in X:
        hidden_activations = []
        a = x
        for layer in hidden_layers:
            a = layer(a)
            hidden_activations.append(a)
        half_squared_error(output_layer(a), 1).backward()
        deltas.append([[get_delta(a) for a in layer] for layer in hidden_activations])
    return np.abs(deltas).mean(axis=(0, 2))


plt.rc("font", size=14)
figure, ax = plt.subplots(figsize=(8, 5), layout="constrained")
layer_numbers = range(1, DEPTH + 1)
print(f"mean |delta|   layer 1  layer {DEPTH}     ratio")
for activation, marker in [("sigmoid", "o"), ("tanh", "s"), ("relu", "^")]:
    delta = compute_mean_deltas(activation)
    print(f"{activation:12} {delta[0]:9.1e} {delta[-1]:9.1e} {delta[0] / delta[-1]:9.2g}")
    ax.semilogy(layer_numbers, delta, marker=marker, linewidth=2.5, label=activation)
ax.set(xlabel="layer (δ travels from right to left)", ylabel="mean |δ|")
ax.legend()
figure.savefig("16-vanishing.png")
print("wrote 16-vanishing.png")
