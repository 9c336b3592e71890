import inspect
import json
import math
import subprocess
from importlib.resources import files
from itertools import product

import numpy as np
import pytest

from helpers.programs import require_executable
from micrograd_de.teaching.symbolic.evaluation import (
    evaluate_equations,
    evaluate_term,
    is_evaluable,
)
from micrograd_de.teaching.symbolic.operations import OPERATIONS
from micrograd_de.teaching.symbolic.operators import CustomOperator, Operator
from micrograd_de.teaching.symbolic.terms import (
    Equation,
    Symbol,
    make_operation,
    serialize_term,
)

EVALUATOR_SCRIPT = files("micrograd_de.teaching") / "web" / "shared" / "evaluator.js"
X = Symbol("x")


def count_operands(function):
    if isinstance(function, np.ufunc):
        return function.nin
    return len(inspect.signature(function).parameters)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (X + 0.2 - 0.3, 0),
        (3 * X > 0.3, 0),
        (make_operation(Operator.EQUAL, 3 * X, 0.3), 1),
        (make_operation(Operator.EQUAL, X / 0, math.inf), 1),
        (make_operation(Operator.FLOAT_GREATER, 3 * X, 0.3), 1),
        (make_operation(Operator.MAX, 3, X, 7), 7),
        (make_operation(Operator.MULTIPLY_NO_NAN, 0, X / 0), 0),
        (make_operation(Operator.LOG, 0), -math.inf),
        (make_operation(Operator.IS_NONFINITE, X / 0), 1),
    ],
)
def test_evaluate_term_gives_expected_value(term, expected):
    assert evaluate_term(term, {"x": 0.1}) == expected


def test_evaluate_equations_uses_stable_form_for_each_sample():
    softplus = Equation(
        Symbol("y"),
        make_operation(Operator.LOG, 1 + make_operation(Operator.EXP, X)),
        stable_form=make_operation(Operator.LOGSUMEXP, 0, X),
    )
    values = evaluate_equations([softplus], {"x": np.array([0.0, 1000.0])})
    assert values["y"] == pytest.approx([math.log(2), 1000])


def test_operations_match_the_javascript_evaluator():
    operands = [0, 0.3, 3 * 0.1, -0.3, 1000.1, 1000, -2, 40]
    terms = []
    for operator, spec in OPERATIONS.items():
        if operator in (Operator.SUM_SAMPLES, Operator.SELECT_SAMPLE):
            continue
        for pair in product(operands, repeat=count_operands(spec.function)):
            terms.append(make_operation(operator, *map(float, pair)))
    program = f"""
        import {{ evaluateTerm }} from {json.dumps(EVALUATOR_SCRIPT.as_uri())};
        const terms = {json.dumps([serialize_term(term) for term in terms])};
        for (const term of terms) console.log(evaluateTerm(term, new Map()));
    """
    command = [require_executable("node"), "--input-type=module"]
    output = subprocess.check_output(command, input=program, encoding="utf-8")
    for term, text in zip(terms, output.split(), strict=True):
        expected = float(evaluate_term(term, {}))
        assert float(text) == pytest.approx(expected, rel=1e-13, abs=1e-300, nan_ok=True), (
            term
        )


def test_is_evaluable_excludes_custom_operators():
    term = 1 + make_operation(CustomOperator("cube", lambda x: x**3), X)
    assert not is_evaluable(term)
    assert is_evaluable(X**3)
    assert evaluate_term(term, {"x": 2.0}) == 9
