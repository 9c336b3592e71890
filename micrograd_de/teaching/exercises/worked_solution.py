"""A problem solved by the sheet's rounding rule.

The rule is to calculate each question in one go, round the result to four decimals, and
continue with the rounded number.
"""

import math
from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...common.number_format import (
    DEFAULT_DIGITS,
    FormattedNumber,
    format_number,
    round_half_up,
)
from ..problems.definitions import NetworkProblem, Problem
from ..symbolic.evaluation import ValuesByKey, evaluate_equations, evaluate_term
from ..symbolic.operators import Numeric
from ..symbolic.simplification import simplify_term
from ..symbolic.terms import Equation, Symbol, Term, substitute_symbols
from ..symbolic.training_step import TrainingStep

MAX_QUESTIONS = 1300
MAX_MAGNITUDE = 1e6  # of any answer
MAX_ROUNDING_ERROR = 0.0005  # beyond it, a solution also shows the unrounded result
FLOAT_NOISE = 1e-9  # a smaller error does not come from the rounding rule


class Origin(NamedTuple):
    """Where the walkthrough derives a question's answer."""

    symbol: Symbol
    sample: int | None = None  # the row of X, if the symbol belongs to one sample


@dataclass(kw_only=True)
class StepSpec:
    """What a sheet asks in one training step, written in the symbols of the first step.

    Attributes:
        equations: all of the step's equations, in the order of calculation.
        inlined_symbols: results that are not asked for, but written out where they occur.
        sample_values: each x and y of the step's batch.
        display_names: for the symbols that have another name on the sheet.
        origins: for the symbols that have another name or sample in the walkthrough.
    """

    equations: list[Equation]
    inlined_symbols: set[Symbol] = field(default_factory=set)
    sample_values: dict[Symbol, float] = field(default_factory=dict)
    display_names: dict[Symbol, str] = field(default_factory=dict)
    origins: dict[Symbol, Origin] = field(default_factory=dict)

    @cached_property
    def asked_equations(self) -> list[Equation]:
        """The equations whose results the student writes down."""
        return [
            equation
            for equation in self.equations
            if equation.result not in self.inlined_symbols
        ]

    @cached_property
    def inlined_terms(self) -> dict[str, Term]:
        """The definition of each inlined symbol, by its key."""
        return {
            equation.result.key: equation.term
            for equation in self.equations
            if equation.result in self.inlined_symbols
        }

    @cached_property
    def sample_values_by_key(self) -> dict[str, float]:
        """`sample_values`, as the evaluator takes them."""
        return {symbol.key: value for symbol, value in self.sample_values.items()}


class Question(NamedTuple):
    """One number that a sheet asks for: the result of `equation`."""

    equation: Equation
    position: int  # among the sheet's questions
    step: int
    origin: Origin

    @property
    def key(self) -> str:
        """The key of the result, under which the practice page stores the answer."""
        return self.equation.result.key


