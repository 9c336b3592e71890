"""Traversal of a computation graph."""

import pytest

from micrograd_de import Value
from micrograd_de.common.graph import collect_nodes, depends_on, sort_topologically


def test_sort_topologically_follows_the_written_order():
    a, b, c = map(Value, [1, 2, 3])
    product = a * b
    total = product + c
    assert sort_topologically([total, product]) == [a, b, product, c, total]


def test_depends_on_follows_parents():
    a, b = map(Value, [1, 2])
    assert depends_on([a.exp().tanh()], [a])
    assert not depends_on([a.exp()], [b])


def test_collect_nodes_enforces_the_limit():
    output = Value(1).exp().exp()
    assert len(collect_nodes(output, max_nodes=3, hint="")) == 3
    with pytest.raises(ValueError, match=r"at most 2 nodes.*got 3 nodes.*a hint"):
        collect_nodes(output, max_nodes=2, hint="a hint")


def test_collect_nodes_rejects_a_list():
    with pytest.raises(TypeError, match="value must be one Value, got list"):
        collect_nodes([Value(1)], max_nodes=3, hint="")
