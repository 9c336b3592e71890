"""SGD, momentum and Adam on a spiral, from the same initial weights.

A learning rate that suits one optimizer can be far too large or too small for another.
So a fair comparison tries several for each, and keeps the best.
"""

from dataclasses import dataclass
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import (
    MLP,
    SGD,
    Adam,
    binary_cross_entropy,
    plot_boundary,
    plot_cost,
    predict,
    train,
)
from micrograd_de.cli.datasets import make_spiral

X, Y = make_spiral()
OPTIMIZERS = {"SGD": SGD, "momentum": partial(SGD, momentum=0.9), "Adam": Adam}
LEARNING_RATES = [0.01, 0.03, 0.1, 0.3, 1, 3]
EPOCH_COUNT = 200


@dataclass
class Run:
    """A trained model, with its learning rate and its cost in each epoch."""

    model: MLP
    lr: float
    costs: list[float]


def train_model(make_optimizer, lr):
    """Train a new network on the full batch, and return the Run even if it fails."""
    model = MLP(2, [16, 16, 1], seed=0)
    history = train(
        model,
        X,
        Y,
        loss=binary_cross_entropy,
        optimizer=make_optimizer(model.parameters(), lr=lr),
        epochs=EPOCH_COUNT,
        backend="matrix",
        raise_on_failure=False,
    )
    return Run(model, lr, history.loss)


print(f"Cost after {EPOCH_COUNT} epochs")
print(f"{'lr':8}" + "".join(f"{lr:9}" for lr in LEARNING_RATES))
best_runs = {}
for name, make_optimizer in OPTIMIZERS.items():
    runs = [train_model(make_optimizer, lr) for lr in LEARNING_RATES]
    print(f"{name:8}" + "".join(f"{run.costs[-1]:9.4f}" for run in runs))
    best_runs[name] = min(runs, key=lambda run: run.costs[-1])

figure, axes = plt.subplot_mosaic(
    [list(OPTIMIZERS), ["cost", "cost", "cost"]], figsize=(12, 8.5), layout="constrained"
)
for name, run in best_runs.items():
    predictions = predict(run.model, X)[:, 0] > 0  # a positive logit means class 1
    print(f"best {name}: lr {run.lr}, training accuracy {np.mean(predictions == Y):.1%}")
    plot_boundary(run.model, X, Y, ax=axes[name])
    axes[name].set_title(f"{name}, η = {run.lr}", fontsize=17)
    axes[name].get_legend().remove()
plot_cost({name: run.costs for name, run in best_runs.items()}, ax=axes["cost"])
figure.savefig("13-optimizers.png")
print("wrote 13-optimizers.png")
