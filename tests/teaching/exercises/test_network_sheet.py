import re

import pytest

from helpers.exercises import get_problem_path, read_output, strip_html, write_problem_file


@pytest.mark.parametrize(
    ("x", "weights", "steps", "english", "german"),
    [
        ("[[1], [2]]", "[[1]]", 1, "line", "Gerade"),
        ("[[1, 2], [3, 1]]", "[[1, 2]]", 2, "plane", "Ebene"),
    ],
)
def test_network_sheet_presents_a_linear_neuron_as_a_regression(
    run_cli, x, weights, steps, english, german
):
    layer = f'[[layer]]\nactivation = "linear"\nweights = {weights}\nbiases = [1]'
    path = write_problem_file(f"x = {x}\ny = [1, 4]\nlr = 0.1\nsteps = {steps}\n{layer}")
    for lang, subject in ("en", english), ("de", german):
        run_cli("exercise", "--problem", path, "--lang", lang, "--force")
        texts = [strip_html(read_output(name)) for name in ("sheet.html", "solution.html")]
        for text in *texts, read_output("sheet.tex"):
            assert subject in text
            assert not re.search("slope|Steigung|′|network|Netz", text)


@pytest.mark.parametrize("name", ["sheet.html", "solution.html", "practice.html"])
def test_network_sheet_states_negative_delta(run_cli, name):
    run_cli("exercise", "--problem", get_problem_path("mazur"), "--negative-delta")
    text = strip_html(read_output(name))
    assert "δ = −∂C/∂z" in text
    assert "δ = ∂C/∂z" not in text
