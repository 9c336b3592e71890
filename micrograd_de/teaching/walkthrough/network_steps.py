"""The steps of backpropagation in a network, one neuron at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ...common.localization import LocalizedText, join_sentences
from ...common.symbols import format_layer_sizes
from ..diagrams.network import (
    MAX_PAGE_LABELED_EDGES,
    build_network_scene,
    build_print_network_scene,
    draw_network_slide,
    format_values,
)
from ..diagrams.samples_table import build_samples_table
from ..messages import walkthrough as messages
from ..messages.conventions import (
    describe_conventions,
    describe_definitions,
    format_neuron_message,
)
from ..rendering.document import Conditional, Figure, Formula, Heading
from ..rendering.math_nodes import DOT, EQUALS, SEMICOLON, Line, Precedence, join_lines
from ..rendering.typesetting import (
    typeset_full_equation,
    typeset_numeric,
    typeset_symbolic,
    typeset_term,
    typeset_value,
)
from ..symbolic.activations import SOFTMAX
from ..symbolic.evaluation import is_evaluable
from ..symbolic.network_equations import BATCH_MASK, BATCH_SIZE, NetworkEquations
from ..symbolic.operators import Operator
from ..symbolic.simplification import build_is_close
from ..symbolic.terms import (
    ZERO,
    Equation,
    Matrix,
    Symbol,
    Term,
    find_symbols,
    make_operation,
    sum_terms,
)
from ..symbolic.training_step import TrainingStep
from .chain_rule import (
    ChainRule,
    build_delta_rule,
    build_expanded_rules,
    build_gradient_rules,
)
from .derivation import Blocks, Derivation, Step, Writes, make_step
from .leibniz_table import build_leibniz_blocks
from .matrix_view import MatrixEquation, MatrixEquations, typeset_matrix_equation
from .sensitivity import build_sensitivity_step
from .substitution import Substitution
from .update_step import build_update_step, describe_cost_change
from .value_tables import build_delta_table, build_forward_table

MAX_PRINTED_SAMPLES = 8
MAX_PRINTED_MATRIX_SIZE = 4  # the rows or columns up to which LaTeX shows the entries
MAX_LISTED_GRADIENTS = 4  # of more, a row vector names only the first and the last


def derive_network(network: NetworkEquations, training_step: TrainingStep) -> Derivation:
    """Build the walkthrough of `network`, with the values of `training_step`."""
    phases = _PhaseBuilder(network, training_step).build_phases()
    steps = [*steps for steps in phases.values()]
    step_indices = {
        symbol: index for index, step in enumerate(steps) for symbol in step.writes
    }

    # A handout prints each value table after the step that completes it.
    forward_table = build_forward_table(network)
    delta_table = build_delta_table(network, step_indices)
    last_forward_step = steps[step_indices[network.a[-1][-1]]]
    last_forward_step.print_only_blocks.append(forward_table)
    last_backward_step = steps[step_indices[network.delta[0][-1]]]
    last_backward_step.print_only_blocks += [messages.DELTA_TABLE, delta_table]

    return Derivation(
        title=messages.NETWORK_TITLE.format(sizes=format_layer_sizes(network.sizes)),
        phases=phases,
        training_step=training_step,
        value_tables=[
            Heading(messages.FORWARD_TABLE),
            forward_table,
            Heading(messages.DELTA_TABLE),
            delta_table,
        ],
        build_page_scene=partial(
            build_network_scene, network, max_edges=MAX_PAGE_LABELED_EDGES
        ),
        build_print_scene=partial(build_print_network_scene, network),
        build_diagram=partial(draw_network_slide, network, training_step),
        network=network,
        is_read_only=not all(
            is_evaluable(equation.evaluated_term) for equation in training_step.equations
        ),
        selections={
            network.delta[l][j].key: build_sensitivity_step(network, l, j)
            for l, j in network.iterate_neurons()
        },
    )


class _PhaseBuilder:
    """Builds the steps of each phase, in all views. `j` is a neuron in the layer `l`."""

    def __init__(self, network: NetworkEquations, training_step: TrainingStep) -> None:
        self.network = network
        self.training_step = training_step
        self.matrices = MatrixEquations(network)
        self.substitution = Substitution(network)

    def build_phases(self) -> dict[LocalizedText, list[Step]]:
        network = self.network
        neurons = list(network.iterate_neurons())

        forward_steps = [self._build_start_step()]
        forward_steps += [self._build_forward_step(l, j) for l, j in neurons]
        if network.activations[-1] is SOFTMAX:
            forward_steps.append(self._build_softmax_step())

        delta_steps = [
            self._build_delta_step(l, j) for l, j in network.iterate_neurons(backward=True)
        ]
        output_count = network.sizes[-1]

        gradient_steps = [self._build_gradient_step(l, j) for l, j in neurons]
        if network.batch_size > 1:
            gradient_steps.append(self._build_batch_step())

        chain_rule_steps = list(self._build_chain_rule_steps()) if network.is_chain else []
        update_steps = [self._build_update_step()] if network.problem.steps else []
        return {
            messages.FORWARD_PASS: forward_steps,
            messages.COST_PHASE: [self._build_cost_step()],
            messages.CHAIN_RULE_PHASE: chain_rule_steps,
            messages.OUTPUT_DELTA_PHASE: delta_steps[:output_count],
            messages.HIDDEN_DELTA_PHASE: delta_steps[output_count:],
            messages.GRADIENTS: gradient_steps,
            messages.OPTIMIZER: update_steps,
        }

    # The forward pass

    def _build_start_step(self) -> Step:
        network = self.network
        input_texts = format_values(self.training_step, self.training_step.input_values)
        diagram = Figure(partial(build_print_network_scene, network, input_texts))
        step = Step(
            messages.NETWORK_START,
            numeric=[describe_definitions(network), messages.ROUNDING],
            reads=[symbol.key for symbol in network.x + network.y],
            # A page has the conventions under its diagram.
            print_only_blocks=[join_sentences(*describe_conventions(network))],
            latex_only_blocks=[diagram],
        )
        if network.has_multiple_samples:
            step.print_only_blocks += [
                messages.SHOWN_SAMPLE.format(k=self.training_step.sample + 1),
                build_samples_table(network, max_rows=MAX_PRINTED_SAMPLES),
            ]
        return step

    def _build_forward_step(self, l: int, j: int) -> Step:
        network = self.network
        z_equation = network.build_z_equation(l, j)
        if network.activations[l] is SOFTMAX:  # its a needs every z, so it comes later
            message = messages.LOGIT_STEP
            equations = [z_equation]
        else:
            message = messages.FORWARD_STEP
            equations = [z_equation, network.build_activation_equation(l, j)]
        step = make_step(format_neuron_message(message, network, l, j), equations)
        step.substituted = self.substitution.expand_activations(z_equation)
        matrix_equations = [
            self.matrices.build_z_equation(l),
            self.matrices.build_activation_equation(l),
        ]
        self._add_layer_matrices(step, matrix_equations, l, j)
        return step

    def _build_softmax_step(self) -> Step:
        network = self.network
        l = network.last_layer
        equations = [
            network.build_activation_equation(l, j) for j in range(network.sizes[-1])
        ]
        step = make_step(messages.SOFTMAX_STEP, equations)
        step.matrix = _build_matrix_view([self.matrices.build_activation_equation(l)])
        return step

    def _build_cost_step(self) -> Step:
        equation = self.network.build_cost_equation()
        step = make_step(messages.COST_STEP, [equation])
        if equation.stable_form is not None:
            # Where a probability is rounded to 0 or 1, only the logits give the cost.
            from_logits = Equation(equation.result, equation.stable_form)
            choice = Conditional(
                build_is_close(equation.term, equation.result),
                step.numeric,
                otherwise=[Formula(typeset_full_equation(from_logits))],
            )
            step.numeric = [choice]
        step.substituted = self.substitution.expand_activations(equation)
        step.matrix = _build_matrix_view(self.matrices.build_cost_equations())
        return step

    # A chain derives each gradient in full, before δ names what they share.

    def _build_chain_rule_steps(self) -> Iterator[Step]:
        network = self.network
        for l in reversed(network.layers):
            rules = build_expanded_rules(network, l)
            views = [build_leibniz_blocks(rule) for rule in rules]
            is_first = l == network.last_layer
            message = messages.FIRST_CHAIN if is_first else messages.LONGER_CHAIN
            operands = find_symbols(rules[0].build_equation().term)
            yield Step(
                message.format(w=network.w[l][0][0].name),
                numeric=views[0],
                chain=views,
                reads=[symbol.key for symbol in operands],
                full_width=True,
            )
        if len(network.layers) > 1:
            yield Step(
                messages.SHARED_FACTORS, self._build_stacked_gradients(), full_width=True
            )

    def _build_stacked_gradients(self) -> Blocks:
        """Return one product for each weight. They begin alike, so shared factors align."""
        network = self.network
        layer_terms: list[Term] = [
            network.w[l + 1][0][0] * network.activation_derivative[l][0]
            for l in network.layers[:-1]
        ]
        output_delta = network.build_delta_equations(network.last_layer, j=0)[-1]
        layer_terms.append(network.apply_delta_sign(output_delta.term))
        layer_factors = [
            typeset_term(term, min_precedence=Precedence.PRODUCT, color=color)
            for term, color in zip(layer_terms, network.colors)
        ]

        formulas: Blocks = []
        for l in network.layers:
            gradient = replace(
                network.grad_w[l][0][0], color=""
            )  # colors mark factors here
            (layer_input,) = network.get_layer_inputs(l)
            factors = [*reversed(layer_factors[l:]), typeset_term(layer_input)]
            left_side = (*typeset_term(gradient), EQUALS, *join_lines(factors, DOT))
            formulas.append(Formula(typeset_value(gradient, left_side)))
        return formulas

    # The backward pass

    def _build_delta_step(self, l: int, j: int) -> Step:
        network = self.network
        equations = network.build_delta_equations(l, j)
        rule = build_delta_rule(network, l, j)
        message = self._choose_delta_message(l, path_count=len(rule.paths))
        sentence = format_neuron_message(message, network, l, j, n=len(rule.paths))
        step = make_step(sentence, equations)

        delta_equation = replace(equations[-1], intermediate_forms=())
        step.substituted = self.substitution.expand_deltas(delta_equation)
        if len(step.substituted) > 1:  # a handout expands one layer
            expanded_formula, *_ = step.substituted[1]
            step.print_only_blocks.append(expanded_formula)
        self._add_chain_rules(step, [rule], j)
        self._add_layer_matrices(step, [self.matrices.build_delta_equation(l)], l, j)

        for point in network.find_nondifferentiable_points(l, j):
            is_on_point = make_operation(Operator.EQUAL, point, 0)
            remark = Conditional(is_on_point, [messages.NONDIFFERENTIABLE_POINT])
            for view in step.numeric, step.matrix, *step.chain:
                view.append(remark)
        return step

    def _choose_delta_message(self, l: int, path_count: int) -> LocalizedText:
        network = self.network
        if l < network.last_layer:
            if path_count == 1:
                return messages.HIDDEN_DELTA_ONE_PATH
            return messages.HIDDEN_DELTA_SEVERAL_PATHS
        if network.activations[l] is SOFTMAX:
            return messages.SOFTMAX_DELTA
        if network.has_fused_output_activation:
            return messages.FUSED_SIGMOID_DELTA
        return messages.CHAIN_OUTPUT_DELTA if network.is_chain else messages.OUTPUT_DELTA

    def _build_gradient_step(self, l: int, j: int) -> Step:
        network = self.network
        equations = network.build_gradient_equations(l, j)
        rules = build_gradient_rules(network, l, j)
        sentence = format_neuron_message(messages.GRADIENT_STEP, network, l, j)
        step = make_step(sentence, equations)
        step.numeric = [
            Formula(typeset_full_equation(equation), is_compact=True)
            for equation in equations
        ]
        combined = (
            equations[0] if len(equations) == 1 else self._combine_gradients(rules, l, j)
        )
        step.substituted = self.substitution.expand_deltas(combined)
        self._add_chain_rules(step, rules, j)
        self._add_layer_matrices(step, self.matrices.build_gradient_equations(l), l, j)
        return step

    def _combine_gradients(self, rules: list[ChainRule], l: int, j: int) -> Equation:
        """Return a neuron's gradients as one row vector, so that δ is expanded once."""
        network = self.network
        names = [rule.result.name for rule in rules]
        if len(names) > MAX_LISTED_GRADIENTS:
            names = [names[0], "⋯", names[-1]]
        row_vector = Symbol(f"({', '.join(names)})", network.colors[l])
        inputs = make_operation(Operator.TUPLE, *(rule.factors[-1].term for rule in rules))
        return Equation(row_vector, network.apply_delta_sign(network.delta[l][j] * inputs))

    # The batch and the update

    def _build_batch_step(self) -> Step:
        network = self.network
        writes: Writes = {
            parameter.gradient: parameter.batch_gradient for parameter in network.parameters
        }
        writes[network.batch_cost] = network.batch_cost
        reduction = messages.REDUCTION_NAMES[network.problem.reduction]
        return Step(
            messages.BATCH_STEP.format(reduction=reduction),
            numeric=self._build_batch_view(typeset_full_equation, typeset_numeric),
            recursive=self._build_batch_view(typeset_symbolic, typeset_symbolic),
            reads=[network.cost.key],
            writes=writes,
            full_width=True,
        )

    def _build_batch_view(
        self,
        typeset_example: Callable[[Equation], Line],
        typeset_other: Callable[[Equation], Line],
    ) -> Blocks:
        """Return the totals for each size of a batch: the last one may be smaller.

        The cost and the first gradient are the examples of the rule.
        """
        network = self.network
        remainder = len(network.problem.X) % network.batch_size
        sizes = [remainder, network.batch_size] if remainder else [network.batch_size]
        blocks: Blocks = []
        for size in sizes:
            totals = [group[-1] for group in network.build_batch_equations(size)]
            cost, first_gradient, *other_gradients = totals
            lines = [typeset_example(cost), typeset_example(first_gradient)]
            lines += map(typeset_other, other_gradients)
            formulas = [Formula(line, is_compact=True) for line in lines]
            blocks.append(
                Conditional(make_operation(Operator.EQUAL, BATCH_SIZE, size), formulas)
            )
        return blocks

    def _build_update_step(self) -> Step:
        network = self.network
        has_frozen_biases = len(network.trainable_parameters) < len(network.parameters)
        remark = messages.FROZEN_BIASES if has_frozen_biases else ""
        sentence = join_sentences(messages.NETWORK_UPDATE, remark)
        summary = describe_cost_change(
            self.training_step, self._build_is_nondifferentiable()
        )
        step = build_update_step(self.training_step, sentence, summary)
        for equations in self.matrices.build_updates():
            lines = [
                typeset_matrix_equation(equation, numbers=True) for equation in equations
            ]
            step.matrix.append(Formula(join_lines(lines, SEMICOLON), is_compact=True))
        return step

    def _build_is_nondifferentiable(self) -> Term:
        """Return a condition that is nonzero if a δ of the batch is only a convention."""
        network = self.network
        conditions: list[Term] = [
            make_operation(Operator.EQUAL, point, 0)
            for l, j in network.iterate_neurons()
            for point in network.find_nondifferentiable_points(l, j)
        ]
        if not conditions:
            return ZERO
        count = sum_terms(conditions)
        if network.uses_minibatches:
            count = BATCH_MASK * count
        return make_operation(Operator.SUM_SAMPLES, count)

    # Views that several phases share

    def _add_chain_rules(self, step: Step, rules: list[ChainRule], j: int) -> None:
        """Add the chain rule view. A handout shows it once for each layer."""
        step.chain = [build_leibniz_blocks(rule) for rule in rules]
        if j == 0 and not self.network.is_chain:  # a chain has a phase for it
            step.print_only_blocks += step.chain[0]

    def _add_layer_matrices(
        self, step: Step, equations: list[MatrixEquation], l: int, j: int
    ) -> None:
        """Add the matrix view. LaTeX shows it after the last neuron of each layer."""
        step.matrix = _build_matrix_view(equations)
        is_last_neuron = j == len(self.network.z[l]) - 1
        is_scalar = all(_get_size(equation.result) == 1 for equation in equations)
        if is_last_neuron and not is_scalar:
            step.latex_only_blocks += map(_build_printed_matrix_formula, equations)


def _build_matrix_view(equations: list[MatrixEquation]) -> Blocks:
    return [
        Formula(typeset_matrix_equation(equation, numbers=True), is_compact=True)
        for equation in equations
    ]


def _build_printed_matrix_formula(equation: MatrixEquation) -> Formula:
    """Typeset `equation` with names, and then with entries if the matrices are small."""
    line = typeset_matrix_equation(equation, numbers=False)
    if max(map(_get_size, equation.find_matrices())) <= MAX_PRINTED_MATRIX_SIZE:
        _result, *right_side = typeset_matrix_equation(equation, numbers=True)
        line += tuple(right_side)
    return Formula(line)


def _get_size(matrix: Matrix) -> int:
    """Return the number of rows or of columns, whichever is greater."""
    return max(len(matrix.rows), len(matrix.rows[0]))
