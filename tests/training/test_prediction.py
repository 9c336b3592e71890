import pytest
from pytest import approx

from micrograd_de import MLP, predict
from micrograd_de.matrix import ACTIVATIONS


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_predict_agrees_with_the_engine_at_the_extremes(activation):
    model = MLP.from_weights([[[1]]], output=activation)
    xs = [-1000, -30, 0, 0.5, 1000]
    expected = [model([x]).data for x in xs]
    assert predict(model, xs)[:, 0] == approx(expected, rel=1e-14, abs=0)


@pytest.mark.parametrize("input_count", [2, 9])
def test_predict_explains_how_to_pass_a_single_sample(input_count):
    with pytest.raises(ValueError, match=r"\[\[1, 2\]\]"):
        predict(MLP(input_count, [1]), [0.5] * input_count)
