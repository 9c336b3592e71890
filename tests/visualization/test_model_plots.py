import tracemalloc

import numpy as np
import pytest

from helpers.models import XOR_X
from micrograd_de import (
    MLP,
    binary_cross_entropy,
    cross_entropy,
    half_squared_error,
    hinge,
    plot_boundary,
    plot_cost,
    plot_fit,
    squared_error,
    train,
)

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def get_title(figure):
    return figure.axes[0].get_title()


@pytest.mark.parametrize(
    ("loss", "labels", "threshold"),
    [
        (half_squared_error, (0, 1), 0.5),
        (binary_cross_entropy, (0, 1), 0),
        (hinge, (-1, 1), 0),
        (squared_error, (1, 4), 2.5),
    ],
)
def test_plot_boundary_places_the_threshold_by_the_loss(loss, labels, threshold):
    X = [[-1, 0], [1, 0], [-1, 1], [1, 1]]
    Y = labels * 2
    model = MLP(2, [1], seed=0)
    history = train(model, X, Y, loss, lr=0.3, epochs=200)
    (ax,) = plot_boundary(model, X, Y).axes
    assert ax.get_title() == f"boundary: output = {threshold}"
    line = ax.collections[1].get_paths()[0].vertices
    assert np.allclose([model(point).data for point in line], threshold)
    assert plot_cost(history).axes[0].lines[0].get_xydata().tolist() == [
        [epoch, cost] for epoch, cost in enumerate(history.loss, start=1)
    ]


def test_plot_boundary_prefers_the_recorded_or_given_loss():
    model = MLP(2, [8, 1], seed=4)
    assert get_title(plot_boundary(model, *XOR, loss=binary_cross_entropy)).endswith("= 0")
    train(model, *XOR, binary_cross_entropy)
    assert get_title(plot_boundary(model, *XOR)).endswith("= 0")
    assert get_title(plot_boundary(model, *XOR, loss=squared_error)).endswith("= 0.5")
    assert get_title(plot_boundary(model, *XOR, threshold=0.25)).endswith("= 0.25")


@pytest.mark.parametrize(
    ("bias", "expected"),
    [(-0.3, "output = 0 (fits Y better than 0.5)"), (0.2, "output = 0.5")],
)
def test_plot_boundary_infers_the_threshold_without_a_recorded_loss(bias, expected):
    model = MLP.from_weights([[[0.6, 0]]], [[bias]])
    assert expected in get_title(plot_boundary(model, XOR_X, [0, 0, 1, 1]))


def test_plot_boundary_requires_a_threshold_for_a_custom_loss():
    def compute_cost(a, y):
        return binary_cross_entropy(a, y)

    model = MLP(2, [1], seed=0)
    with pytest.raises(ValueError, match="threshold"):
        plot_boundary(model, *XOR, loss=compute_cost)
    train(model, *XOR, compute_cost, epochs=1)
    with pytest.raises(ValueError, match="threshold"):
        plot_boundary(model, *XOR)
    assert get_title(plot_boundary(model, *XOR, threshold=0)).endswith("= 0")


@pytest.mark.parametrize(
    ("weights", "Y", "labels"),
    [
        ([[1, 0]], [-1, 1, 1], [-1, 1, 1]),
        ([[-1, 0], [1, 0], [0, 1]], [0, 1, 2], [0, 1, 2]),
        ([[-1, 0], [1, 0], [0, 1]], np.eye(3), [0, 1, 2]),
    ],
)
def test_plot_boundary_colors_each_region_like_its_samples(weights, Y, labels):
    X = [[-2, 0], [2, 0], [1, 3]]
    (ax,) = plot_boundary(MLP.from_weights([weights]), X, Y).axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("$x_1$", "$x_2$")
    regions = [each for each in ax.collections if getattr(each, "filled", False)]
    drawn = []
    for dots, name in zip(*ax.get_legend_handles_labels()):
        for point in dots.get_offsets().tolist():
            (region,) = (r for r in regions if r.get_paths()[0].contains_point(point))
            assert (region.get_facecolor()[0, :3] == dots.get_facecolor()[0, :3]).all()
            drawn.append((point, name))
    assert drawn == [(x, f"class {label}") for x, label in zip(X, labels)]


@pytest.mark.parametrize(
    ("model", "Y", "options", "cause"),
    [
        (MLP(2, [3]), [1, 2, 3, 3], {}, "labels from 0 to 2, got 3"),
        (MLP(2, [2]), [-1, 1, 0.5, 1], {}, "got -1, 0.5"),
        (MLP(2, [3]), np.eye(4), {}, "1 or 3 column"),
        (MLP(2, [1]), [0, 1, 2, 0], {}, "2 classes for one output, got 3"),
        (MLP(2, [2]), XOR[1], {"threshold": 0}, "single output"),
        (MLP(2, [1], output="sigmoid"), XOR[1], {"loss": binary_cross_entropy}, "logits"),
    ],
)
def test_plot_boundary_rejects_what_would_mislead(model, Y, options, cause):
    with pytest.raises(ValueError, match=cause):
        plot_boundary(model, XOR[0], Y, **options)


def test_plot_boundary_takes_little_memory_for_a_wide_network():
    plot_boundary(MLP(2, [1]), *XOR)  # loads matplotlib
    model = MLP(2, [3000, 1], seed=0)
    tracemalloc.start()
    plot_boundary(model, *XOR)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50e6  # one layer's activations on the content grid would take 345 MB


def test_plot_boundary_requires_two_inputs():
    with pytest.raises(ValueError, match="X must have 2 columns"):
        plot_boundary(MLP(3, [1]), [[1, 2, 3]], [0])


def test_plot_fit_draws_the_curve_through_the_points():
    model = MLP.from_weights([[[2]]], [[1]])
    (ax,) = plot_fit(model, [0, 1, 3], [1, 2, 8]).axes
    x, y = ax.lines[0].get_xydata().T
    assert np.allclose(y, 2 * x + 1) and x[0] < 0 < 3 < x[-1]
    assert ax.collections[0].get_offsets().tolist() == [[0, 1], [1, 2], [3, 8]]
    model.trained_with = binary_cross_entropy
    x, y = plot_fit(model, [0, 1], [0, 1]).axes[0].lines[0].get_xydata().T
    assert np.allclose(y, 1 / (1 + np.exp(-2 * x - 1)))
    with pytest.raises(ValueError, match="X must have 1 column"):
        plot_fit(MLP(2, [1]), *XOR)


def test_plot_fit_accepts_class_indices():
    model = MLP(1, [3], seed=0)
    train(model, [-1, 0, 1], [0, 1, 2], cross_entropy, epochs=1)
    (ax,) = plot_fit(model, [-1, 0, 1], [0, 1, 2]).axes
    assert np.allclose(sum(line.get_ydata() for line in ax.lines), 1)
    assert ax.collections[2].get_offsets()[:, 1].tolist() == [0, 0, 1]
