"""Rewrites of terms into the form in which one would write them."""

import math
from collections.abc import Mapping
from functools import reduce
from operator import mul

from .evaluation import ValuesByKey, evaluate_term
from .operators import FLOAT_VARIANTS, Operator, get_base_operator
from .terms import (
    ZERO,
    Constant,
    Operation,
    Symbol,
    Term,
    find_symbols,
    make_operation,
    sum_terms,
)

IS_CLOSE_TOLERANCE = 1e-3  # relative


def negate_term(term: Term) -> Term:
    """Return −term without a leading minus where that is possible: y − a for a − y."""
    match term:
        case Operation(Operator.NEGATE, (operand,)):
            return operand
        case Operation(Operator.SUBTRACT, (minuend, subtrahend)):
            return subtrahend - minuend
        case Operation(Operator.MULTIPLY, (Constant() as coefficient, operand)):
            return coefficient * negate_term(operand)
    return -term


def use_float_arithmetic(term: Term) -> Term:
    """Return `term` as the engine computes it: each sum keeps its roundoff error."""
    if not isinstance(term, Operation):
        return term
    operator = FLOAT_VARIANTS.get(term.operator, term.operator)
    return make_operation(operator, *map(use_float_arithmetic, term.operands))


def build_is_close(term: Term, result: Symbol) -> Term:
    """Return a condition that is nonzero where `term` evaluates to about `result`.

    A result comes from its stable form. The textbook form can fail to reproduce it, for
    example where a probability is rounded to 0 or 1.
    """
    is_equal = make_operation(Operator.EQUAL, term, result)
    error = make_operation(Operator.ABS, term - result)
    tolerance = IS_CLOSE_TOLERANCE * make_operation(Operator.ABS, result)
    return is_equal + (tolerance > error)


def simplify_term(
    term: Term, inlined_terms: Mapping[str, Term], sample_values: ValuesByKey
) -> Term:
    """Inline `inlined_terms` recursively, drop zero terms, and fold constant factors.

    A term that is weighted by a target counts as zero if `sample_values` makes that
    target 0.

    >>> x, u = Symbol("x"), Symbol("u")
    >>> simplify_term(ZERO + 2 * u, {"u": x * 3}, {}) == 6 * x
    True
    """
    if isinstance(term, Symbol) and term.key in inlined_terms:
        return simplify_term(inlined_terms[term.key], inlined_terms, sample_values)
    if not isinstance(term, Operation):
        return term
    operator = get_base_operator(term.operator)
    operands = [
        simplify_term(operand, inlined_terms, sample_values) for operand in term.operands
    ]
    if operator is Operator.ADD:
        nonzero = [operand for operand in operands if not _is_zero(operand, sample_values)]
        return sum_terms(nonzero or [ZERO])
    if operator is Operator.LINEAR and isinstance(operands[0], Operation):
        return operands[0]
    return _fold_constants(make_operation(operator, *operands))


def _is_zero(term: Term, sample_values: ValuesByKey) -> bool:
    if isinstance(term, Operation) and term.operator is Operator.MULTIPLY_NO_NAN:
        weight = term.operands[0]
        is_known = all(symbol.key in sample_values for symbol in find_symbols(weight))
        return is_known and bool(evaluate_term(weight, sample_values) == 0)
    return term == ZERO


def _fold_constants(term: Operation) -> Term:
    """Multiply the numbers in a product into one coefficient, and omit it if it is 1."""
    numbers = []
    factors = []
    for factor in _flatten_product(term):
        if isinstance(factor, Constant) and not factor.text:
            numbers.append(factor.value)
        else:
            factors.append(factor)
    if not numbers:
        return term
    coefficient = math.prod(numbers)
    if coefficient != 1 or not factors:
        factors.insert(0, Constant(coefficient))
    return reduce(mul, factors)


def _flatten_product(term: Term) -> list[Term]:
    match term:
        case Operation(Operator.MULTIPLY | Operator.MULTIPLY_NO_NAN, operands):
            return [*_flatten_product(operand) for operand in operands]
    return [term]
