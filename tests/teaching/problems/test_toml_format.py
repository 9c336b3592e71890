import re

import pytest

from helpers.problems import PROBLEM_DIRECTORY, generate_problem, load_named_problem
from micrograd_de import explain, load_problem
from micrograd_de.teaching.problems.toml_format import serialize_problem
from micrograd_de.training.loss_specs import LOSS_SPECS


@pytest.fixture
def load_edited_problem(tmp_path):
    """Load the problem file `name`, with `old` replaced by `new` in its text."""

    def load(name, old, new):
        text = (PROBLEM_DIRECTORY / f"{name}.toml").read_text("utf-8")
        assert old in text
        path = tmp_path / "edited.toml"
        path.write_bytes(text.replace(old, new).encode())
        return load_problem(path)

    return load


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("mazur", "# The", "\ufeff# The"),
        ("mazur", "\n", "\r\n"),
        ("mazur", "= ", "=\xa0"),
        ("batch", "-", "−"),
        ("mazur", '"sigmoid"', '"Sigmoid"'),
        ("binary", '"relu"', '"ReLU"'),
        ("binary", "binary_cross_entropy", "Binary cross-entropy"),
        ("no-half", "x = [4]", "x = 4"),
        ("softmax", "y = [0, 0, 1]", "y = 2"),
        ("softmax", "y = [0, 0, 1]", "y = [2]"),
        ("batch", "[[-5], [-6]]", "[-5, -6]"),
    ],
)
def test_load_problem_accepts_equivalent_spelling(load_edited_problem, name, old, new):
    edited = load_edited_problem(name, old, new)
    assert str(explain(edited)) == str(explain(load_named_problem(name)))


def test_load_problem_accepts_biases_in_some_layers_only(load_edited_problem):
    walkthrough = explain(load_edited_problem("batch", "biases = [1]\n", ""))
    assert walkthrough.grad_b == [[-1, 4], []]
    assert "b¹₁ ←" in str(walkthrough)
    assert "b²₁" not in str(walkthrough)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("mazur", "weights = [[0.40", "wieghts = [[0.40", "layer 2, the key 'wieghts'"),
        ("mazur", "weights = [[0.40", "wieghts = [[0.40", "write weights"),
        ("mazur", "lr =", "learning_rate =", "'learning_rate' is unknown"),
        ("mazur", "y = [0.01, 0.99]", "", "y is required"),
        ("mazur", "y = [0.01, 0.99]", "y = []", "y must contain numbers"),
        ("binary", 'activation = "relu"', "", "layer 1, activation is required"),
        ("mazur", "[0.25, 0.30]", "[0.25]", "layer 1, row 2 of weights"),
        ("binary", "[[-1, 1, 0], [-1, 0, 0]]", "[[-1, -1], [1, 0], [0, 0]]", "swapped"),
        ("batch", "[[1, -2]]", "[[1, 1, -2]]", "contains its bias"),
        ("batch", "[[1, -2]]", "[1, -2]", "layer 2, weights must have one row"),
        ("mazur", "lr = 0.5", "lr = .5", "'lr = .5'"),
        ("mazur", "lr = 0.5", "lr = 0,5", "'lr = 0,5'"),
        ("no-half", "x = [4]", "x = [0,5]", "2 number(s), one for each number in x"),
        ("no-half", "y = [0]", "y = [0,5]", "y must match the outputs"),
        ("batch", "biases = [1]", "biases = [1, 2]", "biases must have 1 number"),
        ("batch", "biases = [1]", "biases = [1]\nthresholds = [1]", "got both"),
        ("batch", "biases = [1]", "thresholds = [1]", "the same in every layer"),
        ("batch", "biases = [1]", "biases = [1]\nloss = 'hinge'", "loss must stand above"),
        ("softmax", '"relu"', '"softmax"', "layer 1, activation must not be softmax"),
        ("softmax", 'loss = "cross_entropy"', "", "requires the loss cross_entropy"),
        ("binary", '"sigmoid"', '"tanh"', "must be sigmoid or linear"),
        ("mazur", "0.45", '"0.45"', 'entry of weights must be a number, got "0.45"'),
        ("mazur", "0.05", "nan", "entry of x must be a finite number, got nan"),
        ("mazur", "lr = 0.5", "lr = nan", "lr must be a finite"),
        ("mazur", "lr = 0.5", "lr = true", "lr must be a number, got true"),
        ("mazur", "= true", '= "no"', 'fixed_biases must be true or false, got "no"'),
        ("batch", "[1, 3]]", "[1]]", "row 1 of x"),
        ("zigzag", "x = 2", 'x = "2"', "at.x must be a number"),
        ("zigzag", "lr =", "batch_size = 1\nlr =", "a function or a network"),
        ("mazur", "# The", "#" * 200_000, "at most 200 kB"),
        ("mazur", "0.05", "[" * 5000, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_load_problem_names_the_fault(load_edited_problem, name, old, new, message):
    with pytest.raises(ValueError, match=rf"edited\.toml: .*{re.escape(message)}"):
        load_edited_problem(name, old, new)


@pytest.mark.parametrize("loss_name", LOSS_SPECS)
def test_serialize_problem_round_trips(tmp_path, loss_name):
    path = tmp_path / "problem.toml"
    for seed in range(6):
        problem = generate_problem(loss_name, "tanh", seed)
        path.write_text(serialize_problem(problem))
        reloaded = explain(load_problem(path), index_order=problem.index_order)
        assert str(reloaded) == str(explain(problem))


def test_serialize_problem_keeps_the_text_that_sheet_ids_hash(tmp_path):
    text = (
        'x = [[1.0], [2.0]]\ny = [[2.0], [3.0]]\nloss = "squared_error"\nlr = 1.0\n'
        'reduction = "sum"\nfixed_biases = false\nsteps = 4\nmomentum = 0.5\n'
        "batch_size = 1\nnegative_delta = true\n"
        '\n[[layer]]\nactivation = "linear"\nweights = [[0.5]]\nthresholds = [0.0]\n'
    )
    path = tmp_path / "problem.toml"
    path.write_text(text)
    assert serialize_problem(load_problem(path)) == text
