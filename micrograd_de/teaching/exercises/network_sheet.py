"""The sheet on a network: five tables for one training step, or one for several steps."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ...common.localization import LocalizedText, join_sentences
from ...common.symbols import format_layer_sizes
from ...training.loss_specs import LOSS_SPECS
from ...training.weights import count_weights_per_layer
from ..diagrams.network import MAX_LABELED_EDGES, build_network_scene
from ..diagrams.samples_table import build_samples_table
from ..messages import exercises as messages
from ..messages import walkthrough as walkthrough_messages
from ..messages.conventions import describe_conventions, describe_definitions
from ..problems.definitions import NetworkProblem
from ..problems.output_activation import IDENTITY
from ..rendering.document import Block, Cell, Figure, Formula, Table, TableStyle
from ..rendering.scene import Scene
from ..rendering.text import to_plain_text
from ..rendering.tikz import compute_print_font_size
from ..rendering.typesetting import typeset_term, typeset_value
from ..symbolic.activations import SYMBOLIC_ACTIVATIONS
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import Equation, Symbol, sum_terms
from ..symbolic.training_step import evaluate_network
from .mistakes import (
    MistakePattern,
    generate_sequential_update_mistakes,
    generate_update_mistakes,
)
from .network_mistakes import generate_network_mistakes, generate_reduction_mistakes
from .sheet import EMPTY_CELL, MIN_PRINT_FONT_SIZE, Row, Section, Sheet
from .worked_solution import Origin, StepSpec, WorkedSolution, validate_question_count


class NetworkSheet(Sheet):
    """Asks for the forward pass, the cost, the backward pass and the update.

    Attributes:
        network: the equations for the whole problem, as the walkthrough has them.
        batch: the equations for a problem that consists of the first batch only.
        passes: for each sample of a batch, its equations in symbols of its own.
    """

    def __init__(self, problem: NetworkProblem, seed: int | None = None) -> None:
        problem.weights.validate_activations(SYMBOLIC_ACTIVATIONS, "a sheet")
        step_count = max(problem.steps, 1)  # 0 steps still ask for one pass
        indices = problem.get_batch_indices(step=0)
        neuron_count = sum(problem.weights.sizes[1:])
        # This lower bound rejects a huge problem before its equations are built.
        validate_question_count(step_count * len(indices) * neuron_count, problem)

        batch_problem = replace(
            problem, X=problem.X[indices], Y=problem.Y[indices], batch_size=None
        )
        self.network = NetworkEquations(problem)
        self.batch = NetworkEquations(batch_problem)
        self.passes = [NetworkEquations(batch_problem, sample) for sample in indices]
        self.is_linear_regression = is_linear_regression(problem)
        self.has_several_steps = problem.steps > 1

        self.training_step = evaluate_network(self.batch)
        step_specs = [self._build_step_spec(step) for step in range(step_count)]
        solution = WorkedSolution(self.training_step, step_specs)
        super().__init__(problem, _choose_subject(problem), solution, seed)

    # The questions

    def _build_step_spec(self, step: int) -> StepSpec:
        problem = self.network.problem
        spec = StepSpec(equations=self._build_gradient_equations(step))
        if problem.steps:
            spec.equations += self.training_step.update_equations
        shared_equations = self.batch.build_sample_equations()
        for position, row in enumerate(problem.get_batch_indices(step)):
            sample_pass = self.passes[position]
            spec.sample_values.update(zip(sample_pass.x, problem.X[row]))
            spec.sample_values.update(zip(sample_pass.y, problem.Y[row]))
            spec.inlined_symbols.update(self._list_inlined_symbols(sample_pass))
            if self.has_several_steps and self.batch.has_multiple_samples:
                spec.display_names.update(_number_symbols(sample_pass, position + 1))
            equations = sample_pass.build_sample_equations()
            for equation, shared_equation in zip(equations, shared_equations):
                spec.origins[equation.result] = Origin(shared_equation.result, sample=row)
        return spec

    def _get_passes(self, step: int) -> list[NetworkEquations]:
        """Return the passes of `step`. An epoch's last batch may have fewer samples."""
        return self.passes[: len(self.network.problem.get_batch_indices(step))]

    def _build_gradient_equations(self, step: int) -> list[Equation]:
        """Return each sample's pass, and then the totals over the batch."""
        equations = []
        for sample_pass in self._get_passes(step):
            frozen = set(sample_pass.parameters) - set(sample_pass.trainable_parameters)
            unused_gradients = {parameter.gradient for parameter in frozen}
            for equation in sample_pass.build_sample_equations():
                if equation.result not in unused_gradients:
                    equations.append(equation)
        if self.batch.has_multiple_samples:
            for total, summands in self._collect_summands(step).items():
                term = self.batch.apply_reduction(sum_terms(summands), len(summands))
                equations.append(Equation(total, term))
        return equations

    def _collect_summands(self, step: int) -> dict[Symbol, list[Symbol]]:
        """Return the samples' symbols for the batch's cost and each of its gradients."""
        passes = self._get_passes(step)
        summands = {self.batch.batch_cost: [sample_pass.cost for sample_pass in passes]}
        for index, parameter in enumerate(self.batch.trainable_parameters):
            summands[parameter.batch_gradient] = [
                sample_pass.trainable_parameters[index].gradient for sample_pass in passes
            ]
        return summands

    def _list_inlined_symbols(self, sample_pass: NetworkEquations) -> list[Symbol]:
        """Return what is not asked for: it is trivial, or would make the table too wide."""
        symbols: list[Symbol] = []
        if self.is_linear_regression:  # a = z
            symbols += sample_pass.z[0]
        if self.is_linear_regression or self.has_several_steps:
            symbols += chain(*sample_pass.activation_derivative)
        if self.has_several_steps and self.batch.has_multiple_samples:
            symbols.append(sample_pass.cost)
            symbols += _list_gradients(sample_pass)
            if self.is_linear_regression:
                symbols += sample_pass.delta[0]
        return symbols

    def generate_mistakes(self, step: int) -> Iterator[MistakePattern]:
        """Yield the known mistakes in `step`, in the symbols of the first step."""
        for sample_pass in self._get_passes(step):
            yield from generate_network_mistakes(sample_pass)
        summands = self._collect_summands(step)
        yield from generate_reduction_mistakes(summands, self.batch.problem.reduction)
        if self.problem.steps:
            yield from generate_update_mistakes(self.training_step)
        if self.problem.steps and self.is_linear_regression:
            equations = self._build_gradient_equations(step)
            yield from generate_sequential_update_mistakes(self.training_step, equations)

    # The answer tables

    def build_sections(self) -> list[Section]:
        """Return the answer tables with their instructions."""
        if self.has_several_steps:
            equations = self.solution.step_specs[0].asked_equations
            columns = [equation.result for equation in equations]
            remark = messages.SAMPLE_INDEX_REMARK if self.batch.has_multiple_samples else ""
            return [self.build_steps_section(columns, remark, first_step_number=1)]
        sections = [
            self._build_forward_section(),
            self._build_cost_section(),
            self._build_backward_section(),
            self._build_gradient_section(),
        ]
        if self.problem.steps:
            sections.append(self._build_update_section())
        return sections

    def _build_forward_section(self) -> Section:
        def list_rows(sample_pass: NetworkEquations) -> list[Row]:
            z_row = Row("z", list(chain(*sample_pass.z)))
            a_row = Row("a", list(chain(*sample_pass.a)))
            return [z_row, a_row]

        instruction = messages.FORWARD_INSTRUCTION
        if self.is_linear_regression:
            instruction = messages.REGRESSION_FORWARD_INSTRUCTION
        header = self._build_neuron_header(backward=False)
        rows = self._build_sample_rows(list_rows)
        return Section(walkthrough_messages.FORWARD_PASS, instruction, header, rows)

    def _build_cost_section(self) -> Section:
        costs = [sample_pass.cost for sample_pass in self.passes]
        if self.batch.has_multiple_samples:
            costs.append(self.batch.batch_cost)
        rows = [Row(cost.name, [cost]) for cost in costs]
        title = walkthrough_messages.COST_PHASE
        return Section(title, messages.COST_INSTRUCTION, header=[], rows=rows)

    def _build_backward_section(self) -> Section:
        derivative_label: LocalizedText | str = messages.DERIVATIVE_LABEL
        if len(set(self.batch.activations)) == 1:
            derivative_label = f"{self.batch.activations[0].display_name}′(z)"

        def list_rows(sample_pass: NetworkEquations) -> list[Row]:
            derivatives = list(chain(*reversed(sample_pass.activation_derivative)))
            deltas = list(chain(*reversed(sample_pass.delta)))
            return [Row(derivative_label, derivatives), Row("δ", deltas)]

        instruction = messages.BACKWARD_INSTRUCTION
        if self.is_linear_regression:
            instruction = messages.REGRESSION_BACKWARD_INSTRUCTION
        header = self._build_neuron_header(backward=True)
        rows = self._build_sample_rows(list_rows)
        return Section(walkthrough_messages.BACKWARD_PASS, instruction, header, rows)

    def _build_gradient_section(self) -> Section:
        def list_rows(sample_pass: NetworkEquations) -> list[Row]:
            return [Row(messages.GRADIENT_LABEL, _list_gradients(sample_pass))]

        rows = self._build_sample_rows(list_rows)
        if self.batch.has_multiple_samples:
            label = walkthrough_messages.REDUCTION_NAMES[self.batch.problem.reduction]
            parameters = self.batch.trainable_parameters
            rows.append(Row(label, [parameter.batch_gradient for parameter in parameters]))
        title = walkthrough_messages.GRADIENTS
        header = self._build_parameter_header()
        return Section(title, messages.GRADIENTS_INSTRUCTION, header, rows)

    def _build_update_section(self) -> Section:
        parameters = self.batch.trainable_parameters
        rows = []
        if self.problem.momentum:
            rows.append(Row("v", [parameter.updated_velocity for parameter in parameters]))
        updated_values = [parameter.updated_value for parameter in parameters]
        rows.append(Row(messages.UPDATED_LABEL, updated_values))
        header = self._build_parameter_header()
        return Section(messages.UPDATE_TITLE, messages.UPDATE_INSTRUCTION, header, rows)

    def _build_sample_rows(
        self, list_rows: Callable[[NetworkEquations], list[Row]]
    ) -> list[Row]:
        """Return the rows of every sample, without the symbols that are not asked for."""
        asked = {question.equation.result for question in self.solution.questions}
        rows = []
        for number, sample_pass in enumerate(self.passes, start=1):
            for label, symbols in list_rows(sample_pass):
                if asked.isdisjoint(symbols):
                    continue
                if self.batch.has_multiple_samples:
                    label = messages.SAMPLE_ROW_LABEL.format(label=label, number=number)
                cells = [symbol if symbol in asked else None for symbol in symbols]
                rows.append(Row(label, cells))
        return rows

    def _build_neuron_header(self, backward: bool) -> list[Cell]:
        if self.is_linear_regression:  # it has only one neuron
            return []
        header: list[Cell] = [messages.NEURON_HEADER]
        for l, j in self.batch.iterate_neurons(backward):
            header.append(messages.NEURON_POSITION.format(layer=l + 1, neuron=j + 1))
        return header

    def _build_parameter_header(self) -> list[Cell]:
        parameters = self.batch.trainable_parameters
        return [EMPTY_CELL, *(typeset_term(parameter.value) for parameter in parameters)]

    # The problem statement

    def describe_problem(self, for_print: bool) -> list[Block]:
        """Return the task, the definitions, the samples, the diagram and the weights."""
        # One step reads only the first batch, so its sheet shows no other samples.
        network = self.network if self.has_several_steps else self.batch
        blocks: list[Block] = [
            self._describe_task(network),
            self._describe_formulas(network),
        ]
        if network.has_multiple_samples:
            blocks.append(build_samples_table(network, style=TableStyle.ANSWERS))
        parameters = [parameter.value for parameter in network.parameters]

        # The diagram has the weights on its edges only if they are legible there.
        texts = self._format_diagram_values(network)
        scene = build_network_scene(network, texts)
        has_few_edges = max(count_weights_per_layer(network.sizes)) <= MAX_LABELED_EDGES
        shows_weights = has_few_edges and _is_legible(scene)
        if not shows_weights:
            scene = build_network_scene(network, texts, max_edges=0, compact=True)
        if _is_legible(scene):
            blocks.append(Figure(lambda: scene))
        else:
            blocks.append(join_sentences(*describe_conventions(network)))

        if not for_print:
            for parameter in parameters:
                blocks.append(Formula(typeset_value(parameter), is_compact=True))
        elif not shows_weights:
            blocks.append(_build_parameter_table(parameters))
        return blocks

    def _describe_task(self, network: NetworkEquations) -> LocalizedText:
        inputs = messages.SAMPLES_IN_TABLE
        if not network.has_multiple_samples:
            assignments = self.format_assignments(network.x + network.y)
            inputs = messages.SAMPLE.format(assignments=assignments)
        sentences = [self.build_prompt(inputs)]

        names = [activation.display_name for activation in network.activations]
        if self.is_linear_regression:
            formula = to_plain_text(typeset_term(network.build_z_equation(0, 0).term))
            sentences.append(messages.REGRESSION_MODEL.format(formula=formula))
        elif len(set(names)) == 1:
            sentences.append(messages.SHARED_ACTIVATION.format(name=names[0]))
        else:
            for layer, name in enumerate(names, start=1):
                sentences.append(messages.LAYER_ACTIVATION.format(layer=layer, name=name))
        if len(network.trainable_parameters) < len(network.parameters):
            sentences.append(walkthrough_messages.FROZEN_BIASES)
        return join_sentences(*sentences)

    def _describe_formulas(self, network: NetworkEquations) -> LocalizedText:
        """Return the definitions of the cost, δ, the activations and their derivatives."""
        definitions = describe_definitions(
            network, with_activations=not self.is_linear_regression
        )
        activations = network.activations
        if network.has_fused_output_activation or self.is_linear_regression:
            activations = activations[:-1]  # the output's derivative is not needed
        formulas = []
        for activation in dict.fromkeys(activations):
            derivative = to_plain_text(
                typeset_term(activation.build_derivative(Symbol("a")))
            )
            formulas.append(f"{activation.display_name}′(z) = {derivative}")
        if not formulas:
            return definitions
        rules = messages.DERIVATIVE_RULES.format(formulas=", ".join(formulas))
        return join_sentences(definitions, rules)

    def _format_diagram_values(self, network: NetworkEquations) -> dict[str, str]:
        """Return the diagram's numbers by key. Those that are asked for are blank."""
        given_symbols = [parameter.value for parameter in network.parameters]
        if not network.has_multiple_samples:
            given_symbols += network.x + network.y
        texts = dict.fromkeys(self.training_step.values, "")
        for symbol in given_symbols:
            texts[symbol.key] = self.format_value(symbol)
        return texts


