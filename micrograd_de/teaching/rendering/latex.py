"""A resolved document as LaTeX, for pdflatex."""

import re
from collections.abc import Iterable
from importlib.resources import files
from itertools import groupby

from ...common.localization import LocalizedText, localize
from .document import Block, Cell, Figure, Formula, Heading, Table, TableStyle
from .latex_colors import XCOLOR_NAMES
from .latex_symbols import (
    convert_label_to_latex,
    convert_math_to_latex,
    convert_text_to_latex,
)
from .math_nodes import Grid, Line, MathNode, Stack, StackKind, Token, TokenKind
from .tikz import render_tikz

MAX_TABLE_COLUMNS = 7

_BINARY_SIGN = re.compile(" . ")  # such as " + " or " = "
_BASE_WITHOUT_BRACES = re.compile(r"[\w.]+|\)|\([^{}]*\)")


def render_latex_document(bodies: Iterable[str]) -> str:
    """Return a complete .tex file, in which each of `bodies` starts a new page."""
    preamble = files().joinpath("preamble.tex").read_text("utf-8")
    body = "\n\\clearpage\n".join(bodies)
    return f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def render_latex_section(title: list[Cell], blocks: Iterable[Block], lang: str) -> str:
    """Render `blocks` as a section. Its `title` may mix text and mathematics."""
    heading = " ".join(_render_cell(cell, lang) for cell in title)
    paragraphs = [_render_block(block, lang) for block in blocks]
    return "\n\n".join([rf"\section*{{{heading}}}", *paragraphs])


def _render_block(block: Block, lang: str) -> str:
    match block:
        case Heading():
            return rf"\subsection*{{{_render_cell(block.text, lang)}}}"
        case LocalizedText():
            introduces_next_block = block.en.endswith(":")
            suffix = r"\nopagebreak" if introduces_next_block else ""
            return _render_cell(block, lang) + suffix
        case Formula():
            prefix = _render_cell(block.prefix, lang) + " " if block.prefix else ""
            return rf"\formula{{{prefix}{_render_cell(block.line, lang)}}}"
        case Table():
            # Answer boxes stay on the page of their question.
            prefix = r"\nopagebreak " if block.style == TableStyle.ANSWERS else ""
            tables = block.split(MAX_TABLE_COLUMNS)
            return prefix + "\n\n".join(_render_table(table, lang) for table in tables)
        case Figure():
            scene = block.build_scene()
            return "" if scene is None else render_tikz(scene, lang)
    raise TypeError(f"blocks must be resolved by resolve_blocks, got {block!r}")


def _render_table(table: Table, lang: str) -> str:
    column_count = len(table.rows[0]) - 1  # without the one that names the rows
    rows = [
        " & ".join(_render_cell(cell, lang) for cell in row) + r" \\" for row in table.rows
    ]
    match table.style:
        case TableStyle.ANSWERS:
            name_column = r">{\raggedright}p{3.3cm}|"
            answer_column = r">{\centering\arraybackslash}p{2.1cm}|"
            columns = "|" + name_column + answer_column * column_count
            strut = r"\rule[-2.4mm]{0pt}{7.2mm}"  # the height of a handwritten answer
            rows = [r"\hline", *(rf"{strut}{row} \hline" for row in rows)]
        case TableStyle.ALIGNED:
            columns = r"r@{\ }" + r"c@{\,}" * column_count
            rows = [row + r"\noalign{\vskip1ex}" for row in rows]
        case TableStyle.NUMBERS:
            columns = "l" + "r" * column_count
            for index in table.header_rows:
                rows[index] += r" \hline"
    tabular = "\n".join([rf"\begin{{tabular}}{{{columns}}}", *rows, r"\end{tabular}"])
    return rf"\fitted{{{tabular}}}"


def _render_cell(cell: Cell, lang: str) -> str:
    if isinstance(cell, LocalizedText):
        return convert_text_to_latex(localize(cell, lang))
    return rf"$\displaystyle {_render_math(cell)}$" if cell else ""


def _render_math(line: Line) -> str:
    segments = []
    for color, nodes in groupby(line, _get_color_name):
        latex = "".join(map(_render_node, nodes))
        segments.append(rf"\textcolor{{{color}}}{{{latex}}}" if color else latex)
    latex = re.sub(" +", " ", "".join(segments)).strip()
    return latex.replace("|-", "|{-}")  # TeX would space the minus in |−x| as binary


def _get_color_name(node: MathNode) -> str:
    r"""A binary sign has no color, since it would lose its spacing inside \textcolor."""
    if isinstance(node, Token) and not _BINARY_SIGN.fullmatch(node.text):
        return XCOLOR_NAMES.get(node.color, "")
    return ""


def _render_node(node: MathNode) -> str:
    match node:
        case Token(text, TokenKind.LARGE_DELIMITER):
            return r"\Bigl(" if text == "(" else r"\Bigr)"
        case Token(text, TokenKind.LABEL):
            return convert_label_to_latex(text)
        case Token(text):
            return convert_math_to_latex(text)
        case Stack(StackKind.FRACTION, (numerator, denominator)):
            return rf"\frac{{{_render_math(numerator)}}}{{{_render_math(denominator)}}}"
        case Stack(StackKind.POWER, (base, exponent)):
            return f"{_render_base(base)}^{{{_render_math(exponent)}}}"
        case Stack(StackKind.ROOT, (radicand,)):
            return rf"\sqrt{{{_render_math(radicand)}}}"
        case Grid():
            rows = r" \\ ".join(" & ".join(map(_render_math, row)) for row in node.rows)
            return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    raise TypeError(f"line must have its placeholders filled in, got {node!r}")


def _render_base(base: Line) -> str:
    """Render the base of a power, in braces only where it needs them."""
    latex = _render_math(base)
    return latex if _BASE_WITHOUT_BRACES.fullmatch(latex) else f"{{{latex}}}"
