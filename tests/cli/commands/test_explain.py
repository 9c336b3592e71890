from pathlib import Path
from unittest.mock import Mock

import pytest

from helpers.problems import PROBLEM_DIRECTORY
from micrograd_de import MLP, binary_cross_entropy, save, train

RANDOM_NETWORK = ["explain", "--layers", "2,3,1", "--seed", "1", "--y", "1"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--example", "branching"], "≈ 0.0276"),
        (["--example", "chain", "--lang", "de"], "Vorwärtslauf"),
        (["-x^2", "x=3"], "∂f/∂x = −6"),
        (["x² + 3*y²", "x=2", "y=1", "--lr", "0.32"], "x ← 2 − 0.32 · 4 = 0.72\n"),
        (["x² + 3*y²", "x=2", "y=1", "--lr", "0.32"], "y ← 1 − 0.32 · 6 = −0.92\n"),
        (
            ["--problem", f"{PROBLEM_DIRECTORY}/batch.toml", "--sample", "2"],
            "1 · 1 + (−1) · 3",
        ),
        ([*RANDOM_NETWORK[1:], "--x", "1,2", "--threshold"], "Θ²₁"),
        ([*RANDOM_NETWORK[1:], "--x", "1,2", "--no-bias"], "No biases"),
    ],
)
def test_explain_prints_the_walkthrough(run_cli, arguments, expected):
    assert expected in run_cli("explain", *arguments)


@pytest.mark.parametrize("x", [["-1", "2"], ["-1 2"], ["-1, 2"]])
def test_explain_accepts_any_separator_in_x(run_cli, x):
    assert run_cli(*RANDOM_NETWORK, "--x", *x) == run_cli(*RANDOM_NETWORK, "--x", "-1,2")


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.html", "<!DOCTYPE"), ("a.tex", "\\documentclass"), ("a.svg", "<?xml")],
)
def test_explain_writes_the_format_of_the_extension(run_cli, name, start):
    assert run_cli("explain", "--example", "chain", "-o", name) == f"wrote {name}\n"
    assert Path(name).read_text("utf-8").startswith(start)


def test_explain_uses_the_loss_of_a_saved_model(run_cli):
    run_cli("train", "iris", "--save", "iris.npz", "--backend", "matrix")
    text = run_cli("explain", "--model", "iris.npz", "--x", "5.1 3.5 1.4 0.2", "--y", "0")
    assert "the cross-entropy" in text
    assert "C ≈ 0.004" in text


def test_explain_requires_loss_for_a_model_with_a_custom_one(run_cli, run_cli_expect_error):
    model = MLP(1, [1], seed=0)
    train(model, [0, 1], [0, 1], lambda a, y: binary_cross_entropy(a, y))
    save(model, "a.npz")
    command = ["explain", "--model", "a.npz", "--x", "1", "--y", "1"]
    assert "--loss" in run_cli_expect_error(*command)
    assert "cross-entropy" in run_cli(*command, "--loss", "binary_cross_entropy")


def test_explain_rejects_a_large_model_before_building_it(
    run_cli_expect_error, monkeypatch
):
    save(MLP(40, [2]), "a.npz")
    monkeypatch.setattr(MLP, "from_weights", Mock(side_effect=AssertionError))
    message = run_cli_expect_error("explain", "--model", "a.npz", "--x", "1", "--y", "1")
    assert "got 40-2" in message


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "exactly one of"),
        ("x x=1 --example chain", "exactly one of"),
        ("--layers 2,3,1", "--x and --y are required"),
        ("--layers 1,3,1 --x 0,5 --y 1", "x must have 1 number(s)"),
        ("--layers 2,99,1 --x 1,2 --y 1", "too large"),
        ("--layers 1,2 --x 1 --y 1 --output softmax", "--output softmax requires"),
        ("--example chain --seed 1", "--seed"),
        ("x x=1 --loss hinge", "--loss"),
        ("x x=1 --sample 1", "--sample"),
        ("--example xor --sample 5", "--sample must be from 1 to 4"),
        ("--example chain --loss hinge --y 0", "y must match"),
        ("--example chain -o a.docx", "must end in"),
        ("--problem missing.toml", "missing.toml"),
    ],
)
def test_explain_rejects_invalid_arguments(run_cli_expect_error, arguments, message):
    assert message in run_cli_expect_error("explain", *arguments.split())