class WorkedSolution:
    """The questions of all steps, and their answers with and without rounding.

    Attributes:
        input_values: the numbers that the problem states, by key.
        symbols_by_step: for each step, its symbols by their keys in the first step.
        questions: in the order of calculation.
        rounded_values: the inputs, and the answers by the rounding rule.
        exact_values: the inputs, and the answers without rounding.
    """

    def __init__(self, training_step: TrainingStep, step_specs: list[StepSpec]) -> None:
        question_count = sum(len(spec.asked_equations) for spec in step_specs)
        validate_question_count(question_count, training_step.problem)
        self.training_step = training_step
        self.step_specs = step_specs

        # An array holds all samples. A sheet has a symbol for each sample instead.
        self.input_values = {
            key: value
            for key, value in training_step.input_values.items()
            if np.ndim(value) == 0
        }
        self.symbols_by_step: list[dict[str, Symbol]] = []
        self.questions: list[Question] = []
        for step, spec in enumerate(step_specs):
            self.symbols_by_step.append(self._create_symbols(step))
            for symbol, value in spec.sample_values.items():
                self.input_values[self.get_symbol(symbol, step).key] = value
            for equation in spec.asked_equations:
                self.questions.append(self._create_question(equation, step))

        equations = [question.equation for question in self.questions]
        self.rounded_values = evaluate_rounded(equations, self.input_values)
        self.exact_values = evaluate_equations(equations, self.input_values)
        self._validate_answers()
        self.needs_rounding = any(
            self.get_rounding_error(question.key) > FLOAT_NOISE
            for question in self.questions
        )

    def _create_symbols(self, step: int) -> dict[str, Symbol]:
        spec = self.step_specs[step]
        symbols = {}
        if step > 0:  # the parameters and velocities are results of the previous step
            previous_symbols = self.symbols_by_step[step - 1]
            for key, successor in self.training_step.next_state_by_key.items():
                symbols[key] = previous_symbols[successor.key]
        results = [equation.result for equation in spec.equations]
        for symbol in [*spec.sample_values, *results]:
            name = spec.display_names.get(symbol, symbol.name)
            symbols[symbol.key] = replace(symbol, name=name, step=step)
        return symbols

    def _create_question(self, equation: Equation, step: int) -> Question:
        intermediate_forms = tuple(
            self.instantiate_term(form, step) for form in equation.intermediate_forms
        )
        instantiated = Equation(
            self.get_symbol(equation.result, step),
            self.instantiate_term(equation.term, step),
            intermediate_forms=intermediate_forms,
            relation=equation.relation,
        )
        origin = self.step_specs[step].origins.get(equation.result, Origin(equation.result))
        return Question(instantiated, len(self.questions), step, origin)

    def _validate_answers(self) -> None:
        for question in self.questions:
            value = float(self.rounded_values[question.key])
            if math.isnan(value) or abs(value) >= MAX_MAGNITUDE:
                raise ValueError(
                    f"every answer must be defined and below {MAX_MAGNITUDE:,.0f} in "
                    f"magnitude, got {question.equation.result.name} = {value:g}"
                    + _describe_failed_step(self._count_required_steps(question))
                )

    def _count_required_steps(self, question: Question) -> int:
        """Return the smallest `steps` for which a sheet asks `question`."""
        # A spec beyond the training steps evaluates the final point, with no update.
        final_specs = self.step_specs[self.training_step.problem.steps :]
        final_keys = {
            self.get_symbol(equation.result, question.step).key
            for spec in final_specs
            for equation in spec.asked_equations
        }
        return question.step if question.key in final_keys else question.step + 1

    def get_symbol(self, symbol: Symbol, step: int) -> Symbol:
        """Return the counterpart in `step` of a symbol of the first step."""
        return self.symbols_by_step[step].get(symbol.key, symbol)

    def instantiate_term(
        self, term: Term, step: int, overrides: Mapping[str, Term] | None = None
    ) -> Term:
        """Return a term of the first step as `step` has it, with inlined symbols expanded.

        `overrides` replaces the definitions of inlined symbols, by key.
        """
        spec = self.step_specs[step]
        definitions = ChainMap(dict(overrides or {}), spec.inlined_terms)
        expanded = simplify_term(term, definitions, spec.sample_values_by_key)
        return substitute_symbols(expanded, self.symbols_by_step[step])

    def get_rounding_error(self, key: str) -> float:
        """Return how far the rounding rule takes a value from the exact one."""
        return abs(float(self.rounded_values[key]) - float(self.exact_values[key]))

    def format_value(self, key: str, digits: int = DEFAULT_DIGITS) -> FormattedNumber:
        """Format a value as it is written down. That counts as exact, whatever `digits`."""
        value = float(self.rounded_values[key])
        if key in self.input_values or not self.needs_rounding:
            text = format_number(value, is_user_input=True).text
        else:
            text = format_four_decimals(value)
        return FormattedNumber(text, is_exact=True)


def _describe_failed_step(step_number: int) -> str:
    """Return the end of the error for an invalid answer. Step 0 is the initial point."""
    if step_number == 0:
        return "; choose other inputs"
    if step_number == 1:
        return " in step 1; reduce lr, or choose other inputs"
    return (
        f" in step {step_number}; set steps to at most {step_number - 1}, reduce lr, "
        "or choose other inputs"
    )


def evaluate_rounded(
    equations: Iterable[Equation], input_values: ValuesByKey
) -> dict[str, Numeric]:
    """Evaluate `equations` by the rounding rule. The result includes `input_values`."""
    values = dict(input_values)
    with np.errstate(all="ignore"):  # a huge value overflows, and the caller rejects it
        for equation in equations:
            unrounded = evaluate_term(equation.term, values)
            values[equation.result.key] = round_half_up(unrounded)
    return values


def format_four_decimals(value: float) -> str:
    """Format `value` as a table's entry, with trailing zeros and a typographic minus."""
    return f"{value:.4f}".replace("-", "−")


def validate_question_count(count: int, problem: Problem) -> None:
    """Raise a ValueError if a sheet with `count` or more questions is too long."""
    if count <= MAX_QUESTIONS:
        return
    hint = "reduce steps"
    if isinstance(problem, NetworkProblem):
        hint += ", batch_size or the size of the network"
    raise ValueError(
        f"a sheet must have at most {MAX_QUESTIONS} entries, got {count} or more; {hint}"
    )
