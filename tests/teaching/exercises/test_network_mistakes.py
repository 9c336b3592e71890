"""Wrong answers that are worked by hand get the name of their mistake."""

import math

import pytest

from helpers.exercises import get_problem_path
from helpers.grading import get_grade, get_mistakes
from micrograd_de.teaching.messages.mistakes import Mistake

MAZUR = f"--problem {get_problem_path('mazur')}"
SOFTMAX = f"--problem {get_problem_path('softmax')}"
BATCH = f"--problem {get_problem_path('batch')}"
FIVE_STEPS = f"--problem {get_problem_path('five-steps')}"

# Values in the mazur problem
Z_HIDDEN = 0.3775
A_HIDDEN = 0.5933
DERIVATIVE_HIDDEN = 0.2413
A_OUTPUT = 0.7514
DELTA_1 = 0.1385
DELTA_2 = -0.0381
ERROR_1 = A_OUTPUT - 0.01
ERROR_2 = 0.7729 - 0.99


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


@pytest.mark.parametrize(
    ("symbol", "answer", "mistake"),
    [
        ("z¹₁", 0.15 * 0.05 + 0.2 * 0.1, Mistake.MISSING_BIAS),
        ("z¹₁", 0.25 * 0.05 + 0.3 * 0.1 + 0.35, Mistake.WRONG_WEIGHTS),
        ("z¹₁", 0.15 * 0.05 + 0.25 * 0.1 + 0.35, Mistake.TRANSPOSED_WEIGHTS),
        ("a¹₁", sigmoid(-Z_HIDDEN), Mistake.SIGMOID_EXPONENT_SIGN),
        ("C", ERROR_1**2 + ERROR_2**2, Mistake.MISSING_HALF),
        ("C", (ERROR_1 + ERROR_2) / 2, Mistake.MISSING_SQUARE),
        ("σ′(z¹₁)", Z_HIDDEN * (1 - Z_HIDDEN), Mistake.Z_IN_DERIVATIVE),
        ("σ′(z¹₁)", sigmoid(A_HIDDEN) * (1 - sigmoid(A_HIDDEN)), Mistake.DERIVATIVE_AT_A),
        ("σ′(z¹₁)", 1 - A_HIDDEN**2, Mistake.WRONG_ACTIVATION),
        ("δ²₁", -DELTA_1, Mistake.WRONG_SIGN),
        ("δ²₁", ERROR_1, Mistake.MISSING_DERIVATIVE),
        ("δ¹₁", 0.4 * DELTA_1 + 0.5 * DELTA_2, Mistake.MISSING_DERIVATIVE),
        ("δ¹₁", 0.4 * DELTA_1 * DERIVATIVE_HIDDEN, Mistake.MISSING_CONTRIBUTION),
        (
            "δ¹₁",
            (0.4 * DELTA_1 + 0.45 * DELTA_2) * DERIVATIVE_HIDDEN,
            Mistake.TRANSPOSED_WEIGHTS,
        ),
        (
            "δ¹₁",
            (0.3589 * DELTA_1 + 0.5113 * DELTA_2) * DERIVATIVE_HIDDEN,
            Mistake.UPDATED_WEIGHTS,
        ),
        ("∂C/∂w²₁₁", DELTA_1 * Z_HIDDEN, Mistake.Z_FOR_A),
        ("∂C/∂w²₁₁", DELTA_1 * A_OUTPUT, Mistake.OUTPUT_FOR_INPUT),
    ],
)
def test_network_mistakes_in_a_sigmoid_network(symbol, answer, mistake):
    assert mistake in get_mistakes(MAZUR, {symbol: answer})


@pytest.mark.parametrize(
    ("symbol", "answer", "mistake"),
    [
        ("z¹₁", "4", Mistake.THRESHOLD_ADDED),
        ("∂C/∂Θ²₃", "-0.878", Mistake.WRONG_SIGN),
        ("δ²₁", 0.5465**2 * (1 - 0.5465), Mistake.EXTRA_DERIVATIVE),
    ],
)
def test_network_mistakes_with_thresholds_and_a_softmax(symbol, answer, mistake):
    assert mistake in get_mistakes(SOFTMAX, {symbol: answer})


def test_network_mistakes_include_a_dead_relu():
    assert Mistake.DEAD_RELU in get_mistakes(BATCH, {("relu′(z¹₁)", 1): "1"})


def test_network_mistakes_that_give_the_same_answer_are_both_named():
    expected = [Mistake.Z_FOR_A, Mistake.OUTPUT_FOR_INPUT]
    assert get_mistakes(BATCH, {"∂C₁/∂w¹₂₂": "8"}) == expected


def test_reduction_mistakes_swap_sum_and_mean():
    assert Mistake.SUM_FOR_MEAN in get_mistakes(BATCH, {"∂E/∂w¹₁₂": "6"})
    assert Mistake.MEAN_FOR_SUM in get_mistakes(FIVE_STEPS, {"∂E/∂w¹₁₁": -3298 / 6})


def test_network_mistakes_follow_negative_delta():
    options = f"{MAZUR} --negative-delta"
    correct_answers = {
        "δ²₁": -0.138499,
        "δ¹₂": -0.009954,
        "∂C/∂w²₁₁": 0.082167,
        "w²₁₁": 0.4 - 0.5 * 0.082167,
    }
    for symbol, answer in correct_answers.items():
        assert get_grade(options, {symbol: answer}) == "correct"
    assert Mistake.WRONG_SIGN in get_mistakes(options, {"∂C/∂w²₁₁": -0.082167})
    assert Mistake.MISSING_DERIVATIVE in get_mistakes(options, {"δ²₁": -ERROR_1})
    usual_deltas = {"δ²₁": DELTA_1, "δ²₂": DELTA_2}
    assert Mistake.WRONG_SIGN in get_mistakes(options, usual_deltas)
    assert get_grade(options, usual_deltas | {"δ¹₂": 0.009954}) == "propagated_error"


@pytest.mark.parametrize(
    ("name", "usual_delta"),
    [
        ("mazur", 0.138499),
        ("binary", -0.268941),
        ("softmax", 0.546549),
        ("no-half", 0.004921),
    ],
)
def test_network_mistakes_name_the_usual_sign_under_negative_delta(name, usual_delta):
    options = f"--problem {get_problem_path(name)} --negative-delta"
    assert get_grade(options, {"δ²₁": -usual_delta}) == "correct"
    assert Mistake.WRONG_SIGN in get_mistakes(options, {"δ²₁": usual_delta})
