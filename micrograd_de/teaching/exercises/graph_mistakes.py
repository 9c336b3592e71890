"""The mistakes in backpropagation through an expression's graph."""

from collections.abc import Iterator

from ..messages.mistakes import Mistake
from ..symbolic.activations import SATURATING_ACTIVATIONS
from ..symbolic.expression_equations import ExpressionEquations, ExpressionNode
from ..symbolic.operators import Operator
from ..symbolic.terms import make_operation, sum_terms
from .mistakes import MistakePattern, generate_activation_mistakes


def generate_graph_mistakes(expression: ExpressionEquations) -> Iterator[MistakePattern]:
    """Yield the mistakes in the nodes' values, local derivatives and adjoints."""
    for contribution in expression.contributions:
        derivative = contribution.local_derivative
        for node in contribution.parent, contribution.node:
            yield MistakePattern(derivative, Mistake.VALUE_FOR_DERIVATIVE, node.symbol)
    for node in expression.nodes:
        if node.parents:
            yield from _generate_operation_mistakes(node)
        if node is not expression.output:
            yield _build_missing_adjoint_mistake(expression, node)


def _generate_operation_mistakes(node: ExpressionNode) -> Iterator[MistakePattern]:
    z = node.parents[0].symbol
    if node.value.op == Operator.LOG:
        log10 = make_operation(Operator.LOG, z) / make_operation(Operator.LOG, 10)
        yield MistakePattern(node.symbol, Mistake.BASE_10_LOG, log10)
    for activation in SATURATING_ACTIVATIONS:
        if node.value.op == activation.name:
            yield from generate_activation_mistakes(activation, z, node.symbol)
            _, derivative_equation = node.equations
            term = activation.build_derivative(z)
            yield MistakePattern(derivative_equation.result, Mistake.Z_IN_DERIVATIVE, term)


def _build_missing_adjoint_mistake(
    expression: ExpressionEquations, node: ExpressionNode
) -> MistakePattern:
    """Return the adjoint of `node` as the sum of the local derivatives alone."""
    local_derivatives = [
        contribution.local_derivative
        for contribution in expression.contributions
        if contribution.parent is node
    ]
    term = sum_terms(local_derivatives)
    return MistakePattern(node.get_adjoint(), Mistake.MISSING_ADJOINT, term)
