"""Runs the scripts' unit tests, so that one pytest run covers the whole project."""

import subprocess
from pathlib import Path

import pytest

from helpers.programs import require_executable

TEST_FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("path", TEST_FILES, ids=lambda path: path.name)
def test_script_passes_its_node_tests(path):
    command = [require_executable("node"), "--test", path]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
