import pytest

from helpers.problems import load_named_problem
from micrograd_de import explain
from micrograd_de.losses import binary_cross_entropy, cross_entropy, hinge, squared_error
from micrograd_de.teaching.exercises.builder import (
    build_random_sheets,
    build_sheet,
    create_generator,
)
from micrograd_de.teaching.exercises.function_sheet import DescentSheet, GraphSheet
from micrograd_de.teaching.exercises.network_sheet import NetworkSheet


@pytest.mark.parametrize(
    ("name", "sheet_class"),
    [("mazur", NetworkSheet), ("graph", GraphSheet), ("zigzag", DescentSheet)],
)
def test_build_sheet_chooses_the_kind_of_sheet(name, sheet_class):
    assert type(build_sheet(load_named_problem(name))) is sheet_class


@pytest.mark.parametrize(
    ("options", "activations", "loss_name"),
    [
        ({"activation": "relu"}, ["relu", "relu", "linear"], "half_squared_error"),
        (
            {"activation": "relu", "output": "sigmoid", "loss": squared_error},
            ["relu", "relu", "sigmoid"],
            "squared_error",
        ),
        (
            {"layers": [2, 2, 1], "loss": binary_cross_entropy},
            ["sigmoid", "sigmoid"],
            "binary_cross_entropy",
        ),
        (
            {"layers": [2, 2, 3], "loss": cross_entropy, "bias": True},
            ["sigmoid", "softmax"],
            "cross_entropy",
        ),
        (
            {"layers": [2, 2, 1], "loss": hinge, "activation": "tanh"},
            ["tanh", "linear"],
            "hinge",
        ),
    ],
)
def test_create_generator_chooses_the_output_activation(options, activations, loss_name):
    problem = create_generator(**options).generate_problem(seed=1)
    assert problem.activations == activations
    assert problem.loss_name == loss_name
    assert any(explain(problem).delta[0])


def test_build_random_sheets_skips_repeated_problems():
    generator = create_generator(layers=[1, 1])
    sheets = build_random_sheets(generator, variants=60)
    assert len({sheet.sheet_id for sheet in sheets}) == 60
    assert "Variant 60 " not in sheets[-1].label.en


def test_build_random_sheets_raises_if_the_problems_repeat(monkeypatch):
    generator = create_generator()
    problem = generator.generate_problem(seed=1)
    monkeypatch.setattr(generator, "generate_problem", lambda seed: problem)
    with pytest.raises(ValueError, match="--variants is 2, but only 1"):
        build_random_sheets(generator, variants=2)
