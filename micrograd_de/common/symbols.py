"""Formatting of mathematical symbols, layer sizes and users' labels."""

from collections.abc import Sequence

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_TO_SUPERSCRIPT = str.maketrans("0123456789−T", f"{SUPERSCRIPTS}⁻ᵀ")
_TO_SUBSCRIPT = str.maketrans("0123456789", SUBSCRIPTS)


def format_symbol(
    letter: str, layer: int | None, *indices: int, commas: bool = False
) -> str:
    """Return `letter` with `layer` as its superscript and `indices` as its subscript.

    >>> format_symbol("w", 2, 1, 3), format_symbol("x", None, 1)
    ('w²₁₃', 'x₁')
    >>> format_symbol("w", 2, 1, 13, commas=True)
    'w²₁,₁₃'
    """
    superscript = "" if layer is None else str(layer)
    separator = "," if commas else ""
    subscript = separator.join(map(str, indices))
    return letter + format_superscript(superscript) + subscript.translate(_TO_SUBSCRIPT)


def format_superscript(text: str) -> str:
    """Return `text` with its digits, minus signs and the T of a transpose raised."""
    return text.translate(_TO_SUPERSCRIPT)


def format_layer_sizes(sizes: Sequence[int]) -> str:
    """Return the layer sizes from input to output, as in 1-3-2-1."""
    return "-".join(map(str, sizes))


def escape_control_characters(label: object) -> str:
    r"""Return `label` on one line, with each control character escaped, as in `\n`."""
    return "".join(
        character if character.isprintable() else repr(character)[1:-1]
        for character in str(label)
    )
