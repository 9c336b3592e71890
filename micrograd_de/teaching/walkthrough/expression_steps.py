"""The steps of an expression: each operation forward, then each edge backward."""

from functools import partial

from ...common.localization import LocalizedText, join_sentences
from ...visualization.computation_graph import draw_dot
from ..diagrams.expression import (
    build_graph_scene,
    build_print_graph_scene,
    typeset_expression,
)
from ..diagrams.network import format_values
from ..messages import walkthrough as messages
from ..rendering.document import Conditional, Figure, Formula, Heading
from ..rendering.typesetting import (
    typeset_full_equation,
    typeset_substitution,
    typeset_symbolic,
    typeset_term,
    typeset_value,
)
from ..symbolic.expression_equations import (
    Contribution,
    ExpressionEquations,
    ExpressionNode,
)
from ..symbolic.operators import Operator
from ..symbolic.terms import (
    ZERO,
    Equation,
    Relation,
    Term,
    make_operation,
    sum_terms,
)
from .derivation import Blocks, Derivation, Step, Writes, make_step
from .domain_check import build_domain_check
from .rounding_errors import build_error_bounds, build_has_lost_digits
from .update_step import build_update_step, describe_cost_change
from .value_tables import build_node_table, get_pending_count


def derive_expression(expression: ExpressionEquations) -> Derivation:
    """Build the walkthrough of `expression`."""
    training_step = expression.training_step
    forward_steps = [_build_start_step(expression)]
    forward_steps += [
        _build_forward_step(node) for node in expression.nodes if node.parents
    ]
    backward_steps = [_build_seed_step(expression)]
    for contribution in expression.contributions:
        backward_steps.append(_build_contribution_step(expression, contribution))

    # These checks evaluate each operation at other numbers, for which it needs a formula.
    has_lost_digits: Term = ZERO
    leaves_domain: Term = ZERO
    if not expression.has_custom_operation:
        error_bounds = build_error_bounds(training_step.equations)
        domain_check = build_domain_check(expression)
        training_step.add_equations(error_bounds + domain_check.equations)
        has_lost_digits = build_has_lost_digits(
            node.get_adjoint() for node in expression.inputs
        )
        leaves_domain = domain_check.leaves_domain

    update_steps = []
    if training_step.problem.steps:
        update_steps.append(_build_descent_step(expression, leaves_domain, has_lost_digits))

    return Derivation(
        title=messages.EXPRESSION_TITLE,
        subject=typeset_expression(expression),
        phases={
            messages.FORWARD_PASS: forward_steps,
            messages.BACKWARD_PASS: backward_steps,
            messages.GRADIENTS: [_build_result_step(expression, has_lost_digits)],
            messages.OPTIMIZER: update_steps,
        },
        training_step=training_step,
        value_tables=[Heading(messages.NODE_TABLE), build_node_table(expression)],
        build_page_scene=partial(build_graph_scene, expression),
        build_print_scene=partial(build_print_graph_scene, expression),
        build_diagram=lambda lang: draw_dot(expression.output.value),
        is_read_only=expression.has_custom_operation,
        leaves_domain=leaves_domain,
    )


def _build_start_step(expression: ExpressionEquations) -> Step:
    output_name = expression.output.symbol.name
    definitions: Blocks = [messages.ADJOINT.format(f=output_name)]
    terms = [equation.term for equation in expression.forward_equations]
    if any(term.contains_operator(Operator.GREATER) for term in terms):
        definitions.append(messages.INDICATOR)
    if any(len(set(node.parents)) < len(node.parents) for node in expression.nodes):
        definitions.append(messages.REPEATED_OPERAND)

    leaf_symbols = [leaf.symbol for leaf in expression.leaves]
    leaf_keys = [symbol.key for symbol in leaf_symbols]
    leaf_texts = format_values(expression.training_step, leaf_keys)
    return Step(
        messages.EXPRESSION_START.format(f=output_name),
        numeric=[*definitions, messages.ROUNDING],
        reads=leaf_keys,
        print_only_blocks=[Formula(typeset_value(symbol)) for symbol in leaf_symbols],
        latex_only_blocks=[
            Figure(partial(build_print_graph_scene, expression, leaf_texts))
        ],
    )


def _build_forward_step(node: ExpressionNode) -> Step:
    value_equation, *derivative_equations = node.equations
    step = make_step(messages.NODE_STEP.format(node=node.symbol.name), node.equations)
    step.recursive = []  # an expression has only the numeric view
    step.numeric = [Formula(typeset_full_equation(value_equation))]
    for equation in derivative_equations:
        step.numeric.append(Formula(typeset_full_equation(equation), is_compact=True))

    if node.nondifferentiable_point is not None:
        remark = [messages.NONDIFFERENTIABLE_POINT]
        step.numeric.append(Conditional(_build_is_nondifferentiable(node), remark))
    derivatives = sum_terms(equation.result for equation in derivative_equations)
    step.numeric.append(_build_nonfinite_remark(derivatives))
    return step


def _build_seed_step(expression: ExpressionEquations) -> Step:
    seed = expression.output.get_adjoint()
    writes: Writes = {node.get_adjoint(): 0 for node in expression.nodes}
    writes[seed] = seed
    for node in expression.nodes:
        writes[get_pending_count(node)] = node.use_count
    sentence = messages.SEED_STEP.format(f=expression.output.symbol.name)
    return Step(sentence, numeric=[Formula(typeset_value(seed))], writes=writes)


