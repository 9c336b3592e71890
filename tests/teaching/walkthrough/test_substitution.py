from helpers.problems import load_named_problem
from micrograd_de import MLP
from micrograd_de.teaching.messages import walkthrough as messages
from micrograd_de.teaching.problems.definitions import create_network_problem
from micrograd_de.teaching.rendering.text import to_plain_text
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations
from micrograd_de.teaching.walkthrough.substitution import Substitution


def test_expand_activations_adds_a_layer_for_each_level():
    network = NetworkEquations(load_named_problem("chain"))
    levels = Substitution(network).expand_activations(network.build_z_equation(2, 0))
    assert [to_plain_text(level[0].line) for level in levels] == [
        "z₃ = w₃ a₂",
        "z₃ = w₃ σ(w₂ a₁)",
        "z₃ = w₃ σ(w₂ σ(w₁ x))",
    ]
    assert levels[-1][-1] == messages.REACHED_INPUT


def test_expand_deltas_reaches_the_output():
    network = NetworkEquations(load_named_problem("chain"))
    levels = Substitution(network).expand_deltas(network.build_delta_equations(1, 0)[-1])
    formula, remark = levels[-1]
    assert to_plain_text(formula.line) == "δ₂ = w₃ (a₃ − y) σ′(z₃) σ′(z₂)"
    assert remark == messages.REACHED_OUTPUT


def test_expand_deltas_stops_before_a_formula_outgrows_the_screen():
    network = NetworkEquations(create_network_problem(MLP(1, [1, 8, 8, 1]), 1, 0, None))
    (level,) = Substitution(network).expand_deltas(network.build_delta_equations(0, 0)[-1])
    assert level[-1] == messages.SUBSTITUTION_TOO_LONG