def is_linear_regression(problem: NetworkProblem) -> bool:
    """Return whether `problem` is one linear neuron with a squared error."""
    is_linear_neuron = problem.activations == [IDENTITY] and problem.Y.shape[1] == 1
    return is_linear_neuron and LOSS_SPECS[problem.loss_name].is_regression


def _choose_subject(problem: NetworkProblem) -> LocalizedText:
    sizes = problem.weights.sizes
    if not is_linear_regression(problem):
        return messages.NETWORK_SUBJECT.format(sizes=format_layer_sizes(sizes))
    subjects = {1: messages.LINE_SUBJECT, 2: messages.PLANE_SUBJECT}
    return subjects.get(sizes[0], messages.HYPERPLANE_SUBJECT)


def _list_gradients(sample_pass: NetworkEquations) -> list[Symbol]:
    return [parameter.gradient for parameter in sample_pass.trainable_parameters]


def _number_symbols(sample_pass: NetworkEquations, number: int) -> dict[Symbol, str]:
    """Return names such as z[2], which tell the samples apart in one row of a table."""
    layers = [*sample_pass.z, *sample_pass.a, *sample_pass.delta]
    symbols = chain(sample_pass.x, sample_pass.y, *layers)
    return {symbol: f"{symbol.name}[{number}]" for symbol in symbols}


def _is_legible(scene: Scene) -> bool:
    return compute_print_font_size(scene) >= MIN_PRINT_FONT_SIZE


def _build_parameter_table(parameters: Sequence[Symbol]) -> Table:
    header: list[Cell] = [EMPTY_CELL]
    values: list[Cell] = [messages.INITIAL_LABEL]
    for parameter in parameters:
        header.append(typeset_term(parameter))
        values.append(typeset_term(parameter, numbers=True))
    return Table([header, values], style=TableStyle.ANSWERS)
