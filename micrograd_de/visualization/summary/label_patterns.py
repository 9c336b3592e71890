"""Naming a group of nodes by what their labels share, as in `L1.N*.w*`."""

import re
from collections.abc import Iterable, Sequence

from ...common.symbols import escape_control_characters

MAX_PATTERNS = 3
_NUMBER = re.compile(r"([0-9]+)")
_SEPARATOR = "\0"

type _Pattern = list[str | None]  # text and numbers in turn; None matches any number


def find_label_patterns(labels: Sequence[str]) -> list[str]:
    """Return patterns that cover `labels`, with `*` for each number that varies.

    >>> find_label_patterns(["L1.N1.w1", "L1.N2.w3", "L1.N1.b", "L1.N2.b"])
    ['L1.N*.b', 'L1.N*.w*']
    >>> find_label_patterns(["d", "c", "b", "a"])
    ['a', 'b', '…']
    """
    # One regular expression skips the labels that are covered already, which is much
    # faster than splitting each of a million labels.
    text = _SEPARATOR.join(labels) + _SEPARATOR
    if text.count(_SEPARATOR) > len(labels):  # a label contains the separator
        return find_label_patterns(list(map(escape_control_characters, labels)))
    patterns: dict[tuple[str, ...], _Pattern] = {}  # by the text between the numbers
    position = 0
    while position < len(text):
        label = text[position : text.index(_SEPARATOR, position)]
        parts = _NUMBER.split(label)
        shape = tuple(parts[::2])
        known_parts = patterns.get(shape, parts)
        patterns[shape] = [
            new if new == old else None for new, old in zip(parts, known_parts)
        ]
        if len(patterns) > MAX_PATTERNS:
            return _list_first_shapes(labels)
        position = _skip_covered_labels(text, position, patterns.values())
    return sorted(_format_pattern(pattern) for pattern in patterns.values())


def _list_first_shapes(labels: Sequence[str]) -> list[str]:
    """Return patterns for the alphabetically first labels, and an ellipsis for the rest."""
    remaining = set(labels)
    listed: list[str] = []
    for _ in range(MAX_PATTERNS - 1):
        parts = _NUMBER.split(min(remaining))
        shape = re.compile("[0-9]+".join(map(re.escape, parts[::2])))
        matches = list(filter(shape.fullmatch, remaining))
        listed += find_label_patterns(matches)
        remaining.difference_update(matches)
    return [*listed, "…"]


def _skip_covered_labels(text: str, position: int, patterns: Iterable[_Pattern]) -> int:
    alternatives = "|".join(
        "".join("[0-9]+" if part is None else re.escape(part) for part in pattern)
        for pattern in patterns
    )
    match = re.compile(f"(?:(?:{alternatives}){_SEPARATOR})*+").match(text, position)
    assert match  # the expression matches the empty string
    return match.end()


def _format_pattern(pattern: _Pattern) -> str:
    return "".join("*" if part is None else part for part in pattern)
