"""Detects a step of gradient descent that leaves the domain of an expression."""

from dataclasses import replace
from typing import NamedTuple

from ..symbolic.expression_equations import ExpressionEquations
from ..symbolic.operators import Operator
from ..symbolic.terms import (
    ZERO,
    Equation,
    Role,
    Symbol,
    Term,
    find_symbols,
    make_operation,
    substitute_symbols,
    sum_terms,
)


class DomainCheck(NamedTuple):
    """The forward pass at the updated point, and a condition on its values."""

    equations: list[Equation]
    leaves_domain: Term  # nonzero where an operation is undefined, and not for an overflow


def build_domain_check(expression: ExpressionEquations) -> DomainCheck:
    """Return the check of the point that the step on `expression` leads to."""
    updated_by_key: dict[str, Symbol] = {
        parameter.value.key: parameter.updated_value
        for parameter in expression.training_step.parameters
    }
    equations = []
    for node in expression.nodes:
        if node.parents:
            term = substitute_symbols(node.equations[0].term, updated_by_key)
            result = replace(node.symbol, role=Role.AFTER_UPDATE)
            equations.append(Equation(result, term))
            updated_by_key[node.symbol.key] = result
    conditions = [_build_is_undefined(equation) for equation in equations]
    return DomainCheck(equations, sum_terms(conditions or [ZERO]))


def _build_is_undefined(equation: Equation) -> Term:
    """Finite operands give nan, as in ln(−1), or a 0 gives ∞, as in 1/0."""
    result = equation.result
    operands = find_symbols(equation.term)
    is_nan = 1 - make_operation(Operator.EQUAL, result, result)
    has_zero = sum_terms(make_operation(Operator.EQUAL, operand, 0) for operand in operands)
    is_pole = make_operation(Operator.IS_NONFINITE, result) * has_zero
    nonfinite_count = sum_terms(
        make_operation(Operator.IS_NONFINITE, operand) for operand in operands
    )
    return make_operation(Operator.EQUAL, nonfinite_count, 0) * (is_nan + is_pole)
