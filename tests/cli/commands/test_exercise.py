import os
import re
from pathlib import Path

import pytest

from helpers.exercises import SHEET_KINDS, get_problem_path, read_all_outputs, read_output


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--layers 4,8,3", "--layers of a random sheet must give at most"),
        ("--layers 3,4,3 --activation relu --bias --lr 10", "try a smaller --lr"),
        ("--lr 0.123", "--lr of a random sheet"),
        ("--variants 501", "--variants must be at most 500"),
        ("--output step", "--output must have a nonzero derivative"),
        ("--integers --activation tanh", "--integers requires relu or linear"),
        ("--integers --loss binary_cross_entropy", "--integers requires relu or linear"),
        ("--integers --layers 2,1,1", "--integers requires a hidden relu layer"),
        ("--loss cross_entropy", "class"),
        (f"--problem {get_problem_path('mazur')} --seed 2", "--seed"),
        (f"x*y x=1 y=2 --problem {get_problem_path('mazur')}", "mutually exclusive"),
    ],
)
def test_exercise_rejects_invalid_options_and_writes_nothing(
    run_cli_expect_error, options, cause
):
    assert cause in run_cli_expect_error("exercise", *options.split())
    assert not Path("out").exists()


def test_exercise_overwrites_another_sheet_only_with_force(run_cli, run_cli_expect_error):
    run_cli("exercise", "--seed", "7")
    first_files = read_all_outputs()
    run_cli("exercise", "--seed", "7")
    assert "--force" in run_cli_expect_error("exercise", "--seed", "8")
    assert read_all_outputs() == first_files
    run_cli("exercise", "--seed", "8", "--force")
    assert read_output("sheet.html") != first_files["sheet.html"]
    run_cli("exercise", "--variants", "2", "--force")
    assert "practice.html" not in read_all_outputs()


def test_exercise_changes_no_file_if_one_is_read_only(run_cli, run_cli_expect_error):
    run_cli("exercise", "--seed", "7")
    first_files = read_all_outputs()
    Path("out/solution.tex").chmod(0o444)
    assert "solution.tex" in run_cli_expect_error("exercise", "--seed", "8", "--force")
    assert read_all_outputs() == first_files


def test_exercise_keeps_the_old_file_if_a_write_fails(
    run_cli, run_cli_expect_error, monkeypatch
):
    def raise_disk_full(file_descriptor):
        raise OSError(28, "No space left on device")

    run_cli("exercise", "--seed", "7")
    first_files = read_all_outputs()
    monkeypatch.setattr(os, "fsync", raise_disk_full)
    assert "No space left" in run_cli_expect_error("exercise", "--seed", "8", "--force")
    assert read_all_outputs() == first_files


@pytest.mark.parametrize("name", SHEET_KINDS)
def test_exercise_reads_a_problem_file_with_bom_and_crlf(run_cli, name):
    run_cli("exercise", "--problem", get_problem_path(name))
    text = Path(get_problem_path(name)).read_text("utf-8")
    Path("windows.toml").write_text(text, "utf-8-sig", newline="\r\n")
    run_cli("exercise", "--problem", "windows.toml", "--out", "windows")
    assert read_output("solution.html", "windows") == read_output("solution.html")


@pytest.mark.parametrize(
    "options",
    [
        "x²+3*y² x=2 y=1 --lr 0.32 --steps 3",
        "q=x+y;f=q*z z=-4 x=-2 y=5 --steps 0",
        "α*w_1^2 α=1e-3 w_1=0.25 --momentum 0.5 --steps 2",
        "x*y x=2 y=3",
        "--seed 3 --steps 3 --momentum 0.9 --negative-delta --threshold",
        "--layers 2,2,1 --steps 0 --batch-size 1",
    ],
)
def test_exercise_writes_a_problem_file_that_reproduces_the_sheet(run_cli, options):
    run_cli("exercise", *options.split(), "--out", "first")
    run_cli("exercise", "--problem", "first/problem.toml")
    for name in "sheet.tex", "solution.tex", "solution.html":
        expected = re.sub(r"Variant \d+ \S+", "Problem", read_output(name, "first"))
        assert read_output(name) == expected


def test_exercise_force_removes_old_files_except_the_input(run_cli):
    for options in ["--variants", "3"], ["--problem", get_problem_path("mazur")]:
        run_cli("exercise", "--force")
        run_cli("exercise", "--force", *options)
        assert not Path("out/problem.toml").exists()
    run_cli("exercise", "--force")
    run_cli("exercise", "--force", "--problem", "out/problem.toml")
    assert Path("out/problem.toml").exists()
