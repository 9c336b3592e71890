"""The chain rule as a sum over paths, and its caption."""

import pytest
from pytest import approx

from helpers.diagrams import read_texts
from helpers.graph_models import build_chain, build_random_graph, build_shared_node
from micrograd_de import MLP, Value, draw_dot
from micrograd_de.common.graph import sort_topologically
from micrograd_de.visualization.derivative_paths import DerivativePaths, multiply_path


def read_caption(output, highlight, **options):
    return read_texts(draw_dot(output, highlight=highlight, **options))[0]


@pytest.mark.parametrize("seed", range(10))
def test_derivative_paths_agree_with_backward(seed):
    output = build_random_graph(seed, 15)[-1]
    output.backward()
    nodes = sort_topologically([output])
    for source in nodes:
        paths = DerivativePaths(source, nodes)
        factor_lists = paths.list_factors(output)
        assert paths.derivatives[output] == approx(source.grad)
        assert sum(map(multiply_path, factor_lists)) == approx(source.grad)
        assert len(factor_lists) == paths.path_counts[output]


@pytest.mark.parametrize("options", [{}, {"style": "circuit"}, {"summarize": True}])
def test_caption_adds_the_products_of_the_paths(options):
    caption = read_caption(build_shared_node(), "x", **options)
    assert caption == "∂y/∂x = 1 · 6 · 3 + 1 · 6 · 3 + 1 · 3 = 18 + 18 + 3 = 39"


def test_caption_counts_many_paths():
    output = MLP(2, [3, 4, 1], seed=0)([1, 2])
    assert read_caption(output, "x1").endswith(", the sum over 12 paths")


@pytest.mark.parametrize(("depth", "count"), [(100, "1.3e30"), (2000, "more than 1e308")])
def test_caption_counts_exponentially_many_paths(depth, count):
    node = Value(1, label="x")
    for _ in range(depth):
        node = (node + node) / 2
    assert read_caption(node, "x") == f"∂f/∂x = 1, the sum over {count} paths"


def test_caption_omits_the_factors_of_a_long_path():
    assert read_caption(build_chain(1000), "x", precision=4) == "∂f/∂x = 0.0004"


def test_caption_ends_a_path_at_a_zero_factor():
    assert read_caption(Value(-1, label="x").relu().sqrt(), "x") == "∂f/∂x = ∞ · 0 = 0"


def test_caption_has_a_line_for_each_dependent_output():
    x = Value(2, label="x")
    texts = read_texts(draw_dot([x * 3, Value(1).exp(), -x], highlight=x))
    assert [text for text in texts if "∂" in text] == ["∂v1/∂x = 3", "∂v4/∂x = −1"]


@pytest.mark.parametrize("summarize", [False, True])
def test_draw_dot_parenthesizes_compound_labels_in_the_caption(summarize):
    source = Value(2, label="a+b")
    output = source * 3
    assert read_caption(output, source, summarize=summarize) == "∂f/∂(a+b) = 3"
    output.label = "3*c"
    assert read_caption(output, source, summarize=summarize) == "∂(3*c)/∂(a+b) = 3"


def test_draw_dot_reuses_no_label_for_the_output_of_a_summary():
    assert read_caption(Value(2, label="f") * 3, "f", summarize=True) == "∂output/∂f = 3"
