"""The options and problem files that `explain` and `exercise` share."""

import re

import pytest

from helpers.exercises import (
    FIVE_SAMPLES,
    MINIBATCH_MOMENTUM,
    SIGMOID_LAYERS,
    read_output,
    write_five_sample_problem,
    write_problem_file,
)
from micrograd_de import explain, load_problem

SUBCOMMANDS = ["explain", "exercise"]
FUNCTION = 'f = "x*y"\nat = { x = 2, y = 1 }\n'
OPTIONS = ["--steps", "4", "--batch-size", "2", "--momentum", "0.8", "--negative-delta"]


@pytest.mark.parametrize("subcommand", SUBCOMMANDS)
def test_problem_options_equal_the_keys_of_a_file(run_cli, subcommand):
    def get_result(path, *options):
        if subcommand == "explain":
            return run_cli("explain", "--problem", path, *options)
        run_cli("exercise", "--problem", path, *options, "--force")
        return read_output("solution.tex")

    expected = get_result(write_five_sample_problem(f"steps = 4\n{MINIBATCH_MOMENTUM}"))
    path = write_five_sample_problem("")
    assert get_result(path, *OPTIONS) == expected
    assert get_result(path) != expected


def test_problem_options_equal_the_keywords_of_explain(run_cli):
    path = write_five_sample_problem("")
    steps = explain(
        load_problem(path), steps=4, batch_size=2, momentum=0.8, negative_delta=True
    )
    assert str(steps).strip() == run_cli("explain", "--problem", path, *OPTIONS).strip()


@pytest.mark.parametrize("subcommand", SUBCOMMANDS)
@pytest.mark.parametrize("option", ["--batch-size 2", "--negative-delta", "--threshold"])
def test_problem_options_of_a_network_are_rejected_for_a_function(
    run_cli_expect_error, option, subcommand
):
    error = run_cli_expect_error(subcommand, "x*y", "x=1", "y=2", *option.split())
    assert option.split()[0] in error


@pytest.mark.parametrize("subcommand", SUBCOMMANDS)
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("f layer", FUNCTION + SIGMOID_LAYERS),
        ("f x", FUNCTION + "x = [1]"),
        ("f batch_size", FUNCTION + "batch_size = 1"),
        ("f negative_delta", FUNCTION + "negative_delta = true"),
        ("f loss", FUNCTION + 'loss = "hinge"'),
        ("at layer", "at = { x = 1 }\n" + FIVE_SAMPLES + SIGMOID_LAYERS),
        ("at", 'f = "x*y"'),
        ("f", "at = { x = 1 }"),
        ("y", 'f = "x*y"\nat = { x = 1 }'),
        ("at", 'f = "x*y"\nat = [2, 1]'),
    ],
    ids=lambda text: "" if "=" in text else text,
)
def test_problem_file_errors_name_conflicting_or_missing_keys(
    run_cli_expect_error, keys, text, subcommand
):
    error = run_cli_expect_error(subcommand, "--problem", write_problem_file(text))
    assert set(keys.split()) <= set(re.findall(r"\w+", error))


@pytest.mark.parametrize("subcommand", SUBCOMMANDS)
@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("steps", value) for value in ("-1", "1.5", "true", '"3"')),
        *(("batch_size", value) for value in ("0", "1.5")),
        *(("momentum", value) for value in ("1", "-0.1", "nan", '"0.9"')),
        ("negative_delta", "1"),
    ],
)
def test_problem_file_errors_name_an_invalid_setting(
    run_cli_expect_error, key, value, subcommand
):
    path = write_five_sample_problem(f"{key} = {value}")
    assert key in re.findall(r"\w+", run_cli_expect_error(subcommand, "--problem", path))
