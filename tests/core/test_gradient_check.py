import math
import random
from math import nan
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from micrograd_de import MLP, Value, cross_entropy, engine, gradcheck, half_squared_error


def scale_derivative(factor):
    """Return the identity, with a local derivative that is right only for the factor 1."""
    return lambda x: Value(x.data, (x,), (factor,), "custom")


def apply_sigmoids(x, count):
    return apply_sigmoids(x.sigmoid(), count - 1) if count else x


def softplus(x):  # it rounds inside, where the graph does not show it
    return Value(math.log(1 + math.exp(x.data)), (x,), (1 / (1 + math.exp(-x.data)),))


def atan(x):
    return Value(math.atan(x.data), (x,), (1 / (1 + x.data**2),), "atan")


def log_cosh(x):
    return Value(math.log(math.cosh(x.data)), (x,), (math.tanh(x.data),))


def gelu(x):
    z = x.data
    density = math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
    derivative = 0.5 * math.erfc(-z / math.sqrt(2)) + z * density
    return Value(0.5 * z * (1 + math.erf(z / math.sqrt(2))), (x,), (derivative,))


@pytest.mark.parametrize("error", [lambda d: 0.0, lambda d: d * 1.00001, lambda d: nan])
def test_gradcheck_detects_an_injected_wrong_rule(monkeypatch, error):
    def sin(x):
        return Value(math.sin(x.data), (x,), (error(math.cos(x.data)),), "sin")

    monkeypatch.setattr(Value, "sin", sin)
    check = gradcheck(lambda x, y: x + y.sin(), [1.0, 0.3])
    assert not check
    assert check.failed == [1]
    assert "input 1 disagrees" in str(check)


def test_gradcheck_allows_for_rounding_in_a_large_result():
    assert gradcheck(lambda x: x.sin() + 1e7, [0.3])


def test_gradcheck_works_near_a_pole_and_restores_other_grads():
    weight = Value(2)
    assert gradcheck(lambda x: weight * x.log(), [1e-4])
    assert weight.grad == 0


@pytest.mark.parametrize(
    ("f", "x"),
    [
        (lambda x: 1 / x, 2000),
        (lambda x: apply_sigmoids(x, 12), 0.5),
        (lambda x: x * 1e-30, 1),
        (Value.log, 2e-6),
        (Value.sqrt, 1e-7),
        (Value.sin, 1e5),
        (Value.relu, 1e-7),
        (lambda x: (x + 1e6) - 1e6, 1),
        (lambda x: x + 1, 1e-200),
        (softplus, -10),
        (Value.sin, 1e8),
        (lambda x: (x - 1).log(), 1 + 1e-7),
    ],
)
def test_gradcheck_tells_right_from_wrong_at_any_scale(f, x):
    assert gradcheck(f, [x])
    for factor in -1.0, 0.0, 1.1:
        assert not gradcheck(lambda x, k=factor: f(scale_derivative(k)(x)), [x])


@pytest.mark.parametrize("f", [lambda x: x**3, lambda x: x * abs(x), Value.cos])
def test_gradcheck_accepts_a_zero_derivative(f):
    assert gradcheck(f, [0])


def test_gradcheck_accepts_either_side_of_a_nondifferentiable_point():
    assert gradcheck(Value.relu, [0]) and gradcheck(abs, [0])
    assert not gradcheck(lambda x: abs(x) + scale_derivative(3.0)(x), [0])
    model = MLP(2, [3, 3, 1], "relu", seed=36)  # a dead layer puts the next one's z at 0
    assert gradcheck(
        lambda *_: half_squared_error(model([0.5, -1.5]), 1), model.parameters()
    )


@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
@pytest.mark.parametrize("seed", range(5))
def test_gradcheck_perturbs_parameters_in_place(activation, seed):
    model = MLP(2, [4, 3, 1], activation, seed=seed)
    for k, p in enumerate(model.parameters()):
        p.data = p.data + 0.01
        p.grad = float(k)
    before = repr(model.parameters())

    def run_check(derivative):
        def compute_cost(*_):
            return half_squared_error(scale_derivative(derivative)(model([1, 2])), 1)

        return gradcheck(compute_cost, model.parameters())

    assert run_check(1.0) and not run_check(999.0) and not run_check(1.001)
    assert repr(model.parameters()) == before


def test_gradcheck_reports_unused_and_detached_inputs():
    with pytest.raises(ValueError, match="f must use its inputs"):
        gradcheck(lambda x: Value(2) * 3, [1])
    assert not gradcheck(lambda x: Value(x.data) * 3, [1])


