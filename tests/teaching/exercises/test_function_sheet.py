import re

from helpers.exercises import read_output


def test_graph_sheet_draws_a_deep_graph_and_defines_its_nodes(run_cli):
    expression = "1/(1 + exp(-(a*x + b*y + c)))"
    run_cli("exercise", expression, "a=2", "x=-1", "b=-3", "y=-2", "c=-3", "--steps", "0")
    for name in "sheet.html", "solution.html", "practice.html":
        assert "v6 : exp" in read_output(name)
        assert "The nodes:" in read_output(name)


def test_descent_sheet_with_momentum_lists_each_step_once_and_in_order(run_cli):
    options = "--steps", "2", "--momentum", "0.8"
    run_cli("exercise", "x^4 - 3*x^2 + y^2", "x=1", "y=1", *options)
    text = read_output("solution.tex")
    assert re.findall(r"step (\d):", text) == ["0", "1", "2"]
    assert r"(-6) \cdot x" in text
    assert "(-1)" not in text


def test_function_sheet_rejects_an_expression_without_an_operation(run_cli_expect_error):
    assert "expression must" in run_cli_expect_error("exercise", "x", "x=1")
