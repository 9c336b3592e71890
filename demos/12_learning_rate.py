"""Too large a learning rate: the cost rises, and may never come back down.

A step overshoots the minimum if η exceeds 1/C″, with C″ the curvature of the cost. Above
2/C″ it lands higher than it started, where the gradient and so the next step are larger.
"""

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import MLP, plot_cost, train

X = np.linspace(-2, 2, 30)
Y = np.sin(2 * X)
EPOCH_COUNT = 60
LEARNING_RATES = [0.01, 0.2, 0.3, 0.5]

successful_runs = {}
failed_runs = {}
for lr in LEARNING_RATES:
    model = MLP(1, [16, 1], seed=0)  # the same initial weights for each run
    history = train(model, X, Y, lr=lr, epochs=EPOCH_COUNT, raise_on_failure=False)
    increase_count = np.count_nonzero(np.diff(history.loss) > 0)
    print(f"lr {lr}: final cost {history.loss[-1]:.3g}, after {increase_count} increases")
    if history.failure:
        failed_runs[f"η = {lr}"] = history
    else:
        successful_runs[f"η = {lr}"] = history

# By default, a failed run raises an error and restores the initial weights.
try:
    train(MLP(1, [16, 1], seed=0), X, Y, lr=LEARNING_RATES[-1], epochs=EPOCH_COUNT)
except FloatingPointError as error:
    print("FloatingPointError:", error)

figure, axes = plt.subplots(1, 2, figsize=(12, 5), layout="constrained")
plot_cost(successful_runs, ax=axes[0])
axes[0].set_title("slow, fast, and unstable", fontsize=17)
plot_cost(failed_runs, ax=axes[1])
axes[1].set_title("diverging", fontsize=17)
figure.savefig("12-learning-rate.png")
print("wrote 12-learning-rate.png")
