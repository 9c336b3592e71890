"""Evaluates printed formulas as a student would, independently of the package."""

import math
import re
import unicodedata

FUNCTIONS = {
    "σ": lambda z: 1 / (1 + math.exp(-z)),
    "tanh": math.tanh,
    "relu": lambda z: max(z, 0),
    "step": lambda z: int(z >= 0),
    "id": lambda z: z,
    "leaky": lambda z: max(z, 0.1 * z),
    "e": math.e,
    "ln": math.log,
    "sqrt": math.sqrt,
    "sin": math.sin,
    "cos": math.cos,
    "max": max,
}
TO_PYTHON = str.maketrans({"−": "-", "·": "*", "½": "0.5", "^": "**", "[": "(", "]": ")"})
SUPERSCRIPT_PATTERN = "⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"


def calculate(text):
    """Return the value of a printed formula that has numbers only."""
    text = re.sub(
        SUPERSCRIPT_PATTERN,
        lambda match: "^" + unicodedata.normalize("NFKC", match[0]),
        text,
    )
    return eval(text.translate(TO_PYTHON), dict(FUNCTIONS))


def worked_lines(text):
    """Yield the name, formula and result of each line that ends "= formula = result"."""
    for line in re.sub(r"\n +(?=[=≈] )", " ", text).splitlines():
        name, *sides = re.split(" [=≈←] ", line.strip())
        is_table_row = "  " in line.strip()
        if not line.startswith("    ") or len(sides) < 2 or is_table_row or "⋯" in line:
            continue
        *_, formula, result = sides
        names = re.findall(r"(?<![\d.])[^\W\d½]+", re.sub(SUPERSCRIPT_PATTERN, "", formula))
        if set(names) <= set(FUNCTIONS):
            yield name, formula, result
