"""What the sheets on a network and on a function share, before any rendering."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...common.localization import LocalizedText, join_sentences
from ..messages import exercises as messages
from ..messages import walkthrough as walkthrough_messages
from ..problems.definitions import NetworkProblem, Problem
from ..problems.toml_format import serialize_problem
from ..rendering.document import Block, Cell
from ..rendering.typesetting import typeset_term
from ..symbolic.parameters import LEARNING_RATE, MOMENTUM
from ..symbolic.terms import Relation, Role, Symbol
from .mistakes import MistakePattern
from .worked_solution import Question, WorkedSolution

MIN_PRINT_FONT_SIZE = 8  # in points, for the text in a diagram
SHORT_ID_LENGTH = 4
EMPTY_CELL: Cell = ()


class Row(NamedTuple):
    """A row of an answer table. A cell that does not apply is None."""

    label: LocalizedText | str  # a string is set as a formula
    symbols: Sequence[Symbol | None]


class Section(NamedTuple):
    """A numbered part of a sheet, with one answer table."""

    title: LocalizedText
    instruction: LocalizedText
    header: list[Cell]  # empty if the table has no header row
    rows: list[Row]


class QuestionGroup(NamedTuple):
    """Consecutive questions of one step or sample."""

    label: LocalizedText | str  # empty if the questions need no heading
    questions: list[Question]


class Sheet(ABC):
    """A problem with its questions and their answers.

    Attributes:
        subject: completes a title, as in "Exercise: gradient descent".
        sheet_id: identifies the problem, and its saved answers in a browser.
        label: heads every page, as in "Variant 7 · 2D11". `seed` is the variant.
    """

    def __init__(
        self,
        problem: Problem,
        subject: LocalizedText,
        solution: WorkedSolution,
        seed: int | None = None,
    ) -> None:
        self.problem = problem
        self.subject = subject
        self.solution = solution
        self.sheet_id = compute_sheet_id(problem)
        label = messages.PROBLEM_LABEL if seed is None else messages.VARIANT_LABEL
        self.label = label.format(seed=seed, sheet_id=self.sheet_id[:SHORT_ID_LENGTH])

    @abstractmethod
    def build_sections(self) -> list[Section]:
        """Return the answer tables with their instructions."""

    @abstractmethod
    def describe_problem(self, for_print: bool) -> list[Block]:
        """Return the task, the definitions and the given numbers."""

    @abstractmethod
    def generate_mistakes(self, step: int) -> Iterator[MistakePattern]:
        """Yield the known mistakes in `step`, in the symbols of the first step."""

    def build_solution_figures(self) -> list[Block]:
        """Return the diagrams that only the solution has."""
        return []

    def build_problem_statement(self, for_print: bool) -> list[Block]:
        """Return the problem's description, and the rounding rule if it matters."""
        blocks = self.describe_problem(for_print)
        if self.solution.needs_rounding:
            blocks.append(messages.ROUNDING_RULE)
        return blocks

    def format_value(self, symbol: Symbol) -> str:
        """Return the value of `symbol` as it is written down."""
        return self.solution.format_value(symbol.key).text

    def format_assignments(self, symbols: Iterable[Symbol]) -> str:
        """Return a list such as "x = 2, y = 1"."""
        return ", ".join(
            f"{symbol.name} = {self.format_value(symbol)}" for symbol in symbols
        )

    def build_prompt(self, inputs: LocalizedText) -> LocalizedText:
        """Return the sentences that set the task for `inputs`, a sample or a point."""
        step_count = self.problem.steps
        if step_count == 0:
            return messages.GRADIENTS_PROMPT.format(inputs=inputs)
        template = messages.ONE_STEP_PROMPT if step_count == 1 else messages.STEPS_PROMPT
        lr = self.format_value(LEARNING_RATE)
        prompt = template.format(step_count=step_count, inputs=inputs, lr=lr)
        if self.problem.momentum:
            momentum_rule = messages.MOMENTUM_RULE.format(mu=self.format_value(MOMENTUM))
            return join_sentences(prompt, momentum_rule)
        return prompt

    def build_steps_section(
        self, columns: list[Symbol], remark: LocalizedText | str, first_step_number: int
    ) -> Section:
        """Return a table with a row for each step. `columns` are the first step's."""
        header = [EMPTY_CELL]
        for column in columns:
            symbol = self.solution.get_symbol(column, step=0)
            if symbol.role is Role.UPDATED_VALUE:
                header.append(messages.UPDATED_VALUE_HEADER.format(name=symbol.name))
            else:
                header.append(typeset_term(symbol))
        rows = []
        for step in range(len(self.solution.step_specs)):
            label = walkthrough_messages.STEP.format(k=step + first_step_number)
            rows.append(Row(label, [self._find_symbol(column, step) for column in columns]))
        instruction = join_sentences(messages.STEPS_INSTRUCTION, remark)
        return Section(messages.STEPS_TITLE, instruction, header, rows)

    def _find_symbol(self, column: Symbol, step: int) -> Symbol | None:
        """Return None if `step` lacks the column, as a short batch lacks a sample."""
        if step > 0 and column.key not in self.solution.symbols_by_step[step]:
            return None
        symbol = self.solution.get_symbol(column, step)
        return symbol if symbol.key in self.solution.rounded_values else None

    def group_questions(self, section: Section) -> list[QuestionGroup]:
        """Return the section's questions in the order of calculation, by step or sample."""
        row_labels = {
            symbol.key: row.label
            for row in section.rows
            for symbol in row.symbols
            if symbol is not None
        }
        has_several_steps = len(self.solution.step_specs) > 1
        samples = {question.origin.sample for question in self.solution.questions}
        has_several_samples = len(samples - {None}) > 1

        def get_group_label(question: Question) -> LocalizedText | str:
            if has_several_steps:
                return row_labels[question.key]
            if not has_several_samples or question.equation.relation is Relation.ASSIGN:
                return ""
            if question.origin.sample is None:
                return messages.BATCH_LABEL
            return walkthrough_messages.SAMPLE.format(k=question.origin.sample + 1)

        questions = [
            question for question in self.solution.questions if question.key in row_labels
        ]
        return [
            QuestionGroup(label, list(group))
            for label, group in groupby(questions, get_group_label)
        ]


def compute_sheet_id(problem: Problem) -> str:
    """Hash `problem`. Printed sheets and saved answers have the ID, so it cannot change."""
    text = serialize_problem(problem)
    if isinstance(problem, NetworkProblem):
        text += problem.index_order
    return hashlib.sha256(text.encode()).hexdigest().upper()
