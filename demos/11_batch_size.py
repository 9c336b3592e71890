"""Watch a boundary form. In the same epochs, smaller batches take more, noisier steps."""

from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import PillowWriter
from sklearn.datasets import make_moons

from micrograd_de import MLP, binary_cross_entropy, plot_boundary, predict, train

X, Y = make_moons(200, noise=0.15, random_state=0)
BATCH_SIZES = {"one sample": 1, "mini-batch": 10, "full batch": len(X)}
FRAME_EPOCHS = [1, 2, 3, 5, 8, 12, 17, 23, 30, 40, 50, 65, 80]

models = {name: MLP(2, [8, 8, 1], seed=0) for name in BATCH_SIZES}
costs = {name: [] for name in BATCH_SIZES}

figure, axes = plt.subplots(1, 3, figsize=(12, 4.2), sharey=True)
figure.subplots_adjust(left=0.07, bottom=0.15, right=0.99, top=0.9, wspace=0.05)
writer = PillowWriter(fps=2)
with writer.saving(figure, "11-moons.gif", dpi=90):
    for previous_epoch, epoch in pairwise([0, *FRAME_EPOCHS]):
        for ax, (name, batch_size) in zip(axes, BATCH_SIZES.items()):
            history = train(
                models[name],
                X,
                Y,
                loss=binary_cross_entropy,
                lr=0.1,
                epochs=epoch - previous_epoch,
                batch_size=batch_size,
                seed=epoch,
                backend="matrix",
            )
            costs[name].extend(history.loss)

            ax.clear()
            plot_boundary(models[name], X, Y, ax=ax)
            ax.set_title(f"{name}, epoch {epoch}", fontsize=17)
            ax.get_legend().remove()
            ax.label_outer()
        writer.grab_frame()

print(f"{'':10}  steps  final cost  accuracy  epochs in which the cost rose")
for name, batch_size in BATCH_SIZES.items():
    step_count = FRAME_EPOCHS[-1] * len(X) // batch_size
    final_cost = costs[name][-1]
    predictions = predict(models[name], X)[:, 0] > 0  # a positive logit means class 1
    accuracy = np.mean(predictions == Y)
    increase_count = np.count_nonzero(np.diff(costs[name]) > 0)
    print(f"{name} {step_count:6} {final_cost:11.3f} {accuracy:9.1%} {increase_count:29}")
print("wrote 11-moons.gif")
