"""Seeded random problems, sample expressions and labels, and the files in data/problems."""

import random
from pathlib import Path

from micrograd_de import MLP, load_problem
from micrograd_de.teaching.problems.definitions import (
    FunctionProblem,
    create_function_problem,
    create_network_problem,
)
from micrograd_de.teaching.problems.examples import EXAMPLES
from micrograd_de.teaching.symbolic.expression_equations import ExpressionEquations
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations
from micrograd_de.teaching.symbolic.training_step import evaluate_network
from micrograd_de.training.loss_specs import LOSS_SPECS

PROBLEM_DIRECTORY = Path(__file__).parents[1] / "data" / "problems"
# Together these contain every operation.
EXPRESSIONS = [
    "q = x^y - ln(y^2)/-y; f = exp(q/9)*sin(q) + cos(x)*sqrt(x)",
    "max(x, y)*min(x, y, 0.5) + abs(x - y) + relu(y - 1) + step(x)*tanh(y)/sigmoid(x)",
    "x^3 + x^-1.5 + 2^y + x^1*y^0 + x*x",
]
# Labels with characters that are special in HTML, LaTeX, DOT or JavaScript
LABELS = ["w_{1}", "x<0", "w\\", "</script><b>", "<!--", "δ", "$&%#~^", "--", "\\input{a}"]
LABELS += ['"a', "[x]", "x²₁³′", "日本", "ä", "__proto__"]
# The same labels as a formula shows them
NAMES = [f"({label})" if set(label) & set("-/^") else label for label in LABELS]


def load_named_problem(name):
    """Return the built-in example `name`, or else the problem file of that name."""
    if name in EXAMPLES:
        return EXAMPLES[name]()
    return load_problem(PROBLEM_DIRECTORY / f"{name}.toml")


def create_typed_problem(text, point, **options):
    """Return the typed expression `text` at `point`, a dict from name to number."""
    assignments = [f"{name}={number!r}" for name, number in point.items()]
    return create_function_problem(text, assignments, **options)


def build_expression(text, **point):
    """Return the output Value of the expression `text`."""
    return create_typed_problem(text, point).f


def evaluate_expression(value, **options):
    """Return the training step of the graph behind `value`."""
    return ExpressionEquations(FunctionProblem(value, **options)).training_step


def generate_problem(loss_name, activation, seed, sizes=None):
    """Return a random network problem. `seed` also cycles through the conventions."""
    rng = random.Random(f"{loss_name} {activation} {seed}")
    loss_spec = LOSS_SPECS[loss_name]
    sizes = list(sizes or [rng.randint(1, 3) for _ in range(rng.randint(2, 4))])
    if loss_spec.has_classes:
        sizes[-1] = max(sizes[-1], 2)
    output = "linear" if loss_spec.output_activation else activation
    model = MLP(sizes[0], sizes[1:], activation, output, bias=seed % 3 > 0)
    for parameter in model.parameters():
        parameter.data = rng.uniform(-1.5, 1.5)

    sample_count = rng.choice([1, 1, 2, 6])
    X = [[rng.uniform(-2, 2) for _ in range(sizes[0])] for _ in range(sample_count)]
    reduction = rng.choice(["mean", "sum"])
    index_order = rng.choice(["source-first", "target-first"])
    Y = [_generate_target(rng, loss_name, sizes[-1]) for _ in range(sample_count)]
    return create_network_problem(
        model,
        X,
        Y,
        loss_spec.loss,
        lr=0.05,
        reduction=reduction,
        index_order=index_order,
        negative_delta=seed % 2 == 1,
        threshold=seed % 3 == 2,
    )


def generate_evaluated_networks(loss_name, activation):
    """Yield the equations and the first step of seven random problems, the last a chain."""
    for seed in range(7):
        sizes = [1, 1, 1, 1] if seed == 6 else None
        network = NetworkEquations(generate_problem(loss_name, activation, seed, sizes))
        yield network, evaluate_network(network)


def _generate_target(rng, loss_name, output_count):
    if loss_name == "cross_entropy":
        return [rng.randrange(output_count)]
    if loss_name == "hinge":
        return [rng.choice([-1, 1]) for _ in range(output_count)]
    return [rng.random() for _ in range(output_count)]
