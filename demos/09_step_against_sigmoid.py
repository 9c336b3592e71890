"""XOR with the step function and with the sigmoid: with a derivative of 0, nothing learns.

As in the lecture, each neuron has a threshold: z = Σ w·a − Θ. The library stores
a bias b, and we choose the sign Θ = −b. The cost is the half squared error.
"""

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import MLP, Value, half_squared_error, plot_cost, predict, train

ACTIVATIONS = {"step": Value.step, "sigmoid": Value.sigmoid}
# Two intervals, so that no line is drawn across the step's discontinuity at 0.
INTERVALS = [np.linspace(-6, -1e-9, 100), np.linspace(0, 6, 100)]
X = [[0, 0], [0, 1], [1, 0], [1, 1]]
Y = [0, 1, 1, 0]
INITIAL_THRESHOLD = 0.5

# First, both functions with the derivatives that backward() computes.
plt.rc("font", size=17)
figure, axes = plt.subplots(1, 2, figsize=(11, 4.8), sharey=True, layout="constrained")
for ax, (name, activation) in zip(axes, ACTIVATIONS.items()):
    max_derivative = 0.0
    for interval in INTERVALS:
        inputs = [Value(z) for z in interval]
        outputs = [activation(z) for z in inputs]
        sum(outputs).backward()  # each input reaches the sum through its own output only
        derivatives = [z.grad for z in inputs]
        max_derivative = max(max_derivative, *derivatives)
        ax.plot(interval, [a.data for a in outputs], color="#1a56b0", linewidth=5)
        ax.plot(interval, derivatives, linestyle="--", color="#d95f02", linewidth=3)
    ax.set(title=name, xlabel="net input z", yticks=[0, 0.25, 0.5, 0.75, 1])
    ax.grid(alpha=0.3)
    print(f"largest derivative of the {name}: {max_derivative:g}")
axes[0].legend(["activation σ(z)", "derivative σ′(z)"], loc="center left")
figure.savefig("09-derivatives.png")

# Then the same network with each of them, from the same initial weights.
figure, axes = plt.subplots(1, 2, figsize=(11, 4.5), sharey=True, layout="constrained")
for ax, name in zip(axes, ACTIVATIONS):
    model = MLP(2, [3, 1], activation=name, output=name, seed=1)
    neurons = [*layer.neurons for layer in model.layers]
    for neuron in neurons:
        neuron.b.data = -INITIAL_THRESHOLD

    initial_values = np.array([parameter.data for parameter in model.parameters()])
    history = train(model, X, Y, half_squared_error, lr=2, epochs=1500, reduction="sum")
    final_values = np.array([parameter.data for parameter in model.parameters()])

    changed_count = np.count_nonzero(final_values != initial_values)
    predictions = predict(model, X)[:, 0]
    correct_count = np.count_nonzero(predictions.round() == Y)
    thresholds = [-neuron.b.data for neuron in neurons]
    print(f"{name}: {changed_count} of {len(final_values)} parameters changed")
    print(f"  {correct_count} of 4 rows correct, with outputs {predictions.round(2)}")
    print("  thresholds:", ", ".join(f"{theta:.2f}" for theta in thresholds))

    plot_cost(history, ax=ax)
    ax.set_title(name, fontsize=17)
figure.savefig("09-step-sigmoid.png")
print("wrote 09-derivatives.png and 09-step-sigmoid.png")
