"""The remarks on numerical failures follow the numbers that a reader enters."""

import pytest

from helpers.pages import enter_text, get_field
from helpers.problems import create_typed_problem
from micrograd_de import explain


@pytest.mark.parametrize(
    ("expression", "steps", "failing_x", "lang", "remark"),
    [
        ("log(1+x)/x", 0, 1e-12, "en", "the digits are lost"),
        ("log(1+x)/x", 0, 1e-12, "de", "gehen die Stellen verloren"),
        ("log(x)", 1, 0.2, "en", "leaves the domain of f"),
        ("log(x)", 1, 0.2, "de", "verlässt den Definitionsbereich von f"),
        ("sqrt(x)", 1, 0, "en", "No step is possible"),
        ("abs(x) + x/2", 1, 0, "en", "with any η"),
        ("-exp(x)", 1, 9, "en", "too large to compute f"),
    ],
)
def test_remark_appears_only_for_failing_numbers(
    open_walkthrough, expression, steps, failing_x, lang, remark
):
    problem = create_typed_problem(expression, {"x": failing_x}, lr=0.1, steps=steps)
    page = open_walkthrough(explain(problem, lang=lang), "#editing=1")
    page.keyboard.press("End")
    text = page.inner_text("#formulas")
    assert remark in text
    assert "nan" not in text
    assert "too large here" not in text

    enter_text(get_field(page, "x"), "2")
    assert page.locator("#formulas p:visible").count() == 0
    enter_text(get_field(page, "x"), str(failing_x))
    assert page.inner_text("#formulas") == text


def test_remark_on_the_learning_rate_is_absent_at_the_minimum(open_walkthrough):
    problem = create_typed_problem("abs(x+y-0.3)", {"x": 0.1, "y": 0.2}, lr=0.001)
    page = open_walkthrough(explain(problem), "#editing=1")
    page.keyboard.press("End")
    assert "has risen" not in page.inner_text("#formulas")
    enter_text(get_field(page, "x"), "0.1001")
    assert "too large" in page.inner_text("#formulas")
