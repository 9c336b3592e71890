"""The substituted view: an equation whose symbols are expanded one layer at a time."""

from collections.abc import Mapping
from dataclasses import replace

from ...common.localization import LocalizedText
from ..messages import walkthrough as messages
from ..rendering.document import Formula
from ..rendering.typesetting import typeset_symbolic
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import Equation, Term, find_symbols, substitute_symbols
from .derivation import Blocks

MAX_SYMBOLS = 44  # in one formula: about three lines on a projector


class Substitution:
    """Expands a network's equations toward its input or toward its output.

    Each method returns the levels of the view: the equation itself, and then one for each
    further layer, for as long as the formula fits the screen.
    """

    def __init__(self, network: NetworkEquations) -> None:
        self._activation_terms: dict[str, Term] = {}  # each a, from the previous layer's
        self._delta_terms: dict[str, Term] = {}  # each δ, from the next layer's
        z_terms = {
            network.z[l][j].key: network.build_z_equation(l, j).term
            for l, j in network.iterate_neurons()
        }
        for l, j in network.iterate_neurons():
            a = network.build_activation_equation(l, j)
            self._activation_terms[a.result.key] = substitute_symbols(a.term, z_terms)
            delta = network.build_delta_equations(l, j)[-1]
            self._delta_terms[delta.result.key] = delta.term
        self._derivatives = {*layer for layer in network.activation_derivative}

    def expand_activations(self, equation: Equation) -> list[Blocks]:
        """Replace each a in `equation` by its definition, back to the input."""
        return self._build_levels(equation, self._activation_terms, messages.REACHED_INPUT)

    def expand_deltas(self, equation: Equation) -> list[Blocks]:
        """Replace each δ in `equation` by its definition, up to the output."""
        return self._build_levels(equation, self._delta_terms, messages.REACHED_OUTPUT)

    def _build_levels(
        self,
        equation: Equation,
        definitions: Mapping[str, Term],
        last_remark: LocalizedText,
    ) -> list[Blocks]:
        levels: list[Blocks] = [[Formula(typeset_symbolic(equation))]]
        while any(symbol.key in definitions for symbol in find_symbols(equation.term)):
            equation = replace(
                equation, term=substitute_symbols(equation.term, definitions)
            )
            if self._measure_length(equation.term) > MAX_SYMBOLS:
                last_remark = messages.SUBSTITUTION_TOO_LONG
                break
            levels.append([Formula(typeset_symbolic(equation))])
        levels[-1].append(last_remark)
        return levels

    def _measure_length(self, term: Term) -> int:
        """Count the symbols in `term`. A derivative such as σ′(z) is as wide as two."""
        return sum(2 if symbol in self._derivatives else 1 for symbol in find_symbols(term))
