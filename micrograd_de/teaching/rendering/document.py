"""The blocks of a document, before it is rendered as HTML, LaTeX or plain text."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from ...common.localization import LocalizedText
from ..symbolic.terms import Term
from .math_nodes import Line
from .scene import Scene

# A LocalizedText is a paragraph.
type Block = Heading | LocalizedText | Formula | Table | Figure | Conditional
type Cell = Line | LocalizedText


@dataclass(frozen=True)
class Heading:
    """The title of a section."""

    text: LocalizedText


def make_numbered_heading(number: int, name: LocalizedText) -> Heading:
    """Return a heading such as "2. Cost"."""
    return Heading(LocalizedText(f"{number}. {name.en}", f"{number}. {name.de}"))


@dataclass(frozen=True)
class Formula:
    """A displayed line of mathematics."""

    line: Line
    prefix: LocalizedText | None = None  # text in front of the line
    is_compact: bool = False  # a page sets consecutive compact formulas in columns


class TableStyle(StrEnum):
    """What a table contains, which decides its rules and its alignment."""

    NUMBERS = "numbers"
    ANSWERS = "answer-table"  # framed cells, as on a sheet
    ALIGNED = "aligned"  # one formula, with each factor above its value


@dataclass(frozen=True)
class Table:
    """Rows of cells. The first column names the rows, and `header_rows` the columns."""

    rows: list[list[Cell]]
    header_rows: Sequence[int] = (0,)
    style: TableStyle = TableStyle.NUMBERS
    first_steps: Sequence[int] = ()  # for each row, the step at which a page fills it
    breaks: Sequence[int] = ()  # the columns before which a page may wrap an aligned table

    def split(self, max_columns: int) -> list[Table]:
        """Split into tables of about equal width, each of which repeats the first column.

        `max_columns` does not count the first column. An aligned table stays whole.
        """
        if self.style == TableStyle.ALIGNED:
            return [self]
        column_count = len(self.rows[0]) - 1
        table_count = math.ceil(column_count / max_columns)
        width = math.ceil(column_count / table_count)
        return [
            replace(self, rows=[[row[0], *row[start : start + width]] for row in self.rows])
            for start in range(1, column_count + 1, width)
        ]


@dataclass(frozen=True)
class Figure:
    """A diagram, laid out only by the formats that show it. None omits it."""

    build_scene: Callable[[], Scene | None]


@dataclass(frozen=True)
class Conditional:
    """`blocks` where `condition` is nonzero, and else `otherwise`.

    A page evaluates the condition again whenever its numbers change.
    """

    condition: Term
    blocks: Sequence[Block]
    otherwise: Sequence[Block] = ()
