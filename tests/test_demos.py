"""Each demo runs from another directory, and prints the result that it teaches."""

import ast
import json
import math
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image
from pytest import approx

import micrograd_de

DEMO_DIRECTORY = Path(__file__).parent.parent / "demos"
DEMO_PATHS = sorted(DEMO_DIRECTORY.glob("*.py"))
NUMBER_PATTERN = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")
OUTPUT_FILE_PATTERN = re.compile(r"\d\d-[\w-]+\.\w+")


@dataclass
class DemoOutput:
    """The text that a demo printed."""

    text: str

    def find_numbers(self, prefix):
        """Return the numbers after `prefix`, from all lines that start with it."""
        remainders = re.findall(rf"^ *{re.escape(prefix)}(.*)", self.text, re.MULTILINE)
        assert remainders, f"no line starts with {prefix!r}:\n{self.text}"
        return [float(number) for number in NUMBER_PATTERN.findall(" ".join(remainders))]


@pytest.fixture
def run_demo(tmp_path):
    """Run a demo by its name, and check that it reports exactly the files that it wrote."""

    def run_script(name):
        (script,) = DEMO_DIRECTORY.glob(f"??_{name}.py")
        env = {**os.environ, "PYTHONIOENCODING": "cp1252"}  # as in a pipe on Windows
        text = subprocess.check_output(
            [sys.executable, script], cwd=tmp_path, env=env, encoding="ascii"
        )
        reported_files = set(OUTPUT_FILE_PATTERN.findall(text))
        assert reported_files == {path.name for path in tmp_path.iterdir()}
        return DemoOutput(text)

    return run_script


@pytest.mark.parametrize("path", DEMO_PATHS, ids=lambda path: path.stem)
def test_demo_imports_only_public_names(path):
    imported_names = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("micrograd_de"):
            imported_names.update(alias.name for alias in node.names)
    assert imported_names
    assert imported_names <= {*micrograd_de.__all__, "make_spiral"}


def test_chain_rule_demo_gives_one_gradient_by_three_methods(run_demo):
    output = run_demo("chain_rule")
    assert output.find_numbers("by hand") == [-0.16214]
    assert output.find_numbers("backward()") == [-0.16214]
    assert output.find_numbers("finite difference") == [-0.16214]


def test_order_demo_shows_recursion_to_be_wrong_or_exponential(run_demo):
    output = run_demo("why_order_matters")
    assert output.find_numbers("without sorting") != [39]
    assert output.find_numbers("sum over paths") == [39]
    assert output.find_numbers("topological order") == [39]
    assert output.find_numbers("20 ") == [2**21 - 2, 40]


def test_lecture_demo_prints_lecture_gradients_and_deltas(run_demo):
    output = run_demo("lecture_networks")
    blue, red, green, x, gradient = output.find_numbers("dC/dw1")
    assert gradient == 0.011
    assert blue * red * green * x == approx(gradient, abs=1e-4)
    assert output.find_numbers("dC/dw2") == [blue, red, 0.6792, -0.0229]
    assert output.find_numbers("3 ") == [0.1478, 0.0626, -0.0348, 0.0276, -0.0216, -0.0006]


def test_efficiency_demo_counts_grow_exponentially_quadratically_and_linearly(run_demo):
    output = run_demo("why_it_is_efficient")
    rows = [output.find_numbers(f"{depth} layers") for depth in (6, 8, 10)]
    paths, forward, reverse = zip(*rows)
    assert paths[2] > 9 * paths[1] > 81 * paths[0]
    assert 0 < forward[1] - forward[0] < forward[2] - forward[1] < forward[1]
    assert reverse[2] - reverse[1] == reverse[1] - reverse[0] > 0
    assert paths[2] > 10 * forward[2] > 100 * reverse[2]
    assert output.find_numbers("largest difference")[0] < 1e-12


