"""One step of gradient descent with all its numbers. A page re-evaluates its equations."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...common.number_format import DEFAULT_DIGITS, FormattedNumber, format_number
from ...nn import validate_integer
from ..problems.definitions import Problem
from .evaluation import ValuesByKey, evaluate_equations, evaluate_term
from .network_equations import BATCH_SIZE, BATCH_START, SAMPLE_INDEX, NetworkEquations
from .operations import IRRATIONAL_OPERATORS
from .operators import Numeric, Operator
from .parameters import LEARNING_RATE, MOMENTUM, Parameter
from .terms import Equation, Role, Symbol, Term, find_symbols, make_operation

DATASET_COST = Symbol("E", role=Role.DATASET)  # defined if a step uses a minibatch
NEXT_BATCH_START = replace(BATCH_START, role=Role.NEXT_BATCH)

# A number this close to one with so many decimals would be displayed as exact.
SHORT_NUMBER_DECIMALS = 4
SHORT_NUMBER_TOLERANCE = 1e-7


class TrainingStep:
    """The equations of one step, from the inputs to the update, and their values.

    Args:
        equations: those up to the gradients, in the order of evaluation.
        input_values: by key. An equation whose result is among them is not evaluated.
        editable_symbols: the inputs that a reader of the page may change.
        parameters: those that the step updates.
        cost: what the step lowers.
        sample: the index of the sample whose pass is shown.
        constants: further inputs that are shown with all the digits that were typed.
        next_state_by_key: for an input other than a parameter, its value in the next step.
    """

    def __init__(
        self,
        problem: Problem,
        *,
        equations: Sequence[Equation],
        input_values: ValuesByKey,
        editable_symbols: Sequence[Symbol],
        parameters: list[Parameter],
        cost: Symbol,
        sample: int = 0,
        constants: Sequence[Symbol] = (),
        next_state_by_key: Mapping[str, Symbol] | None = None,
    ) -> None:
        self.problem = problem
        self.parameters = parameters
        self.cost = cost
        self.sample = sample

        self.editable_symbols = list(editable_symbols)
        if problem.steps:
            self.editable_symbols.append(LEARNING_RATE)
        if problem.momentum:
            self.editable_symbols.append(MOMENTUM)
        user_inputs = [LEARNING_RATE, *self.editable_symbols, *constants]
        self.user_input_keys = {symbol.key for symbol in user_inputs}

        self.update_equations = [
            *parameter.build_update_equations(problem.momentum) for parameter in parameters
        ]
        self.equations = [
            equation
            for equation in (*equations, *self.update_equations)
            if equation.result.key not in input_values
        ]

        self.input_values = dict(input_values)
        self.input_values[LEARNING_RATE.key] = float(problem.lr)
        self.input_values[MOMENTUM.key] = float(problem.momentum)
        updated_by_key = {
            parameter.value.key: parameter.updated_value for parameter in parameters
        }
        self.next_state_by_key = {**updated_by_key, **(next_state_by_key or {})}
        if problem.momentum:
            for parameter in parameters:
                self.input_values[parameter.velocity.key] = 0.0
                self.next_state_by_key[parameter.velocity.key] = parameter.updated_velocity

        self.values = evaluate_equations(self.equations, self.input_values)
        # The same batch again, with the updated parameters
        self.cost_after_update = replace(cost, role=Role.AFTER_UPDATE)
        values_after_update = self._evaluate_next(self.values, updated_by_key)
        self.values[self.cost_after_update.key] = values_after_update[cost.key]
        self.inexact_keys = self._find_inexact_keys()

    def _evaluate_next(
        self, previous: ValuesByKey, successors: Mapping[str, Symbol]
    ) -> dict[str, Numeric]:
        """Evaluate with each key in `successors` set to its successor's last value."""
        state = {key: previous[successor.key] for key, successor in successors.items()}
        return evaluate_equations(self.equations, self.input_values | state)

    def add_equations(self, equations: Sequence[Equation]) -> None:
        """Append `equations`, which may read any input or result, and evaluate them."""
        self.equations += equations
        self.values = evaluate_equations(equations, self.values)
        self.inexact_keys = self._find_inexact_keys()

    def iterate_steps(self) -> Iterator[ValuesByKey]:
        """Yield the values of each of the problem's steps, beginning with this one."""
        values = self.values
        for _ in range(self.problem.steps):
            yield values
            values = self._evaluate_next(values, self.next_state_by_key)

    def get_sample_value(self, value: Numeric) -> float:
        """Return the shown sample's entry of `value`, or `value` if it is one number."""
        array = np.asarray(value)
        return float(array[self.sample] if array.ndim else array)

    def get_value(self, symbol: Symbol) -> float:
        """Return the value of `symbol` in the shown sample."""
        return self.get_sample_value(self.values[symbol.key])

    def evaluate_condition(self, condition: Term) -> bool:
        """Return whether `condition` is nonzero in the shown sample."""
        return bool(self.get_sample_value(evaluate_term(condition, self.values)))

    def format_value(self, key: str, digits: int = DEFAULT_DIGITS) -> FormattedNumber:
        """Format the value under `key` with at least `digits` significant digits."""
        value = self.get_sample_value(self.values[key])
        number = format_number(value, key in self.user_input_keys, digits)
        return number._replace(is_exact=False) if key in self.inexact_keys else number

    def _find_inexact_keys(self) -> set[str]:
        """Find the values that look exact but are not, and all that depend on them.

        In floats σ(40) is exactly 1. A formula must still write ≈ there.
        """
        keys: set[str] = set()
        for equation in self.equations:
            operands = find_symbols(equation.evaluated_term)
            has_inexact_operand = any(operand.key in keys for operand in operands)
            if has_inexact_operand or self._is_falsely_exact(equation, operands):
                keys.add(equation.result.key)
        return keys

    def _is_falsely_exact(self, equation: Equation, operands: list[Symbol]) -> bool:
        result = self.get_value(equation.result)
        remainder = abs(result - round(result, SHORT_NUMBER_DECIMALS))
        return (
            remainder < SHORT_NUMBER_TOLERANCE
            and equation.evaluated_term.contains_operator(*IRRATIONAL_OPERATORS)
            # exp(0), ln(1) and σ(0) really are short numbers.
            and any(self.get_value(operand) not in (0, 1) for operand in operands)
        )


