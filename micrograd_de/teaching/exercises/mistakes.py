"""Students' mistakes as formulas: each is a question's formula with one thing changed.

This module has the mistakes in activations and updates. network_mistakes.py and
graph_mistakes.py have those of one kind of sheet, and question_mistakes.py those that can
occur in any question.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..messages.mistakes import Mistake
from ..symbolic.activations import RELU, SIGMOID, SOFTMAX, SymbolicActivation
from ..symbolic.operators import Operator
from ..symbolic.parameters import LEARNING_RATE
from ..symbolic.terms import (
    Equation,
    Symbol,
    Term,
    make_operation,
    substitute_symbols,
)
from ..symbolic.training_step import TrainingStep


class MistakePattern(NamedTuple):
    """A student who makes `mistake` calculates `result` by the formula `term`."""

    result: Symbol
    mistake: Mistake
    term: Term


def generate_activation_mistakes(
    activation: SymbolicActivation, z: Symbol, a: Symbol
) -> Iterator[MistakePattern]:
    """Yield the mistakes in a = σ(z)."""
    if activation is SIGMOID:
        mirrored = make_operation(Operator.SIGMOID, -z)
        yield MistakePattern(a, Mistake.SIGMOID_EXPONENT_SIGN, mirrored)
    elif activation is RELU:
        yield MistakePattern(a, Mistake.RELU_KEEPS_NEGATIVE, z)
    elif activation is SOFTMAX:
        sigmoid = make_operation(Operator.SIGMOID, z)
        yield MistakePattern(a, Mistake.SIGMOID_FOR_SOFTMAX, sigmoid)
        exponential = make_operation(Operator.EXP, z)
        yield MistakePattern(a, Mistake.UNNORMALIZED_SOFTMAX, exponential)


def generate_update_mistakes(training_step: TrainingStep) -> Iterator[MistakePattern]:
    """Yield the mistakes in v ← μ v + gradient and w ← w − η v."""
    has_momentum = bool(training_step.problem.momentum)
    for parameter in training_step.parameters:
        old = parameter.value
        new = parameter.updated_value
        gradient = parameter.batch_gradient
        direction = parameter.updated_velocity if has_momentum else gradient
        yield MistakePattern(new, Mistake.GRADIENT_ASCENT, old + LEARNING_RATE * direction)
        yield MistakePattern(new, Mistake.MISSING_LEARNING_RATE, old - direction)
        yield MistakePattern(new, Mistake.CHANGE_FOR_VALUE, -(LEARNING_RATE * direction))
        if has_momentum:
            plain_update = old - LEARNING_RATE * gradient
            yield MistakePattern(direction, Mistake.MISSING_MOMENTUM, gradient)
            yield MistakePattern(new, Mistake.MISSING_MOMENTUM, plain_update)


def generate_sequential_update_mistakes(
    training_step: TrainingStep, equations: Sequence[Equation]
) -> Iterator[MistakePattern]:
    """Yield each gradient as it is if the parameters before it are already updated.

    `equations` lead from the parameters to their gradients.
    """
    updated_values: dict[str, Term] = {}
    for parameter in training_step.parameters:
        if updated_values:
            definitions = dict(updated_values)
            for equation in equations:
                expanded = substitute_symbols(equation.term, definitions)
                definitions[equation.result.key] = expanded
            gradient = parameter.batch_gradient
            term = definitions[gradient.key]
            yield MistakePattern(gradient, Mistake.SEQUENTIAL_UPDATE, term)
        updated_values[parameter.value.key] = parameter.updated_value


def omit_item[T](items: Sequence[T], index: int) -> list[T]:
    """Return `items` without the one at `index`."""
    return [*items[:index], *items[index + 1 :]]
