"""The sheets on a function: backpropagation in its graph, or steps of gradient descent."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from ...common.localization import LocalizedText, join_sentences
from ...matrix import Array
from ..diagrams.expression import build_print_graph_scene, typeset_expression
from ..messages import exercises as messages
from ..messages import walkthrough as walkthrough_messages
from ..messages.functions import ACTIVATION_NOTES
from ..problems.definitions import FunctionProblem
from ..rendering.document import Block, Figure, Formula
from ..rendering.math_nodes import SEMICOLON, join_lines
from ..rendering.scene import Scene
from ..rendering.typesetting import (
    typeset_symbolic,
    typeset_term,
    typeset_value,
)
from ..symbolic.evaluation import evaluate_equations
from ..symbolic.expression_equations import ExpressionEquations, ExpressionNode
from ..symbolic.operators import Operator
from ..symbolic.terms import ONE, Constant, Equation, Role, Symbol
from .graph_mistakes import generate_graph_mistakes
from .mistakes import (
    MistakePattern,
    generate_sequential_update_mistakes,
    generate_update_mistakes,
)
from .sheet import EMPTY_CELL, MIN_PRINT_FONT_SIZE, Row, Section, Sheet
from .worked_solution import StepSpec, WorkedSolution
lazy from ..diagrams.contour import build_contour_scene

# A mistake's formula that is written out in full doubles in size with each shared node.
MAX_EXPANDED_SHARED_NODES = 3


class FunctionSheet(Sheet):
    """What the two sheets on a function share: the function and its equations."""

    def __init__(self, problem: FunctionProblem, subject: LocalizedText) -> None:
        self.expression = ExpressionEquations(problem)
        if not self.expression.output.parents or not problem.at:
            raise ValueError(
                "expression must apply an operation to at least one input, such as x*y, "
                f"got {problem.text!r}"
            )
        inputs = self.expression.inputs
        self.point = [node.symbol for node in inputs]
        self.constants = [node for node in self.expression.leaves if node not in inputs]
        self.operations = [node for node in self.expression.nodes if node.parents]
        solution = WorkedSolution(self.expression.training_step, self.build_step_specs())
        super().__init__(problem, subject, solution)

    @abstractmethod
    def build_step_specs(self) -> list[StepSpec]:
        """Return what the sheet asks in each step."""

    def list_intermediate_nodes(self) -> list[ExpressionNode]:
        """Return the operations before the output, in the order of the backward pass."""
        output = self.expression.output
        return [node for node in reversed(self.operations) if node is not output]

    def build_graph_equations(self) -> list[Equation]:
        """Return the forward pass with its local derivatives, and then every adjoint."""
        expression = self.expression
        equations = list(expression.forward_equations)
        equations.append(Equation(expression.output.get_adjoint(), ONE))
        for node in self.list_intermediate_nodes() + expression.inputs + self.constants:
            equations.append(expression.build_adjoint_equation(node))
        return equations

    def describe_function(self) -> list[Block]:
        """Return the task and the function's formula."""
        inputs = messages.POINT.format(assignments=self.format_assignments(self.point))
        return [self.build_prompt(inputs), Formula(typeset_expression(self.expression))]

    def describe_operations(self) -> list[Block]:
        """Return the definitions and conventions that the function's operations need."""
        used_operations = {node.value.op for node in self.operations}
        blocks: list[Block] = [
            join_sentences(note)
            for name, note in ACTIVATION_NOTES.items()
            if name in used_operations
        ]
        if any(node.nondifferentiable_point is not None for node in self.operations):
            blocks.append(messages.NONDIFFERENTIABLE_RULE)
        terms = [equation.term for equation in self.expression.forward_equations]
        if any(term.contains_operator(Operator.GREATER) for term in terms):
            blocks.append(walkthrough_messages.INDICATOR)
        return blocks


