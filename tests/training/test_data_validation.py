import math

import numpy as np
import pandas as pd
import pytest

from helpers.models import XOR_X, XOR_Y, each_backend, get_weights, train_small_model
from micrograd_de import MLP, binary_cross_entropy, cross_entropy, hinge, predict, train


def test_train_gives_the_same_result_for_every_form_of_data():
    expected = train_small_model(XOR_X, XOR_Y)
    frame = pd.DataFrame({"a": [False, False, True, True], "b": [0, 1, 0, 1]})
    assert train_small_model(tuple(map(tuple, XOR_X)), tuple(XOR_Y)) == expected
    assert (
        train_small_model(np.array(XOR_X, dtype="f4"), np.array(XOR_Y)[:, None]) == expected
    )
    assert train_small_model(frame, pd.Series(XOR_Y, index=[9, 8, 7, 6])) == expected
    assert train_small_model(pd.DataFrame(XOR_X), pd.DataFrame(XOR_Y)) == expected
    assert train_small_model([1, 2], [0, 1], nin=1) == train_small_model(
        [[1], [2]], [[0], [1]], nin=1
    )


@each_backend
@pytest.mark.parametrize(
    ("X", "Y", "options", "message"),
    [
        (XOR_X, [0, 1], {}, "same number of rows, got 4 and 2"),
        ([[0, 0], [1]], [0, 1], {}, "row 1 of X must have length 2"),
        ([], [], {}, "X must have at least one row"),
        ([[0, 0], [1, math.nan]], [0, 1], {}, "row 1 of X .* got nan"),
        ([[0, 0], [1, "2"]], [0, 1], {}, "row 1 of X .* got '2'"),
        (pd.DataFrame({"a": [1, 2], "b": [1, "x"]}), [0, 1], {}, "row 1 of X .* got 'x'"),
        (XOR_X, [0, 1, None, 0], {}, "row 2 of Y .* got None"),
        ([[0, 0, 0]], [0], {}, "must have length 2.* got 3"),
        (XOR_X, XOR_X, {}, "targets must have length 1"),
        (XOR_X, [1, 1, -1, 0], {"loss": hinge, "batch_size": 1}, "labels -1 and 1"),
        (XOR_X, XOR_Y, {"lr": -1}, "lr"),
        (XOR_X, XOR_Y, {"lr": math.nan}, "lr"),
        (XOR_X, XOR_Y, {"momentum": 1}, "momentum"),
        (XOR_X, XOR_Y, {"epochs": 1.5}, "epochs"),
        (XOR_X, XOR_Y, {"batch_size": 0}, "batch_size"),
        (XOR_X, XOR_Y, {"reduction": "max"}, "reduction"),
    ],
)
def test_train_rejects_invalid_input_before_any_weight_changes(
    backend, X, Y, options, message
):
    model = MLP(2, [2, 1], seed=0)
    before = get_weights(model)
    with pytest.raises(ValueError, match=message):
        train(model, X, Y, backend=backend, **options)
    assert get_weights(model) == before


@each_backend
@pytest.mark.parametrize(("loss", "n"), [(binary_cross_entropy, 1), (cross_entropy, 2)])
def test_validate_targets_requires_logits_for_a_cross_entropy(backend, loss, n):
    with pytest.raises(ValueError, match="takes logits"):
        train(MLP(2, [n], output="sigmoid"), XOR_X, XOR_Y, loss, backend=backend)


@each_backend
@pytest.mark.parametrize(("Y", "target"), [([1, 4, 9], 9), ([-1, 1, 1], -1)])
def test_validate_targets_rejects_targets_outside_the_output_range(backend, Y, target):
    with pytest.raises(ValueError, match=f"from 0 to 1.*target {target}"):
        train(MLP(1, [3, 1], output="sigmoid"), [1, 2, 3], Y, backend=backend)
    assert train(MLP(1, [3, 1], output="tanh", seed=0), [0, 1], [-1, 1.05]).loss[-1] < 0.1


@pytest.mark.parametrize("convert", [lambda rows: rows, list])
def test_as_2d_array_names_a_masked_row(convert):
    rows = np.ma.masked_equal([[1, 2], [3, 999]], 999)
    with pytest.raises(ValueError, match=r"row 1 of X.*masked"):
        predict(MLP(2, [1]), convert(rows))
    assert predict(MLP(2, [1]), convert(rows[:1])).shape == (1, 1)


def test_as_2d_array_suggests_encoding_text_labels():
    with pytest.raises(ValueError, match=r"row 0 of Y.*'cat'.*encode"):
        train(MLP(1, [2]), [1, 2], ["cat", "dog"], cross_entropy)


@each_backend
@pytest.mark.parametrize(
    ("validation_data", "message"),
    [
        (XOR_X, "must be a pair"),
        ((XOR_X, [0, 1]), "same number of rows"),
        (([[1, 2, 3]], [0]), "X must have 2 column"),
        (([[1, math.nan]], [0]), "row 0 of validation_data's X"),
        (([[1, 2]], [7]), "from 0 to 1"),
        (([[1, 2]], [[0, 1]]), "length 1"),
    ],
)
def test_train_rejects_invalid_validation_data_before_any_weight_changes(
    backend, validation_data, message
):
    model = MLP(2, [2, 1], seed=0)
    with pytest.raises(ValueError, match=message) as error:
        train(
            model,
            XOR_X,
            XOR_Y,
            binary_cross_entropy,
            backend=backend,
            validation_data=validation_data,
        )
    assert "validation_data" in str(error.value)
    assert get_weights(model) == get_weights(MLP(2, [2, 1], seed=0))
