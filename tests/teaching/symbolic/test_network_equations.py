"""The symbolic equations against the engine, for every loss and activation."""

import pytest
from pytest import approx

from helpers.equations import assert_equation_holds
from helpers.problems import generate_evaluated_networks
from micrograd_de import SGD
from micrograd_de.matrix import ACTIVATIONS
from micrograd_de.training.loss_specs import LOSS_SPECS

pytestmark = [
    pytest.mark.parametrize("loss_name", LOSS_SPECS),
    pytest.mark.parametrize("activation", ACTIVATIONS),
]


def get_engine_signs(network):
    """Return −1 for each threshold, since the engine has b = −Θ, and otherwise 1."""
    return [-1 if parameter.value.name[0] == "Θ" else 1 for parameter in network.parameters]


def test_build_equations_holds_in_every_form(loss_name, activation):
    for _, step in generate_evaluated_networks(loss_name, activation):
        for equation in step.equations:
            assert_equation_holds(equation, step.values)


def test_build_sample_equations_matches_engine(loss_name, activation):
    for network, step in generate_evaluated_networks(loss_name, activation):
        problem = network.problem
        model = problem.build_model()
        for k, (x, y) in enumerate(zip(problem.X.tolist(), problem.Y.tolist())):
            model.zero_grad()
            cost = problem.loss(model(x), y)
            cost.backward()
            gradients = [
                sign * step.values[parameter.gradient.key][k]
                for sign, parameter in zip(get_engine_signs(network), network.parameters)
            ]
            expected = [parameter.grad for parameter in model.parameters()]
            assert gradients == approx(expected, abs=1e-10)
            assert step.values[network.cost.key][k] == approx(cost.data, abs=1e-10)


def test_build_update_equations_matches_sgd(loss_name, activation):
    for network, step in generate_evaluated_networks(loss_name, activation):
        problem = network.problem
        model = problem.build_model()
        samples = list(zip(problem.X.tolist(), problem.Y.tolist()))
        total = sum(problem.loss(model(x), y) for x, y in samples)
        cost = total / len(samples) if problem.reduction == "mean" else total
        cost.backward()
        SGD(model.parameters(), problem.lr).step()
        updated_values = [
            sign * step.get_value(parameter.updated_value)
            for sign, parameter in zip(get_engine_signs(network), network.parameters)
        ]
        expected = [parameter.data for parameter in model.parameters()]
        assert updated_values == approx(expected, abs=1e-10)
