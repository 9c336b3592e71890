"""Random problems: a seed keeps its numbers, and every problem is a good exercise."""

import hashlib
import json
from pathlib import Path

import pytest

from helpers.exercises import read_output, read_solution_results
from micrograd_de import explain, load_problem

# By the options of a released sheet, a hash of its solution's numbers
RELEASED_SHEETS = json.loads((Path(__file__).parents[2] / "data/sheets.json").read_text())


def generate_problem_file(run_cli, options, seed):
    run_cli("exercise", *options.split(), "--seed", str(seed))
    return load_problem("out/problem.toml")


@pytest.mark.parametrize("options", RELEASED_SHEETS)
def test_generator_keeps_the_numbers_of_released_sheets(run_cli, options):
    run_cli("exercise", *options.split())
    numbers = " ".join(read_solution_results())
    assert hashlib.sha256(numbers.encode()).hexdigest()[:8] == RELEASED_SHEETS[options]


@pytest.mark.parametrize("seed", range(1, 11))
@pytest.mark.parametrize(
    "options",
    ["--bias", "--layers 3,4,3 --threshold --activation tanh", "--layers 3,3,3,3,1"],
)
def test_generator_avoids_saturation_and_tiny_gradients(run_cli, options, seed):
    problem = generate_problem_file(run_cli, options, seed)
    steps = explain(problem)
    assert all(w == round(w, 1) != 0 for W in problem.weights.W for w in W.ravel().tolist())
    assert all(-0.78 < a < 0.9 for layer in steps.a for a in layer)
    assert all(round(grad, 3) for layer in steps.grad_w for row in layer for grad in row)
    assert "has risen" not in str(steps)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("options", ["--integers", "--integers --layers 2,3,2 --threshold"])
def test_generator_with_integers_needs_no_calculator(run_cli, options, seed):
    steps = explain(generate_problem_file(run_cli, options, seed))
    hidden_outputs = [a for layer in steps.a[:-1] for a in layer]
    assert all(z == int(z) and 0 < abs(z) <= 12 for layer in steps.z for z in layer)
    assert min(hidden_outputs) == 0 < max(hidden_outputs)
    assert any(steps.delta[0])
    assert "Rounding" not in read_output("sheet.html")


@pytest.mark.parametrize("seed", range(3))
def test_generator_with_integers_handles_bottleneck_layers(run_cli, seed):
    options = "--integers --layers 6,1,3,1,12 --bias"
    steps = explain(generate_problem_file(run_cli, options, seed))
    assert any(steps.delta[0])
    assert "has risen" not in str(steps)
