import html
import re

import pytest

from helpers.exercises import (
    ONE_STEP_PROBLEMS,
    SHEET_KINDS,
    get_problem_path,
    read_output,
    read_solution_results,
    strip_html,
    write_problem_file,
)
from micrograd_de import explain, load_problem

WORDS_BY_LANGUAGE = {
    "en": r"\b(the|step|Exercise|Solution|new)\b",
    "de": r"\b(die|Sie|Schritt|Lösung)\b",
}


def detect_languages(text):
    return [lang for lang, pattern in WORDS_BY_LANGUAGE.items() if re.search(pattern, text)]


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("name", SHEET_KINDS)
def test_print_files_have_one_language_and_the_same_results(
    run_cli, pdflatex, tmp_path, name, lang
):
    run_cli("exercise", "--problem", get_problem_path(name), "--lang", lang)
    pdf_texts = {}
    for stem in "sheet", "solution":
        pdf_texts[stem] = "".join(pdflatex(tmp_path / f"out/{stem}.tex"))
        assert detect_languages(pdf_texts[stem]) == [lang]
        assert detect_languages(strip_html(read_output(f"{stem}.html"))) == [lang]
        assert "[U+" not in pdf_texts[stem]
    results = re.findall(r"<mn>−?(\d+\.\d{4})</mn>", read_output("solution.html"))
    assert all(result in pdf_texts["solution"] for result in results)


@pytest.mark.parametrize("name", ONE_STEP_PROBLEMS)
def test_solution_printout_agrees_with_the_walkthrough(run_cli, pdflatex, tmp_path, name):
    run_cli("exercise", "--problem", get_problem_path(name), "--lang", "de")
    steps = explain(load_problem(get_problem_path(name)))
    results = read_solution_results()
    for expected in steps.cost, *steps.delta[0], *steps.grad_w[0][0]:
        assert min(abs(float(result) - expected) for result in results) < 0.0005
    first_page = pdflatex(tmp_path / "out/solution.tex")[0].replace("−", "-")
    assert "[U+" not in first_page
    assert results[0] in first_page
    assert pdflatex(tmp_path / "out/sheet.tex")


def test_solution_printout_begins_with_the_filled_tables(run_cli):
    run_cli("exercise", "--seed", "7")
    tables = read_output("solution.html").partition("The problem")[0]
    table_numbers = []
    for cell in re.findall("<td>(.*?)</td>", tables):
        table_numbers += re.findall("<mn>(.*?)</mn>", cell.replace("−", "-"))[:1]
    results = read_solution_results()
    assert table_numbers[-22:] == results[-22:]
    assert set(results[2:]) <= set(table_numbers)


def test_solution_printout_adds_the_unrounded_cost(run_cli):
    problem = """x = 1
        y = 1
        loss = "binary_cross_entropy"
        [[layer]]
        activation = "sigmoid"
        weights = [[-9.1269]]"""
    run_cli("exercise", "--problem", write_problem_file(problem))
    assert re.search(r"9\.2103.{0,60}9\.127", strip_html(read_output("solution.html")))


def test_solution_printout_adds_the_unrounded_gradient(run_cli):
    run_cli("exercise", "--problem", get_problem_path("no-update"))
    assert re.search(r"2\.0820.{0,60}2\.0809", strip_html(read_output("solution.html")))


@pytest.mark.parametrize("name", ["sheet.html", "sheet.tex"])
def test_exercise_printout_reveals_no_answer(run_cli, name):
    run_cli("exercise", "--lang", "de", "--threshold", "--seed", "7")
    text = html.unescape(read_output(name))
    assert "Schwellenwert" in text
    assert "Rounding" not in text
    assert not any(result in text for result in read_solution_results())
