import numpy as np
import pytest
from pytest import approx

from helpers.problems import evaluate_expression, load_named_problem
from micrograd_de import MLP, Value
from micrograd_de.teaching.problems.definitions import create_network_problem
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations
from micrograd_de.teaching.symbolic.terms import Equation, Symbol
from micrograd_de.teaching.symbolic.training_step import evaluate_network


@pytest.mark.parametrize(
    ("name", "expected"),
    [  # PyTorch's parameters after the last step, in float64
        ("five-steps", [12.634995, 3.819800, 2.798249]),
        ("online-momentum", [0.101617, 0.098799, 0.100416, 0.113474, 0.124522]),
    ],
)
def test_iterate_steps_matches_pytorch(name, expected):
    step = evaluate_network(NetworkEquations(load_named_problem(name)))
    *_, values = step.iterate_steps()
    updated = [values[parameter.updated_value.key] for parameter in step.parameters]
    assert np.array(updated) == approx(expected, abs=1e-6)


@pytest.mark.parametrize(("x", "text", "is_exact"), [(40, "1", False), (0, "0.5", True)])
def test_format_value_marks_a_saturated_sigmoid_as_inexact(x, text, is_exact):
    step = evaluate_expression(Value(x, label="x").sigmoid())
    assert step.format_value("f") == (text, is_exact)


def test_add_equations_evaluates_them_and_propagates_inexactness():
    step = evaluate_expression(Value(40, label="x").sigmoid())
    step.add_equations([Equation(Symbol("g"), 2 * step.cost)])
    assert step.format_value("g") == ("2", False)


@pytest.mark.parametrize("sample", [2, -1, 0.5])
def test_evaluate_network_rejects_a_sample_outside_the_batch(sample):
    with pytest.raises((ValueError, TypeError), match="sample must"):
        evaluate_network(NetworkEquations(load_named_problem("batch")), sample)


def test_evaluate_network_reports_overflow():
    problem = create_network_problem(MLP.from_weights([[[1e200]]]), 1, 0)
    with pytest.raises(OverflowError, match="C overflows"):
        evaluate_network(NetworkEquations(problem))
