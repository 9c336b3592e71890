import pytest

from micrograd_de import Value
from micrograd_de.common.graph import sort_topologically
from micrograd_de.teaching.symbolic.node_names import assign_node_names, number_duplicates


def test_assign_node_names_skips_names_that_labels_use():
    output = (Value(1, label="v1") * 2).tanh()
    assert assign_node_names(sort_topologically([output])) == ["v1", "c1", "v2", "f"]


def test_assign_node_names_rejects_a_long_label():
    with pytest.raises(ValueError, match="label must have at most 40 characters, got 41"):
        assign_node_names([Value(1, label="x" * 41)])


def test_number_duplicates_skips_names_that_exist():
    assert number_duplicates(["x", "x[1]", "x"]) == ["x[2]", "x[1]", "x[3]"]