class GraphSheet(FunctionSheet):
    """Asks for each node's value, each edge's local derivative and each adjoint."""

    def __init__(self, problem: FunctionProblem) -> None:
        super().__init__(problem, messages.GRAPH_SUBJECT)

    def build_step_specs(self) -> list[StepSpec]:
        """Return the one pass, in which every equation is a question."""
        return [StepSpec(equations=self.build_graph_equations())]

    def generate_mistakes(self, step: int) -> Iterator[MistakePattern]:
        """Yield the known mistakes in the graph."""
        return generate_graph_mistakes(self.expression)

    def build_sections(self) -> list[Section]:
        """Return the tables of the values, the local derivatives and the adjoints."""
        return [
            self._build_section(
                Role.NONE, walkthrough_messages.FORWARD_PASS, messages.VALUES_INSTRUCTION
            ),
            self._build_section(
                Role.LOCAL_DERIVATIVE,
                messages.LOCAL_DERIVATIVES_TITLE,
                messages.LOCAL_DERIVATIVES_INSTRUCTION,
            ),
            self._build_section(
                Role.ADJOINT,
                walkthrough_messages.BACKWARD_PASS,
                messages.ADJOINTS_INSTRUCTION,
            ),
        ]

    def _build_section(
        self, role: Role, title: LocalizedText, instruction: LocalizedText
    ) -> Section:
        results = [question.equation.result for question in self.solution.questions]
        symbols = [symbol for symbol in results if symbol.role is role]
        header = [EMPTY_CELL, *map(typeset_term, symbols)]
        return Section(title, instruction, header, rows=[Row("", symbols)])

    def describe_problem(self, for_print: bool) -> list[Block]:
        """Return the task, each node's definition, and the graph with its blanks."""
        definitions = [typeset_value(node.symbol) for node in self.constants]
        definitions += [typeset_symbolic(node.equations[0]) for node in self.operations]
        min_font_size = MIN_PRINT_FONT_SIZE if for_print else 0  # a screen can scroll
        return [
            *self.describe_function(),
            walkthrough_messages.ADJOINT.format(f=self.expression.output.symbol.name),
            Formula(join_lines(definitions, SEMICOLON), prefix=messages.NODES_PREFIX),
            self._build_graph_figure(self.solution.input_values, min_font_size),
            *self.describe_operations(),
        ]

    def build_solution_figures(self) -> list[Block]:
        """Return the graph with all its numbers."""
        return [self._build_graph_figure(self.solution.rounded_values, MIN_PRINT_FONT_SIZE)]

    def _build_graph_figure(self, keys: Iterable[str], min_font_size: int) -> Figure:
        texts = {key: self.solution.format_value(key).text for key in keys}
        return Figure(
            partial(build_print_graph_scene, self.expression, texts, min_font_size)
        )


class DescentSheet(FunctionSheet):
    """Asks for the point, the function's value and its gradient after each step."""

    def __init__(self, problem: FunctionProblem) -> None:
        super().__init__(problem, messages.DESCENT_SUBJECT)

    def _list_shared_nodes(self) -> list[ExpressionNode]:
        """Return the nodes with several uses. They are asked for, to be calculated once."""
        return [node for node in self.list_intermediate_nodes() if node.use_count > 1]

    def _build_gradient_equations(self) -> list[Equation]:
        """Return the graph's equations, after those that let the constants be inlined."""
        constants = [
            Equation(node.symbol, Constant(node.value.data)) for node in self.constants
        ]
        return constants + self.build_graph_equations()

    def build_step_specs(self) -> list[StepSpec]:
        """Return the training steps, and a last one that evaluates the final point."""
        expression = self.expression
        equations = self._build_gradient_equations()
        shared_nodes = self._list_shared_nodes()
        values = {node.symbol for node in [expression.output, *shared_nodes]}
        all_but_values = {equation.result for equation in equations} - values
        derivative_names = {
            node.get_adjoint(): expression.get_derivative_symbol(node).name
            for node in shared_nodes + expression.inputs
        }
        # The velocities stand in a step's row and the new point in the next, so they
        # come first.
        updates = sorted(
            expression.training_step.update_equations,
            key=lambda equation: equation.result.role is Role.UPDATED_VALUE,
        )
        descent_step = StepSpec(
            equations=equations + updates,
            inlined_symbols=all_but_values - derivative_names.keys(),
            display_names=derivative_names,
        )
        final_evaluation = StepSpec(equations=equations, inlined_symbols=all_but_values)
        step_count = expression.training_step.problem.steps
        return [*(descent_step for _ in range(step_count)), final_evaluation]

    def generate_mistakes(self, step: int) -> Iterator[MistakePattern]:
        """Yield the known mistakes in `step`, in the symbols of the first step."""
        if step == self.problem.steps:  # the final evaluation has no update
            return
        training_step = self.expression.training_step
        yield from generate_update_mistakes(training_step)
        if len(self._list_shared_nodes()) <= MAX_EXPANDED_SHARED_NODES:
            equations = self._build_gradient_equations()
            yield from generate_sequential_update_mistakes(training_step, equations)

    def build_sections(self) -> list[Section]:
        """Return one table. A step's new point begins the next row."""
        columns: list[Symbol] = list(self.point)
        for equation in self.solution.step_specs[0].asked_equations:
            if equation.result.role is not Role.UPDATED_VALUE:
                columns.append(equation.result)
        remark = messages.DESCENT_REMARK
        return [self.build_steps_section(columns, remark, first_step_number=0)]

    def describe_problem(self, for_print: bool) -> list[Block]:
        """Return the task, the function and the definitions that it needs."""
        return self.describe_function() + self.describe_operations()

    def build_solution_figures(self) -> list[Block]:
        """Return the path on the contour lines, if the function has two inputs."""
        return [Figure(self._build_contour_scene)] if len(self.point) == 2 else []

    def _build_contour_scene(self) -> Scene:
        path = []
        for step in range(len(self.solution.step_specs)):
            keys = [self.solution.get_symbol(symbol, step).key for symbol in self.point]
            path.append([self.solution.rounded_values[key] for key in keys])
        x_symbol, y_symbol = self.point

        def evaluate_function(x: Array, y: Array) -> Array:
            inputs = self.solution.input_values | {x_symbol.key: x, y_symbol.key: y}
            values = evaluate_equations(self.expression.forward_equations, inputs)
            return np.asarray(values[self.expression.output.symbol.key])

        return build_contour_scene(
            evaluate_function, np.array(path), x_label=x_symbol.name, y_label=y_symbol.name
        )
