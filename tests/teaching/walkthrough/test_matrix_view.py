import numpy as np
import pytest
from pytest import approx

from helpers.problems import generate_evaluated_networks
from micrograd_de import MLP
from micrograd_de.matrix import ACTIVATIONS
from micrograd_de.teaching.problems.definitions import create_network_problem
from micrograd_de.teaching.rendering.text import to_plain_text
from micrograd_de.teaching.symbolic.evaluation import evaluate_term
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations
from micrograd_de.teaching.symbolic.operations import OPERATIONS
from micrograd_de.teaching.symbolic.operators import Operator
from micrograd_de.teaching.symbolic.terms import Matrix, Operation
from micrograd_de.teaching.symbolic.training_step import evaluate_network
from micrograd_de.teaching.walkthrough.matrix_view import (
    MatrixEquations,
    typeset_matrix_equation,
)
from micrograd_de.training.loss_specs import LOSS_SPECS

MATRIX_FUNCTIONS = {
    **{operator: spec.function for operator, spec in OPERATIONS.items()},
    Operator.MATMUL: np.matmul,
    Operator.HADAMARD: np.multiply,
    Operator.TRANSPOSE: np.transpose,
    Operator.SQUARED_NORM: lambda a: np.sum(a * a),
    Operator.SOFTMAX: lambda z: np.exp(z) / np.exp(z).sum(),
}


def evaluate_matrix_term(term, step):
    match term:
        case Matrix():
            return np.array(
                [[step.get_value(symbol) for symbol in row] for row in term.rows]
            )
        case Operation():
            operands = [evaluate_matrix_term(operand, step) for operand in term.operands]
            return MATRIX_FUNCTIONS[term.operator](*operands)
    return evaluate_term(term, step.values)


def assert_equations_hold(equations, step):
    for equation in equations:
        expected = evaluate_matrix_term(equation.result, step)
        actual = np.broadcast_to(evaluate_matrix_term(equation.term, step), expected.shape)
        assert actual == approx(expected, abs=1e-9), equation.result.name


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", LOSS_SPECS)
def test_matrix_equations_agree_with_the_scalar_values(loss, activation):
    for network, step in generate_evaluated_networks(loss, activation):
        matrices = MatrixEquations(network)
        equations = [*update for update in matrices.build_updates()]
        equations += matrices.build_cost_equations()
        for l in network.layers:
            equations += [
                matrices.build_z_equation(l),
                matrices.build_activation_equation(l),
                matrices.build_delta_equation(l),
                *matrices.build_gradient_equations(l),
            ]
        assert_equations_hold(equations, step)


def test_build_updates_has_the_velocity_with_momentum():
    model = MLP(2, [3], seed=0)
    problem = create_network_problem(model, [1, 2], [0, 0, 1], momentum=0.9, steps=2)
    network = NetworkEquations(problem)
    equations = [*update for update in MatrixEquations(network).build_updates()]
    lines = [typeset_matrix_equation(equation, numbers=False) for equation in equations]
    assert list(map(to_plain_text, lines)) == [
        "v(W¹) ← μ v(W¹) + ∂C/∂W¹",
        "W¹ ← W¹ − η v(W¹)",
        "v(b¹) ← μ v(b¹) + ∂C/∂b¹",
        "b¹ ← b¹ − η v(b¹)",
    ]
    step = evaluate_network(network)
    _, step.values = step.iterate_steps()  # the second step, in which v is not 0
    assert_equations_hold(equations, step)
