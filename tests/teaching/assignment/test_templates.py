"""The assignment's tests accept correct engines, and diagnose injected mistakes."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

import micrograd_de.engine
from micrograd_de.teaching.assignment.engine_source import build_engine_source
from micrograd_de.teaching.assignment.writer import write_assignment

ENGINE_DIRECTORY = Path(__file__).parents[2] / "data/engines"
DEPTH_FIRST_SOURCE = (ENGINE_DIRECTORY / "depth_first.py").read_text("utf-8")
ALL_STAGES = [1, 2, 3, 4, 5, 6, 7]


@dataclass
class PytestRun:
    """The exit status and the output of pytest in an assignment's directory."""

    exit_status: int
    output: str

    def find_stages(self, status):
        numbers = re.findall(rf"^Stage (\d), .*: +{status}", self.output, re.MULTILINE)
        return [int(number) for number in numbers]

    def get_field(self, title):
        """Return a field of the first failure, such as "Hint", on one line."""
        match = re.search(rf"^{title}: +(.*(?:\n {{10}}.*)*)", self.output, re.MULTILINE)
        assert match, self.output
        return " ".join(match[1].split())


@pytest.fixture
def run_assignment(tmp_path):
    """Run `python -m pytest` in a new assignment whose engine.py has the given source."""

    def run_pytest(engine_source, *options):
        write_assignment(tmp_path)
        (tmp_path / "engine.py").write_text(engine_source, "utf-8")
        env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        env.pop("PYTEST_ADDOPTS", None)
        process = subprocess.run(
            [sys.executable, "-m", "pytest", "--color=no", *options],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            encoding="ascii",
            timeout=120,
        )
        return PytestRun(process.returncode, process.stdout)

    return run_pytest


def replace_first(source, old, new):
    assert old in source
    return source.replace(old, new, count=1)


CORRECT_ENGINES = {
    "solution": build_engine_source(solution=True),
    "package": Path(micrograd_de.engine.__file__).read_text("utf-8"),
    "depth_first": DEPTH_FIRST_SOURCE,
    "consumer_counts": (ENGINE_DIRECTORY / "consumer_counts.py").read_text("utf-8"),
}


@pytest.mark.parametrize("name", CORRECT_ENGINES)
def test_assignment_accepts_correct_engine(run_assignment, name):
    run = run_assignment(CORRECT_ENGINES[name])
    assert run.exit_status == 0, run.output
    assert run.find_stages("passed") == ALL_STAGES


def test_assignment_names_first_task_of_skeleton(run_assignment):
    run = run_assignment(build_engine_source(solution=False))
    assert run.exit_status == 1
    assert run.find_stages("FAILED") == ALL_STAGES
    assert run.get_field("Hint") == "Implement __add__ next."
    assert len(run.output.splitlines()) < 25


def test_assignment_passes_first_stages_without_backward(run_assignment):
    source = DEPTH_FIRST_SOURCE + "\ndel Value.backward, Value.topological_order\n"
    assert run_assignment(source).find_stages("passed") == [1, 2]


def test_assignment_reports_input_expected_and_actual(run_assignment):
    run = run_assignment(replace_first(DEPTH_FIRST_SOURCE, "1 - a**2", "1 - self.data**2"))
    assert run.find_stages("passed") == [1, 2, 3, 4]
    assert run.get_field("Input") == "a = Value(0.7); y = a.tanh()"
    assert run.get_field("Expected") == "dy/da from local_grads = 0.6347396"
    assert run.get_field("Actual") == "dy/da from local_grads = 0.51"


def test_assignment_reports_line_of_exception(run_assignment):
    source = replace_first(DEPTH_FIRST_SOURCE, "math.exp(self.data)", "math.exp(sefl.data)")
    actual = run_assignment(source).get_field("Actual")
    line_number = source.splitlines().index("        y = math.exp(sefl.data)") + 1
    assert actual.startswith("NameError")
    assert actual.endswith(f"engine.py, line {line_number}: y = math.exp(sefl.data)")


