from helpers.problems import load_named_problem
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations
from micrograd_de.teaching.walkthrough.sensitivity import build_sensitivity_step


def test_build_sensitivity_step_lists_the_dependents_of_a_delta():
    network = NetworkEquations(load_named_problem("branching"))
    assert build_sensitivity_step(network, 0, 1).reads == ["∂C/∂w¹₁₂"]
    step = build_sensitivity_step(network, 2, 0)
    assert step.reads == ["δ²₁", "δ²₂", "∂C/∂w³₁₁", "∂C/∂w³₂₁"]
    assert step.numeric[-1].en == "It is reused by δ²₁, δ²₂, ∂C/∂w³₁₁, ∂C/∂w³₂₁."
