import pytest

from micrograd_de import binary_cross_entropy, cross_entropy, squared_error
from micrograd_de.teaching.problems.output_activation import choose_output_activation


@pytest.mark.parametrize(
    ("loss", "requested", "expected"),
    [
        (squared_error, None, "tanh"),
        (squared_error, "relu", "relu"),
        (binary_cross_entropy, None, "sigmoid"),
        (binary_cross_entropy, "linear", "sigmoid"),
        (cross_entropy, None, "softmax"),
        (cross_entropy, "softmax", "softmax"),
    ],
)
def test_choose_output_activation_prefers_the_fused_one(loss, requested, expected):
    assert choose_output_activation(loss, requested, default="tanh") == expected


@pytest.mark.parametrize(
    ("loss", "requested"),
    [
        (squared_error, "softmax"),
        (binary_cross_entropy, "softmax"),
        (cross_entropy, "relu"),
    ],
)
def test_choose_output_activation_rejects_a_conflict(loss, requested):
    with pytest.raises(ValueError, match=f"--output .*{requested}"):
        choose_output_activation(loss, requested, default="tanh")
