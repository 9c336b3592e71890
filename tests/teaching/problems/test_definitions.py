import numpy as np
import pandas as pd
import pytest

from helpers.problems import load_named_problem
from micrograd_de import MLP, Value, cross_entropy, hinge
from micrograd_de.teaching.problems.definitions import (
    create_function_problem,
    create_network_problem,
)

X = [[0, 1], [1, 1], [2, 0]]
Y = [1, 0, 1]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, Y),
        (pd.DataFrame(X), pd.Series(Y)),
        (np.array(X), np.array(Y)[:, None]),
        (iter(X), iter(Y)),
    ],
    ids=["lists", "pandas", "arrays", "iterators"],
)
def test_create_network_problem_accepts_a_batch(x, y):
    problem = create_network_problem(MLP(2, [1]), x, y)
    assert problem.X.tolist() == X
    assert problem.Y.tolist() == [[1], [0], [1]]


@pytest.mark.parametrize(
    ("x", "y"),
    [([5, 7], 1), (pd.DataFrame([[5, 7]]), [1]), ([Value(5), Value(7)], np.array(1))],
    ids=["flat", "pandas", "values"],
)
def test_create_network_problem_accepts_one_sample(x, y):
    problem = create_network_problem(MLP(2, [1]), x, y)
    assert problem.X.tolist() == [[5, 7]]
    assert problem.Y.tolist() == [[1]]


def test_create_network_problem_reads_flat_x_as_samples_for_one_input():
    assert create_network_problem(MLP(1, [1]), [1, 2], [2, 2]).X.tolist() == [[1], [2]]


def test_create_network_problem_expands_class_indices():
    problem = create_network_problem(MLP(2, [3]), X, [2, 0, 1], cross_entropy)
    assert problem.Y.tolist() == [[0, 0, 1], [1, 0, 0], [0, 1, 0]]
    assert problem.activations == ["softmax"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": [[1], [2], [3]]}, r"x must have 2 number.* got 1"),
        ({"y": [1, 0]}, r"y must have 3 sample.* got 2"),
        ({"x": np.zeros((10**6, 2))}, "x must have at most 500 rows, got 1,000,000"),
        ({"loss": hinge}, "y must match"),
        ({"steps": 1001}, "steps must be at most 1000, got 1001"),
        ({"batch_size": 0}, "batch_size"),
        ({"reduction": "max"}, "reduction"),
        ({"index_order": "nonsense"}, "index_order .* got 'nonsense'"),
        ({"threshold": "no"}, "threshold .* got 'no'"),
    ],
)
def test_create_network_problem_rejects_invalid_argument(arguments, message):
    with pytest.raises(ValueError, match=message):
        create_network_problem(MLP(2, [1]), **{"x": X, "y": Y, **arguments})


def test_create_network_problem_reports_size_before_sample_count():
    with pytest.raises(ValueError, match=r"too large.* got 784-1"):
        create_network_problem(MLP(784, [1]), [0] * 784, 1)


def test_create_network_problem_rejects_weight_decay():
    model = MLP(1, [1])
    weight = model.parameters()[0]
    with pytest.raises(ValueError, match="weight decay"):
        create_network_problem(model, 1, 1, loss=lambda a, y: a[0] + weight**2)
    assert weight.grad == 0


def test_get_batch_indices_restarts_after_a_short_batch():
    problem = create_network_problem(MLP(2, [1]), X, Y, batch_size=2)
    batches = [list(problem.get_batch_indices(step)) for step in range(3)]
    assert batches == [[0, 1], [2], [0, 1]]


def test_build_model_ends_in_logits_under_a_cross_entropy():
    problem = load_named_problem("softmax")
    cost = cross_entropy(problem.build_model()(problem.X[0].tolist()), 2)
    assert cost.data == pytest.approx(2.104131, abs=1e-6)


def test_create_function_problem_keeps_text_and_point():
    problem = create_function_problem("x*y", ["y=3", "x=2"], steps=4)
    assert (problem.text, problem.f.data, problem.steps, problem.lr) == ("x*y", 6, 4, 0.1)
    assert list(problem.at.items()) == [("y", 3), ("x", 2)]
