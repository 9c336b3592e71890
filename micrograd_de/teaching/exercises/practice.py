"""The practice page, which grades a sheet's answers. web/practice/ has its scripts."""

import html
from collections.abc import Mapping, Sequence
from string import Template

from ...common.localization import LocalizedText, localize
from ..messages import exercises as messages
from ..messages.mistakes import MISTAKE_MESSAGES
from ..rendering.bundler import read_asset
from ..rendering.document import Block, Formula, make_numbered_heading
from ..rendering.html_blocks import render_blocks
from ..rendering.html_page import render_page
from ..rendering.html_text import (
    render_element,
    render_localized_text,
    serialize_localized_text,
)
from ..rendering.math_nodes import COMMA, Token, join_lines
from ..rendering.mathml import render_mathml
from ..rendering.placeholders import resolve_blocks
from ..rendering.typesetting import (
    typeset_substitution,
    typeset_symbolic,
    typeset_term,
    typeset_value,
)
from ..symbolic.terms import Equation, Relation, Role, Symbol, find_symbols, serialize_term
from .question_mistakes import WrongFormula, collect_mistakes
from .sheet import QuestionGroup, Sheet
from .worked_solution import Question, WorkedSolution

WALKTHROUGH_FILE_NAME = "steps.html"  # in the directory of the practice page
MAX_TABLE_COLUMNS = 8


def render_practice_page(
    sheet: Sheet, walkthrough_results: Sequence[Sequence[Symbol]], lang: str
) -> str:
    """Return the page as one HTML file.

    `walkthrough_results` has the symbols that each step of the walkthrough calculates. A
    question's hints link to the step that calculates its answer.
    """
    title = messages.PRACTICE_TITLE.format(subject=sheet.subject)
    payload = {
        "sheetId": sheet.sheet_id,
        "title": serialize_localized_text(title),
        "sheet": serialize_sheet(sheet),
        "questionNames": _serialize_texts(_build_question_names(sheet)),
        "gradeMessages": _serialize_texts(messages.GRADE_MESSAGES),
        "mistakeMessages": _serialize_texts(MISTAKE_MESSAGES),
        "messages": _serialize_texts(messages.SCRIPT_MESSAGES),
    }
    statement = sheet.build_problem_statement(for_print=False)
    statement = resolve_blocks(statement, sheet.solution.format_value)
    return render_page(
        "practice/practice",
        localize(title, lang),
        lang,
        payload,
        heading=render_localized_text(title),
        sheet_label=render_localized_text(sheet.label),
        problem_statement=render_blocks(statement, columns=MAX_TABLE_COLUMNS),
        instructions=render_localized_text(messages.PRACTICE_INSTRUCTIONS),
        storage_warning=render_localized_text(messages.STORAGE_WARNING),
        sections=_render_sections(sheet, walkthrough_results),
        summary_heading=render_localized_text(messages.SUMMARY_TITLE),
    )


# The payload


def serialize_sheet(sheet: Sheet) -> dict[str, object]:
    """Return what the page needs for grading: the type `Sheet` of grading.js."""
    solution = sheet.solution
    mistakes_by_key = collect_mistakes(sheet)
    questions = [
        _serialize_question(question, solution, mistakes_by_key[question.key])
        for question in solution.questions
    ]
    return {"inputs": list(solution.input_values.items()), "questions": questions}


def _serialize_question(
    question: Question, solution: WorkedSolution, formulas: list[WrongFormula]
) -> dict[str, object]:
    old_value_key = None
    if question.equation.result.role is Role.UPDATED_VALUE:  # w ← w − η v
        old_value_key = find_symbols(question.equation.term)[0].key
    return {
        "key": question.key,
        "term": serialize_term(question.equation.term),
        "solution": solution.rounded_values[question.key],
        "oldValueKey": old_value_key,
        "mistakes": [
            {"name": formula.mistake, "term": serialize_term(formula.term)}
            for formula in formulas
        ],
    }


