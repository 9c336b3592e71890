"""Sheets and their solutions for print, as HTML and as LaTeX."""

import html
from collections.abc import Callable, Sequence
from string import Template
from typing import NamedTuple

from ...common.localization import LocalizedText, localize
from ..messages import exercises as messages
from ..rendering.bundler import read_asset
from ..rendering.document import (
    Block,
    Cell,
    Figure,
    Formula,
    Heading,
    Table,
    TableStyle,
    make_numbered_heading,
)
from ..rendering.html_blocks import render_blocks
from ..rendering.html_page import render_page
from ..rendering.html_text import strip_other_languages
from ..rendering.latex import render_latex_document, render_latex_section
from ..rendering.latex_symbols import convert_text_to_latex
from ..rendering.math_nodes import Token, TokenKind
from ..rendering.placeholders import resolve_blocks
from ..rendering.typesetting import typeset_full_equation, typeset_term
from ..symbolic.terms import Symbol
from .sheet import EMPTY_CELL, Row, Section, Sheet
from .worked_solution import MAX_ROUNDING_ERROR, WorkedSolution, format_four_decimals

MAX_TABLE_COLUMNS = 7  # a wider table is split to fit A4


class Printout(NamedTuple):
    """One sheet or solution. It starts on a new page, and `label` heads each page."""

    title: LocalizedText
    label: LocalizedText
    blocks: list[Block]


def render_print_files(sheets: Sequence[Sheet], lang: str) -> dict[str, str]:
    """Return the text of each file by its name. Every file contains all of `sheets`."""
    exercises = [build_exercise_printout(sheet) for sheet in sheets]
    solutions = [build_solution_printout(sheet) for sheet in sheets]
    return {
        "sheet.html": _render_html(exercises, lang),
        "sheet.tex": _render_latex(exercises, lang),
        "solution.html": _render_html(solutions, lang),
        "solution.tex": _render_latex(solutions, lang),
    }


def build_exercise_printout(sheet: Sheet) -> Printout:
    """Return the problem statement, and an empty table for each section."""
    blocks = sheet.build_problem_statement(for_print=True)
    for number, section in enumerate(sheet.build_sections(), start=1):
        blocks.append(make_numbered_heading(number, section.title))
        blocks.append(section.instruction)
        blocks.append(_build_empty_table(section, sheet.solution))
    return _create_printout(sheet, messages.SHEET_TITLE, blocks)


def build_solution_printout(sheet: Sheet) -> Printout:
    """Return the filled tables, the problem statement, and each question's calculation."""
    tables: list[Block] = []
    calculations: list[Block] = []
    for number, section in enumerate(sheet.build_sections(), start=1):
        heading = make_numbered_heading(number, section.title)
        tables += [heading, _build_filled_table(section, sheet.solution)]
        calculations.append(heading)
        for group in sheet.group_questions(section):
            if group.label:
                calculations.append(messages.GROUP_HEADING.format(label=group.label))
            for question in group.questions:
                calculations.append(Formula(typeset_full_equation(question.equation)))

    figures = sheet.build_solution_figures()
    statement = sheet.build_problem_statement(for_print=True)
    if figures:  # they replace the statement's diagram
        statement = [block for block in statement if not isinstance(block, Figure)]
    blocks = [*tables, *figures, Heading(messages.PROBLEM_TITLE), *statement, *calculations]
    return _create_printout(sheet, messages.SOLUTION_TITLE, blocks)


def _create_printout(sheet: Sheet, title: LocalizedText, blocks: list[Block]) -> Printout:
    resolved_blocks = resolve_blocks(blocks, sheet.solution.format_value)
    return Printout(title.format(subject=sheet.subject), sheet.label, resolved_blocks)


def _build_empty_table(section: Section, solution: WorkedSolution) -> Table:
    def typeset_input(symbol: Symbol) -> Cell:
        return (
            _typeset_number(symbol) if symbol.key in solution.input_values else EMPTY_CELL
        )

    return _create_table(
        section, [_typeset_row(row, typeset_input) for row in section.rows]
    )


def _build_filled_table(section: Section, solution: WorkedSolution) -> Table:
    rows = []
    for row in section.rows:
        rows.append(_typeset_row(row, _typeset_number))
        keys = [symbol.key for symbol in row.symbols if symbol is not None]
        if max(map(solution.get_rounding_error, keys)) > MAX_ROUNDING_ERROR:
            rows.append(_typeset_unrounded_row(row, solution))
    return _create_table(section, rows)


def _create_table(section: Section, rows: list[list[Cell]]) -> Table:
    if section.header:
        return Table([section.header, *rows], header_rows=(0,), style=TableStyle.ANSWERS)
    return Table(rows, header_rows=(), style=TableStyle.ANSWERS)


def _typeset_number(symbol: Symbol) -> Cell:
    return typeset_term(symbol, numbers=True)


def _typeset_row(row: Row, typeset_cell: Callable[[Symbol], Cell]) -> list[Cell]:
    cells: list[Cell] = []
    if isinstance(row.label, LocalizedText):
        cells.append(row.label)
    else:
        cells.append((Token(row.label),) if row.label else EMPTY_CELL)
    for symbol in row.symbols:
        cells.append(messages.NOT_APPLICABLE if symbol is None else typeset_cell(symbol))
    return cells


def _typeset_unrounded_row(row: Row, solution: WorkedSolution) -> list[Cell]:
    cells: list[Cell] = [messages.UNROUNDED_LABEL]
    for symbol in row.symbols:
        text = ""
        if symbol is not None:
            text = format_four_decimals(float(solution.exact_values[symbol.key]))
        cells.append((Token(text, TokenKind.NUMBER),))
    return cells


def _render_html(printouts: Sequence[Printout], lang: str) -> str:
    template = Template(read_asset("sheet/printout.html"))
    markup = []
    for printout in printouts:
        content = render_blocks(printout.blocks, columns=MAX_TABLE_COLUMNS)
        markup.append(
            template.substitute(
                name_field=localize(messages.NAME_FIELD, lang),
                label=localize(printout.label, lang),
                title=html.escape(localize(printout.title, lang)),
                content=strip_other_languages(lang, content),
            )
        )
    title = localize(printouts[0].title, lang)
    return render_page("sheet/sheet", title, lang, printouts="".join(markup))


def _render_latex(printouts: Sequence[Printout], lang: str) -> str:
    name_field = localize(messages.NAME_FIELD, lang)
    bodies = []
    for printout in printouts:
        label = convert_text_to_latex(localize(printout.label, lang))
        header = rf"\upshape {name_field} \rule{{7cm}}{{0.4pt}}\hfill {label}\qquad"
        page_setup = (
            rf"\pagestyle{{myheadings}}\markright{{{header}}}\setcounter{{page}}{{1}}"
        )
        content = render_latex_section([printout.title], printout.blocks, lang)
        bodies.append(f"{page_setup}\n{content}")
    return render_latex_document(bodies)
