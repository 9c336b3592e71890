import pytest
from pytest import approx

from helpers.problems import generate_evaluated_networks
from micrograd_de.matrix import ACTIVATIONS
from micrograd_de.teaching.symbolic.evaluation import evaluate_term
from micrograd_de.teaching.walkthrough.chain_rule import (
    build_delta_rule,
    build_expanded_rules,
    build_gradient_rules,
)
from micrograd_de.training.loss_specs import LOSS_SPECS


def build_all_rules(network):
    rules = []
    for l, j in network.iterate_neurons():
        rules.append(build_delta_rule(network, l, j))
        rules += build_gradient_rules(network, l, j)
        if network.is_chain:
            rules += build_expanded_rules(network, l)
    return rules


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", LOSS_SPECS)
def test_chain_rule_evaluates_to_its_result(loss, activation):
    for network, step in generate_evaluated_networks(loss, activation):
        for rule in build_all_rules(network):
            actual = evaluate_term(rule.build_equation().term, step.values)
            assert actual == approx(step.values[rule.result.key], abs=1e-9), rule.result


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", LOSS_SPECS)
def test_chain_rule_leads_from_the_cost_along_its_path_nodes(loss, activation):
    for network, _ in generate_evaluated_networks(loss, activation):
        for rule in build_all_rules(network):
            for path in rule.paths or [[]]:
                factors = [*path, *rule.factors]
                numerators = [factor.numerator for factor in factors]
                denominators = [factor.denominator for factor in factors]
                assert numerators == [network.cost, *denominators[:-1]]
                for symbol, nodes in zip(reversed(denominators), rule.path_nodes):
                    assert symbol in nodes
