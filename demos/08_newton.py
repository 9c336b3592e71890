"""Newton's step beside the gradient step: the curvature replaces the learning rate.

The gradient step is −η C′. Newton's is −C′/C″, to the minimum of the parabola that fits
C at the current weight. The engine gives C′, and a central difference of C′ gives C″.
"""

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import Value

INITIAL_W = 2.0
LR = 0.05
ARROW_HEIGHT = 0.3


def compute_cost(w):
    """Return C(w), which is lowest at w = ln 2. Takes a number, a Value or an array."""
    return np.exp(w) - 2 * w


def compute_derivative(point):
    """Return C′ at `point`, by backpropagation."""
    w = Value(point)
    compute_cost(w).backward()
    return w.grad


def compute_curvature(point, h=1e-5):
    """Return C″ at `point`, by a central difference of C′."""
    return (compute_derivative(point + h) - compute_derivative(point - h)) / (2 * h)


initial_cost = compute_cost(INITIAL_W)
derivative = compute_derivative(INITIAL_W)
curvature = compute_curvature(INITIAL_W)
print(f"derivative and curvature: {derivative:.4f}, {curvature:.4f}")

gradient_w = INITIAL_W - LR * derivative
newton_w = INITIAL_W - derivative / curvature
for method, new_w in [("gradient", gradient_w), ("Newton", newton_w)]:
    print(f"{method}: to w = {new_w:.4f}, where the cost is {compute_cost(new_w):.4f}")

w = np.linspace(0, 2.4, 100)
tangent = initial_cost + derivative * (w - INITIAL_W)
parabola = tangent + curvature / 2 * (w - INITIAL_W) ** 2


def plot_step(ax, new_w, approximation, label):
    """Draw the cost, its `approximation` at INITIAL_W, and the step to `new_w`."""
    ax.plot(w, compute_cost(w), color="#1a56b0", linewidth=4, label="cost C")
    ax.plot(w, approximation, linestyle="--", color="#d95f02", linewidth=3, label=label)
    heights = [initial_cost, np.interp(new_w, w, approximation)]
    ax.vlines([INITIAL_W, new_w], ARROW_HEIGHT, heights, colors="gray", linestyles=":")
    ax.plot(INITIAL_W, initial_cost, marker="s", color="black", markersize=11)
    ax.plot(new_w, compute_cost(new_w), marker="o", color="black", markersize=11)
    ax.annotate(
        "",
        xy=(new_w, ARROW_HEIGHT),
        xytext=(INITIAL_W, ARROW_HEIGHT),
        arrowprops={"color": "#c4161c"},
    )
    ax.set(xlabel="weight w", ylim=(0, 6))
    ax.legend(loc="upper center")


plt.rc("font", size=17)
figure, axes = plt.subplots(1, 2, figsize=(12, 5.5), sharey=True, layout="constrained")
plot_step(axes[0], gradient_w, tangent, label="tangent")
axes[0].set_title(f"gradient: Δw = −η C′ with η = {LR}")
plot_step(axes[1], newton_w, parabola, label="parabola")
axes[1].set_title("Newton: Δw = −C′ / C″")
figure.savefig("08-newton.png")
print("wrote 08-newton.png")
