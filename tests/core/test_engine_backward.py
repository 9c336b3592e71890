import copy
import gc
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

from micrograd_de import (
    Value,
    dot,
    engine,
)


def test_backward_accumulates_in_leaves_and_resets_inner_nodes():
    x = Value(2)
    square = x * x
    y = square * 3
    for expected in 12, 24, 36:
        y.backward()
        assert (x.grad, square.grad, y.grad) == (expected, 3, 1)


def test_backward_sums_all_uses_of_a_shared_node():
    x = Value(2)
    h = x * 3
    y = h * h + h
    y.backward()
    assert (y.data, x.grad) == (42, 39)
    assert [id(node) for node in y.topological_order()] == [id(h), id(y.parents[0]), id(y)]


def test_backward_tells_equal_numbers_apart():
    x = Value(1)
    (x * 1 + x * 1).backward()
    assert x.grad == 2


def test_backward_on_a_leaf_gives_one():
    x = Value(5)
    x.backward()
    assert x.grad == 1


@pytest.mark.slow
def test_backward_handles_a_million_nodes_that_are_freed_without_gc():
    x = y = Value(1)
    references = sys.getrefcount(x) - 1
    for _ in range(1_000_000):
        y = -y
    y.backward()
    assert x.grad == 1
    gc.disable()
    try:
        del y
        assert sys.getrefcount(x) == references
    finally:
        gc.enable()


def test_backward_uses_the_recorded_forward_pass():
    a = Value(2)
    b = Value(5)
    y = a * b + dot([a], [b])
    b.data = 7
    y.backward()
    assert a.grad == 10


def test_backward_is_bitwise_reproducible_across_processes():
    program = (
        "from micrograd_de import MLP\n"
        "model = MLP(2, [8, 8, 1], seed=3)\n"
        "sum(model([i, 1 / i]) for i in range(1, 20)).backward()\n"
        "print([p.grad.hex() for p in model.parameters()])"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", program]) for _ in "12")
    assert first == second


def test_topological_order_lists_each_computed_ancestor_after_its_parents():
    def collect_ancestors(node):
        if node.parents and node not in ancestors:
            ancestors.add(node)
            for parent in node.parents:
                collect_ancestors(parent)

    rng = random.Random(0)
    nodes = [Value(1), Value(2)]
    for _ in range(200):
        nodes.append(rng.choice(nodes[-9:]) - rng.choice(nodes))
    ancestors = set()
    collect_ancestors(nodes[-1])
    order = nodes[-1].topological_order()
    assert set(order) == ancestors
    assert len(order) == len(ancestors) > 30
    for index, node in enumerate(order):
        assert all(parent in order[:index] for parent in node.parents if parent.parents)


PICKLE_A_LATE_GRAPH = """
import itertools, pickle, sys
from micrograd_de import Value, engine
engine.node_counter = itertools.count(10**30)
x = Value(2)
h = x * 3
sys.stdout.buffer.write(pickle.dumps((x, h * h + h)))
"""


def test_backward_works_on_a_graph_from_another_process():
    x, y = pickle.loads(
        subprocess.check_output([sys.executable, "-c", PICKLE_A_LATE_GRAPH])
    )
    (y * y + y).backward()
    assert x.grad == (2 * 42 + 1) * 39


def test_backward_works_on_copied_nodes():
    x = Value(2)
    h = x * 3
    y = h * h + h
    x_copy, y_copy = copy.deepcopy((x, y))
    (y_copy * y + copy.copy(y)).backward()
    assert x_copy.grad == 42 * 39
    assert x.grad == 42 * 39 + 39


def test_engine_runs_when_pasted_without_the_package():
    source = Path(sys.modules[Value.__module__].__file__).read_text("utf-8")
    program = source + "x = Value(3); (2 * x * x).backward(); print(x.grad)"
    command = [sys.executable, "-S", "-I", "-"]
    assert subprocess.check_output(command, input=program.encode()).strip() == b"12.0"
    assert "@" not in source


def test_backward_works_on_nodes_from_before_a_notebook_reran_the_engine():
    source = Path(engine.__file__).read_text("utf-8")
    notebook = {}
    exec(source, notebook)
    x = notebook["Value"](2)
    h = x * 1 * 1 * 3
    exec(source, notebook)
    (h * 5).backward()
    assert x.grad == 15
