import re
from collections import Counter

import pytest
from pytest import approx

from helpers.calculator import calculate, worked_lines
from helpers.handouts import render_flat_text
from helpers.problems import (
    EXPRESSIONS,
    LABELS,
    NAMES,
    build_expression,
    create_typed_problem,
    generate_problem,
    load_named_problem,
)
from micrograd_de import MLP, Value, dot, explain
from micrograd_de.matrix import ACTIVATIONS
from micrograd_de.teaching.problems.definitions import create_network_problem
from micrograd_de.training.loss_specs import LOSS_SPECS

SIX_WORDS = r"(?:\b[^\W\d_]{2,},? ){5,}[^\W\d_]{2,}"


@pytest.fixture
def compile_handout(pdflatex, tmp_path):
    """Compile a walkthrough's LaTeX, and return the text of each page."""

    def compile_walkthrough(walkthrough):
        walkthrough.save(tmp_path / "handout.tex")
        return pdflatex(tmp_path / "handout.tex")

    return compile_walkthrough


def verify_lines(text):
    """Recompute each line: with = it is exact, and with ≈ close. Return their count."""
    lines = list(worked_lines(text))
    for name, numbers, result in lines:
        is_exact = f"{numbers} = {result}" in text
        tolerance = {"rel": 1e-12} if is_exact else {"rel": 0.02, "abs": 0.003}
        assert calculate(numbers) == approx(calculate(result), **tolerance), name
    return len(lines)


def find_decimals(text):
    return set(re.findall(r"\d+\.\d+", text))


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", LOSS_SPECS)
@pytest.mark.parametrize("seed", range(3))
def test_text_handout_of_a_network_has_true_lines(loss, activation, seed):
    problem = generate_problem(loss, activation, seed)
    weight_count = sum(W.size for W in problem.weights.W)
    assert verify_lines(str(explain(problem))) > 2 * weight_count


def test_text_handout_of_an_expression_has_true_lines():
    x = Value(0.7318, label="x")
    y = Value(-1.2931, label="y")
    f = (x**y - (y**2).log() / -y).exp() * dot([x, y], [y, 3], x).sin() + y**3
    assert verify_lines(str(explain(f))) > 40
    assert verify_lines(str(explain(build_expression(EXPRESSIONS[2], x=1.3, y=-0.4)))) > 20


def test_text_handout_lists_several_steps_in_a_table():
    text = render_flat_text(Value(8, label="x") ** 2, lr=0.25, steps=3)
    assert text.endswith("after it: f x step 1 64 4 step 2 16 2 step 3 4 1")


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize(
    "name", ["wide", "chain", "branching", "softmax", "binary", "batch"]
)
def test_latex_handout_compiles(compile_handout, name, lang):
    if name == "wide":
        arguments = [MLP(10, [3, 2], "relu", seed=0), [1e-7] * 10, [1, 0]]
    else:
        arguments = [load_named_problem(name)]
    text = "".join(compile_handout(explain(*arguments, lang=lang, threshold=True)))
    assert f"{explain(*arguments).cost:.4f}".rstrip("0") in text
    assert "[U+" not in text


def test_handouts_keep_labels_as_text(compile_handout):
    walkthrough = explain(sum(Value(2, label=label) ** 0.5 for label in LABELS))
    assert all(f"{name}.grad += " in str(walkthrough) for name in NAMES)
    text = "".join(compile_handout(walkthrough))
    assert all(f"{name}.grad" in text for name in NAMES if name.isascii())


def test_latex_handout_opens_with_the_inputs_and_ends_with_the_results(compile_handout):
    pages = compile_handout(explain(load_named_problem("branching")))
    assert pages[0].count("Source first") == 1
    opening, _ = "".join(pages).split("Neuron 1 of layer 1")
    assert "layer 2" in opening
    assert find_decimals(opening) == {"0.5", "0.8", "1.5"}
    _, ending = "".join(pages).split("1.0458")  # the last updated weight
    assert "layer 3" in ending
    assert {"0.5987", "0.2338", "0.1478", "0.0276", "0.1029"} <= find_decimals(ending)


@pytest.mark.parametrize(
    ("name", "lang"),
    [
        ("branching", "en"),
        ("branching", "de"),
        ("batch", "en"),
        ("softmax", "de"),
        ("graph", "en"),
    ],
)
def test_latex_handout_prints_each_sentence_once(compile_handout, name, lang):
    pages = compile_handout(explain(load_named_problem(name), lang=lang))
    # Six words in a row are the same sentence, even if it is about another neuron.
    counts = Counter(re.findall(SIX_WORDS, " ".join("".join(pages).split())))
    assert len(counts) > 5
    assert [phrase for phrase, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    "problem",
    [
        create_typed_problem("x^4 - 2*x^2", {"x": 3}, lr=1, steps=9),
        create_network_problem(MLP(1, [1, 1], "linear", seed=0), 5, 0, lr=9, steps=20),
    ],
    ids=["expression", "network"],
)
def test_text_handout_ends_the_table_of_steps_before_an_overflow(problem):
    _, table = render_flat_text(problem).split("parameters after it:")
    row_count = len(re.findall(r"step \d+ ", table))
    assert f"The descent ends before step {row_count + 1}:" in table
    assert "nan" not in table
    assert "∞" not in table


@pytest.mark.parametrize(
    ("lang", "expected_remarks"),
    [
        (
            "en",
            ["digits are lost", "This step leaves the domain", "Step 1 leaves the domain"],
        ),
        ("de", ["Stellen verloren", "Dieser Schritt verlässt", "Schritt 1 verlässt"]),
    ],
)
def test_latex_handout_has_the_remarks_on_numerical_failures(
    compile_handout, lang, expected_remarks
):
    problem = create_typed_problem("log(1+x)/x + sqrt(y)", {"x": 1e-12, "y": 0.01}, steps=3)
    text = " ".join("".join(compile_handout(explain(problem, lang=lang))).split())
    assert all(remark in text for remark in expected_remarks)
    assert not re.search(r"\bnan\b|\[U\+", text)
