"""The three general rules, on every kind of sheet. (name, n) is a symbol's n-th question."""

import pytest

from helpers.exercises import SHEET_KINDS, get_problem_path
from helpers.grading import get_mistakes, grade_submissions, load_practice_sheet
from micrograd_de.teaching.messages.mistakes import Mistake

MAZUR = f"--problem {get_problem_path('mazur')}"
BATCH = f"--problem {get_problem_path('batch')}"
GRAPH = f"--problem {get_problem_path('graph')}"
ZIGZAG = f"--problem {get_problem_path('zigzag')}"
ONLINE_MOMENTUM = f"--problem {get_problem_path('online-momentum')}"
FIVE_STEPS = f"--problem {get_problem_path('five-steps')}"

# Step 1 has the gradients −1.5 and ends at w = 0.65, b = 0.15.
# Step 2 has a = 1.45, and the velocities −3.85 and −2.3.
ONLINE_REGRESSION = """x = [[1], [2], [3]]
y = [2, 3, 5]
lr = 0.1
momentum = 0.5
batch_size = 1
steps = 4
[[layer]]
activation = "linear"
weights = [[0.5]]
biases = [0]
"""
# Step 1 has a = 1 and 2, δ = 2 and 4, and ends at w = 0.6 and 1.8.
# Step 2 has a = 0.6 and 1.08, and the output's δ = 1.08.
LINEAR_CHAIN = """x = 1
y = 0
lr = 0.1
steps = 2
[[layer]]
activation = "linear"
weights = [[1]]
[[layer]]
activation = "linear"
weights = [[2]]
"""


@pytest.fixture
def write_options(tmp_path):
    """Write a problem file, and return the options that load it."""

    def write(text):
        (tmp_path / "problem.toml").write_text(text, "utf-8")
        return f"--problem {tmp_path / 'problem.toml'}"

    return write


@pytest.mark.parametrize("symbol", ["∂C/∂w₁", "v(w₁)", "δ₁"])
def test_wrong_sign_in_a_regression(write_options, symbol):
    assert Mistake.WRONG_SIGN in get_mistakes(
        write_options(ONLINE_REGRESSION), {symbol: "1.5"}
    )


@pytest.mark.parametrize("name", ["mazur", "softmax", "batch", *SHEET_KINDS])
def test_wrong_sign_in_every_question(name):
    sheet = load_practice_sheet(f"--problem {get_problem_path(name)}")
    submissions = [
        {question["key"]: f"{-question['solution']:.4f}"}
        for question in sheet["questions"]
        if abs(question["solution"]) > 0.0001
    ]
    assert submissions
    for feedback in grade_submissions(sheet, submissions):
        ((key, result),) = feedback.items()
        assert Mistake.WRONG_SIGN in result["mistakes"], key


@pytest.mark.parametrize(("name", "answer"), [("a₁", "1"), ("w₁", "0.885"), ("b₁", "0.23")])
def test_stale_values_in_a_regression(write_options, name, answer):
    mistakes = get_mistakes(write_options(ONLINE_REGRESSION), {(name, 1): answer})
    assert Mistake.STALE_VALUES in mistakes


def test_stale_values_in_a_hidden_delta(write_options):
    mistakes = get_mistakes(write_options(LINEAR_CHAIN), {("δ₁", 1): 2 * 1.08})
    assert mistakes == [Mistake.STALE_VALUES]


@pytest.mark.parametrize(
    ("options", "symbol", "answer"),
    [
        (ZIGZAG, ("x", 1), 2 - 0.32 * 1.44),
        (ZIGZAG, ("x", 1), 2 - 0.32 * 4),
        (ZIGZAG, ("x", 1), 0.72 - 0.32 * 4),
        (ZIGZAG, ("∂f/∂x", 1), 4),
        (ZIGZAG, ("f", 3), 2.216364),
        (ONLINE_MOMENTUM, ("∂C/∂w²₁₁", 1), -0.0630),
        (FIVE_STEPS, ("w¹₁₁", 1), 2 * 3.298),
    ],
)
def test_stale_values_in_a_point_or_gradient(options, symbol, answer):
    assert Mistake.STALE_VALUES in get_mistakes(options, {symbol: answer})


@pytest.mark.parametrize(
    ("options", "symbol", "answer"),
    [
        ("q=x*y;f=q^2+q x=1 y=2 --steps 3 --lr 0.05", "∂f/∂q", "4"),
        ("(x-1)^2+x*y+2*(y+1)^2 x=3 y=1 --steps 3", "∂f/∂x", "4"),
        (GRAPH, "q.grad", "6"),
        (MAZUR, "δ¹₁", 0.4 * 0.1385 * 0.2413),
        (MAZUR, "C", 0.7414**2 / 2),
        (BATCH, "∂E/∂w¹₁₂", 4 / 2),
    ],
)
def test_missing_contribution(options, symbol, answer):
    assert Mistake.MISSING_CONTRIBUTION in get_mistakes(options, {symbol: answer})


def test_general_rules_yield_to_a_specific_mistake():
    assert get_mistakes(MAZUR, {"z¹₁": 0.15 * 0.05 + 0.2 * 0.1}) == [Mistake.MISSING_BIAS]
