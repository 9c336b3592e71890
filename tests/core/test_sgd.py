import math

import pytest
from pytest import approx

from helpers.models import minimize_bowl
from micrograd_de import MLP, SGD, Value


def test_sgd_momentum_matches_hand_calculation():
    w = Value(1)
    optimizer = SGD([w, w], lr=0.1, momentum=0.5)
    for expected in 0.8, 0.54:  # the velocity is 2, then 0.5·2 + 1.6
        optimizer.zero_grad()
        (w * w).backward()
        optimizer.step()
        assert w.data == approx(expected)


def test_sgd_with_momentum_and_weight_decay_matches_pytorch():
    point = minimize_bowl(lambda p: SGD(p, lr=0.1, momentum=0.9, weight_decay=0.5))
    assert point == approx([1.181974281670, 0.145467878612], abs=1e-10, rel=0)


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_sgd_names_a_nonfinite_gradient_and_changes_nothing(bad):
    a = Value(1)
    b = Value(2, label="gain")
    a.grad = 1
    b.grad = bad
    with pytest.raises(FloatingPointError, match=r"parameter 1 \(gain\)"):
        SGD([a, b], lr=0.1).step()
    assert (a.data, b.data) == (1, 2)


@pytest.mark.parametrize("name", ["lr", "momentum", "weight_decay"])
@pytest.mark.parametrize("value", [-1, math.nan, "0.1"])
def test_sgd_rejects_invalid_options(name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        SGD([Value(1)], **{"lr": 0.1, name: value})


@pytest.mark.parametrize("parameters", [MLP(1, [1]), [[Value(1)]], [Value(1) * 2]])
def test_sgd_requires_a_flat_list_of_leaves(parameters):
    with pytest.raises(TypeError, match=r"model\.parameters\(\)"):
        SGD(parameters, lr=0.1)
