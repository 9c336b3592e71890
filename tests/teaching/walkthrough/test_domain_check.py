import pytest

from helpers.handouts import render_flat_text
from helpers.problems import create_typed_problem


def render_descent(expression, x, lang="en", **options):
    return render_flat_text(
        create_typed_problem(expression, {"x": x}, **options), lang=lang
    )


@pytest.mark.parametrize(
    ("expression", "x", "lr"),
    [
        ("log(x)", 0.2, 0.1),
        ("log(x)", 0.5, 0.25),  # onto the pole
        ("sqrt(x)", 0.01, 1),
        ("x^1.5", 1, 1),
        ("-1/x", 1, 1),
        ("x + step(log(x))", 0.5, 1),  # the result alone would look defined
    ],
)
def test_domain_check_reports_a_step_that_leaves_the_domain(expression, x, lr):
    text = render_descent(expression, x, lr=lr)
    assert "This step leaves the domain of f" in text
    assert "The cost changes" not in text
    assert "nan" not in text
    assert "verlässt den Definitionsbereich von f" in render_descent(
        expression, x, "de", lr=lr
    )


@pytest.mark.parametrize(
    ("expression", "x", "lr"),
    [
        ("log(x)", 2, 0.1),
        ("sqrt(x)", 1, 2),  # onto the boundary, which belongs to the domain
        ("x^4 - 2*x^2", 1e60, 1),  # ∞ − ∞ is an overflow
        ("x", 1, 1),
    ],
)
def test_domain_check_accepts_a_step_inside_the_domain(expression, x, lr):
    text = render_descent(expression, x, lr=lr)
    assert "domain" not in text
    assert "nan" not in text


def test_domain_check_ends_the_table_of_steps():
    text = render_descent("sqrt(x)", 1, lr=1, steps=5)
    assert text.endswith(
        "step 1 1 0.5 step 2 0.7071 −0.2071 "
        "Step 2 leaves the domain of f, so the descent ends there."
    )


def test_domain_check_covers_the_last_step_of_the_table():
    assert "Step 2 leaves the domain" in render_descent("sqrt(x)", 1, lr=1, steps=2)
