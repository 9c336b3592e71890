from pathlib import Path

import pytest

from helpers.problems import PROBLEM_DIRECTORY

QUICK_RUN = "train", "xor", "--epochs", "2"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "required"),
        ("train mnist", "invalid choice"),
        ("train xor --layers 16,16", "as in 2,4,1"),
        ("train xor --layers 2,9999,9999,1", "100,000 weights"),
        ("train xor --epochs 0", "expected an integer"),
        ("train xor --lr -1", "lr must be"),
        ("train xor --lr 1e200", "diverged in epoch"),
        ("train xor --optimizer adam --momentum 0.9", "--momentum requires"),
        ("train xor --momentum 1", "--momentum must be"),
        ("train xor --color", "unrecognized"),
    ],
)
def test_main_reports_an_invalid_command_in_one_line(run_cli_expect_error, command, cause):
    assert cause in run_cli_expect_error(*command.split())


def test_main_expands_a_tilde_to_the_home_directory(run_cli, monkeypatch, tmp_path):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    run_cli(*QUICK_RUN, "--save=~/a.npz", "-o", "~/plots")
    run_cli("graph", "x", "x=1", "-o", "~/a.svg")
    names = {path.name for path in Path("home").glob("[!.]*")}  # not the font caches
    assert names == {"a.npz", "plots", "a.svg"}
    assert not Path("~").exists()


def test_main_keeps_a_tilde_that_names_no_user(run_cli, run_cli_expect_error):
    run_cli("exercise", "--out", "~out")
    assert Path("~out/sheet.html").exists()
    assert "No such file" in run_cli_expect_error("explain", "--problem", "~quiz.toml")


def test_main_never_overwrites_a_users_file(run_cli, run_cli_expect_error):
    Path("quiz.txt").write_text(
        text := (PROBLEM_DIRECTORY / "mazur.toml").read_text("utf-8"), "utf-8"
    )
    assert "is the input" in run_cli_expect_error(
        "explain", "--problem", "quiz.txt", "-o", "./quiz.txt"
    )
    assert "is not a model" in run_cli_expect_error(*QUICK_RUN, "--save", "quiz.txt")
    assert Path("quiz.txt").read_text("utf-8") == text