def test_assignment_reports_syntax_error(run_assignment):
    run = run_assignment(
        replace_first(DEPTH_FIRST_SOURCE, "def exp(self):", "def exp(self)")
    )
    assert run.exit_status != 0
    assert "SyntaxError" in run.output
    assert "def exp(self)" in run.output
    assert run.find_stages("passed") == []


def test_assignment_shows_printed_text_of_first_failure(run_assignment):
    source = replace_first(
        DEPTH_FIRST_SOURCE, "self.grad = 1.0", "print('size', len(order))"
    )
    assert "size 3" in run_assignment(source).output


def test_assignment_does_not_report_deselected_stage_as_passed(run_assignment):
    run = run_assignment(DEPTH_FIRST_SOURCE, "-k", "stage5 or linear_work")
    assert run.find_stages("passed") == [5]
    assert run.find_stages("partly run") == [3]
    assert run.find_stages("not run") == [1, 2, 4, 6, 7]


@dataclass
class Mistake:
    """A replacement in depth_first.py, the first stage that it fails, and its diagnosis."""

    old: str
    new: str
    stage: int
    hint: str


CHAIN_RULE = "parent.grad += local_grad * node.grad"
BACKWARD_HEADER = "    def backward(self):\n"
ORDER_HEADER = "    def topological_order(self):\n"
RECURSIVE_BACKWARD = """\
    def backward(self, is_output=True):
        if is_output:
            self.grad = 1.0
        for parent, local_grad in zip(self.parents, self.local_grads):
            parent.grad += local_grad * self.grad
            parent.backward(is_output=False)

    def unused(self):
"""
SUM_OVER_PATHS = """\
    def backward(self, product=1.0):
        self.grad += product
        for parent, local_grad in zip(self.parents, self.local_grads):
            parent.backward(local_grad * product)

    def unused(self):
"""
BREADTH_FIRST_ORDER = """\
    def topological_order(self):
        queue = [self]
        for node in queue:
            for parent in node.parents:
                if parent not in queue:
                    queue.append(parent)
        return queue[::-1]

    def unused(self):
"""
PREORDER = """\
    def topological_order(self, visited=None):
        visited = [] if visited is None else visited
        if self not in visited:
            visited.append(self)
            for parent in self.parents:
                parent.topological_order(visited)
        return visited[::-1]

    def unused(self):
"""
MISTAKES = {
    "assignment_for_sum": Mistake("parent.grad +=", "parent.grad =", 3, "`=` for `+=`"),
    "recursion_without_order": Mistake(
        BACKWARD_HEADER, RECURSIVE_BACKWARD, 3, "Recursion without an order, or a node"
    ),
    "sum_over_paths": Mistake(BACKWARD_HEADER, SUM_OVER_PATHS, 3, "follows every path"),
    "breadth_first_order": Mistake(ORDER_HEADER, BREADTH_FIRST_ORDER, 3, "not topological"),
    "preorder": Mistake(ORDER_HEADER, PREORDER, 3, "not topological"),
    "no_visited_set": Mistake("if node not in visited:", "if True:", 3, "listed twice"),
    "order_not_reversed": Mistake("reversed(order)", "order", 3, "in reverse"),
    "order_not_returned": Mistake("return order", "pass", 3, "`return` missing"),
    "order_without_output": Mistake("return order", "return order[:-1]", 3, "include self"),
    "no_seed": Mistake("self.grad = 1.0", "pass", 3, "self.grad is 1"),
    "data_as_seed": Mistake("self.grad = 1.0", "self.grad = self.data", 3, "not self.data"),
    "no_upstream_gradient": Mistake(
        CHAIN_RULE, "parent.grad += local_grad", 3, "multiplies two factors"
    ),
    "no_local_derivative": Mistake(
        CHAIN_RULE, "parent.grad += node.grad", 3, "multiplies two factors"
    ),
    "value_in_chain_rule": Mistake(
        CHAIN_RULE, "parent.grad += local_grad * node", 3, "forgotten .data"
    ),
    "parents_in_dict": Mistake(
        "zip(node.parents, node.local_grads)",
        "dict(zip(node.parents, node.local_grads)).items()",
        3,
        "a parent twice",
    ),
    "visited_by_data": Mistake(
        "if node not in visited:\n                visited.add(node)",
        "if node.data not in visited:\n                visited.add(node.data)",
        4,
        "can have equal data",
    ),
    "leaves_reset": Mistake("if node.parents:", "if True:", 4, "must not reset the leaves"),
    "inner_nodes_not_reset": Mistake("if node.parents:", "if False:", 4, "previous call"),
    "visited_set_kept": Mistake(
        "topological_order(self):\n        order = []\n        visited = set()",
        "topological_order(self, visited=set()):\n        order = []",
        4,
        "visited set survive",
    ),
    "order_and_visited_set_kept": Mistake(
        "topological_order(self):\n        order = []\n        visited = set()",
        "topological_order(self, order=[], visited=set()):",
        4,
        "visited set survive",
    ),
    "parent_found_by_index": Mistake(
        CHAIN_RULE,
        "parent.grad += node.local_grads[node.parents.index(parent)] * node.grad",
        5,
        ".index() of the parents",
    ),
    "xor_for_power": Mistake("1 - a**2", "1 - a^2", 5, "t ** 2"),
    "value_in_sum": Mistake(
        "self.data + other.data", "self.data + other", 1, "forgotten .data"
    ),
    "value_in_local_grads": Mistake(
        "(other.data, self.data)", "(other, self)", 2, "forgotten .data"
    ),
    "value_in_math_function": Mistake(
        "math.tanh(self.data)", "math.tanh(self)", 5, "forgotten .data"
    ),
    "value_in_power": Mistake("other.data**2", "other**2", 5, "no ** operator"),
    "value_in_comparison": Mistake("self.data > 0", "self > 0", 5, "forgotten .data"),
    "number_not_converted": Mistake(
        "other = as_value(other)", "pass", 1, "as_value(other)"
    ),
    "result_not_returned": Mistake("return Value(y,", "Value(y,", 5, "`return` missing"),
    "operands_reversed": Mistake(
        "self.data - other.data", "other.data - self.data", 5, "order of the operands"
    ),
    "parents_omitted": Mistake(', (self, other), (1.0, 1.0), "+"', "", 2, "detached"),
    "data_as_parents": Mistake(
        " (self, other)", " (self.data, other.data)", 2, "themselves"
    ),
    "parents_in_set": Mistake(" (self, other)", " {self, other}", 2, "A set has no order"),
    "comma_omitted": Mistake("(y,)", "(y)", 5, "needs a comma"),
    "product_derivatives_swapped": Mistake(
        "(other.data, self.data)", "(self.data, other.data)", 2, "wrong variable"
    ),
    "tanh_derivative_of_input": Mistake(
        "1 - a**2", "1 - self.data**2", 5, "wrong variable"
    ),
    "exp_derivative_of_input": Mistake("(y,)", "(self.data,)", 5, "wrong variable"),
    "quotient_derivative_of_numerator": Mistake(
        "1 / other.data", "1 / self.data", 5, "wrong variable"
    ),
    "difference_derivative_sign": Mistake("(1.0, -1.0)", "(1.0, 1.0)", 5, "wrong sign"),
    "tanh_derivative_without_square": Mistake("1 - a**2", "1 - a", 5, "by hand"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_assignment_diagnoses_injected_mistake(run_assignment, name):
    mistake = MISTAKES[name]
    source = replace_first(DEPTH_FIRST_SOURCE, mistake.old, mistake.new)
    run = run_assignment(source, "--exitfirst")
    assert run.exit_status == 1
    assert run.find_stages("passed") == list(range(1, mistake.stage))
    assert run.find_stages("FAILED") == [mistake.stage]
    assert mistake.hint in run.get_field("Hint")
