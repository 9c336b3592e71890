"""A solution has the digits of a student who follows the rounding rule in exact decimals."""

import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from helpers.decimal_solutions import (
    SigmoidNetworkSolver,
    dot,
    round_decimal,
    sigmoid,
    to_decimals,
    to_floats,
)
from helpers.exercises import (
    BATCH_SETTINGS,
    get_problem_path,
    read_output,
    read_solution_results,
    read_step_cells,
    read_step_numbers,
    strip_html,
    write_five_sample_problem,
    write_problem_file,
)
from helpers.problems import create_typed_problem
from micrograd_de import load_problem
from micrograd_de.teaching.exercises.builder import build_sheet

ACTIVATIONS = {
    "sigmoid": (sigmoid, lambda a: a * (1 - a)),
    "tanh": (lambda z: 1 - 2 / ((2 * z).exp() + 1), lambda a: 1 - a * a),
}


def solve_one_step(problem, activation):
    """Return each number that a student writes down, for η = 0.5 and no biases."""
    written = []

    def write_down(x):
        written.append(round_decimal(x))
        return written[-1]

    function, derivative = ACTIVATIONS[activation]
    W = [to_decimals(layer) for layer in problem.weights.W]
    a = [to_decimals(problem.X[0])]
    for layer in W:
        a.append([write_down(function(write_down(dot(row, a[-1])))) for row in layer])
    upstream = [output - y for output, y in zip(a[-1], to_decimals(problem.Y[0]))]
    write_down(dot(upstream, upstream) / 2)

    deltas = []
    for layer, outputs in zip(reversed(W), reversed(a)):
        layer_deltas = [
            write_down(gradient * write_down(derivative(output)))
            for gradient, output in zip(upstream, outputs)
        ]
        deltas.insert(0, layer_deltas)
        upstream = [dot(column, layer_deltas) for column in zip(*layer)]

    gradients = []
    for layer_deltas, inputs in zip(deltas, a):
        gradients += [write_down(delta * x) for delta in layer_deltas for x in inputs]
    weights = [w for layer in W for row in layer for w in row]
    for w, gradient in zip(weights, gradients):
        write_down(w - gradient / 2)
    return [str(x) for x in written]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("layers", "activation"), [("1,3,2,1", "sigmoid"), ("2,2,2", "tanh")]
)
def test_worked_solution_of_one_step(run_cli, layers, activation, seed):
    run_cli("exercise", "--layers", layers, "--activation", activation, "--seed", str(seed))
    problem = load_problem("out/problem.toml")
    assert read_solution_results() == solve_one_step(problem, activation)


@pytest.mark.parametrize("threshold", [False, True])
@pytest.mark.parametrize("settings", BATCH_SETTINGS)
def test_worked_solution_of_several_steps(run_cli, settings, threshold):
    path = write_five_sample_problem(f"steps = 4\n{settings}", threshold)
    run_cli("exercise", "--problem", path)
    expected = SigmoidNetworkSolver(load_problem(path)).solve_steps()
    assert read_step_numbers() == to_floats(expected)
    assert {cell for row in read_step_cells("sheet.html") for cell in row} <= {"", "—"}


def test_worked_solution_of_online_steps_with_momentum(run_cli):
    path = get_problem_path("online-momentum")
    run_cli("exercise", "--problem", path)
    rows = read_step_numbers()
    assert rows == to_floats(SigmoidNetworkSolver(load_problem(path)).solve_steps())
    assert rows[0][5:7] == [0.1146, 0.0028]


def test_worked_solution_of_a_linear_regression(run_cli):
    run_cli("exercise", "--problem", get_problem_path("five-steps"))
    problem = load_problem(get_problem_path("five-steps"))
    X = to_decimals(np.c_[problem.X, np.ones(6)])
    Y = to_decimals(problem.Y[:, 0])
    w = [0, 0, 1]
    rows = []
    for _ in range(5):
        a = [round_decimal(dot(w, x)) for x in X]
        errors = [output - y for output, y in zip(a, Y)]
        gradients = [round_decimal(dot(errors, column)) for column in zip(*X)]
        w = [round_decimal(old - gradient / 1000) for old, gradient in zip(w, gradients)]
        rows.append([*a, round_decimal(dot(errors, errors) / 2), *gradients, *w])
    assert read_step_numbers() == to_floats(rows)
    assert w == [Decimal("12.6350"), Decimal("3.8198"), Decimal("2.7982")]


