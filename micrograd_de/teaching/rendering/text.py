"""A resolved document as plain text. Figures are omitted."""

import re
import textwrap
from collections.abc import Iterable

from ...common.localization import LocalizedText, localize
from ...common.symbols import format_superscript
from .document import Block, Cell, Formula, Heading, Table, TableStyle
from .math_nodes import RELATION_SIGNS, Grid, Line, MathNode, Stack, StackKind, Token

LINE_WIDTH = 88
INDENT = "    "  # of formulas and tables
MAX_TABLE_COLUMNS = 8

_SUPERSCRIPT_EXPONENT = re.compile(r"−?\d+|T")  # those that Unicode can raise
_SIGN_OR_OPERATOR = re.compile("^−|[/^]")
_DIFFERENTIAL_OR_CALL = re.compile(r"∂\S*|\w+\([^()]*\)")


def render_text(title: str, blocks: Iterable[Block], lang: str) -> str:
    """Render `blocks` under `title`, in the language `lang`."""
    lines = [title, "=" * min(len(title), LINE_WIDTH)]
    for block in blocks:
        lines += _render_block(block, lang)
    return "\n".join(lines) + "\n"


def to_plain_text(line: Line) -> str:
    """Convert `line`, whose placeholders must be filled in, to one line of text."""
    return "".join(map(_render_node, line))


def _render_block(block: Block, lang: str) -> list[str]:
    match block:
        case Heading():
            text = localize(block.text, lang)
            return ["", text, "-" * len(text)]
        case LocalizedText():
            text = localize(block, lang)
            return ["", *textwrap.wrap(text, LINE_WIDTH, break_on_hyphens=False)]
        case Formula():
            prefix = localize(block.prefix, lang) + " " if block.prefix else ""
            return [INDENT + prefix + _render_formula(block.line)]
        case Table():
            tables = block.split(MAX_TABLE_COLUMNS)
            return [*["", *_render_table(table, lang)] for table in tables]
    return []


def _render_formula(line: Line) -> str:
    """Render `line` on one line if it fits, and else with a line for each relation."""
    text = to_plain_text(line)
    if len(INDENT + text) <= LINE_WIDTH:
        return text
    relation_indices = [
        index
        for index, node in enumerate(line)
        if isinstance(node, Token) and node.text in RELATION_SIGNS
    ]
    texts = list(map(_render_node, line))
    line_break = "\n" + INDENT + " " * len(texts[0])  # aligns with the first relation
    for index in relation_indices[1:]:
        texts[index] = line_break + texts[index]
    return "".join(texts)


def _render_table(table: Table, lang: str) -> list[str]:
    rows = [[_render_cell(cell, lang) for cell in row] for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    if table.style == TableStyle.ALIGNED:
        lines = [" ".join(map(str.center, row, widths)) for row in rows]
    else:
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
    return [(INDENT + line).rstrip() for line in lines]


def _render_cell(cell: Cell, lang: str) -> str:
    if isinstance(cell, LocalizedText):
        return localize(cell, lang)
    return to_plain_text(cell).strip()


def _render_node(node: MathNode) -> str:
    match node:
        case Token("=" | ">"):
            return f" {node.text} "
        case Token():
            return node.text
        case Stack(StackKind.FRACTION, (numerator, denominator)):
            return f"{_render_operand(numerator)}/{_render_operand(denominator)}"
        case Stack(StackKind.POWER, (base, exponent)):
            return to_plain_text(base) + _render_exponent(exponent)
        case Stack(StackKind.ROOT, (radicand,)):
            return f"√{_render_operand(radicand)}"
        case Grid():
            rows = [" ".join(map(to_plain_text, row)) for row in node.rows]
            return f"[{'; '.join(rows)}]"
    raise TypeError(f"line must have its placeholders filled in, got {node!r}")


def _render_exponent(exponent: Line) -> str:
    text = to_plain_text(exponent)
    if _SUPERSCRIPT_EXPONENT.fullmatch(text):
        return format_superscript(text)
    return f"^{_render_operand(exponent)}"


def _render_operand(line: Line) -> str:
    """Render an operand of /, ^ or √, in parentheses if it is ambiguous without."""
    text = to_plain_text(line)
    is_atom = len(line) == 1 and not _SIGN_OR_OPERATOR.search(text)
    if is_atom or _DIFFERENTIAL_OR_CALL.fullmatch(text):
        return text
    return f"({text})"
