"""The practice page's grading, on simulated students and on answers worked by hand."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from helpers.exercises import get_problem_path
from helpers.grading import (
    BIAS_SHEET,
    RoundingPolicy,
    get_grade,
    get_mistakes,
    grade_submissions,
    load_practice_sheet,
    sample_policy,
    simulate_student,
)
from helpers.problems import PROBLEM_DIRECTORY
from micrograd_de.teaching.messages.mistakes import MISTAKE_MESSAGES, Mistake

PROBLEM_SHEETS = [
    f"--problem {get_problem_path(path.stem)}"
    for path in sorted(PROBLEM_DIRECTORY.iterdir())
]
SHEETS = [
    BIAS_SHEET,
    "--layers 2,2,1 --bias --seed 4",
    "--seed 2",
    "--layers 2,2,2 --threshold --negative-delta",
    "--layers 2,3,1 --bias --activation tanh",
    "--layers 2,2,2 --activation relu --output sigmoid --loss squared_error",
    "--layers 2,2,3 --loss cross_entropy --bias",
    "--layers 3,3,1 --loss binary_cross_entropy --activation tanh",
    "--layers 2,3,2 --integers --bias",
    "--layers 2,2,1 --steps 2 --momentum 0.5",
    "sigmoid(x*y)+ln(x)/y x=1.3 y=0.7",
    *PROBLEM_SHEETS,
]
RANDOM_SHEET_KINDS = [
    "",
    "--layers 2,2,2 --threshold",
    "--layers 2,3,1 --bias --activation tanh",
    "--layers 2,2,2 --activation relu --output sigmoid --loss squared_error",
    "--layers 2,2,3 --loss cross_entropy --bias",
    "--layers 3,3,1 --loss binary_cross_entropy --activation tanh --index-order target-first",
    "--layers 2,3,2 --integers --bias",
]
ERROR_GRADES = ("incorrect", "known_mistake", "invalid")


def list_mistakes(sheet):
    return [
        (question["key"], mistake["name"], mistake["term"])
        for question in sheet["questions"]
        for mistake in question["mistakes"]
    ]


def test_mistake_messages_cover_every_mistake():
    assert set(MISTAKE_MESSAGES) == set(Mistake)


@pytest.mark.slow
def test_grading_never_blames_students_without_mistakes():
    rng = random.Random(0)
    grade_counts = Counter()
    blamed = []
    student_count = 0
    for options in SHEETS:
        sheet = load_practice_sheet(options)
        policies = [sample_policy(rng) for _ in range(60)]
        submissions = [simulate_student(sheet, policy, rng) for policy in policies]
        student_count += len(submissions)
        results = grade_submissions(sheet, submissions)
        for policy, answers, feedback in zip(policies, submissions, results):
            for key, result in feedback.items():
                grade_counts[result["grade"]] += 1
                if result["grade"] in ERROR_GRADES:
                    blamed.append((options, policy, key, answers[key], result))
    assert blamed == []
    assert student_count > 1000
    assert grade_counts["correct"] > 0.8 * grade_counts.total()


@pytest.mark.parametrize("options", SHEETS)
def test_grading_accepts_four_decimals_under_every_policy(options):
    rng = random.Random(1)
    sheet = load_practice_sheet(options)
    policies = [sample_policy(rng, [(4,)]) for _ in range(12)]
    submissions = [simulate_student(sheet, policy, rng) for policy in policies]
    for feedback in grade_submissions(sheet, submissions):
        assert len(feedback) == len(sheet["questions"])
        assert {result["grade"] for result in feedback.values()} == {"correct"}


@pytest.mark.slow
@pytest.mark.parametrize("decimals", [4, 3, 2])
def test_grading_rejects_answers_beyond_rounding_error(decimals):
    """Each answer lies outside the range of 21 students, by twice its width and 5 units."""
    rng = random.Random(decimals)
    accepted = []
    for options in SHEETS:
        sheet = load_practice_sheet(options)
        policies = [RoundingPolicy((decimals,))]
        policies += [sample_policy(rng, [(decimals,)]) for _ in range(20)]
        students = [simulate_student(sheet, policy, rng) for policy in policies]
        outliers = {}
        for key in students[0]:
            numbers = [Decimal(answers[key]) for answers in students if key in answers]
            margin = 2 * (max(numbers) - min(numbers)) + 5 * Decimal(10) ** -decimals
            outliers[key] = (
                f"{rng.choice([min(numbers) - margin, max(numbers) + margin]):f}"
            )
        submissions = [students[0] | {key: text} for key, text in outliers.items()]
        for key, feedback in zip(outliers, grade_submissions(sheet, submissions)):
            if feedback[key]["grade"] == "correct":
                accepted.append((options, key, outliers[key], students[0][key]))
    assert accepted == []


@pytest.mark.slow
def test_grading_names_injected_mistakes_under_every_policy():
    rng = random.Random(2)
    outcomes = []
    for options in SHEETS:
        sheet = load_practice_sheet(options)
        mistakes = list_mistakes(sheet)
        injected = []
        submissions = []
        for key, name, term in rng.sample(mistakes, min(len(mistakes), 30)):
            policy = sample_policy(rng, [(3,), (4,), (3, 4)])
            seed = rng.random()
            correct = simulate_student(sheet, policy, random.Random(seed))
            answers = simulate_student(sheet, policy, random.Random(seed), {key: term})
            if key in answers and abs(float(answers[key]) - float(correct[key])) > 0.005:
                injected.append((key, name))
                submissions.append(answers)
        for (key, name), feedback in zip(injected, grade_submissions(sheet, submissions)):
            outcomes.append(name in feedback[key]["mistakes"])
    assert len(outcomes) > 400
    assert sum(outcomes) >= 0.95 * len(outcomes)


def inject_every_mistake(sheet):
    """Return (name, is_named) for each mistake that changes its answer.

    The student follows the rounding rule, so no other answer may be blamed.
    """
    rng = random.Random(0)
    correct = simulate_student(sheet, RoundingPolicy(), rng)
    injected = []
    submissions = [correct]
    for key, name, term in list_mistakes(sheet):
        answers = simulate_student(sheet, RoundingPolicy(), rng, {key: term})
        if key in answers and Decimal(answers[key]) != Decimal(correct[key]):
            injected.append((key, name))
            submissions.append(answers)
    baseline, *results = grade_submissions(sheet, submissions)
    assert {result["grade"] for result in baseline.values()} == {"correct"}
    outcomes = []
    for (key, name), feedback in zip(injected, results):
        blamed = {other for other in feedback if feedback[other]["grade"] in ERROR_GRADES}
        assert blamed <= {key}, (key, name)
        outcomes.append((name, name in feedback[key]["mistakes"]))
    return outcomes


@pytest.mark.slow
def test_grading_names_every_kind_of_mistake_and_blames_no_other_answer():
    random_sheets = [
        f"{RANDOM_SHEET_KINDS[seed % len(RANDOM_SHEET_KINDS)]} --seed {seed}"
        for seed in range(100)
    ]
    sheets = map(load_practice_sheet, random_sheets + PROBLEM_SHEETS)
    # Node grades each sheet in a subprocess, while Python builds the next one.
    with ThreadPoolExecutor(max_workers=2) as executor:
        outcomes = [*results for results in executor.map(inject_every_mistake, sheets)]
    named = [name for name, is_named in outcomes if is_named]
    assert set(named) == set(Mistake)
    assert len(named) >= 0.95 * len(outcomes)


def test_grading_accepts_a_derivative_that_stayed_in_the_calculator():
    answers = {"a¹₂": "0.350", "δ²₁": "-0.119", "σ′(z¹₂)": "0.228", "δ¹₂": "-0.032"}
    assert get_grade(BIAS_SHEET, answers) == "correct"  # 1.2 · −0.119 · 0.2275


def test_grading_accepts_products_that_were_rounded_before_their_sum():
    assert get_grade("--layers 2,2,1 --bias --seed 4", {"z²₁": "-0.0452"}) == "correct"


def test_grading_accepts_a_truncated_answer():
    assert get_grade(BIAS_SHEET, {"a¹₁": "0.125"}) == "correct"  # 0.1256


@pytest.mark.parametrize(
    ("answer", "grade"), [("25/2", "correct"), ("25/3", "incorrect"), ("25/0", "invalid")]
)
def test_grading_reads_fractions(answer, grade):
    assert get_grade("x*y x=2.5 y=5", {"f": answer}) == grade


def test_grading_names_a_mistake_in_an_unanswered_operand():
    delta = (0.1761 - 1) * -1.543 * (1 + 1.543)
    assert Mistake.Z_IN_DERIVATIVE in get_mistakes(BIAS_SHEET, {"δ²₁": delta})


def test_grading_names_a_mistake_that_follows_another():
    answers = {"δ²₁": "0.1195"}
    assert Mistake.WRONG_SIGN in get_mistakes(BIAS_SHEET, answers)
    answers["δ¹₂"] = 1.2 * 0.1195
    assert Mistake.MISSING_DERIVATIVE in get_mistakes(BIAS_SHEET, answers)


@pytest.mark.parametrize(
    ("key", "answer", "grade"),
    [
        ("δ¹₂", "0.003", "correct"),  # 0.0031
        ("δ¹₂", "0.01", "imprecise"),
        ("δ¹₂", "0.004", "imprecise"),
        ("δ¹₃", "-0.01", "correct"),  # −0.0101
        ("δ¹₃", "-0.02", "imprecise"),
    ],
)
def test_grading_accepts_only_the_rounded_or_truncated_result(key, answer, grade):
    options = "--layers 1,3,2,1 --seed 7"
    answers = {}
    for question in load_practice_sheet(options)["questions"]:
        if question["key"] == key:
            break
        answers[question["key"]] = question["solution"]
    assert get_grade(options, answers | {key: answer}) == grade


@pytest.mark.parametrize("answer", ["0.6", "0.60", "0,600", "0.6000", "0.600000", "3/5"])
def test_grading_recognizes_the_old_value_in_every_form(answer):
    options = "x^2-1.328*x x=0.6 --lr 0.1 --steps 1"  # x ← 0.6 − 0.1 · (−0.128) = 0.6128
    assert get_grade(options, {"x": answer}) == "unchanged"