def _build_contribution_step(
    expression: ExpressionEquations, contribution: Contribution
) -> Step:
    parent = contribution.parent
    node_adjoint = contribution.node.get_adjoint()
    parent_adjoint = contribution.equation.result  # after this contribution
    pending_count = parent.use_count - contribution.ordinal

    rule = Equation(parent_adjoint, contribution.product, relation=Relation.ACCUMULATE)
    blocks: Blocks = [
        Formula(typeset_symbolic(rule)),
        Formula(typeset_term(parent_adjoint) + typeset_substitution(contribution.equation)),
    ]
    if pending_count == 0 and parent.use_count > 1:
        total = expression.build_adjoint_equation(parent)
        blocks.append(Formula(typeset_full_equation(total)))
    blocks.append(_build_nonfinite_remark(parent_adjoint + node_adjoint))

    sentence = _choose_contribution_message(contribution).format(
        k=contribution.ordinal,
        n=parent.use_count,
        parent=parent.symbol.name,
        node=contribution.node.symbol.name,
        f=expression.output.symbol.name,
    )
    return Step(
        sentence,
        numeric=blocks,
        reads=[contribution.local_derivative.key, node_adjoint.key],
        writes={
            parent.get_adjoint(): parent_adjoint,
            get_pending_count(parent): pending_count,
        },
    )


def _choose_contribution_message(contribution: Contribution) -> LocalizedText:
    parent = contribution.parent
    if parent.use_count == 1:
        return messages.ONLY_CONTRIBUTION
    if contribution.ordinal == parent.use_count:
        return messages.LAST_CONTRIBUTION
    # A leaf has nothing to propagate, so it need not wait.
    remark = messages.MUST_WAIT if parent.parents else ""
    return join_sentences(messages.PARTIAL_CONTRIBUTION, remark)


def _build_result_step(expression: ExpressionEquations, has_lost_digits: Term) -> Step:
    """Return the step that states each ∂f/∂x, or each `grad` if it is not reliable."""
    derivatives: Blocks = []
    adjoints: Blocks = []
    for node in expression.inputs:
        name = typeset_term(expression.get_derivative_symbol(node))
        derivatives.append(
            Formula(typeset_value(node.get_adjoint(), name), is_compact=True)
        )
        adjoints.append(Formula(typeset_value(node.get_adjoint()), is_compact=True))
    if_differentiable = Conditional(
        has_lost_digits, [messages.LOST_DIGITS, *adjoints], otherwise=derivatives
    )
    result = Conditional(
        _build_has_no_derivative(expression),
        [messages.NO_DERIVATIVE, *adjoints],
        otherwise=[if_differentiable],
    )
    reads = [node.get_adjoint().key for node in expression.inputs]
    return Step(messages.RESULT_STEP, numeric=[result], reads=reads)


def _build_descent_step(
    expression: ExpressionEquations, leaves_domain: Term, has_lost_digits: Term
) -> Step:
    training_step = expression.training_step
    summary: Blocks = []
    if not expression.has_custom_operation:  # which has no value at the new point
        summary.append(_describe_new_point(expression, leaves_domain))
    has_unreliable_gradient = _build_has_no_derivative(expression) + has_lost_digits
    step = build_update_step(
        training_step, messages.EXPRESSION_UPDATE, summary, has_unreliable_gradient
    )

    has_nonfinite_gradient = sum_terms(
        make_operation(Operator.IS_NONFINITE, node.get_adjoint())
        for node in expression.inputs
    )
    update = Conditional(
        has_nonfinite_gradient, [messages.NO_FINITE_GRADIENT], step.numeric
    )
    return Step(step.sentence, [update], reads=step.reads, full_width=True)


def _describe_new_point(
    expression: ExpressionEquations, leaves_domain: Term
) -> Conditional:
    """Return the change in cost, or the reason why there is no cost after the step."""
    cost_change = describe_cost_change(
        expression.training_step, _build_has_no_derivative(expression)
    )
    remark = messages.LEAVES_DOMAIN.format(f=expression.output.symbol.name)
    return Conditional(leaves_domain, [remark], otherwise=cost_change)


def _build_has_no_derivative(expression: ExpressionEquations) -> Term:
    """Return a condition that is nonzero where the chain rule does not apply."""
    inner_nodes = [node for node in expression.nodes if node.parents]
    conditions: list[Term] = [
        make_operation(Operator.IS_NONFINITE, node.get_adjoint())
        for node in expression.inputs + inner_nodes
    ]
    for node in inner_nodes:
        if node.nondifferentiable_point is not None:
            conditions.append(_build_is_nondifferentiable(node))
    return sum_terms(conditions)


def _build_is_nondifferentiable(node: ExpressionNode) -> Term:
    """Return a condition that is nonzero where `node` has no derivative."""
    assert node.nondifferentiable_point is not None
    return make_operation(Operator.EQUAL, node.nondifferentiable_point, 0)


def _build_nonfinite_remark(term: Term) -> Conditional:
    is_nonfinite = make_operation(Operator.IS_NONFINITE, term)
    return Conditional(is_nonfinite, [messages.NONFINITE_DERIVATIVE])
