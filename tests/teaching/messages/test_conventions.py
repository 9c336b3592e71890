import re

import pytest
from pytest import approx

from helpers.calculator import calculate
from helpers.problems import generate_problem
from micrograd_de import MLP, explain
from micrograd_de.common.localization import LocalizedText
from micrograd_de.teaching.messages.conventions import (
    describe_conventions,
    describe_definitions,
    format_neuron_message,
)
from micrograd_de.teaching.problems.definitions import create_network_problem
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations
from micrograd_de.training.loss_specs import LOSS_SPECS


def create_network(sizes, activation="tanh", bias=True, sample_count=1, **settings):
    model = MLP(sizes[0], sizes[1:], activation, bias=bias, seed=0)
    X = [[1] * sizes[0]] * sample_count
    Y = [[0] * sizes[-1]] * sample_count
    return NetworkEquations(create_network_problem(model, X, Y, None, **settings))


@pytest.mark.parametrize(
    ("sizes", "index_order", "expected"),
    [
        ([1, 1, 1], "source-first", "An index is the layer."),
        ([1, 1, 2], "source-first", "w²₁₂ is in layer 2, from source 1 to target 2."),
        ([2, 1], "source-first", "w¹₂₁ is in layer 1, from source 2 to target 1."),
        ([2, 1], "target-first", "w¹₁₂ is in layer 1, from source 2 to target 1."),
    ],
)
def test_describe_conventions_shows_the_index_order(sizes, index_order, expected):
    indices, _ = describe_conventions(create_network(sizes, index_order=index_order))
    assert indices.en.endswith(expected)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "Bias b: z = Σ w·a + b. Activation: tanh, id."),
        ({"bias": False, "threshold": True}, "No biases: z = Σ w·a."),
        ({"threshold": True}, "Θ = −b"),
        ({"activation": "linear", "negative_delta": True}, "Activation: id. δ = −∂C/∂z."),
    ],
)
def test_describe_conventions_states_bias_activations_and_sign(options, expected):
    _, neuron = describe_conventions(create_network([2, 2, 1], **options))
    assert expected in neuron.en


def test_describe_definitions_has_only_the_sentences_that_apply():
    sentences = ["E is the mean", "relu(z) = max(0, z).", "2 at a time", "square brackets"]
    plain = describe_definitions(create_network([2, 2, 1])).en
    assert not any(sentence in plain for sentence in sentences)
    network = create_network([2, 2, 2, 1], "relu", sample_count=3, batch_size=2)
    full = describe_definitions(network).en
    assert [full.count(sentence) for sentence in sentences] == [1, 1, 1, 1]
    assert "relu" not in describe_definitions(network, with_activations=False).en


@pytest.mark.parametrize("loss", LOSS_SPECS)
def test_describe_definitions_states_the_cost_that_is_computed(loss):
    problem = generate_problem(loss, "tanh", seed=0, sizes=[2, 3])
    walkthrough = explain(problem, problem.X[:1], problem.Y[:1])
    definitions = describe_definitions(NetworkEquations(problem)).en
    factor, summand = re.search("C = (.*?)Σ (.*?), and the error", definitions).groups()
    summand = summand.replace("ln a", "ln(a)").replace("²", "^2")
    summand = re.sub(r"(?<=[y)]) ln", " · ln", summand)

    total = 0
    for a, y in zip(walkthrough.a[-1], problem.Y[0].tolist()):
        with_output = re.sub(r"\ba\b", f"({a})", summand)
        total += calculate(re.sub(r"\by\b", f"({y})", with_output))
    assert {"": 1, "−": -1, "½ ": 0.5}[factor] * total == approx(walkthrough.cost)


def test_format_neuron_message_counts_from_one():
    message = LocalizedText("{l} {j} {z} {a} {sign}{delta} {n}", "")
    network = create_network([2, 3, 1], negative_delta=True)
    assert format_neuron_message(message, network, 0, 2, n=7).en == "1 3 z¹₃ a¹₃ −δ¹₃ 7"
