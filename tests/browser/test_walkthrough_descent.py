"""The walkthrough page with batches, momentum, no update, and δ = −∂C/∂z."""

import math
import re
import unicodedata

import numpy as np
import pytest

from helpers.exercises import (
    BATCH_SETTINGS,
    parse_number,
    train_parameters,
    write_five_sample_problem,
)
from helpers.pages import (
    compute_page_values,
    get_diagram_value,
    get_formula_text,
    set_url_parameters,
)
from helpers.problems import load_named_problem
from micrograd_de import explain, load_problem

PARAMETER_KEYS = "w¹₁₁ w¹₂₁ b¹₁ w¹₁₂ w¹₂₂ b¹₂ w²₁₁ w²₂₁ b²₁"


@pytest.mark.parametrize(
    ("settings", "threshold"), [*zip(BATCH_SETTINGS, [False, True, False, True, False])]
)
def test_page_training_ends_at_the_weights_of_train(
    open_walkthrough, tmp_path, monkeypatch, settings, threshold
):
    monkeypatch.chdir(tmp_path)
    problem = load_problem(write_five_sample_problem(f"steps = 30\n{settings}", threshold))
    expected = train_parameters(problem, epochs=30 // math.ceil(5 / problem.batch_size))
    keys = PARAMETER_KEYS.replace("b", "Θ" if threshold else "b").split()
    page = open_walkthrough(explain(problem), "#training=1")

    def assert_trained():
        assert page.inner_text("#iteration") == "30"
        values = compute_page_values(page)
        assert [values[key] for key in keys] == pytest.approx(expected, abs=1e-9)

    page.select_option("#speed", "600")
    page.click("#run")
    page.wait_for_selector("#run[aria-pressed=false]")
    page.wait_for_url(re.compile(r"moment=30\b"))
    assert_trained()
    page.reload()
    assert_trained()


def test_page_descends_a_function_with_momentum(open_walkthrough):
    steps = explain(load_named_problem("zigzag"), momentum=0.5)
    page = open_walkthrough(steps, "#training=1")
    point = np.array([2.0, 1.0])
    velocity = 0
    for _ in range(3):
        page.click("#step-once")
        velocity = 0.5 * velocity + point * [2, 6]
        point = point - 0.32 * velocity
        actual = [parse_number(get_diagram_value(page, name)) for name in "xy"]
        assert actual == pytest.approx(point, abs=5.1e-5)


@pytest.mark.parametrize("name", ["no-update", "graph"])
def test_page_with_zero_steps_shows_no_learning_rate(open_walkthrough, name):
    page = open_walkthrough(name)
    page.keyboard.press("End")
    assert not re.search(r"η|𝜂|Optimi[sz]er|learning rate", page.inner_text("body"))


def test_page_follows_negative_delta_in_every_view(open_walkthrough):
    steps = explain(load_named_problem("online-momentum"))
    assert np.ravel(steps.delta) == pytest.approx([0.002838, 0.114643], abs=1e-6)
    page = open_walkthrough(steps)

    def read_view(step, view, depth=0, **parameters):
        set_url_parameters(page, step=step, view=view, depth=depth, **parameters)
        text = unicodedata.normalize("NFKC", get_formula_text(page))
        return re.sub("[\u2061-\u2064]", "", text)  # MathML's invisible operators

    assert "δ = −∂C/∂z" in page.text_content("#diagram")

    # The output's δ
    assert re.search(r"=\(y−a12\).*≈0\.1146$", read_view(4, "numeric"))
    assert get_diagram_value(page, "δ²₁") == "0.1146"
    assert "−δ²₁ is" in page.inner_text("#sentence")
    assert "=(y−a12)" in read_view(4, "recursive")
    assert re.search(r"=−∂C.*≈0\.1146", read_view(4, "chain"))
    assert read_view(4, "matrix").startswith("0.1146")
    assert "−0.4613" not in get_formula_text(page)

    # The hidden δ
    assert re.search(r"\(−0\.1146\).*≈0\.00284", read_view(5, "chain"))
    assert "(y−a12)" in read_view(5, "substituted", depth=1)

    # The gradients
    assert re.search(r"\(−δ11\).*≈−0\.00284", read_view(6, "chain"))
    assert re.search(r"=−δ12a11.*≈−0\.0630", read_view(7, "numeric"))
    assert "=−(y−a12)σ′(z12)" in read_view(7, "substituted")
    assert re.match(r"−0\.0630.*[≈=]−\(?0\.1146", read_view(7, "matrix"))

    # A larger z²₁ lowers the cost, although its δ is positive.
    sensitivity = read_view(7, "numeric", selected="δ²₁")
    assert "−δ12" in sensitivity
    assert sensitivity.count("≈−0.0011") == 2
    assert "=∂C/∂z" not in sensitivity
