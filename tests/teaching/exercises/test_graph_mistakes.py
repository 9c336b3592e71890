"""Answers for f = q·z + q² with q = x + y = 3 and z = −4. v1 is q·z, and v2 is q²."""

import pytest

from helpers.exercises import get_problem_path
from helpers.grading import get_grade, get_mistakes
from micrograd_de.teaching.messages.mistakes import Mistake

GRAPH = f"--problem {get_problem_path('graph')}"


@pytest.mark.parametrize(
    ("symbol", "answer", "mistake"),
    [
        ("q.grad", -4, Mistake.MISSING_CONTRIBUTION),
        ("q.grad", 6, Mistake.MISSING_CONTRIBUTION),
        ("∂v2/∂q", 9, Mistake.VALUE_FOR_DERIVATIVE),
        ("∂v1/∂z", -4, Mistake.VALUE_FOR_DERIVATIVE),
        ("∂v1/∂q", -12, Mistake.VALUE_FOR_DERIVATIVE),
        ("x.grad", 1, Mistake.MISSING_ADJOINT),
    ],
)
def test_graph_mistakes_are_named(symbol, answer, mistake):
    assert mistake in get_mistakes(GRAPH, {symbol: answer})


@pytest.mark.parametrize(("symbol", "answer"), [("f", -3), ("q.grad", 2), ("z.grad", 3)])
def test_graph_mistakes_do_not_match_correct_answers(symbol, answer):
    assert get_grade(GRAPH, {symbol: answer}) == "correct"


def test_graph_mistakes_do_not_match_propagated_errors():
    answers = {"q": 7}
    assert get_grade(GRAPH, answers) == "incorrect"
    for symbol, answer in ("∂v2/∂q", 14), ("q.grad", 10), ("x.grad", 10):
        answers[symbol] = answer
        assert get_grade(GRAPH, answers) == "propagated_error"
