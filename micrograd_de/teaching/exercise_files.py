"""The files of an exercise: the sheet, its solution, and the pages for practice."""

from collections.abc import Sequence

from .exercises.practice import WALKTHROUGH_FILE_NAME, render_practice_page
from .exercises.printing import render_print_files
from .exercises.sheet import Sheet
from .problems.toml_format import serialize_problem
from .walkthrough.builder import build_walkthrough
from .walkthrough.page import render_walkthrough_page

PRACTICE_FILE_NAME = "practice.html"
PROBLEM_FILE_NAME = "problem.toml"
OPTIONAL_FILE_NAMES = (PRACTICE_FILE_NAME, WALKTHROUGH_FILE_NAME, PROBLEM_FILE_NAME)


def render_exercise_files(
    sheets: Sequence[Sheet], lang: str, *, include_problem_file: bool
) -> dict[str, str]:
    """Return the text of each file by its name. Several sheets get only the print files."""
    files = render_print_files(sheets, lang)
    if len(sheets) > 1:
        return files
    (sheet,) = sheets
    walkthrough = build_walkthrough(sheet.problem)
    results = [step.results for step in walkthrough.steps]
    files[PRACTICE_FILE_NAME] = render_practice_page(sheet, results, lang)
    files[WALKTHROUGH_FILE_NAME] = render_walkthrough_page(walkthrough, lang)
    if include_problem_file:
        files[PROBLEM_FILE_NAME] = serialize_problem(sheet.problem)
    return files
