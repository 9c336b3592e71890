"""Problems for the tests of exercises, and readers for the files of `exercise`."""

import html
import re
from pathlib import Path

from helpers.problems import PROBLEM_DIRECTORY
from micrograd_de import train

# One problem for each kind of sheet other than one step of a network
SHEET_KINDS = ["five-steps", "graph", "no-update", "online-momentum", "zigzag"]
ONE_STEP_PROBLEMS = ["mazur", "binary", "no-half", "softmax", "batch"]

# With five samples, batches of two or three end with a short one.
FIVE_SAMPLES = """x = [[1, 0.5], [-1, 2], [0.5, -1.5], [2, 1], [-0.5, -1]]
y = [1, 0, 1, 0.5, 0]
lr = 0.4
"""
SIGMOID_LAYERS = """
[[layer]]
activation = "sigmoid"
weights = [[0.3, -0.7], [0.9, 0.2]]
biases = [0.1, -0.4]

[[layer]]
activation = "sigmoid"
weights = [[1.2, -0.8]]
biases = [0.3]
"""
MINIBATCH_MOMENTUM = "batch_size = 2\nmomentum = 0.8\nnegative_delta = true"
BATCH_SETTINGS = [
    "batch_size = 2",
    MINIBATCH_MOMENTUM,
    'batch_size = 3\nreduction = "sum"\nmomentum = 0.5',
    "batch_size = 1\nnegative_delta = true",
    "batch_size = 9\nmomentum = 0.9",
]


def get_problem_path(name):
    return str(PROBLEM_DIRECTORY / f"{name}.toml")


def write_problem_file(text):
    """Write a problem into the working directory, and return its name."""
    Path("custom.toml").write_text(text, "utf-8")
    return "custom.toml"


def write_five_sample_problem(settings, threshold=False):
    layers = SIGMOID_LAYERS.replace("biases", "thresholds") if threshold else SIGMOID_LAYERS
    return write_problem_file(f"{FIVE_SAMPLES}{settings}\n{layers}")


def train_parameters(problem, epochs):
    """Return the parameters after `train`, neuron by neuron, with Θ if the problem has it."""
    model = problem.build_model()
    train(
        model,
        problem.X,
        problem.Y,
        problem.loss,
        problem.lr,
        epochs,
        shuffle=False,
        batch_size=problem.batch_size,
        reduction=problem.reduction,
        momentum=problem.momentum,
    )
    bias_sign = -1 if problem.threshold else 1
    parameters = []
    for layer in model.layers:
        for neuron in layer.neurons:
            parameters += [weight.data for weight in neuron.w]
            parameters.append(bias_sign * neuron.b.data)
    return parameters


def parse_number(text):
    return float(text.replace("−", "-"))


def find_numbers(text):
    return [parse_number(x) for x in re.findall(r"(?<![\w.])−?\d+(?:\.\d+)?", text)]


def strip_html(markup):
    """Return the text of `markup`, with each run of whitespace as one space."""
    markup = re.sub(r"(?s)<(style|script).*?</\1>", "", markup)
    text = html.unescape(re.sub("<.*?>", "", markup))
    return " ".join(text.replace("\u2060", "").split())


def read_output(name, directory="out"):
    return Path(directory, name).read_text("utf-8")


def read_all_outputs(directory="out"):
    return {path.name: path.read_text("utf-8") for path in Path(directory).iterdir()}


def read_solution_results(directory="out"):
    """Return the last number of each formula in solution.html, as text."""
    markup = read_output("solution.html", directory)
    formulas = re.findall(r'<div class="formula">(.*?)</div>', markup)
    return [re.findall("<mn>(.*?)</mn>", line)[-1].replace("−", "-") for line in formulas]


def read_step_cells(name):
    """Return each step's cells, across all the tables that a wide one is split into."""
    cells_by_label = {}
    for row in read_output(name).split("<tr")[1:]:
        cells = [*map(strip_html, re.findall("(?s)<t[dh][^>]*>(.*?)</t[dh]>", row))]
        if cells and re.fullmatch(r"(step|Schritt) \d+", cells[0]):
            cells_by_label.setdefault(cells[0], []).extend(cells[1:])
    return list(cells_by_label.values())


def read_step_numbers(name="solution.html"):
    """Return each step's numbers, without the cells that are blank or do not apply."""
    return [
        [parse_number(cell) for cell in row if cell not in ("", "—")]
        for row in read_step_cells(name)
    ]


def parse_text_steps(text):
    """Return the numbers in each row of a text walkthrough's table of steps."""
    numbers_by_step = {}
    for step, row in re.findall(r"(?m)^ +step +(\d+) (.*)", text):
        numbers_by_step.setdefault(step, []).extend(find_numbers(row))
    return list(numbers_by_step.values())
