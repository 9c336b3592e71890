"""The examples in the README and in docs/ run, and print what they show."""

import doctest
import re
import shlex
from importlib.util import find_spec

import pytest

from helpers.docs import PAGES, find_code_blocks


def select_pages(*languages):
    pages = [
        page for page in PAGES if any(find_code_blocks(page, each) for each in languages)
    ]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def write_problem_files(page, directory):
    """A TOML block is a file for the page's examples, under the name in its first line."""
    for text in find_code_blocks(page, "toml"):
        (directory / text.split()[1]).write_text(text, "utf-8")


@select_pages("python", "pycon")
def test_python_examples_run_and_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_problem_files(page, tmp_path)
    namespace = {}
    for code in find_code_blocks(page, "python"):
        if "import torch" not in code:
            exec(code, namespace)
    session = "\n".join(find_code_blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, namespace, page.name, None, 0)
    assert not doctest.DocTestRunner().run(examples).failed


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("torch"), reason="torch is in the [bench] extra")
def test_pytorch_example_runs():
    blocks = [*find_code_blocks(page, "python") for page in PAGES]
    (code,) = [block for block in blocks if "import torch" in block]
    assert "assert" in code
    exec(code, {})


@pytest.mark.slow
@select_pages("console")
def test_commands_print_what_they_show_and_write_what_they_report(page, run_cli, tmp_path):
    write_problem_files(page, tmp_path)
    session = "".join(find_code_blocks(page, "console"))
    commands = re.findall(r"^\$ micrograd-de (.*)\n([^$]*)", session, re.MULTILINE)
    assert commands
    for command, expected_output in commands:
        output = run_cli(*shlex.split(command, comments=True))
        assert output
        assert expected_output in output
        for name in re.findall("^wrote (.*)", output, re.MULTILINE):
            assert (tmp_path / name).stat().st_size > 0
