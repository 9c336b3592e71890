from micrograd_de import MLP
from micrograd_de.teaching.diagrams.samples_table import build_samples_table
from micrograd_de.teaching.problems.definitions import create_network_problem
from micrograd_de.teaching.rendering.text import render_text
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations


def test_build_samples_table_lists_the_first_samples():
    X = [[1, -2], [0.123456, 4], [5, 6]]
    problem = create_network_problem(MLP(2, [1]), X, [[7], [8], [9]], None)
    table = build_samples_table(NetworkEquations(problem), max_rows=2)
    assert [line.split() for line in render_text("T", [table], "en").splitlines()[3:]] == [
        ["x₁", "x₂", "y"],
        ["sample", "1", "1", "−2", "7"],
        ["sample", "2", "0.123456", "4", "8"],
    ]
