"""Overfitting, as a validation curve shows it, and weight decay against it.

A network with 673 parameters learns rents from 12 apartments, and with them their noise.
Weight decay adds λ·w to each gradient. That keeps the weights small, and the curve smooth.
"""

import matplotlib.pyplot as plt
import numpy as np

from micrograd_de import MLP, Adam, plot_cost, plot_fit, train

rng = np.random.default_rng(3)


def sample_rents(area):
    """Return rents in € for floor areas in m²: a smooth curve, plus noise."""
    return 200 + 1500 * np.tanh(area / 110) + rng.normal(0, 110, len(area))


def standardize_values(values, reference):
    """Scale `values` by the mean and the standard deviation of `reference`."""
    return (values - reference.mean()) / reference.std()


train_area = np.linspace(25, 140, 12)
validation_area = rng.uniform(25, 140, 40)
train_rent = sample_rents(train_area)
validation_rent = sample_rents(validation_area)

# In natural units, training fails: the data must be standardized first.
try:
    train(MLP(1, [8, 1], seed=1), train_area, train_rent, epochs=200)
except FloatingPointError as error:
    print("natural units:", error)

# Validation data is scaled by the training data's statistics, as new data would be.
X = standardize_values(train_area, reference=train_area)
Y = standardize_values(train_rent, reference=train_rent)
X_validation = standardize_values(validation_area, reference=train_area)
Y_validation = standardize_values(validation_rent, reference=train_rent)

figure, axes = plt.subplots(2, 2, figsize=(12, 8.5), sharey="row", layout="constrained")
print("weight decay  training cost  validation cost  lowest validation cost")
for (fit_ax, cost_ax), weight_decay in zip(axes.T, [0, 0.01]):
    model = MLP(1, [24, 24, 1], seed=1)
    history = train(
        model,
        X,
        Y,
        optimizer=Adam(model.parameters(), lr=0.003, weight_decay=weight_decay),
        epochs=1500,
        validation_data=(X_validation, Y_validation),
        backend="matrix",
    )
    print(
        f"{weight_decay:12.2f} {history.loss[-1]:14.4f} "
        f"{history.validation_loss[-1]:16.4f} {min(history.validation_loss):23.4f}"
    )

    fit_ax.scatter(
        X_validation, Y_validation, color="#d95f02", marker="x", label="validation"
    )
    plot_fit(model, X, Y, ax=fit_ax)
    fit_ax.set(xlabel="area, standardized", ylabel="rent, standardized")
    fit_ax.set_title(f"weight decay λ = {weight_decay}", fontsize=17)
    plot_cost(history, ax=cost_ax)
    cost_ax.set_yscale("linear")  # a log scale would flatten the validation curve's rise
    cost_ax.set_ylim(0, 0.12)
figure.savefig("14-overfitting.png")
print("wrote 14-overfitting.png")
