"""write_assignment writes a self-contained directory, and overwrites nothing."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from micrograd_de.teaching.assignment.writer import write_assignment

DEPTH_FIRST_PATH = Path(__file__).parents[2] / "data/engines/depth_first.py"


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def test_write_assignment_returns_written_paths(tmp_path):
    paths = write_assignment(tmp_path / "new" / "homework")
    assert set(paths) == set(read_files(tmp_path))
    assert {"engine.py", "README.md", "test_engine.py"} <= {path.name for path in paths}


def test_write_assignment_expands_home_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    write_assignment("~/homework")
    assert (tmp_path / "homework/engine.py").is_file()


def test_write_assignment_imports_only_pytest_and_standard_library(tmp_path):
    paths = [path for path in write_assignment(tmp_path) if path.suffix == ".py"]
    modules = set()
    for node in (*ast.walk(ast.parse(path.read_bytes())) for path in paths):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module.partition(".")[0])
    assert modules - sys.stdlib_module_names - {path.stem for path in paths} == {"pytest"}


@pytest.mark.parametrize("name", ["engine.py", "README.md", "tests/conftest.py"])
def test_write_assignment_writes_nothing_if_file_differs(tmp_path, name):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"a student's work")
    with pytest.raises(FileExistsError, match=path.name):
        write_assignment(tmp_path)
    assert read_files(tmp_path) == {path: b"a student's work"}


def test_write_assignment_does_not_replace_skeleton_with_solution(tmp_path):
    write_assignment(tmp_path)
    original_files = read_files(tmp_path)
    with pytest.raises(FileExistsError, match=r"engine\.py"):
        write_assignment(tmp_path, solution=True)
    assert read_files(tmp_path) == original_files


def test_write_assignment_restores_only_missing_file(tmp_path):
    write_assignment(tmp_path)
    (tmp_path / "README.md").unlink()
    assert write_assignment(tmp_path) == [tmp_path / "README.md"]


def test_write_assignment_rejects_dangling_symlink(tmp_path):
    (tmp_path / "engine.py").symlink_to(tmp_path / "missing.py")
    with pytest.raises(FileExistsError, match=r"engine\.py"):
        write_assignment(tmp_path)
    assert read_files(tmp_path) == {}


@pytest.mark.parametrize("name", ["homework", "homework/tests"])
def test_write_assignment_rejects_file_as_directory(tmp_path, name):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"text")
    with pytest.raises(NotADirectoryError, match=path.name):
        write_assignment(tmp_path / "homework")
    assert read_files(tmp_path) == {path: b"text"}


@pytest.mark.parametrize("engine", ["solution", "depth_first"])
def test_readme_example_draws_checks_and_explains_student_engine(tmp_path, engine):
    write_assignment(tmp_path, solution=True)
    if engine == "depth_first":
        DEPTH_FIRST_PATH.copy(tmp_path / "engine.py")
    readme = (tmp_path / "README.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    command = [sys.executable, "-X", "utf8", "-c", example]
    output = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert re.search(r"\bok\b", output)
    assert "39" in (tmp_path / "graph.svg").read_text("utf-8")
    assert "<html" in (tmp_path / "steps.html").read_text("utf-8")