def _build_question_names(sheet: Sheet) -> dict[str, LocalizedText]:
    """Return each question's label with its step or sample, by the question's key."""
    names = {}
    for section in sheet.build_sections():
        for group in sheet.group_questions(section):
            template = messages.GROUPED_ENTRY_NAME if group.label else messages.ENTRY_NAME
            for question in group.questions:
                name = question.equation.result.name
                if question.equation.relation is Relation.ASSIGN:
                    name += f" {Relation.ASSIGN.value}"
                names[question.key] = template.format(name=name, label=group.label)
    return names


def _serialize_texts[K: str](texts: Mapping[K, LocalizedText]) -> dict[K, dict[str, str]]:
    return {name: serialize_localized_text(text) for name, text in texts.items()}


# The markup


def _render_sections(sheet: Sheet, walkthrough_results: Sequence[Sequence[Symbol]]) -> str:
    markup = []
    for number, section in enumerate(sheet.build_sections(), start=1):
        heading = make_numbered_heading(number, section.title)
        markup.append(render_blocks([heading, section.instruction]))
        for group in sheet.group_questions(section):
            markup.append(_render_group(group, sheet.solution, walkthrough_results))
    return "".join(markup)


def _render_group(
    group: QuestionGroup,
    solution: WorkedSolution,
    walkthrough_results: Sequence[Sequence[Symbol]],
) -> str:
    """The group is an element, so that its heading sticks only while it is in view."""
    markup = []
    if group.label:
        heading = render_localized_text(messages.GROUP_HEADING.format(label=group.label))
        markup.append(render_element("h3", {"class": "group-heading"}, heading))
    for question in group.questions:
        url = _build_walkthrough_url(question, walkthrough_results)
        markup.append(_render_question(question, url, solution))
    return render_element("section", {"class": "question-group"}, "".join(markup))


def _build_walkthrough_url(
    question: Question, walkthrough_results: Sequence[Sequence[Symbol]]
) -> str:
    """Link to the question's formula, after as many training steps as precede it."""
    walkthrough_step = _find_walkthrough_step(question.origin.symbol, walkthrough_results)
    url = f"{WALKTHROUGH_FILE_NAME}#step={walkthrough_step}"
    url += f"&run=[{question.step}]&moment={question.step}"
    if question.origin.sample is not None:
        url += f"&sample={question.origin.sample + 1}"
    return url


def _find_walkthrough_step(
    symbol: Symbol, walkthrough_results: Sequence[Sequence[Symbol]]
) -> int:
    """Return the last step that calculates `symbol`, or else the walkthrough's last step.

    The names are compared, since the walkthrough has other keys for a partial adjoint and
    for a minibatch's gradient.
    """
    last_step = len(walkthrough_results) - 1
    for step in range(last_step, -1, -1):
        if any(result.name == symbol.name for result in walkthrough_results[step]):
            return step
    return last_step


def _render_question(question: Question, url: str, solution: WorkedSolution) -> str:
    equation = question.equation
    label = typeset_term(equation.result)
    if equation.relation is Relation.ASSIGN:
        label += (Token(Relation.ASSIGN.value),)
    hints = resolve_blocks(_build_hints(equation), solution.format_value)
    return Template(read_asset("practice/question.html")).substitute(
        key=html.escape(question.key),
        position=question.position,
        label=render_mathml(label),
        hint_button=render_localized_text(messages.HINT_BUTTON),
        hints=render_blocks(hints),
        url=html.escape(url),
        link_text=render_localized_text(messages.WALKTHROUGH_LINK),
    )


def _build_hints(equation: Equation) -> list[Block]:
    """Return up to four hints: the operands, the formula, its numbers, and the result."""
    hints: list[Block] = []
    operands = dict.fromkeys(find_symbols(equation.term))
    if operands:
        operand_list = join_lines(map(typeset_term, operands), COMMA)
        hints.append(Formula(operand_list, prefix=messages.OPERANDS_PREFIX))
    hints.append(Formula(typeset_symbolic(equation)))
    substitution = typeset_substitution(equation)[:-2]  # without the final "= result"
    if substitution:
        line = (*typeset_term(equation.result), *substitution)
        hints.append(Formula(line, prefix=messages.SUBSTITUTION_PREFIX))
    hints.append(Formula(typeset_value(equation.result), prefix=messages.RESULT_PREFIX))
    return hints
