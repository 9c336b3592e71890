"""Evaluation of terms and equations, for one sample or for all samples at once.

>>> a = Symbol("a")
>>> float(evaluate_term(a * (1 - a), {"a": 0.25}))
0.1875
"""

from collections.abc import Iterable, Mapping
from functools import reduce

import numpy as np

from .operations import OPERATIONS
from .operators import CustomOperator, Numeric, Operator
from .terms import Constant, Equation, Operation, Symbol, Term, walk_term

type ValuesByKey = Mapping[str, Numeric]


def evaluate_term(term: Term, values: ValuesByKey) -> Numeric:
    """Return the value of `term`. An undefined result is inf or nan, with no warning."""
    with np.errstate(all="ignore"):
        return _evaluate(term, values)


def evaluate_equations(
    equations: Iterable[Equation], input_values: ValuesByKey
) -> dict[str, Numeric]:
    """Evaluate `equations` in order. Return their results together with `input_values`."""
    values = dict(input_values)
    for equation in equations:
        values[equation.result.key] = evaluate_term(equation.evaluated_term, values)
    return values


def is_evaluable(term: Term) -> bool:
    """Return whether the table of operations, and so a page, can evaluate `term`."""
    return all(
        subterm.operator in OPERATIONS
        for subterm in walk_term(term)
        if isinstance(subterm, Operation)
    )


def _evaluate(term: Term, values: ValuesByKey) -> Numeric:
    if isinstance(term, Symbol):
        return values[term.key]
    if isinstance(term, Constant):
        return term.value
    if not isinstance(term, Operation):
        raise TypeError(f"term must be scalar, got {term!r}")
    operands = [_evaluate(operand, values) for operand in term.operands]
    return _apply_operator(term.operator, operands)


def _apply_operator(
    operator: Operator | CustomOperator, operands: list[Numeric]
) -> Numeric:
    if isinstance(operator, CustomOperator):
        if operator.function is None:
            raise TypeError(f"operator must have a function, got {operator!r}")
        return operator.function(*operands)
    function = OPERATIONS[operator].function
    if len(operands) > 2:
        return reduce(function, operands)
    return function(*operands)
