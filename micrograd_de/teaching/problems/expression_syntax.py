"""From mathematical notation to a Python syntax tree, which is never executed.

>>> [ast.unparse(statement) for statement in parse_statements("q = x²; 2·q − 1", ["x"])]
['q = x ** 2', '2 * q - 1']
"""

import ast
import keyword
import re
import unicodedata
import warnings
from collections.abc import Iterable
from itertools import groupby

from ...common.symbols import SUPERSCRIPTS
from .expression_functions import FUNCTION_NAMES

MAX_LENGTH = 1000
MAX_DEPTH = 100
TOO_DEEP_MESSAGE = f"expression must be nested at most {MAX_DEPTH} operations deep"

_INTEGER_EXPONENT = re.compile(f"⁻?[{SUPERSCRIPTS}]+")
_IMPLICIT_PRODUCT = re.compile(  # 2x, but not 2e3
    r"(?<![\w.])(?P<number>\d*\.?\d+) ?(?![eE][-+]?\d)(?P<name>[^\W\d_]\w*)"
)
_STEP_NAME = re.compile(r"(\w+) ?=")
_FUNCTION_DEFINITION = re.compile(  # f(x, y) = x*y
    r"(?P<name>[^\W\d]\w*) ?\([\w, ]*\) ?= ?(?P<formula>[^=]+)"
)
# Replacing ^ before parsing gives it the precedence of a power.
_TO_PYTHON_OPERATORS = str.maketrans({"^": "**", "−": "-", "·": "*", "×": "*"})


def parse_statements(text: str, input_names: Iterable[str]) -> list[ast.stmt]:
    """Return the syntax tree of each step in `text`. Semicolons separate the steps."""
    if len(text) > MAX_LENGTH:
        raise ValueError(
            f"expression must have at most {MAX_LENGTH} characters, got {len(text)}"
        )
    text = " ".join(text.split())
    if not text or "#" in text:  # Python would drop the rest as a comment
        raise ValueError(f"expression must be like 'tanh(w*x + b)', got {text!r}")
    source = _INTEGER_EXPONENT.sub(lambda match: "^" + normalize_name(match[0]), text)
    source = source.translate(_TO_PYTHON_OPERATORS)
    _reject_function_definition(text)
    _reject_symbolic_exponent(source, text, input_names)
    _reject_implicit_product(source)
    return _parse_python(source, text)


def normalize_name(name: str) -> str:
    """Return `name` as Python's parser reads it: xᵢ and xi are the same name."""
    return unicodedata.normalize("NFKC", name)


def has_named_steps(text: str, input_names: Iterable[str]) -> bool:
    """Return whether `text` has a step of the form name = formula."""
    statements = parse_statements(text, input_names)
    return any(isinstance(statement, ast.Assign) for statement in statements)


def _reject_function_definition(text: str) -> None:
    for step in map(str.strip, text.split(";")):
        match = _FUNCTION_DEFINITION.fullmatch(step)
        if match and match["name"] not in FUNCTION_NAMES:
            raise ValueError(
                f"a step must be name = formula, with no parameter list, got {step!r}; "
                f"write {match['name']} = {match['formula']}"
            )


def _reject_symbolic_exponent(source: str, text: str, input_names: Iterable[str]) -> None:
    """Python would read xⁿ as the name xn. That is right only if such a name is defined."""
    defined_names = {*input_names, *map(normalize_name, _STEP_NAME.findall(source))}
    for word in re.findall(r"\w+", source):
        is_name = normalize_name(word) in defined_names and not _is_superscript(word[0])
        if any(map(_is_superscript, word)) and not is_name:
            raise ValueError(
                f"expression must have only digits as superscripts, got {text!r}; "
                f"write {_replace_superscripts(text)}"
            )


def _is_superscript(character: str) -> bool:
    return unicodedata.decomposition(character).startswith("<super>")


def _replace_superscripts(text: str) -> str:
    """Return `text` with ^ in place of superscripts: x^n for xⁿ, and x^(−n) for x⁻ⁿ."""
    parts = []
    for is_superscript, characters in groupby(text, _is_superscript):
        part = "".join(characters)
        if is_superscript:
            exponent = normalize_name(part)
            part = f"^{exponent}" if len(exponent) == 1 else f"^({exponent})"
        parts.append(part)
    return "".join(parts)


def _reject_implicit_product(source: str) -> None:
    if match := _IMPLICIT_PRODUCT.search(source):
        raise ValueError(
            f"a * is missing in {match[0]!r}; write {match['number']}*{match['name']}"
        )


def _parse_python(source: str, text: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for 2(x)
            return ast.parse(source).body
    except MemoryError, RecursionError:
        raise ValueError(TOO_DEEP_MESSAGE) from None
    except SyntaxError as error:
        if "nested" in error.msg:
            raise ValueError(TOO_DEEP_MESSAGE) from None
        first_sentence = error.msg.partition(". ")[0]
        hint = "Write it like 'w*x + b' or 'q = x + y; f = q*z'"
        keywords = list(filter(keyword.iskeyword, re.findall(r"\w+", source)))
        if keywords:
            hint += f", with no Python keyword such as {keywords[0]} for a name"
        raise ValueError(
            f"cannot read the expression {text!r}: {first_sentence}. {hint}"
        ) from None
