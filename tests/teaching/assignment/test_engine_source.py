"""The skeleton and the solution are minimal, and follow the package's engine.py."""

import ast
import inspect
import runpy
import subprocess
import sys

import pytest

import micrograd_de
from micrograd_de.teaching.assignment import engine_source
from micrograd_de.teaching.assignment.engine_source import TASKS, build_engine_source

OPERATIONS = {
    "__add__": lambda a, b: a + b,
    "__mul__": lambda a, b: a * b,
    "__sub__": lambda a, b: a - b,
    "__truediv__": lambda a, b: a / b,
    "__neg__": lambda a, b: -a,
    "exp": lambda a, b: a.exp(),
    "tanh": lambda a, b: a.tanh(),
    "relu": lambda a, b: a.relu(),
}


def load_value_class(source, directory):
    path = directory / "engine.py"
    path.write_text(source, "utf-8")
    return runpy.run_path(path)["Value"]


@pytest.mark.parametrize("name", TASKS)
def test_skeleton_task_has_docstring_and_raises(tmp_path, name):
    Value = load_value_class(build_engine_source(solution=False), tmp_path)
    method = vars(Value)[name]
    arguments = [Value(2.0) for _ in inspect.signature(method).parameters]
    assert method.__doc__
    with pytest.raises(NotImplementedError):
        method(*arguments)


def test_skeleton_is_short():
    code_lines = [line for line in build_engine_source(solution=False).splitlines() if line]
    assert len(code_lines) < 90


@pytest.mark.parametrize("name", OPERATIONS)
def test_solution_operation_matches_package_and_docstring(tmp_path, name):
    Value = load_value_class(build_engine_source(solution=True), tmp_path)
    actual = OPERATIONS[name](Value(0.7), Value(-1.3))
    expected = OPERATIONS[name](micrograd_de.Value(0.7), micrograd_de.Value(-1.3))
    assert actual.data == expected.data
    assert actual.local_grads == expected.local_grads
    assert f'op "{expected.op}"' in TASKS[name].docstring


def test_solution_contains_no_guard_or_validation():
    tree = ast.parse(build_engine_source(solution=True))
    assert "time" not in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    helpers = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
    assert helpers == ["as_value"]


def test_solution_has_no_undefined_name_or_unused_import():
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F"]
    subprocess.run(
        [*command, "--target-version=py315", "-"],
        input=build_engine_source(solution=True),
        encoding="utf-8",
        check=True,
    )


def test_solution_follows_change_in_package_engine(tmp_path, monkeypatch):
    source = inspect.getsource(micrograd_de.engine).replace("math.tanh(", "compute_tanh(")
    source += "\n\ndef compute_tanh(z):\n    return 42.0\n"
    (tmp_path / "engine.py").write_text(source, "utf-8")
    monkeypatch.setattr(engine_source, "files", lambda package: tmp_path)
    Value = load_value_class(build_engine_source(solution=True), tmp_path)
    assert Value(1.0).tanh().data == 42
