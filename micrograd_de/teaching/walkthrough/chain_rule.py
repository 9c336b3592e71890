"""The chain rule for a network's δ and gradients, as factors along paths to the cost."""

from dataclasses import dataclass, field
from functools import reduce
from operator import mul
from typing import NamedTuple

from ..symbolic.activations import SOFTMAX
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import Constant, Equation, Symbol, Term, sum_terms


class Factor(NamedTuple):
    """The partial derivative ∂numerator/∂denominator, which equals `term`."""

    numerator: Symbol
    denominator: Symbol
    term: Term
    evaluated_at: Symbol | None = None  # the stored value that it depends on, if any
    color: str = ""


@dataclass(frozen=True, kw_only=True)
class ChainRule:
    """result = (the sum over `paths` of their products) · the product of `factors`."""

    result: Symbol
    # From what is varied to the cost. Parallel paths have several symbols at one position.
    path_nodes: list[list[Symbol]]
    paths: list[list[Factor]] = field(default_factory=list)
    factors: list[Factor] = field(default_factory=list)
    is_gradient: bool = False  # whether `result` is the gradient of a parameter, or a δ
    is_negated: bool = False  # for δ = −∂C/∂z

    def build_equation(self) -> Equation:
        """Return the rule as one equation over the factors' terms."""
        terms = [factor.term for factor in self.factors]
        if self.paths:
            products = [
                reduce(mul, [factor.term for factor in path]) for path in self.paths
            ]
            terms.insert(0, sum_terms(products))
        product = reduce(mul, terms)
        return Equation(self.result, -product if self.is_negated else product)


def build_delta_rule(network: NetworkEquations, l: int, j: int) -> ChainRule:
    """Return the rule for the δ of neuron `j` in layer `l`, through the next layer's δ."""
    a = network.a[l][j]
    paths = []
    factors = []
    if network.activations[l] is SOFTMAX:  # z changes every a
        inner_nodes = [network.a[l]]
        for k in range(len(network.y)):
            paths.append(
                [_make_cost_factor(network, k), _make_softmax_factor(network, k, j)]
            )
    elif l == network.last_layer:
        inner_nodes = [[a]]
        factors = [_make_cost_factor(network, j), _make_activation_factor(network, l, j)]
    else:
        inner_nodes = [[a], network.z[l + 1]]
        for k in range(len(network.z[l + 1])):
            delta_factor = _make_delta_factor(network, l + 1, k)
            paths.append([delta_factor, _make_weight_factor(network, l, j, k)])
        factors = [_make_activation_factor(network, l, j)]
    return ChainRule(
        result=network.delta[l][j],
        path_nodes=[[network.z[l][j]], *inner_nodes, [network.cost]],
        paths=paths,
        factors=factors,
        is_negated=network.problem.negative_delta,
    )


def build_gradient_rules(network: NetworkEquations, l: int, j: int) -> list[ChainRule]:
    """Return a rule for each parameter of a neuron: from the cost, or through its δ."""
    if l == network.last_layer and network.activations[l] is not SOFTMAX:
        delta_rule = build_delta_rule(network, l, j)
        return _extend_to_parameters(
            network, l, j, delta_rule.path_nodes, delta_rule.factors
        )
    path_nodes = [[network.z[l][j]], [network.cost]]
    factors = [_make_delta_factor(network, l, j)]
    return _extend_to_parameters(network, l, j, path_nodes, factors)


def build_expanded_rules(network: NetworkEquations, l: int) -> list[ChainRule]:
    """Return a rule for each parameter in layer `l` of a chain: every factor, and no δ."""
    factors = [
        _make_cost_factor(network, j=0),
        _make_activation_factor(network, network.last_layer, j=0),
    ]
    for layer in reversed(range(l, network.last_layer)):
        factors.append(_make_weight_factor(network, layer, j=0, k=0))
        factors.append(_make_activation_factor(network, layer, j=0))
    path_nodes = [*(network.z[layer], network.a[layer]) for layer in network.layers[l:]]
    path_nodes.append([network.cost])
    return _extend_to_parameters(network, l, 0, path_nodes, factors)


def _extend_to_parameters(
    network: NetworkEquations,
    l: int,
    j: int,
    path_nodes: list[list[Symbol]],
    factors: list[Factor],
) -> list[ChainRule]:
    """Extend the `factors` of ∂C/∂z by ∂z/∂w for each weight, and by ∂z/∂b."""
    z = network.z[l][j]
    inputs = network.get_layer_inputs(l)
    last_factors = [Factor(z, w, a) for w, a in zip(network.w[l][j], inputs)]
    gradients = list(network.grad_w[l][j])
    if network.b[l]:
        bias_sign = Constant(-1 if network.problem.threshold else 1)
        last_factors.append(Factor(z, network.b[l][j], bias_sign))
        gradients.append(network.grad_b[l][j])
    return [
        ChainRule(
            result=gradient,
            path_nodes=[[factor.denominator], *path_nodes],
            factors=[*factors, factor],
            is_gradient=True,
        )
        for gradient, factor in zip(gradients, last_factors)
    ]


def _make_cost_factor(network: NetworkEquations, j: int) -> Factor:
    """Return ∂C/∂a of output `j`."""
    a = network.a[-1][j]
    term = network.build_grad_a(j)
    return Factor(network.cost, a, term, evaluated_at=a, color=network.colors[-1])


def _make_activation_factor(network: NetworkEquations, l: int, j: int) -> Factor:
    """Return ∂a/∂z of neuron `j` in layer `l`."""
    z = network.z[l][j]
    a = network.a[l][j]
    color = network.colors[l]
    if l == network.last_layer and network.has_fused_output_activation:
        # As a (1 − a), so that a reader sees it cancel against ∂C/∂a.
        term = network.build_activation_derivative(l, j)
        return Factor(a, z, term, evaluated_at=a, color=color)
    return Factor(a, z, network.activation_derivative[l][j], evaluated_at=z, color=color)


def _make_softmax_factor(network: NetworkEquations, k: int, j: int) -> Factor:
    """Return ∂aₖ/∂zⱼ of the output layer."""
    term = network.build_softmax_derivative(k, j)
    return Factor(network.a[-1][k], network.z[-1][j], term, color=network.colors[-1])


def _make_delta_factor(network: NetworkEquations, l: int, j: int) -> Factor:
    """Return ∂C/∂z of neuron `j` in layer `l`, as its stored δ."""
    term = network.apply_delta_sign(network.delta[l][j])
    return Factor(network.cost, network.z[l][j], term, color=network.colors[l])


def _make_weight_factor(network: NetworkEquations, l: int, j: int, k: int) -> Factor:
    """Return ∂z/∂a, from neuron `j` in layer `l` to neuron `k` in the next layer."""
    weight = network.w[l + 1][k][j]
    return Factor(network.z[l + 1][k], network.a[l][j], weight, color=network.colors[l])
