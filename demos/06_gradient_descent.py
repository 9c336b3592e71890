"""Gradient descent on a cost with two parameters, where we can see the whole surface."""

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import SGD, Value


def compute_cost(u, v):
    """Two minima, of which the left one is lower. Takes Values or arrays."""
    return (u**2 - 1) ** 2 + 0.3 * u + 2 * (v - 0.5 * u) ** 2 + 0.306


def run_descent(start, lr, step_count=20, coordinate_descent=False):
    """Return the visited points. A step takes one forward and one backward pass.

    Coordinate descent updates one parameter in each step, in turn.
    """
    parameters = [Value(coordinate) for coordinate in start]
    path = [start]
    for step in range(step_count):
        if coordinate_descent:
            optimizer = SGD([parameters[step % 2]], lr)
        else:
            optimizer = SGD(parameters, lr)
        optimizer.zero_grad()
        compute_cost(*parameters).backward()
        optimizer.step()
        path.append([parameter.data for parameter in parameters])
    return np.array(path)


paths = {
    "η too small": run_descent((-0.3, 1.2), lr=0.005),
    "η right": run_descent((-0.3, 1.2), lr=0.08),
    "η too large": run_descent((-0.3, 1.2), lr=0.24),
    "a local minimum": run_descent((1.5, -1.2), lr=0.08),
    "one at a time": run_descent(
        (-1.4, 1.2), lr=0.08, step_count=8, coordinate_descent=True
    ),
    "all at once": run_descent((-1.4, 1.2), lr=0.08, step_count=8),
}

plt.rc("font", size=15)
figure, axes = plt.subplots(
    2, 3, figsize=(12, 7), sharex=True, sharey=True, layout="constrained"
)
u, v = np.meshgrid(np.linspace(-1.7, 1.7, 200), np.linspace(-1.5, 1.5, 200))
levels = np.geomspace(0.1, 12, 11)
for ax, (title, path) in zip(axes.flat, paths.items()):
    summary = f"cost {compute_cost(*path[-1]):.3f} after {len(path) - 1} passes"
    print(f"{title.replace('η', 'lr'):16} {summary}")
    ax.contour(u, v, compute_cost(u, v), levels=levels, colors="#9db2d1")
    ax.plot(path[:, 0], path[:, 1], marker="o", color="#c4161c", markersize=4)
    ax.plot(*path[0], marker="s", color="black")
    ax.set_title(f"{title}\n{summary}", fontsize=15)
figure.supxlabel("parameter u (the square marks the start)")
figure.supylabel("parameter v")
figure.savefig("06-descent.png")
print("wrote 06-descent.png")
