"""Seeded training runs of many kinds, each classified by a comparison with its twin that
never raises.
"""

import copy
from dataclasses import dataclass

import numpy as np

from micrograd_de import MLP, binary_cross_entropy, half_squared_error, predict, train
from micrograd_de.nn import as_values

KINDS = [
    "ordinary",
    "periodic",
    "sorted",
    "outliers",
    "warm start",
    "one epoch",
    "single samples",
    "custom loss",
    "natural units",
]
DIVERGED_FACTOR = 10  # times the initial cost and the targets' variance
CONSTANT_TOLERANCE = 0.01  # of the targets' range


@dataclass
class Run:
    model: MLP
    X: np.ndarray
    Y: np.ndarray
    options: dict


def compute_huber_loss(outputs, targets):
    return sum(((a - y) ** 2 + 1).sqrt() - 1 for a, y in zip(outputs, targets))


def generate_samples(kind, rng):
    sample_count = rng.choice([6, 30, 90] if kind == "custom loss" else [6, 40, 512])
    X = rng.normal(size=(sample_count, rng.integers(1, 4)))
    if kind == "periodic":
        X = np.tile(X[:4], (sample_count // 2, 1))
    elif kind == "sorted":
        X = np.sort(X, axis=0)
    Y = np.sin(X @ rng.normal(size=X.shape[1])) + 0.1 * rng.normal(size=len(X))
    if kind == "outliers":
        Y[rng.integers(sample_count, size=1 + sample_count // 100)] = 15
    elif kind == "natural units":
        X = (X + 3) * rng.choice([4, 30, 1000])
        Y = (Y + 2) * rng.choice([1, 50, 500])
    return X, Y


def generate_run(kind, seed):
    rng = np.random.default_rng([KINDS.index(kind), seed])
    X, Y = generate_samples(kind, rng)
    loss = compute_huber_loss if kind == "custom loss" else half_squared_error
    if kind in ("ordinary", "warm start", "single samples") and seed % 3 == 0:
        loss = binary_cross_entropy
        Y = (np.median(Y) < Y).astype(float)
    widths = [[1], [8, 1], [4, 4, 1], [32, 1]][rng.integers(4)]
    activation = str(rng.choice(["tanh", "relu", "sigmoid"]))
    model = MLP(X.shape[1], widths, activation, seed=seed)
    options = {
        "loss": loss,
        "lr": float(rng.choice([0.001, 0.03, 0.1, 0.1, 0.5, 3])),
        "epochs": 1 if kind == "one epoch" else int(rng.choice([3, 20, 100])),
        "batch_size": 1 if kind == "single samples" else rng.choice([None, 8]),
        "seed": seed,
        "backend": "matrix",
    }
    if kind == "warm start":
        train(model, X, Y, loss, 0.03, 600, backend="matrix", raise_on_failure=False)
    return Run(model, X, Y, options)


def compute_cost(run, model):
    outputs = predict(model, run.X).tolist()
    loss = run.options["loss"]
    try:
        return np.mean([loss(as_values(a), [y]).data for a, y in zip(outputs, run.Y)])
    except OverflowError:
        return np.inf


def classify_run(run):
    """A short call is not expected to raise, so it is never a false negative."""
    twin = copy.deepcopy(run.model)
    initial_cost = compute_cost(run, twin)
    with np.errstate(all="ignore"):
        train(twin, run.X, run.Y, raise_on_failure=False, **run.options)
        final_cost = compute_cost(run, twin)
        output_range = np.ptp(predict(twin, run.X))
    try:
        train(run.model, run.X, run.Y, **run.options)
    except FloatingPointError:
        is_constant = output_range < CONSTANT_TOLERANCE * np.ptp(run.Y)
        has_succeeded = final_cost < initial_cost and not is_constant
        return "false positive" if has_succeeded else "true positive"
    has_diverged = not final_cost < DIVERGED_FACTOR * max(initial_cost, np.var(run.Y))
    return "false negative" if has_diverged and run.options["epochs"] >= 10 else "success"
