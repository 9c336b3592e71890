"""A document's blocks as HTML. A page's script fills in their placeholders."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, pairwise

from ...common.localization import LocalizedText
from ..symbolic.terms import serialize_term
from .document import Block, Cell, Conditional, Figure, Formula, Heading, Table, TableStyle
from .html_text import render_element, render_localized_text, serialize_json_attribute
from .mathml import get_cell_placeholder, render_mathml, render_unbroken_mathml
from .svg import render_svg

DEFAULT_MAX_COLUMNS = 6


def render_blocks(blocks: Iterable[Block], columns: int = DEFAULT_MAX_COLUMNS) -> str:
    """Return the markup of `blocks`. A table with more than `columns` columns is split."""
    parts = []
    for is_compact, group in groupby(blocks, _is_compact_formula):
        markup = "".join(_render_block(block, columns) for block in group)
        parts.append(f'<div class="columns">{markup}</div>' if is_compact else markup)
    return "".join(parts)


def _is_compact_formula(block: Block) -> bool:
    return isinstance(block, Formula) and block.is_compact


def _render_block(block: Block, max_columns: int) -> str:
    match block:
        case LocalizedText():
            return f"<p>{render_localized_text(block)}</p>"
        case Heading():
            return f"<h2>{render_localized_text(block.text)}</h2>"
        case Formula():
            return _render_formula(block)
        case Table(style=TableStyle.ALIGNED):
            return _render_aligned_table(block)
        case Table():
            return "".join(_render_table(part) for part in block.split(max_columns))
        case Figure():
            scene = block.build_scene()
            return f'<div class="figure">{render_svg(scene)}</div>' if scene else ""
        case Conditional():
            return _render_conditional(block)


def _render_formula(formula: Formula) -> str:
    prefix = ""
    if formula.prefix:
        prefix = f"<small>{render_localized_text(formula.prefix)} </small>"
    return f'<div class="formula">{prefix}{render_mathml(formula.line)}</div>'


def _render_conditional(block: Conditional) -> str:
    """Both branches are in the page, and its script hides one."""
    condition = serialize_json_attribute(serialize_term(block.condition))
    return (
        f"<div data-condition='{condition}'>"
        f"<div>{render_blocks(block.blocks)}</div>"
        f"<div>{render_blocks(block.otherwise)}</div>"
        "</div>"
    )


def _render_aligned_table(table: Table) -> str:
    """A table cannot wrap, so it becomes one table for each part between two breaks."""
    parts = []
    for start, end in pairwise([0, *table.breaks, None]):
        rows = [row[start:end] for row in table.rows]
        parts.append(_render_table(replace(table, rows=rows)))
    return f'<div class="factors">{"".join(parts)}</div>'


def _render_table(table: Table) -> str:
    rows = []
    for row_index, row in enumerate(table.rows):
        cells = []
        for column_index, cell in enumerate(row):
            is_header = column_index == 0 or row_index in table.header_rows
            cells.append(_render_cell(cell, tag="th" if is_header else "td"))
        first_step = table.first_steps[row_index] if table.first_steps else None
        rows.append(render_element("tr", {"data-first-step": first_step}, "".join(cells)))
    return render_element("table", {"class": table.style}, "".join(rows))


def _render_cell(cell: Cell, tag: str) -> str:
    if isinstance(cell, LocalizedText):
        return render_element(tag, {}, render_localized_text(cell))
    placeholder = get_cell_placeholder(cell)
    if placeholder is None:
        return render_element(tag, {}, render_unbroken_mathml(cell))
    style = f"color:{placeholder.color}" if placeholder.color else None
    value = render_element("span", {"class": "value", "style": style})
    return render_element(tag, {"data-key": placeholder.key}, value)
