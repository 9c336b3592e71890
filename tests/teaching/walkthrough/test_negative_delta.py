"""The convention δ = −∂C/∂z."""

import re

import pytest

from helpers.calculator import calculate, worked_lines
from helpers.exercises import ONE_STEP_PROBLEMS
from helpers.problems import load_named_problem
from micrograd_de import explain


def get_update_text(steps):
    _, update_text = re.split("6. Optimi[sz]er", str(steps))
    return update_text


@pytest.mark.parametrize("name", ONE_STEP_PROBLEMS)
def test_negative_delta_changes_only_delta(name):
    usual = explain(load_named_problem(name), negative_delta=False)
    negated = explain(load_named_problem(name), negative_delta=True)
    assert negated.delta == [[-delta for delta in layer] for layer in usual.delta]
    assert negated.cost == usual.cost
    assert negated.grad_w == usual.grad_w
    assert negated.grad_b == usual.grad_b
    assert get_update_text(negated) == get_update_text(usual)


@pytest.mark.parametrize("name", ONE_STEP_PROBLEMS)
def test_negative_delta_is_stated_and_its_lines_hold(name):
    text = str(explain(load_named_problem(name), negative_delta=True))
    assert "δ = −∂C/∂z" in " ".join(text.split())
    assert "δ = ∂C/∂z" not in text
    lines = list(worked_lines(text))
    assert any(symbol.startswith("δ") for symbol, _, _ in lines)
    for symbol, substitution, result in lines:
        assert calculate(substitution) == pytest.approx(calculate(result), abs=1e-3), symbol
