"""Walkthroughs of several training steps, or of none. The expected numbers are PyTorch's."""

import math
import re

import numpy as np
import pytest

from helpers.exercises import (
    BATCH_SETTINGS,
    find_numbers,
    get_problem_path,
    parse_text_steps,
    read_output,
    strip_html,
    train_parameters,
    write_five_sample_problem,
)
from micrograd_de import explain, load_problem

DISPLAY_TOLERANCE = 5.1e-5  # four decimals


@pytest.mark.parametrize(
    ("name", "step_count", "first", "last"),
    [
        (
            "online-momentum",
            2,
            [0.100851, 0.1, 0.100851, 0.118910, 0.134393],
            [0.101617, 0.098799, 0.100416, 0.113474, 0.124522],
        ),
        ("five-steps", 5, [3.298, 1.235, 1.494], [12.634995, 3.819800, 2.798249]),
        ("zigzag", 3, [0.72, -0.92], [0.093312, -0.778688]),
    ],
)
def test_explain_derives_the_first_step_and_tabulates_the_others(
    run_cli, pdflatex, tmp_path, name, step_count, first, last
):
    text = run_cli("explain", "--problem", get_problem_path(name))
    rows = parse_text_steps(text)
    assert len(rows) == step_count
    assert text.count("1. Forward pass") == 1
    assert rows[0][1:] == pytest.approx(first, abs=DISPLAY_TOLERANCE)
    assert rows[-1][1:] == pytest.approx(last, abs=DISPLAY_TOLERANCE)

    run_cli(
        "explain", "--problem", get_problem_path(name), "--lang", "de", "-o", "steps.tex"
    )
    pdf_text = "".join(pdflatex(tmp_path / "steps.tex"))
    assert pdf_text.count("1. Vorwärtslauf") == 1
    assert f"Schritt {step_count}" in pdf_text
    assert {round(x, 4) for x in last} <= set(find_numbers(pdf_text))


@pytest.mark.parametrize("threshold", [False, True])
@pytest.mark.parametrize("settings", BATCH_SETTINGS)
def test_explain_ends_at_the_weights_of_train(tmp_path, monkeypatch, settings, threshold):
    monkeypatch.chdir(tmp_path)
    problem = load_problem(write_five_sample_problem(f"steps = 30\n{settings}", threshold))
    expected = train_parameters(problem, epochs=30 // math.ceil(5 / problem.batch_size))
    last_row = parse_text_steps(str(explain(problem)))[-1]
    assert last_row[1:] == pytest.approx(expected, abs=DISPLAY_TOLERANCE)


def test_explain_with_zero_steps_computes_the_gradients():
    steps = explain(load_problem(get_problem_path("no-update")))
    actual = [steps.cost, *np.ravel(steps.grad_w), *steps.grad_b[1]]
    assert actual == pytest.approx([0.288428, 2.080917, -0.004162, -0.138728], abs=1e-6)


@pytest.mark.parametrize("name", ["no-update", "graph"])
def test_explain_and_exercise_with_zero_steps_show_no_learning_rate(run_cli, name):
    path = get_problem_path(name)
    run_cli("exercise", "--problem", path)
    run_cli("explain", "--problem", path, "-o", "out/steps.tex")
    texts = [run_cli("explain", "--problem", path)]
    texts += [read_output(f"{stem}.tex") for stem in ("sheet", "solution", "steps")]
    for stem in "sheet", "solution", "practice":
        texts.append(strip_html(read_output(f"{stem}.html")))
    for text in texts:
        assert not re.search(r"η|𝜂|\\eta|Optimi[sz]er|learning rate", text)
