"""The cost of one neuron, a = σ(w·x − Θ), over its weight and its threshold."""

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import Value, half_squared_error

SAMPLES = [(-1, 0.1), (0.5, 0.5), (2, 0.9)]  # x and y: the neuron should switch at x = 0.5
LR = 3
STEP_COUNT = 40


def compute_cost(w, theta):
    """Return the neuron's half squared error, summed over the samples."""
    cost = 0
    for x, y in SAMPLES:
        a = (w * x - theta).sigmoid()
        cost += half_squared_error(a, y)
    return cost


w = Value(-1.5)
theta = Value(-2)
path = [(w.data, theta.data)]
for _ in range(STEP_COUNT):
    w.grad = 0.0
    theta.grad = 0.0
    compute_cost(w, theta).backward()
    w.data -= LR * w.grad
    theta.data -= LR * theta.grad
    path.append((w.data, theta.data))
print(f"end: w = {w:.2f}, theta = {theta:.2f}, cost {compute_cost(w, theta):.4f}")

grid = np.linspace(-3, 4, 80)
surface = [[compute_cost(Value(w), theta).data for w in grid] for theta in grid]
levels = [0, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9]  # finer at the minimum
colors = plt.cm.Blues(np.linspace(0, 1, len(levels) - 1))

plt.rc("font", size=17)
figure, ax = plt.subplots(figsize=(8, 6.5), layout="constrained")
contours = ax.contourf(grid, grid, surface, levels=levels, colors=colors)
figure.colorbar(contours, label="cost C", ticks=levels, format="%g")
path_w, path_theta = zip(*path)
ax.plot(path_w, path_theta, marker="o", color="#c4161c", linewidth=2.5)
ax.plot(*path[0], marker="s", color="black", markersize=12, markeredgecolor="white")
ax.set(xlabel="weight w", ylabel="threshold Θ = −b", aspect="equal")
ax.set_title(f"{STEP_COUNT} steps with η = {LR}, from the square")
figure.savefig("07-surface.png")
print("wrote 07-surface.png")
