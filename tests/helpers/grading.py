"""Grading without a browser: the page's payload, its script in Node, and simulated students."""

import io
import json
import math
import re
import shlex
import subprocess
import tempfile
from contextlib import redirect_stdout
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import cache
from pathlib import Path
from typing import NamedTuple

from helpers.programs import require_executable
from micrograd_de.cli import main

BIAS_SHEET = "--layers 2,2,1 --bias --seed 7"

DECIMAL_OPERATORS = {
    "+": lambda *terms: sum(terms),
    "-": lambda a, b: a - b,
    "*": lambda *factors: math.prod(factors),
    "times": lambda a, b: a and a * b,
    "/": lambda a, b: a / b,
    "^": lambda a, b: a**b,
    ">": lambda a, b: Decimal(a > b),
    "=": lambda a, b: Decimal(a == b),
    "neg": lambda a: -a,
    "max": max,
    "min": min,
    "abs": abs,
    "sign": lambda a: a.compare(0),
    "exp": Decimal.exp,
    "log": Decimal.ln,
    "sqrt": Decimal.sqrt,
    "sin": lambda a: Decimal(math.sin(a)),
    "cos": lambda a: Decimal(math.cos(a)),
    "sigmoid": lambda z: 1 / (1 + (-z).exp()),
    "tanh": lambda z: 1 - 2 / ((2 * z).exp() + 1),
    "relu": lambda z: max(z, Decimal(0)),
    "step": lambda z: Decimal(z >= 0),
    "linear": lambda z: z,
}


@cache
def load_practice_sheet(options):
    """Run `exercise` with `options`, and return the sheet in its practice page."""
    with tempfile.TemporaryDirectory() as directory, redirect_stdout(io.StringIO()):
        assert main(["exercise", *shlex.split(options), "--out", directory]) == 0
        markup = Path(directory, "practice.html").read_text("utf-8")
    return json.loads(re.search('json">(.*)</script>', markup)[1])["sheet"]


def grade_submissions(sheet, submissions):
    """Return the feedback by key for each submission, a dict of answers by key."""
    command = [require_executable("node"), Path(__file__).with_name("grade_answers.js")]
    request = json.dumps({"sheet": sheet, "submissions": submissions})
    return json.loads(subprocess.check_output(command, input=request, encoding="utf-8"))


def find_key(sheet, name, occurrence=0):
    """Return the key of a question for the symbol `name`, counted in the sheet's order."""
    keys = [question["key"] for question in sheet["questions"]]
    return [key for key in keys if name in (key, key.partition("\t")[0])][occurrence]


def grade_answers(options, answers):
    """Return the feedback on the last of `answers`.

    An answer is a text, or a number to be written with four decimals. Its key in `answers`
    is a symbol's name, or a pair (name, occurrence).
    """
    sheet = load_practice_sheet(options)
    submission = {}
    for symbol, answer in answers.items():
        key = (
            find_key(sheet, symbol) if isinstance(symbol, str) else find_key(sheet, *symbol)
        )
        submission[key] = answer if isinstance(answer, str) else f"{answer:.4f}"
    (feedback,) = grade_submissions(sheet, [submission])
    return feedback[key]


def get_grade(options, answers):
    return grade_answers(options, answers)["grade"]


def get_mistakes(options, answers):
    return grade_answers(options, answers)["mistakes"]


class RoundingPolicy(NamedTuple):
    """How a simulated student shortens numbers."""

    decimals: tuple = (4,)  # each answer gets one of these at random
    unrounded_share: float = 0  # of the answers whose digits stay in the calculator
    rounds_products: bool = False  # before they are summed
    truncates: bool = False


def sample_policy(rng, decimal_choices=((2,), (3,), (4,), (3, 4), (2, 3, 4))):
    return RoundingPolicy(
        decimals=rng.choice(decimal_choices),
        unrounded_share=rng.choice([0, 0.3, 1]),
        rounds_products=rng.random() < 0.4,
        truncates=rng.random() < 0.3,
    )


def simulate_student(sheet, policy, rng, wrong_terms=None):
    """Return a student's answers by key. `wrong_terms` replaces some formulas, by key.

    A student who reaches an undefined value stops there.
    """
    values = {key: Decimal(str(value)) for key, value in sheet["inputs"]}
    # A mistake may read a later answer, such as an updated weight.
    for question in sheet["questions"]:
        values[question["key"]] = Decimal(str(question["solution"]))

    def shorten(x):
        return x.quantize(unit, ROUND_DOWN if policy.truncates else ROUND_HALF_UP)

    def calculate(term, parent_operator=""):
        if not isinstance(term, list):
            return values[term] if isinstance(term, str) else Decimal(str(term))
        operator, *operands = term
        x = DECIMAL_OPERATORS[operator](*(calculate(each, operator) for each in operands))
        is_summand = operator in ("*", "times") and parent_operator in ("+", "-")
        return shorten(x) if is_summand and policy.rounds_products else x

    answers = {}
    for question in sheet["questions"]:
        key = question["key"]
        unit = Decimal(10) ** -rng.choice(policy.decimals)
        try:
            x = calculate((wrong_terms or {}).get(key, question["term"]))
            answers[key] = f"{shorten(x):f}"
        except ArithmeticError:
            break
        values[key] = x if rng.random() < policy.unrounded_share else shorten(x)
    return answers
