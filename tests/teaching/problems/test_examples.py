from helpers.problems import PROBLEM_DIRECTORY
from micrograd_de import explain, load_problem
from micrograd_de.teaching.problems.examples import EXAMPLES


def test_create_mazur_problem_matches_the_problem_file():
    from_file = load_problem(PROBLEM_DIRECTORY / "mazur.toml")
    assert str(explain(EXAMPLES["mazur"]())) == str(explain(from_file))


def test_create_moons_problem_has_two_balanced_classes():
    problem = EXAMPLES["moons"]()
    is_lower = problem.Y[:, 0] == 1
    assert problem.X.shape == (200, 2)
    assert is_lower.sum() == 100
    assert problem.X[is_lower, 1].mean() < 0 < problem.X[~is_lower, 1].mean()
