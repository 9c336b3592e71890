"""Three algorithms for the same gradient, and the multiplications that each one does.

The sum over paths is the chain rule multiplied out. Forward mode makes one pass for each
parameter. Reverse mode, which is backpropagation, makes one pass in all.
"""

from functools import cache

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import MLP, half_squared_error

DEPTHS = range(2, 11)
HIDDEN_WIDTH = 3


def sum_over_paths(node, parameters, path=()):
    """Compute one complete product of local derivatives for each path to a parameter."""
    if node in parameters:
        product = 1.0
        for local_grad in path:
            product = local_grad * product
        node.grad += product
    for parent, local_grad in zip(node.parents, node.local_grads):
        sum_over_paths(parent, parameters, path=(*path, local_grad))


def run_forward_mode(cost, parameters):
    """For each parameter w, propagate ∂node/∂w from w to the cost."""

    @cache  # so that a pass computes each node once
    def compute_tangent(node, w):
        """Return ∂node/∂w."""
        if node is w:
            return 1.0
        tangent = 0.0
        for parent, local_grad in zip(node.parents, node.local_grads):
            parent_tangent = compute_tangent(parent, w)
            if parent_tangent != 0:  # a parent that does not depend on w costs nothing
                tangent += local_grad * parent_tangent
        return tangent

    for w in parameters:
        w.grad = compute_tangent(cost, w)


def run_reverse_mode(cost, parameters):
    """Propagate ∂cost/∂node, the stored δ, from the cost to all parameters at once."""
    cost.backward()


ALGORITHMS = {
    "sum over paths": sum_over_paths,
    "forward mode": run_forward_mode,
    "reverse mode": run_reverse_mode,
}


class CountingFloat(float):
    """A local derivative that counts how often it is multiplied."""

    multiplication_count = 0

    def __mul__(self, other):
        CountingFloat.multiplication_count += 1
        return float(self) * other


def count_multiplications(algorithm, layer_sizes):
    """Return the number of multiplications that `algorithm` does, and its gradient."""
    model = MLP(1, layer_sizes, activation="sigmoid", output="sigmoid", bias=False, seed=0)
    cost = half_squared_error(model([0.8]), 0)
    for node in cost.topological_order():
        node.local_grads = [CountingFloat(local_grad) for local_grad in node.local_grads]
    CountingFloat.multiplication_count = 0
    algorithm(cost, set(model.parameters()))
    return CountingFloat.multiplication_count, [w.grad for w in model.parameters()]


networks = {"1-1-1-1": [1, 1, 1], "1-3-2-1": [3, 2, 1]}
for depth in DEPTHS:
    networks[f"{depth} layers"] = [HIDDEN_WIDTH] * (depth - 1) + [1]

print(f"{'network':10}" + "".join(f"{name:>16}" for name in ALGORITHMS))
counts = {}
max_difference = 0.0
for network_name, layer_sizes in networks.items():
    gradients = []
    row_text = f"{network_name:10}"
    for algorithm_name, algorithm in ALGORITHMS.items():
        count, gradient = count_multiplications(algorithm, layer_sizes)
        counts[network_name, algorithm_name] = count
        gradients.append(gradient)
        row_text += f"{count:16}"
    print(row_text)
    max_difference = max(max_difference, np.ptp(gradients, axis=0).max())
print(f"largest difference between the gradients: {max_difference:.1e}")

plt.rc("font", size=14)
figure, ax = plt.subplots(figsize=(8, 5), layout="constrained")
for algorithm_name, marker in zip(ALGORITHMS, ["^", "s", "o"]):
    curve = [counts[f"{depth} layers", algorithm_name] for depth in DEPTHS]
    ax.semilogy(DEPTHS, curve, marker=marker, linewidth=2.5, label=algorithm_name)
ax.set_xlabel(f"layers, of {HIDDEN_WIDTH} neurons each before the output")
ax.set_ylabel("multiplications")
ax.legend()
figure.savefig("04-work.png")
print("wrote 04-work.png")
