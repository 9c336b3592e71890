import random

import pytest
from pytest import approx

from helpers.equations import assert_equation_holds
from helpers.problems import EXPRESSIONS, create_typed_problem
from micrograd_de import Value, dot
from micrograd_de.teaching.problems.definitions import FunctionProblem
from micrograd_de.teaching.symbolic.evaluation import is_evaluable
from micrograd_de.teaching.symbolic.expression_equations import ExpressionEquations


def get_gradient(expression):
    step = expression.training_step
    return [step.get_value(node.get_adjoint()) for node in expression.inputs]


@pytest.mark.parametrize("text", EXPRESSIONS)
@pytest.mark.parametrize("seed", range(10))
def test_expression_equations_match_engine(text, seed):
    rng = random.Random(seed)
    problem = create_typed_problem(
        text, {"x": rng.uniform(0.2, 2), "y": rng.uniform(-2, 2)}
    )
    expression = ExpressionEquations(problem)
    expected = [node.value.grad for node in expression.inputs]
    assert get_gradient(expression) == approx(expected, nan_ok=True)
    for equation in expression.training_step.equations:
        assert is_evaluable(equation.evaluated_term)
        assert_equation_holds(equation, expression.training_step.values)


def test_expression_equations_order_nodes_depth_first_not_by_creation():
    x = Value(2, label="x")
    right = x.exp()
    left = x.tanh()
    expression = ExpressionEquations(FunctionProblem(left * right))
    assert [node.value.op for node in expression.nodes] == ["", "tanh", "exp", "*"]


def test_expression_equations_differentiate_dot():
    w1, x1, w2, x2, b = (Value(number) for number in (2, 3, 5, 7, 11))
    expression = ExpressionEquations(FunctionProblem(dot([w1, w2], [x1, x2], b)))
    assert not expression.has_custom_operation
    assert get_gradient(expression) == [3, 2, 7, 5, 1]


def test_expression_equations_keep_a_custom_derivative_under_a_built_in_name():
    x = Value(-1, label="x")
    straight_through = Value(0, (x,), (1.0,), "relu")
    expression = ExpressionEquations(FunctionProblem(straight_through))
    assert expression.has_custom_operation
    assert get_gradient(expression) == [1]
    with pytest.raises(ValueError, match=r"steps must be 0 or 1.* got 2"):
        ExpressionEquations(FunctionProblem(straight_through, steps=2))


def test_expression_equations_reject_a_stale_graph():
    x = Value(2, label="x")
    output = x * x
    x.data = 5
    with pytest.raises(ValueError, match="x has changed"):
        ExpressionEquations(FunctionProblem(output))