@pytest.mark.parametrize("x", [-5, -12, -15])
def test_gradcheck_allows_for_rounding_inside_an_operation(x):
    assert gradcheck(softplus, [x])
    assert not gradcheck(lambda x: softplus(scale_derivative(-1.0)(x)), [x])


@pytest.mark.parametrize(("f", "x"), [(log_cosh, 0.001), (gelu, -6), (softplus, -20)])
def test_gradcheck_has_a_right_reference_where_an_operation_loses_digits(f, x):
    check = gradcheck(f, [x])
    assert check
    assert check.numeric == approx(check.analytic, rel=5e-5, abs=0)
    for factor in 1 - 1e-4, 1 + 1e-4:
        assert not gradcheck(lambda x, k=factor: f(scale_derivative(k)(x)), [x])


@pytest.mark.parametrize(("f", "x"), [(gelu, -8), (softplus, -30), (softplus, -40)])
def test_gradcheck_is_inconclusive_where_too_few_digits_remain(f, x):
    check = gradcheck(f, [x])
    assert check.inconclusive == [0]
    assert check
    assert "inconclusive at this precision" in str(check)


@pytest.mark.parametrize("f", [Value.sin, Value.exp, atan, Value.tanh])
def test_gradcheck_finds_every_error_of_1e_5(f):
    for k in range(-100, 101):
        assert gradcheck(f, [k / 25])
        for factor in 1 - 1e-5, 1 + 1e-5:
            assert not gradcheck(lambda x, c=factor: f(scale_derivative(c)(x)), [k / 25])


def test_gradcheck_step_is_independent_of_analytic_gradient():
    assert not gradcheck(lambda x: Value(x.data**2, (x,), (2.001 * x.data,)), [3])
    assert gradcheck(Value.step, [0])
    for derivative in -7, 50, 100, 1000:
        assert not gradcheck(lambda x, s=derivative: Value(x.step().data, (x,), (s,)), [0])


@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
def test_gradcheck_accepts_40_networks(activation):
    for seed in range(40):
        model = MLP(2, [3, 3, 2], activation, seed=seed)
        assert gradcheck(
            lambda *_, m=model: cross_entropy(m([0.5, -1.5]), 1), model.parameters()
        )


def test_gradcheck_works_near_the_edge_of_a_domain():
    def compute_root(x):
        return Value(x.data**0.5, (x,), (0.5 * x.data**-0.5,), "root")

    assert gradcheck(compute_root, [1e-3])


def test_gradcheck_rejects_a_random_function():
    with pytest.raises(ValueError, match="f must be deterministic"):
        gradcheck(lambda x: scale_derivative(-50.0)(x) * random.random(), [1])


@pytest.mark.parametrize("op", ["cube", "exp"])
def test_gradcheck_names_local_grads_for_a_forgotten_data(op):
    with pytest.raises(TypeError, match="local_grads"):
        gradcheck(lambda x: Value(x.data**3, (x,), (3 * x**2,), op), [2])


def test_gradcheck_accepts_a_pasted_engine():
    notebook = {}
    exec(Path(engine.__file__).read_text("utf-8"), notebook)
    PastedValue = notebook["Value"]
    point = [PastedValue(2), PastedValue(3) * 1]
    assert gradcheck(lambda x, y: x * y, [PastedValue(2), 3])
    assert gradcheck(lambda x, y: (x * y).sin(), point)
    assert not gradcheck(lambda x, y: PastedValue(x.data, (x,), (2.0,)) + y, point)


@pytest.mark.parametrize(
    ("function", "derivative", "x"),
    [
        (lambda x: math.sqrt(x * x + 1) - x, lambda x: -0.5 / x**2, 1e6),
        (lambda x: (math.sin(x) + 1e8) - 1e8, math.cos, 1),
        (lambda x: float(np.sin(np.float32(x))), math.cos, 1),
    ],
)
def test_gradcheck_accepts_an_operation_with_coarse_results(function, derivative, x):
    def run_check(factor, x):
        return gradcheck(
            lambda v: Value(function(v.data), (v,), (factor * derivative(v.data),)), [x]
        )

    assert all(run_check(1, x * k / 50) for k in range(10, 70))
    wrong_check = run_check(-1, x)
    assert wrong_check.failed or wrong_check.inconclusive


def test_gradcheck_rejects_a_derivative_for_a_flat_function():
    assert not gradcheck(lambda x: Value(max(x.data, 0), (x,), (1.0,)), [-1])


@pytest.mark.parametrize("options", [{"step": 0}, {"step": -1}, {"tolerance": -1}])
def test_gradcheck_rejects_invalid_options(options):
    (name,) = options
    with pytest.raises(ValueError, match=f"{name} must be"):
        gradcheck(Value.sin, [1], **options)