def test_forward_mode_demo_matches_reverse_mode(run_demo):
    output = run_demo("forward_mode")
    da_dz = 1 / math.cosh(0.5) ** 2  # z = −3·2 + 6.5
    expected = approx([2 * da_dz, -3 * da_dz, da_dz], abs=1e-6)
    assert output.find_numbers("forward pass") == expected
    assert output.find_numbers("backward pass") == expected
    assert output.text.count("forward pass") == 3
    assert output.text.count("backward pass") == 1


def test_gradient_descent_demo_compares_learning_rates_and_minima(run_demo):
    output = run_demo("gradient_descent")
    assert output.find_numbers("lr right")[0] < 0.01
    assert output.find_numbers("lr too small")[0] > 1
    assert output.find_numbers("lr too large")[0] > 0.1
    assert output.find_numbers("a local minimum")[0] == approx(0.6, abs=0.01)
    coordinate_descent_cost = output.find_numbers("one at a time")[0]
    assert output.find_numbers("all at once")[0] < coordinate_descent_cost / 3


def test_step_demo_trains_only_with_sigmoid(run_demo):
    output = run_demo("step_against_sigmoid")
    assert output.find_numbers("largest derivative of the step") == [0]
    assert output.find_numbers("largest derivative of the sigmoid") == [0.25]
    assert output.find_numbers("step") == [0, 13]
    assert output.find_numbers("sigmoid") == [13, 13]
    assert output.find_numbers("thresholds")[:4] == [0.5, 0.5, 0.5, 0.5]  # Θ, not b
    assert output.find_numbers("4 of 4 rows correct") == approx([0, 1, 1, 0], abs=0.1)


@pytest.mark.slow
def test_batch_size_demo_takes_more_and_noisier_steps_with_small_batches(
    run_demo, tmp_path
):
    output = run_demo("batch_size")
    rows = [
        output.find_numbers(name) for name in ("one sample", "mini-batch", "full batch")
    ]
    step_counts, _, accuracies, increase_counts = zip(*rows)
    assert step_counts == (16000, 1600, 80)
    assert min(accuracies[:2]) > 95 > accuracies[2]
    assert increase_counts[0] > increase_counts[1] > increase_counts[2] == 0
    (animation_path,) = tmp_path.glob("*.gif")
    with Image.open(animation_path) as animation:
        assert animation.n_frames > 10


def test_gradient_flow_demo_shows_vanishing_gradients_and_dead_neurons(run_demo):
    output = run_demo("gradient_flow")
    (first_gradient,) = output.find_numbers("mean |grad| in the first layer")
    (last_gradient,) = output.find_numbers("mean |grad| in the last layer")
    assert first_gradient < 1e-3 * last_gradient
    (initial_dead_count,) = output.find_numbers("dead neurons at the start")
    (final_dead_count,) = output.find_numbers("dead neurons after")
    assert final_dead_count > 3 * initial_dead_count


def test_vanishing_demo_shrinks_delta_only_with_sigmoid(run_demo):
    output = run_demo("vanishing_gradients")
    assert output.find_numbers("sigmoid")[2] < 1e-3
    assert output.find_numbers("tanh")[2] > 0.3
    assert output.find_numbers("relu")[2] > 0.3


@pytest.mark.slow
def test_digits_demo_reaches_same_weights_on_both_backends(run_demo):
    output = run_demo("digits")
    assert output.find_numbers("scalar")
    assert output.find_numbers("matrix")
    assert output.find_numbers("largest difference")[0] < 1e-10
    (accuracy,) = output.find_numbers("test accuracy")
    assert accuracy > 95
    test_sample_count = 450
    error_count = round(test_sample_count * (1 - accuracy / 100))
    assert len(output.find_numbers("misclassified")) == 2 * error_count


def test_custom_loop_demo_learns_xor(run_demo):
    output = run_demo("custom_loop")
    assert output.find_numbers("output")[::4] == approx([0, 1, 1, 0], abs=0.01)
    assert output.find_numbers("epoch 300")[0] < 1e-4 < output.find_numbers("epoch   0")[0]


