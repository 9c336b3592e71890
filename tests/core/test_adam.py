import pytest
from pytest import approx

from helpers.models import minimize_bowl
from micrograd_de import Adam, Value


@pytest.mark.parametrize(
    ("weight_decay", "expected"),
    [(0, [1.078536831527, -0.116561824541]), (0.5, [1.047336285493, -0.111117844252])],
)
def test_adam_matches_pytorch(weight_decay, expected):
    point = minimize_bowl(lambda p: Adam(p, lr=0.1, weight_decay=weight_decay))
    assert point == approx(expected, abs=1e-10, rel=0)


def test_adam_leaves_a_parameter_without_gradient_unchanged():
    w = Value(1)
    Adam([w]).step()
    assert w.data == 1


@pytest.mark.parametrize(
    "options",
    [{"lr": -1}, {"betas": 0.9}, {"betas": (0.9, 1)}, {"eps": 0}, {"weight_decay": -1}],
)
def test_adam_rejects_invalid_options(options):
    (name,) = options
    with pytest.raises(ValueError, match=f"{name}.* must be"):
        Adam([Value(1)], **options)
