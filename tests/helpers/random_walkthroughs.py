"""Seeded walkthroughs whose numbers stress the rounding of formulas."""

import random
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest

from helpers.problems import create_typed_problem
from micrograd_de import MLP, Value, explain
from micrograd_de.teaching.problems.expression_functions import UNARY_FUNCTIONS
from micrograd_de.training.loss_specs import LOSS_SPECS

NUMBER_SAMPLERS = {
    "ordinary": lambda rng: round(rng.uniform(-2, 2), rng.choice([1, 2, 12])),
    "nondifferentiable": lambda rng: rng.randint(-9, 9) / 10,
    "saturated": lambda rng: rng.choice([-20, -8, -3, 0.5, 1, 2, 6, 12.5, 20]),
    "huge": lambda rng: rng.choice([1, -2, 0.3, 1e15, -1e15, 123456.789, 7e8, 1e30]),
    "tiny": lambda rng: rng.choice([1, -2, 0.3, 1e-15, -3e-9, 0.00004, 1.0000001, 1e-30]),
}
# None of these has a derivative where y = 3x.
NONDIFFERENTIABLE_EXPRESSIONS = [
    "relu(x*3 - y)",
    "max(x*3, y)",
    "min(x + x + x, y)",
    "abs(y - 3*x)",
    "step(y - x*3)*x",
    "sqrt(abs(x*3 - y))",
]
TEMPLATES = [
    *["({} + {})", "({} - {})", "({}*{})", "({}/{})", "max({}, {})", "({})^2", "({})^3"],
    *["relu({})", "abs({})", "tanh({})", "sigmoid({})", "exp({})", "ln({})", "sqrt({})"],
]
VALUE_FUNCTIONS = {**UNARY_FUNCTIONS, "max": max, "min": min}
ATTEMPTS_PER_WALKTHROUGH = 5


def create_neuron(weights, bias, activation):
    return MLP.from_weights([[weights]], [[bias]], activation, activation)


def explain_random_network(regime, rng):
    def sample_array(*shape):
        numbers = [NUMBER_SAMPLERS[regime](rng) for _ in range(np.prod(shape))]
        return np.reshape(numbers, shape)

    loss_name = rng.choice(sorted(LOSS_SPECS))
    loss_spec = LOSS_SPECS[loss_name]
    sizes = [rng.randint(1, 2) for _ in range(rng.randint(2, 3))]
    if loss_spec.has_classes:
        sizes[-1] += 1
    activations = ["sigmoid", "tanh", "relu", "linear"]
    if regime == "nondifferentiable":
        activations = ["relu", "relu", "step"]
    activation = rng.choice(activations)

    weights = [sample_array(rows, columns).tolist() for columns, rows in pairwise(sizes)]
    biases = [sample_array(size).tolist() for size in sizes[1:]]
    X = sample_array(rng.choice([1, 1, 3]), sizes[0])
    if regime == "nondifferentiable":  # by hand, the first layer's z are 0
        biases[0] = np.round(-np.array(weights[0]) @ X[0], 2).tolist()
    output = "linear" if loss_spec.output_activation else activation
    labels = [-1, 1] if loss_name == "hinge" else [0, 1]
    target_count = 1 if loss_spec.has_classes else sizes[-1]
    return explain(
        MLP.from_weights(weights, biases, activation, output),
        X.tolist(),
        [rng.choices(labels, k=target_count) for _ in X],
        loss=loss_spec.loss,
        lr=0.1,
        threshold=rng.random() < 0.3,
        negative_delta=rng.random() < 0.3,
    )


def explain_random_typed_expression(regime, rng):
    return explain(_generate_function_problem(regime, rng))


def explain_random_value_graph(regime, rng):
    """Return the walkthrough of a graph in which the engine has done every sum."""
    problem = _generate_function_problem(regime, rng)
    inputs = {name: Value(number, label=name) for name, number in problem.at.items()}
    return explain(eval(problem.text.replace("^", "**"), VALUE_FUNCTIONS | inputs))


def generate_walkthroughs(explain_random, regime, count):
    """Return `count` walkthroughs. An undefined or overflowing problem is drawn again."""
    rng = random.Random(f"{explain_random.__name__} {regime}")
    walkthroughs = []
    for _ in range(ATTEMPTS_PER_WALKTHROUGH * count):
        try:
            walkthroughs.append(explain_random(regime, rng))
        except ValueError, ArithmeticError:
            continue
        if len(walkthroughs) == count:
            return walkthroughs
    pytest.fail(f"only {len(walkthroughs)} of {count} random problems were accepted")


def _generate_function_problem(regime, rng):
    x = NUMBER_SAMPLERS[regime](rng)
    if regime == "nondifferentiable":
        text = rng.choice(NONDIFFERENTIABLE_EXPRESSIONS)
        y = float(3 * Decimal(str(x)))
    else:
        text = f"{_generate_formula(rng, depth=2)}*x + y"
        y = NUMBER_SAMPLERS[regime](rng)
    return create_typed_problem(text, {"x": x, "y": y}, steps=0)


def _generate_formula(rng, depth):
    if depth == 0:
        return rng.choice("xy")
    template = rng.choice(TEMPLATES)
    first = _generate_formula(rng, depth - 1)
    second = _generate_formula(rng, rng.randrange(depth))
    return template.format(first, second)
