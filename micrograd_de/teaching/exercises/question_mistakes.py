"""The mistakes of each question on a sheet.

Besides the sheet's specific mistakes, three general rules apply to every question: a
wrong sign, a missing contribution, and values from before the last step.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..messages.mistakes import Mistake
from ..symbolic.operators import Operator
from ..symbolic.terms import (
    Equation,
    Operation,
    Symbol,
    Term,
    substitute_symbols,
    sum_terms,
)
from .mistakes import omit_item
from .sheet import Sheet
from .worked_solution import WorkedSolution

# A sum of n terms has n omissions of n − 1 terms each, so the page grows with n².
MAX_SUMMANDS = 16


class WrongFormula(NamedTuple):
    """A question's formula with one mistake in it."""

    mistake: Mistake
    term: Term


def collect_mistakes(sheet: Sheet) -> dict[str, list[WrongFormula]]:
    """Return the wrong formulas of each question, by its key."""
    solution = sheet.solution
    formulas_by_key = {}
    for step, spec in enumerate(solution.step_specs):
        specific_by_symbol = _collect_specific_mistakes(sheet, step)
        for equation in spec.asked_equations:
            formulas = specific_by_symbol[equation.result]
            # The specific name wins: a z without its bias is no "missing contribution".
            known_terms = {solution.instantiate_term(equation.term, step)}
            known_terms.update(formula.term for formula in formulas)
            for formula in _generate_general_mistakes(equation, solution, step):
                if formula.term not in known_terms:
                    formulas.append(formula)
            formulas_by_key[solution.get_symbol(equation.result, step).key] = formulas
    return formulas_by_key


def _collect_specific_mistakes(sheet: Sheet, step: int) -> dict[Symbol, list[WrongFormula]]:
    """Return the sheet's mistakes in `step`, by the first step's symbol for the question.

    A mistake in an inlined symbol shows in each question that contains the symbol. The
    student is assumed to make it throughout, such as for every sample of a batch.
    """
    solution = sheet.solution
    spec = solution.step_specs[step]
    formulas_by_symbol: dict[Symbol, list[WrongFormula]] = defaultdict(list)
    overrides_by_mistake: dict[Mistake, dict[str, Term]] = defaultdict(dict)
    for result, mistake, term in sheet.generate_mistakes(step):
        if result in spec.inlined_symbols:
            overrides_by_mistake[mistake][result.key] = term
        else:
            wrong_term = solution.instantiate_term(term, step)
            formulas_by_symbol[result].append(WrongFormula(mistake, wrong_term))

    for equation in spec.asked_equations:
        correct_term = solution.instantiate_term(equation.term, step)
        for mistake, overrides in overrides_by_mistake.items():
            wrong_term = solution.instantiate_term(equation.term, step, overrides)
            if wrong_term != correct_term:
                formulas_by_symbol[equation.result].append(
                    WrongFormula(mistake, wrong_term)
                )
    return formulas_by_symbol


def _generate_general_mistakes(
    equation: Equation, solution: WorkedSolution, step: int
) -> Iterator[WrongFormula]:
    """Apply the three general rules to one of the first step's equations in `step`."""
    yield WrongFormula(Mistake.WRONG_SIGN, -solution.instantiate_term(equation.term, step))
    for term in _generate_omissions(equation.term):
        wrong_term = solution.instantiate_term(term, step)
        yield WrongFormula(Mistake.MISSING_CONTRIBUTION, wrong_term)
    if step > 0:
        for term in _generate_stale_terms(equation, solution, step):
            yield WrongFormula(Mistake.STALE_VALUES, term)


def _generate_omissions(term: Term) -> Iterator[Term]:
    """Yield `term` without one summand, for each summand of each sum in it."""
    if not isinstance(term, Operation):
        return
    operands = term.operands
    if term.operator is Operator.ADD and len(operands) <= MAX_SUMMANDS:
        for index in range(len(operands)):
            yield sum_terms(omit_item(operands, index))
    for index, operand in enumerate(operands):
        for shortened in _generate_omissions(operand):
            new_operands = (*operands[:index], shortened, *operands[index + 1 :])
            yield replace(term, operands=new_operands)


def _generate_stale_terms(
    equation: Equation, solution: WorkedSolution, step: int
) -> Iterator[Term]:
    """Yield the formula with the previous step's parameters, velocities or gradients.

    If everything that it reads is stale, the result is the previous step's answer.
    """
    correct_term = solution.instantiate_term(equation.term, step)
    parameters = solution.training_step.parameters
    for symbols in (
        [parameter.value for parameter in parameters],
        [parameter.velocity for parameter in parameters],
        [parameter.batch_gradient for parameter in parameters],
    ):
        stale_symbols = {
            solution.get_symbol(symbol, step).key: solution.get_symbol(symbol, step - 1)
            for symbol in symbols
        }
        yield substitute_symbols(correct_term, stale_symbols)
    previous_symbols = solution.symbols_by_step[step - 1]
    if equation.result.key in previous_symbols:  # a short batch lacks the later samples
        yield previous_symbols[equation.result.key]
