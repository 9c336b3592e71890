"""The last step of a walkthrough: the optimizer's update, and its effect on the cost."""

from collections.abc import Callable
from dataclasses import replace

from ...common.localization import LocalizedText
from ..messages import walkthrough as messages
from ..rendering.document import Block, Conditional, Formula
from ..rendering.math_nodes import ARROW, SEMICOLON, Line, join_lines
from ..rendering.typesetting import (
    typeset_numeric,
    typeset_symbolic,
    typeset_term,
    typeset_value,
)
from ..symbolic.operators import Operator
from ..symbolic.parameters import Parameter
from ..symbolic.terms import Equation, Symbol, Term, make_operation
from ..symbolic.training_step import TrainingStep
from .derivation import Blocks, Step


def build_update_step(
    training_step: TrainingStep,
    sentence: LocalizedText,
    summary: Blocks,
    has_unreliable_gradient: Term | None = None,
) -> Step:
    """Return the step that updates every parameter, with `summary` above the list.

    Where `has_unreliable_gradient` is nonzero, the general rule has w.grad for ∂f/∂w.
    The step's matrix view lacks the matrices.
    """
    momentum = training_step.problem.momentum
    parameters = training_step.parameters

    def build_formula(parameter: Parameter, typeset: Callable[[Equation], Line]) -> Formula:
        lines = map(typeset, parameter.build_update_equations(momentum))
        return Formula(join_lines(lines, SEMICOLON), is_compact=True)

    def build_general_rule(gradient: Symbol) -> Formula:
        """The w without indices stands for every parameter."""
        parameter = Parameter(Symbol("w"), gradient=gradient, batch_gradient=gradient)
        rule = build_formula(parameter, typeset_symbolic)
        # With momentum it has two equations, and takes a line of its own.
        return replace(rule, is_compact=not momentum)

    cost = training_step.cost
    general_rule: Block = build_general_rule(replace(cost, name=f"∂{cost.name}/∂w"))
    if has_unreliable_gradient is not None:
        adjoint_rule = build_general_rule(Symbol("w.grad", is_label=True))
        general_rule = Conditional(
            has_unreliable_gradient, [adjoint_rule], otherwise=[general_rule]
        )
    numeric = [build_formula(parameter, typeset_numeric) for parameter in parameters]
    symbolic = [build_formula(parameter, typeset_symbolic) for parameter in parameters]
    return Step(
        sentence,
        numeric=[general_rule, *summary, *numeric],
        recursive=[*summary, *symbolic],
        matrix=list(summary),
        reads=[symbol.key for parameter in parameters for symbol in parameter],
        full_width=True,
    )


def describe_cost_change(training_step: TrainingStep, is_nondifferentiable: Term) -> Blocks:
    """Return the cost before and after the update, with a remark if it rises or overflows.

    Where `is_nondifferentiable` is nonzero, the negative gradient need not point downhill,
    so a rise says nothing about the learning rate.
    """
    before = training_step.cost
    after = training_step.cost_after_update
    line = (*typeset_value(before), ARROW, *typeset_term(after, numbers=True))
    has_momentum = bool(training_step.problem.momentum)
    blocks: Blocks = [Formula(line, messages.COST_CHANGE, is_compact=not has_momentum)]
    if not has_momentum:  # momentum can raise the cost at any η
        remark = Conditional(
            is_nondifferentiable,
            [messages.RISE_AT_NONDIFFERENTIABLE_POINT],
            otherwise=[messages.LEARNING_RATE_TOO_LARGE],
        )
        blocks.append(Conditional(after - before > 0, [remark]))
    overflows = make_operation(Operator.IS_NONFINITE, after)
    overflow_remark = messages.COST_OVERFLOWS.format(f=before.name)
    return [Conditional(overflows, [overflow_remark], otherwise=blocks)]
