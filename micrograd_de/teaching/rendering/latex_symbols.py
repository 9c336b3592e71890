r"""From Unicode to LaTeX, for formulas and for text.

>>> print(convert_math_to_latex("σ′(z²₁₃)"))
\sigma'(z^{2}_{13})
>>> print(convert_text_to_latex("100% of δ¹₂"))
100\% of $\delta^{1}_{2}$
"""

import re
import unicodedata
from functools import cache

from ...common.symbols import SUBSCRIPTS, SUPERSCRIPTS

GREEK_LETTERS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"  # those that have a command
LAST_LATIN1_CHARACTER = "ÿ"  # pdflatex has glyphs up to here


def _get_greek_command(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    return f"\\{name.lower() if letter.islower() else name.title()} "


MATH_COMMANDS = {
    **{letter: _get_greek_command(letter) for letter in GREEK_LETTERS},
    "∂": r"\partial ",
    "−": "-",
    "·": r"\cdot ",
    "×": r"\times ",
    "←": r"\leftarrow ",
    "→": r"\to ",
    "≈": r"\approx ",
    "∞": r"\infty ",
    "⊙": r"\odot ",
    "⋯": r"\cdots ",
    "‖": r"\Vert ",
    "½": r"\frac{1}{2}",
    "′": "'",
    "ᵀ": r"^{\mathrm{T}}",
}
MATH_SPACES = {" ": r"\,", ";  ": r";\quad "}  # by the whole text of a token
TEXT_ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    # After \\, these would be read as its arguments.
    **{character: f"{{{character}}}" for character in "[]*"},
    # No ligatures: -- stays two hyphens.
    **{character: character + "{}" for character in "-,<>'`!?"},
    "\\": r"\textbackslash{}",
    "…": r"\dots{}",
    "—": "---",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
}

_SUPERSCRIPT = f"[{SUPERSCRIPTS}]+"
_SUBSCRIPT = f"[{SUBSCRIPTS}]+(?:,[{SUBSCRIPTS}]+)?"
_INDICES = f"(?:{_SUPERSCRIPT}(?:{_SUBSCRIPT})?|{_SUBSCRIPT})"
_MATH_SYMBOL = f"[{''.join(MATH_COMMANDS)}]"
_INDEXED_LETTER = f"(?:(?![′ᵀ]){_MATH_SYMBOL}|[A-Za-z])"  # ′ and ᵀ are raised themselves
_MATH_IN_TEXT = re.compile(f"({_INDEXED_LETTER}?{_INDICES}|{_MATH_SYMBOL})")

_FUNCTION_NAME_OR_EXPONENT = re.compile(r"(?<!\\)\b[a-z]{2,}|(?<=\d)e−?")
_COMMAND_WITH_REDUNDANT_SPACE = re.compile(r"(\\[A-Za-z]+) (?=[\^_' ])")

_IDENTIFIER = "[A-Za-z][A-Za-z0-9]*"
_MATH_LABEL = re.compile(rf"∂?{_IDENTIFIER}(/∂{_IDENTIFIER}|\.grad)?")


@cache
def convert_math_to_latex(text: str) -> str:
    """Convert a built-in symbol, sign or number. It does not escape a user's text."""
    if text in MATH_SPACES:
        return MATH_SPACES[text]
    latex = _FUNCTION_NAME_OR_EXPONENT.sub(_make_upright, text)
    latex = re.sub(_SUPERSCRIPT, lambda match: f"^{{{_to_ascii_digits(match[0])}}}", latex)
    latex = re.sub(_SUBSCRIPT, lambda match: f"_{{{_to_ascii_digits(match[0])}}}", latex)
    latex = latex.translate(str.maketrans(MATH_COMMANDS))
    latex = latex.replace("+=", r"\mathrel{+}=")
    latex = _COMMAND_WITH_REDUNDANT_SPACE.sub(r"\1", latex)
    if latex.startswith("^"):  # an empty base avoids a double superscript
        return "{}" + latex
    return latex


def convert_label_to_latex(label: str) -> str:
    """Convert a user's name for a formula: an identifier as mathematics, others as text."""
    if not _MATH_LABEL.fullmatch(label):
        return rf"\text{{{convert_text_to_latex(label)}}}"
    latex = re.sub(r"(\w{2,})", r"\\mathit{\1}", label)
    return latex.replace("∂", MATH_COMMANDS["∂"])


def convert_text_to_latex(text: str) -> str:
    """Escape any text so that it appears as typed, with its symbols in math mode."""
    segments = []
    for index, segment in enumerate(_MATH_IN_TEXT.split(text)):
        is_math = index % 2 == 1  # split() alternates between text and matches
        if is_math:
            segments.append(f"${convert_math_to_latex(segment).strip()}$")
        else:
            segments += map(_escape_character, segment)
    return "".join(segments).replace(" = ", "~=~")


def _escape_character(character: str) -> str:
    """A character without a glyph appears as its code point."""
    if character in TEXT_ESCAPES:
        return TEXT_ESCAPES[character]
    if character <= LAST_LATIN1_CHARACTER:
        return character
    return f"{{[U+{ord(character):04X}]}}"


def _make_upright(match: re.Match[str]) -> str:
    if match[0] == "e−":  # the braces keep the minus in 1e−5 from being spaced as binary
        return r"\mathrm{e}{−}"
    return rf"\mathrm{{{match[0]}}}"


def _to_ascii_digits(indices: str) -> str:
    return unicodedata.normalize("NFKC", indices)
