import numpy as np
import pytest
from pytest import approx

from helpers.problems import load_named_problem
from micrograd_de import MLP, Value, explain
from micrograd_de.teaching.problems.definitions import (
    FunctionProblem,
    create_network_problem,
)
from micrograd_de.teaching.walkthrough.builder import build_walkthrough


# A link into a page names a step by its index.
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("branching", [7, 1, 1, 5, 6, 1]),
        ("chain", [4, 1, 4, 1, 2, 3, 1]),
        ("graph", [5, 8, 1]),
    ],
)
def test_build_walkthrough_keeps_the_step_count_of_each_phase(name, expected):
    derivation = build_walkthrough(load_named_problem(name))
    assert [len(steps) for steps in derivation.phases.values()] == expected


def test_build_walkthrough_takes_either_kind_of_problem():
    assert build_walkthrough(load_named_problem("branching")).network.sizes == [1, 3, 2, 1]
    assert build_walkthrough(load_named_problem("graph")).network is None
    with pytest.raises(TypeError, match="problem must be"):
        build_walkthrough(Value(1))


def test_build_walkthrough_follows_the_given_sample():
    problem = load_named_problem("batch")
    assert build_walkthrough(problem, sample=1).training_step.sample == 1
    with pytest.raises(ValueError, match="sample"):
        build_walkthrough(problem, sample=99)
    with pytest.raises(ValueError, match="sample"):
        build_walkthrough(load_named_problem("graph"), sample=1)


def test_build_walkthrough_is_read_only_with_a_custom_function():
    model = MLP(1, [1, 1], lambda z: z * z, seed=0)
    cube = Value(27, [Value(3, label="x")], [27], "cube")
    assert build_walkthrough(create_network_problem(model, 1, 0, None)).is_read_only
    assert build_walkthrough(FunctionProblem(cube)).is_read_only
    assert not build_walkthrough(load_named_problem("branching")).is_read_only
    assert not build_walkthrough(load_named_problem("graph")).is_read_only


def test_explain_matches_pytorch(reference_network):
    expected = reference_network
    actual = explain(expected.model, expected.x, expected.y)
    assert actual.cost == approx(expected.cost, abs=1e-11)
    actual_layers = [*actual.z, *actual.a, *actual.delta, *actual.grad_w]
    expected_layers = [*expected.z, *expected.a, *expected.delta, *expected.grad_w]
    for actual_layer, expected_layer in zip(actual_layers, expected_layers, strict=True):
        assert np.array(actual_layer) == approx(np.array(expected_layer), abs=1e-11)
    assert actual.grad_b == (actual.delta if expected.biases else None)


def test_explain_changes_neither_model_nor_graph():
    model = MLP(2, [2, 1], seed=0)
    output = model([1, 2])
    output.backward()
    before = repr([output, *model.parameters()])
    assert str(explain(model, [3, 4], 1))
    assert str(explain(output))
    assert repr([output, *model.parameters()]) == before


def test_explain_saves_a_4_8_8_3_page_of_under_a_megabyte(tmp_path):
    path = tmp_path / "page.html"
    explain(MLP(4, [8, 8, 3], seed=0), [1, 2, 3, 4], [1, 0, 0]).save(path)
    assert path.stat().st_size < 960_000


@pytest.mark.parametrize("new_value", [5, -1])
def test_explain_rejects_a_graph_whose_input_has_changed(new_value):
    x = Value(2, label="x")
    f = x.log()
    x.data = new_value
    with pytest.raises(ValueError, match="x has changed"):
        explain(f)


class CustomMLP(MLP):
    def forward(self, x):
        return super().forward(x)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((MLP(2, [17, 1]), [1, 2], 0), {}, "16"),
        ((MLP(1, [1] * 9), 1, 0), {}, "8 layers"),
        ((sum(Value(number) for number in range(99)),), {}, "too large"),
        ((MLP(2, [1]), [1], 0), {}, r"\bx\b"),
        ((MLP(1, [1]), 1, float("nan")), {}, "finite"),
        ((MLP(1, [1]), 1, 0), {"lang": "fr"}, "lang"),
        ((MLP(1, [1]), 1, 0), {"index_order": "x"}, "index_order"),
        ((CustomMLP(1, [1]), 1, 0), {}, "CustomMLP"),
    ],
)
def test_explain_rejects_invalid_arguments(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        explain(*arguments, **options)