def test_neuron_surface_demo_converges_to_exact_fit(run_demo):
    output = run_demo("neuron_surface")
    w = math.log(9) / 1.5  # σ(1.5 w) = 0.9, with Θ = w/2
    assert output.find_numbers("end") == approx([w, w / 2, 0], abs=0.03)


def test_newton_demo_divides_derivative_by_curvature(run_demo):
    output = run_demo("newton")
    derivative = math.exp(2) - 2
    curvature = math.exp(2)
    printed_derivatives = output.find_numbers("derivative and curvature")
    assert printed_derivatives == approx([derivative, curvature], abs=1e-4)
    assert output.find_numbers("gradient")[0] == approx(2 - 0.05 * derivative, abs=1e-4)
    assert output.find_numbers("Newton")[0] == approx(2 - derivative / curvature, abs=1e-4)


@pytest.mark.slow
def test_learning_rate_demo_shows_slow_unstable_and_diverging_runs(run_demo):
    output = run_demo("learning_rate")
    rows = [output.find_numbers(f"lr {lr}:") for lr in (0.01, 0.2, 0.3, 0.5)]
    final_costs, increase_counts = zip(*rows)
    assert final_costs[0] > 3 * final_costs[1]
    assert increase_counts[:2] == (0, 0)
    assert increase_counts[2] > 10
    assert final_costs[2] < 0.1
    assert final_costs[3] > 1e10
    assert "FloatingPointError" in output.text


@pytest.mark.slow
def test_optimizers_demo_fits_spiral_with_momentum_and_adam(run_demo):
    output = run_demo("optimizers")
    sgd_cost = min(output.find_numbers("SGD"))
    for name in ["momentum", "Adam"]:
        assert min(output.find_numbers(name)) < sgd_cost / 10
        _, accuracy = output.find_numbers(f"best {name}")
        assert accuracy == 100


def test_overfitting_demo_lowers_validation_cost_with_weight_decay(run_demo):
    output = run_demo("overfitting")
    assert {25, 140} <= set(output.find_numbers("natural units"))
    training_cost, validation_cost, min_validation_cost = output.find_numbers("0.00 ")
    assert validation_cost > 1.1 * min_validation_cost
    regularized_training_cost, regularized_validation_cost, _ = output.find_numbers("0.01 ")
    assert regularized_training_cost > 3 * training_cost
    assert regularized_validation_cost < min_validation_cost


@pytest.mark.slow
def test_rnn_demo_learns_to_generate_text(run_demo):
    output = run_demo("character_rnn")
    untrained_line, trained_line = output.text.splitlines()[:2]
    assert "hello" not in untrained_line
    assert trained_line.endswith(" hello world! hello world! hello world!")
    initial_cost, final_cost = output.find_numbers("cost")
    assert final_cost < 0.05 < 2 < initial_cost


def test_gallery_links_every_demo():
    page = (DEMO_DIRECTORY.parent / "docs/demos.md").read_text("utf-8")
    linked_names = re.findall(r"^## .*\(\.\./demos/(.*)\)$", page, re.MULTILINE)
    assert linked_names == [path.name for path in DEMO_PATHS]


@pytest.mark.slow
def test_notebook_displays_each_result_inline(tmp_path):
    executable = Path(sys.executable).parent / "jupyter-execute"
    command = [executable, DEMO_DIRECTORY / "tour.ipynb", "--output", tmp_path / "run"]
    subprocess.run(command, check=True, env={**os.environ, "IPYTHONDIR": str(tmp_path)})
    cells = json.loads((tmp_path / "run.ipynb").read_text("utf-8"))["cells"]
    outputs = [*cell.get("outputs", []) for cell in cells]
    # Each output also has text/plain, which sorts after the richer MIME types.
    mime_types = [min(output["data"]) for output in outputs if "data" in output]
    assert mime_types == [
        "text/plain",
        "image/svg+xml",
        "text/html",
        "text/html",
        "image/svg+xml",
        "text/plain",
        "image/png",
        "image/png",
    ]
