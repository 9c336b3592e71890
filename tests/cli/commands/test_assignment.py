"""The subcommand `assignment`."""


def test_assignment_writes_skeleton(run_cli, tmp_path):
    assert "python -m pytest" in run_cli("assignment", "--out", "homework")
    assert "NotImplementedError" in (tmp_path / "homework/engine.py").read_text("utf-8")


def test_assignment_writes_solution(run_cli, tmp_path):
    run_cli("assignment", "--out", "solution", "--solution")
    assert "NotImplementedError" not in (tmp_path / "solution/engine.py").read_text("utf-8")


def test_assignment_keeps_modified_engine(run_cli, run_cli_expect_error, tmp_path):
    run_cli("assignment", "--out", "homework")
    engine_path = tmp_path / "homework/engine.py"
    engine_path.write_text("a student's work")
    assert "engine.py" in run_cli_expect_error("assignment", "--out", "homework")
    assert engine_path.read_text() == "a student's work"


def test_assignment_requires_output_directory(run_cli_expect_error, tmp_path):
    assert "--out" in run_cli_expect_error("assignment")
    assert "--out" in run_cli_expect_error("assignment", "--out", "")
    assert list(tmp_path.iterdir()) == []
