import math

import numpy as np
import pytest
from pytest import approx

from micrograd_de import (
    Value,
    binary_cross_entropy,
    cross_entropy,
    gradcheck,
    half_squared_error,
    hinge,
    matrix,
    softmax,
    squared_error,
)
from micrograd_de.training.loss_specs import find_loss_spec

OUTPUTS = [0.5, -2.0]


BY_HAND = [
    (half_squared_error, [1, 0], 0.125 + 2),
    (squared_error, [1, 0], 0.25 + 4),
    (hinge, [1, -1], 0.5),
    (binary_cross_entropy, [1, 0], math.log((1 + math.exp(-0.5)) * (1 + math.exp(-2)))),
    (cross_entropy, [0, 1], math.log(1 + math.exp(2.5))),
]


@pytest.mark.parametrize(("loss", "targets", "expected"), BY_HAND)
def test_loss_matches_hand_calculation_and_central_differences(loss, targets, expected):
    assert loss(OUTPUTS, targets).data == approx(expected)
    assert gradcheck(lambda *a: loss(a, targets), OUTPUTS)


@pytest.mark.parametrize(("loss", "targets"), [case[:2] for case in BY_HAND])
@pytest.mark.parametrize("outputs", [OUTPUTS, [0, 0], [1, -1], [1000, -1000], [-800, 900]])
def test_loss_has_the_same_gradient_on_both_backends(loss, targets, outputs):
    values = [Value(a) for a in outputs]
    cost = loss(values, targets)
    cost.backward()
    matrix_loss = find_loss_spec(loss).matrix_loss
    summed, gradient = matrix_loss(np.array([outputs] * 3).T, np.array([targets] * 3).T)
    assert summed == approx(3 * cost.data, abs=1e-12)
    assert approx(np.array([[a.grad for a in values]] * 3), abs=1e-12) == gradient.T


@pytest.mark.parametrize(
    ("loss", "targets", "message"),
    [
        (hinge, [0, 1], "labels -1 and 1"),
        (binary_cross_entropy, [-1, 1], "from 0 to 1"),
        (half_squared_error, [1], "targets must have length 2"),
        (cross_entropy, [0, 1, 0], "2 probabilities.* or a class index"),
        (cross_entropy, [1, 1], "sum to 1"),
        *[(cross_entropy, k, "from 0 to 1") for k in (2, -1, 0.5, math.nan)],
    ],
)
def test_loss_rejects_invalid_targets(loss, targets, message):
    with pytest.raises(ValueError, match=message):
        loss(OUTPUTS, targets)


def test_cross_entropy_needs_several_outputs():
    with pytest.raises(ValueError, match="use binary_cross_entropy"):
        cross_entropy([Value(1)], 0)


def test_cross_entropy_treats_a_class_index_as_one_hot():
    assert cross_entropy([1, 2, 4], 1).data == cross_entropy([1, 2, 4], [0, 1, 0]).data


@pytest.mark.parametrize("target", [np.array(1), np.int64(1), np.array([1])])
def test_cross_entropy_accepts_a_class_index_from_numpy(target):
    assert cross_entropy([1.0, 2.0], target).data == approx(0.3133, abs=1e-4)


def test_cross_entropy_is_accurate_for_huge_logits():
    assert cross_entropy([1e16, 1e16], 0).data == approx(math.log(2))
    cost, _ = matrix.cross_entropy(np.full((2, 1), 1e16), np.array([[1.0], [0]]))
    assert cost == approx(math.log(2))


def test_cross_entropy_ignores_a_masked_class():
    logits = [Value(z) for z in (1, -math.inf, 2)]
    cost = cross_entropy(logits, 0)
    cost.backward()
    assert [cost.data, *(z.grad for z in logits)] == approx(
        [1.3133, -0.7311, 0, 0.7311], abs=1e-4
    )
    assert cross_entropy(logits, 1).data == math.inf


def test_softmax_is_stable_and_differentiable():
    assert [a.data for a in softmax([1000, 1000 + math.log(3)])] == approx([0.25, 0.75])
    assert gradcheck(lambda *z: softmax(z)[1], [0.3, -1, 2])
