"""What a page shows when a δ is selected: ΔC ≈ δ Δz, beside the actual change in cost."""

from ..messages import walkthrough as messages
from ..messages.conventions import format_neuron_message
from ..rendering.document import Conditional, Formula
from ..rendering.typesetting import typeset_substitution, typeset_term, typeset_value
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import Equation, Role, Symbol
from .derivation import Blocks, Step

# The page's script computes these when a δ is selected.
PERTURBATION = Symbol("Δz")
PREDICTED_CHANGE = Symbol("ΔC", role=Role.PREDICTED_CHANGE)
ACTUAL_CHANGE = Symbol("ΔC", role=Role.ACTUAL_CHANGE)
CROSSES_NONDIFFERENTIABLE_POINT = Symbol("ΔC", role=Role.CROSSES_NONDIFFERENTIABLE_POINT)


def build_sensitivity_step(network: NetworkEquations, l: int, j: int) -> Step:
    """Return the step that explains the δ of neuron `j` in layer `l`, and who reuses it."""
    dependents = [equation.result for equation in network.build_gradient_equations(l, j)]
    if l > 0:
        dependents = network.delta[l - 1] + dependents
    dependent_names = ", ".join(symbol.name for symbol in dependents)

    prediction = network.apply_delta_sign(network.delta[l][j] * PERTURBATION)
    substitution = typeset_substitution(Equation(PREDICTED_CHANGE, prediction))
    blocks: Blocks = [
        Formula(typeset_term(prediction) + substitution, messages.PREDICTED_CHANGE),
        Formula(typeset_value(ACTUAL_CHANGE), messages.ACTUAL_CHANGE),
        Conditional(
            CROSSES_NONDIFFERENTIABLE_POINT, [messages.CROSSES_NONDIFFERENTIABLE_POINT]
        ),
        messages.REUSED_BY.format(dependents=dependent_names),
    ]
    sentence = format_neuron_message(messages.SENSITIVITY, network, l, j)
    return Step(sentence, blocks, reads=[symbol.key for symbol in dependents])
