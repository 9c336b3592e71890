"""The mistakes in an update. (name, n) is a symbol's n-th question."""

import pytest

from helpers.exercises import get_problem_path
from helpers.grading import get_grade, get_mistakes
from micrograd_de import load_problem
from micrograd_de.teaching.messages.mistakes import Mistake

MAZUR = f"--problem {get_problem_path('mazur')}"
ZIGZAG = f"--problem {get_problem_path('zigzag')}"
ONLINE_MOMENTUM = f"--problem {get_problem_path('online-momentum')}"
FIVE_STEPS = f"--problem {get_problem_path('five-steps')}"


@pytest.mark.parametrize(
    ("options", "symbol", "answer", "mistake"),
    [
        (MAZUR, "w²₁₁", 0.4 + 0.5 * 0.0822, Mistake.GRADIENT_ASCENT),
        (MAZUR, "w²₁₁", 0.4 - 0.0822, Mistake.MISSING_LEARNING_RATE),
        (MAZUR, "w²₁₁", -0.5 * 0.0822, Mistake.CHANGE_FOR_VALUE),
        (ZIGZAG, "x", 2 + 0.32 * 4, Mistake.GRADIENT_ASCENT),
        (ZIGZAG, "x", 2 - 4, Mistake.MISSING_LEARNING_RATE),
        (ZIGZAG, ("y", 1), 0.32 * 5.52, Mistake.CHANGE_FOR_VALUE),
        (ONLINE_MOMENTUM, ("v(b²₁)", 1), 0.1361, Mistake.MISSING_MOMENTUM),
        (ONLINE_MOMENTUM, ("b²₁", 1), 0.1344 - 0.3 * 0.1361, Mistake.MISSING_MOMENTUM),
    ],
)
def test_update_mistakes_are_named(options, symbol, answer, mistake):
    assert mistake in get_mistakes(options, {symbol: answer})


def test_update_mistakes_do_not_match_propagated_errors():
    assert get_grade(ZIGZAG, {("f", 3): 1.827772}) == "correct"
    answers = {"x": 1.5}
    assert get_grade(ZIGZAG, answers) == "incorrect"
    for name, answer in ("f", 2.25 + 3 * 0.92**2), ("∂f/∂x", 3), ("x", 1.5 - 0.32 * 3):
        answers[name, 1] = answer
        assert get_grade(ZIGZAG, answers) == "propagated_error"


@pytest.mark.parametrize(
    ("expression", "gradient"),
    [("x²+x*y+y²", 1.5 + 2 * 1), ("q=x+y;f=q*q-x", 2 * (1.5 + 1))],
    ids=["tree", "shared node"],
)
def test_sequential_update_is_named_for_a_function(expression, gradient):
    options = f"{expression} x=2 y=1 --lr 0.1 --steps 2"
    assert get_grade(options, {"x": 1.5}) == "correct"
    assert Mistake.SEQUENTIAL_UPDATE in get_mistakes(options, {"x": 1.5, "∂f/∂y": gradient})


def test_sequential_update_is_named_for_a_linear_regression():
    problem = load_problem(get_problem_path("five-steps"))
    x1, x2 = problem.X.T
    gradient = (3.298 * x1 + 1 - problem.Y[:, 0]) @ x2
    assert Mistake.SEQUENTIAL_UPDATE in get_mistakes(FIVE_STEPS, {"∂E/∂w¹₂₁": gradient})
