"""Detects derivatives whose digits are lost to rounding, as for ln(1 + x)/x at 1e-12.

This is a running error analysis. Each result r = g(u, v, …) gets a bound on its error:

    error(r) = ε |r| + |g(u + error(u), v, …) − r| + |g(u, v + error(v), …) − r| + …

The first term is its own rounding, and each other one is propagated from an operand. The
bounds are equations too, so a page evaluates them again when its numbers change.
"""

import sys
from collections.abc import Iterable
from dataclasses import replace

from ..symbolic.operators import Operator
from ..symbolic.simplification import use_float_arithmetic
from ..symbolic.terms import (
    Equation,
    Role,
    Symbol,
    Term,
    find_symbols,
    make_operation,
    substitute_symbols,
    sum_terms,
)

MACHINE_EPSILON = sys.float_info.epsilon
# Relative, or absolute for a value below 1: a derivative of 0 is often what remains of a
# harmless cancellation, as in x·y/x.
MAX_ERROR = 0.01


def build_error_bounds(equations: Iterable[Equation]) -> list[Equation]:
    """Return the equation of each result's error bound. The inputs count as exact."""
    bounds: dict[Symbol, Equation] = {}
    for equation in equations:
        result = equation.result
        term = equation.evaluated_term
        errors: list[Term] = [_build_rounding_error(equation)]
        for operand in dict.fromkeys(find_symbols(term)):
            if operand in bounds:
                perturbation = {operand.key: operand + get_error_bound(operand)}
                change = substitute_symbols(term, perturbation) - result
                # As by hand, such a small change would be snapped to 0.
                errors.append(_build_abs(use_float_arithmetic(change)))
        bounds[result] = Equation(get_error_bound(result), sum_terms(errors))
    return list(bounds.values())


def get_error_bound(symbol: Symbol) -> Symbol:
    """Return the symbol of the bound on the rounding error of `symbol`."""
    return replace(symbol, role=Role.ERROR_BOUND)


def build_has_lost_digits(symbols: Iterable[Symbol]) -> Term:
    """Return a condition that is nonzero where an error bound of `symbols` is too large."""
    conditions = []
    for symbol in symbols:
        scale = make_operation(Operator.MAX, 1, _build_abs(symbol))
        conditions.append(get_error_bound(symbol) > MAX_ERROR * scale)
    return sum_terms(conditions)


def _build_rounding_error(equation: Equation) -> Term:
    """Return ε |r|, or 0 for a saturated activation: σ(100) is far closer to 1 than ε."""
    magnitude = _build_abs(equation.result)
    error = MACHINE_EPSILON * magnitude
    if equation.term.contains_operator(Operator.SIGMOID, Operator.TANH):
        return error * make_operation(Operator.FLOAT_GREATER, 1, magnitude)
    return error


def _build_abs(term: Term) -> Term:
    return make_operation(Operator.ABS, term)