@pytest.mark.parametrize(
    ("expression", "start", "lr", "function", "gradient"),
    [
        (
            "x² + 3*y²",
            "x=2 y=1",
            "0.32",
            lambda x, y: x * x + 3 * y * y,
            lambda x, y: [2 * x, 6 * y],
        ),
        (
            "x^4 - 2*x^2",
            "x=1.2",
            "0.05",
            lambda x: x**4 - 2 * x * x,
            lambda x: [4 * x**3 - 4 * x],
        ),
        (
            "exp(x*y) + ln(z)/x",
            "x=1.5 y=-0.5 z=2",
            "0.25",
            lambda x, y, z: (x * y).exp() + z.ln() / x,
            lambda x, y, z: [
                y * (x * y).exp() - z.ln() / x**2,
                x * (x * y).exp(),
                1 / (x * z),
            ],
        ),
    ],
)
def test_worked_solution_of_a_descent(run_cli, expression, start, lr, function, gradient):
    run_cli("exercise", expression, *start.split(), "--lr", lr, "--steps", "3")
    start_point = [Decimal(assignment[2:]) for assignment in start.split()]
    point = start_point
    rows = []
    for _ in range(3):
        derivatives = [*map(round_decimal, gradient(*point))]
        rows.append([*point, round_decimal(function(*point)), *derivatives])
        point = [round_decimal(x - Decimal(lr) * d) for x, d in zip(point, derivatives)]
    rows.append([*point, round_decimal(function(*point))])
    assert read_step_numbers() == to_floats(rows)
    assert read_step_numbers("sheet.html") == to_floats([start_point, [], [], []])
    assert ("<svg" in read_output("solution.html")) == (len(point) == 2)


def test_worked_solution_omits_classes_with_target_zero(run_cli):
    problem = """x = [2, 1]
        y = [1, 0, 0]
        loss = "cross_entropy"
        [[layer]]
        activation = "relu"
        weights = [[1, 1], [1, -1]]
        [[layer]]
        activation = "softmax"
        weights = [[2, -1], [1, 1], [-2, 1]]"""
    run_cli("exercise", "--problem", write_problem_file(problem))
    assert "0.3133" in read_solution_results()  # ln(1 + 1/e)


def test_validate_question_count_rejects_too_many_steps(run_cli, run_cli_expect_error):
    x = [[k / 10] for k in range(20)]
    layer = '[[layer]]\nactivation = "sigmoid"\nweights = [[1]]'
    path = write_problem_file(f"x = {x}\ny = {x}\n{layer}")
    for problem in path, get_problem_path("zigzag"), get_problem_path("online-momentum"):
        error = run_cli_expect_error("exercise", "--problem", problem, "--steps", "1000")
        assert "1300 entries" in error
        assert "reduce steps" in error
        assert not Path("out").exists()
    run_cli("exercise", "--problem", path)
    assert "sample 20" in strip_html(read_output("sheet.html"))


def test_validate_question_count_mentions_no_network_for_a_function(run_cli_expect_error):
    path = get_problem_path("zigzag")
    error = run_cli_expect_error("exercise", "--problem", path, "--steps", "1000")
    assert "steps" in error
    assert not re.search("batch|network", error)


@pytest.mark.parametrize(
    ("options", "symbol"),
    [
        ("x^2 x=1 --lr 100 --steps 200", "f = 1.56824e+09"),
        ("x^2 x=1e152 --steps 0", "f = "),
        ("ln(x) x=0.2 --lr 0.1", "f = nan"),
    ],
)
def test_worked_solution_rejects_huge_and_undefined_answers(
    run_cli_expect_error, options, symbol
):
    assert symbol in run_cli_expect_error("exercise", *options.split())


@pytest.mark.parametrize(
    ("expression", "x", "lr", "failed_step"),
    [
        ("log(x) + x^2", 1, 0.2, 2),  # x = 1, 0.4, −0.26
        ("sqrt(x)", 1, 2, 2),  # f(0) is defined after step 1, but its derivative is not
        ("x^2", 1, 10, 3),  # f = 1, 361, 130321, 47045881
    ],
)
def test_worked_solution_names_the_first_step_that_fails(expression, x, lr, failed_step):
    problem = create_typed_problem(expression, {"x": x}, lr=lr, steps=5)
    message = f"in step {failed_step}; set steps to at most {failed_step - 1},"
    for steps in 5, failed_step:
        with pytest.raises(ValueError, match=message):
            build_sheet(replace(problem, steps=steps))
    assert build_sheet(replace(problem, steps=failed_step - 1)).solution.questions


@pytest.mark.parametrize(
    ("x", "message"), [(0.2, "nan in step 1; reduce lr"), (2e6, "06; choose other inputs")]
)
def test_worked_solution_suggests_no_steps_if_the_first_one_fails(x, message):
    problem = create_typed_problem("log(x) + x", {"x": x}, lr=0.1, steps=3)
    with pytest.raises(ValueError, match=message):
        build_sheet(problem)
