"""The groups of a summary. These tests do not run Graphviz."""

import pytest

from helpers import graph_models as models
from micrograd_de import Value, softmax
from micrograd_de.common.graph import NodeKind, sort_topologically
from micrograd_de.visualization.summary.box_packing import build_summary
from micrograd_de.visualization.summary.group_titles import format_group_title


def list_groups(output, **options):
    """Return the title and the number of results of each group."""
    groups = build_summary([output], **options).groups
    return [(", ".join(format_group_title(group)), len(group.nodes)) for group in groups]


def assert_is_quotient_graph(outputs):
    """Each node is in one group, and the groups have exactly the edges of their nodes."""
    groups = build_summary(outputs).groups
    nodes = sort_topologically(outputs)
    group_by_node = {
        node: group for group in groups for node in group.nodes + group.inner_nodes
    }
    assert set(group_by_node) == set(nodes)
    assert sum(group.node_count for group in groups) == len(nodes)
    node_edges = {
        (group_by_node[parent], group_by_node[node])
        for node in nodes
        for parent in node.parents
        if group_by_node[parent] is not group_by_node[node]
    }
    assert node_edges == {(parent, group) for group in groups for parent in group.parents}
    assert all(groups.index(parent) < groups.index(group) for parent, group in node_edges)


@pytest.mark.parametrize("build", models.LARGE_GRAPHS.values(), ids=models.LARGE_GRAPHS)
def test_build_summary_accounts_for_every_node_and_edge_of_a_model(build):
    assert_is_quotient_graph([build()])


@pytest.mark.parametrize("operation_count", [5, 30, 300])
def test_build_summary_accounts_for_every_node_and_edge_of_any_graph(operation_count):
    for seed in range(30):
        nodes = models.build_random_graph(seed, operation_count)
        assert_is_quotient_graph(nodes[-1:])
        assert_is_quotient_graph(nodes[::-4])


def test_build_summary_accepts_a_sum_with_any_number_of_operands():
    a, b, c = map(Value, [1, 2, 3])
    assert_is_quotient_graph([Value(2, (a,), (1,), "+"), b + c])


def test_build_summary_finds_the_tensors_of_a_network():
    groups = list_groups(models.build_batch_loss())
    assert set(groups[:8]) == {
        ("x*", 12),
        ("L1.N*.w*", 12),
        ("L1.N*.b", 4),
        ("L2.N*.w*", 16),
        ("L2.N*.b", 4),
        ("L3.N1.w*", 4),
        ("L3.N1.b", 1),
        ("y1", 4),
    }
    hidden_layer = [("Σ w·x + b", 16), ("tanh", 16)]
    loss = [("v1, Σ w·x + b", 4), ("v1 − y1", 4), ("□²", 4), ("Σ", 1)]
    assert groups[8:] == [*hidden_layer, *hidden_layer, *loss]


def test_build_summary_makes_two_boxes_of_a_plain_sum():
    summary = build_summary([sum(Value(index) for index in range(200_000))])
    assert [len(box) for box in summary.boxes] == [1, 1]
    assert [group.node_count for group in summary.groups] == [200_000, 200_001]


@pytest.mark.parametrize("step_count", [4, 60])
def test_build_summary_puts_shared_weights_into_one_box_without_labels(step_count):
    summary = build_summary([models.build_rnn_loss(step_count, labeled=False)])
    input_boxes = [box for box in summary.boxes if box[0].kind is NodeKind.INPUT]
    sizes = sorted([len(group.nodes) for group in box] for box in input_boxes)
    assert sizes == [[6], [36, 18, 6]]


def test_build_summary_separates_queries_keys_and_values():
    groups = list_groups(models.build_attention_loss())
    assert {("Q*_*", 64), ("K*_*", 64), ("V*_*", 64), ("P*_*", 56)} <= set(groups)


def test_build_summary_treats_a_softmax_of_one_element_like_the_others():
    outputs = [*softmax([Value(index) for index in range(length)]) for length in (1, 2, 3)]
    total = sum(output.tanh() for output in outputs)
    assert ("tanh", 6) in list_groups(total)
    assert_is_quotient_graph([total])


def test_build_summary_keeps_layers_apart_under_weight_decay():
    groups = list_groups(models.build_weight_decay_loss())
    assert {("L1.N*.w*", 16), ("L2.N*.w*", 64), ("L2.N*.b", 8), ("□²", 105)} <= set(groups)


def test_build_summary_keeps_an_embedding_table_together():
    groups = list_groups(models.build_language_model_loss(lengths=(3, 3, 3)))
    assert len([title for title, _ in groups if title.startswith("E")]) == 1


def test_build_summary_fuses_a_normalization_to_fit():
    groups = list_groups(models.build_gpt_loss())
    assert groups.count(("□², → Σ, → □ ÷ 8, → □ + 1e−5, → □^−0.5", 7)) == 3


def test_build_summary_elides_the_middle_of_a_long_chain():
    groups = list_groups(models.build_chain(100_000))
    ends = [("tanh", 1)] * 4
    assert groups == [("x", 1), *ends, ("· · ·, 99,992 groups", 99_992), *ends]


def test_build_summary_elides_less_with_a_larger_max_nodes():
    assert len(list_groups(models.build_chain(100), max_nodes=400)) == 101


def test_build_summary_folds_a_uniform_constant_into_the_title():
    assert list_groups((1 - Value(2)) / 4) == [("leaf", 1), ("1 − leaf", 1), ("□ ÷ 4", 1)]
