import math
from operator import add, mul, sub, truediv

import numpy as np
import pytest
from pytest import approx

from micrograd_de import Value, dot, gradcheck


@pytest.mark.parametrize("bad", ["2", "two", None, 1j, np.complex128(1j), [1, 2], Value(2)])
def test_value_rejects_anything_but_a_real_number(bad):
    with pytest.raises(TypeError):
        Value(bad)


def test_value_points_to_label_for_a_positional_name():
    with pytest.raises(ValueError, match="label='x'"):
        Value(2, "x")


@pytest.mark.parametrize("bad", ["2", None, 1j])
def test_operand_must_be_a_real_number(bad):
    x = Value(2)
    for f in lambda: x + bad, lambda: bad / x, lambda: x**bad, lambda: dot([x], [bad]):
        with pytest.raises(TypeError):
            f()


@pytest.mark.parametrize("convert", [math.exp, float, round, lambda v: round(v, 2)])
def test_value_is_never_detached_silently(convert):
    with pytest.raises(TypeError, match=r"v\.data"):
        convert(Value(1))


def test_unary_plus_returns_the_value():
    x = Value(2)
    assert +x is x


@pytest.mark.parametrize("kind", [np.float64, np.float32, np.int64])
def test_operand_may_be_a_numpy_scalar_on_either_side(kind):
    x = Value(kind(3))
    two = kind(2)
    y = two * x + x * two + two / x + x**two + (two - x) + dot([x], [two], two)
    y.backward()
    assert type(y.data) is type(x.data) is type(x.grad) is float
    assert x.grad == approx(2 + 2 - 2 / 9 + 6 - 1 + 2)


@pytest.mark.parametrize("f", [add, sub, mul, truediv, pow])
def test_operand_may_be_an_array_on_either_side(f):
    for row in np.array([1.5, 2.0]), np.array([Value(1.5), Value(2.0)]):
        assert [v.data for v in f(Value(3), row)] == [f(3, 1.5), f(3, 2.0)]
        assert [v.data for v in f(row, Value(3))] == [f(1.5, 3), f(2.0, 3)]


def test_value_works_inside_numpy_arrays():
    W = np.array([[0.1, -0.2], [0.3, 0.4]])
    x = np.array([1.0, 2.0])
    values = np.vectorize(Value)(W)
    b = Value(0.5)
    np.tanh(b + values @ x).sum().backward()
    grads = np.vectorize(lambda v: v.grad)(values)
    assert grads == approx(np.outer(1 - np.tanh(W @ x + 0.5) ** 2, x))


def test_comparison_uses_data_but_equality_of_values_uses_identity():
    a = Value(2)
    b = Value(2)
    assert a == a == 2 == b != a
    assert 1 < a <= b < Value(3) > 2.5
    assert a >= 2 and a != 3 and a != "2"
    assert a and not Value(0)
    assert len({a, b}) == 2 and [a, b].index(b) == 1


def test_value_formats_as_its_data():
    assert f"{Value(1) / 3:.2f}" == "0.33"
    assert f"{Value(1)}" == repr(Value(1))


def test_value_supports_numpy_statistics():
    values = np.array([Value(1), Value(2), Value(6)])
    assert np.var(values).data == approx(14 / 3)
    assert gradcheck(lambda *v: np.std(np.array(v)), values)


def test_value_accepts_custom_attributes():
    w = Value(1)
    w.m = 0.0  # as optimizers written for micrograd do
    assert vars(w)["m"] == 0