def evaluate_network(network: NetworkEquations, sample: int = 0) -> TrainingStep:
    """Evaluate the first step of `network` from its equations, as by hand.

    `sample` is the index of the sample whose forward and backward pass is shown.
    """
    validate_integer("sample", sample, minimum=0)
    if sample >= network.batch_size:
        raise ValueError(
            f"sample must be an index in range({network.batch_size}), the first batch, "
            f"got {sample!r}"
        )
    sample_count = len(network.problem.X)
    input_values = network.get_input_values()
    input_values[SAMPLE_INDEX.key] = np.arange(sample_count, dtype=float)
    input_values[BATCH_START.key] = 0.0

    equations = network.build_equations()
    next_state_by_key = {}
    if network.uses_minibatches:
        has_more_samples = sample_count - BATCH_START > BATCH_SIZE  # if not, restart at 0
        total_cost = make_operation(Operator.SUM_SAMPLES, network.cost)
        equations += [
            Equation(NEXT_BATCH_START, (BATCH_START + BATCH_SIZE) * has_more_samples),
            Equation(DATASET_COST, network.apply_reduction(total_cost, sample_count)),
        ]
        next_state_by_key[BATCH_START.key] = NEXT_BATCH_START

    parameter_symbols = [parameter.value for parameter in network.parameters]
    step = TrainingStep(
        network.problem,
        equations=equations,
        input_values=input_values,
        editable_symbols=[*network.x, *network.y, *parameter_symbols],
        parameters=network.trainable_parameters,
        cost=network.batch_cost,
        sample=sample,
        next_state_by_key=next_state_by_key,
    )
    for symbol in network.cost, *(parameter.updated_value for parameter in step.parameters):
        if not np.isfinite(step.values[symbol.key]).all():
            raise OverflowError(
                f"{symbol.name} overflows in the first step; "
                "reduce the inputs, the weights or lr"
            )
    return step
