"""Handwritten digits, twice: the matrix backend is the same computation, only faster."""

import math
import time

import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from micrograd_de import MLP, cross_entropy, predict, train

COLUMN_COUNT = 7

pixels, digits = load_digits(return_X_y=True)  # 8×8 pixels, each from 0 to 16
scaled_pixels = pixels / 8 - 1  # from −1 to 1
X_train, X_test, Y_train, Y_test = train_test_split(scaled_pixels, digits, random_state=0)

weights = {}
for backend in ["scalar", "matrix"]:
    model = MLP(64, [24, 10], activation="relu", seed=0)
    start_time = time.perf_counter()
    train(
        model,
        X_train,
        Y_train,
        loss=cross_entropy,
        lr=0.1,
        epochs=6,
        batch_size=10,
        seed=0,
        backend=backend,
    )
    print(f"{backend}: {time.perf_counter() - start_time:.3f} s")
    weights[backend] = np.array([parameter.data for parameter in model.parameters()])
max_difference = np.abs(weights["scalar"] - weights["matrix"]).max()
print(f"largest difference between the weights: {max_difference:.1e}")

predictions = predict(model, X_test).argmax(axis=1)
error_indices = np.flatnonzero(predictions != Y_test)
captions = [f"{Y_test[index]} read as {predictions[index]}" for index in error_indices]
print(f"test accuracy: {np.mean(predictions == Y_test):.1%}")
print("misclassified:", ", ".join(captions))

row_count = math.ceil(len(error_indices) / COLUMN_COUNT)
figure, axes = plt.subplots(
    row_count, COLUMN_COUNT, figsize=(10, 1.8 * row_count), layout="constrained"
)
for ax in axes.flat:
    ax.set_axis_off()
for ax, index, caption in zip(axes.flat, error_indices, captions):
    ax.imshow(X_test[index].reshape(8, 8), cmap="gray_r")
    ax.set_title(caption, fontsize=15)
figure.savefig("17-mistakes.png")
print("wrote 17-mistakes.png")
