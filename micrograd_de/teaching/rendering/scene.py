"""A diagram whose layout is already fixed: boxes, edges and lines of text.

The same scene becomes a page's SVG, a Graphviz diagram or a TikZ picture. Lengths are
in pixels, and y grows downward.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from ...common.localization import LANGUAGES, LocalizedText, localize
from ...common.symbols import SUBSCRIPTS, SUPERSCRIPTS

type Point = tuple[float, float]

FONT_SIZE = 20
LINE_HEIGHT = 23
BOX_PADDING = 5  # between a box's border and its text
TEXT_COLOR = "#1b1b1b"
EDGE_COLOR = "#8a8a8a"

# Estimated widths of characters, in em
NARROW_WIDTH = 0.38
REGULAR_WIDTH = 0.6
UPPERCASE_WIDTH = 0.72
FULL_WIDTH = 1.0
NARROW_CHARACTERS = SUPERSCRIPTS + SUBSCRIPTS + " .,:/[]iljt"
FULL_WIDTH_CHARACTERS = "mwMW@"
FIRST_CJK_CHARACTER = "\u2e80"


class LineStyle(StrEnum):
    """The style of a border, under the name that both Graphviz and TikZ give it."""

    SOLID = "solid"
    DASHED = "dashed"
    DOTTED = "dotted"


@dataclass(frozen=True)
class Box:
    """A rectangle whose top left corner is (x, y)."""

    x: float
    y: float
    width: float
    height: float
    color: str = TEXT_COLOR
    dash: LineStyle = LineStyle.SOLID
    fill: str = "#ffffff"

    @property
    def entry(self) -> Point:
        """The middle of the left side, where edges arrive."""
        return self.x, self.y + self.height / 2

    @property
    def exit(self) -> Point:
        """The middle of the right side, where edges leave."""
        return self.x + self.width, self.y + self.height / 2


@dataclass(frozen=True)
class Edge:
    """A cubic Bézier spline."""

    points: list[Point]  # the start, then two control points and an end for each segment
    keys: tuple[str, str]  # a page highlights the edge with either of these symbols
    has_arrow: bool = False
    color: str = ""  # only for an edge that stands out


@dataclass(frozen=True)
class Text:
    """A name on the left and a value on the right, or a centered name without a value."""

    x: float
    y: float  # the top of the line
    width: float
    name: LocalizedText | str
    value: str | None = None
    key: str = ""  # of the symbol whose value this is
    color: str = TEXT_COLOR
    superscript: str = ""  # after a name without a value


class BoxRow(NamedTuple):
    """A line of text in a box: the fields of a Text without its position."""

    name: LocalizedText | str
    value: str | None = None
    key: str = ""
    color: str = TEXT_COLOR
    superscript: str = ""


@dataclass
class Scene:
    """A canvas, on which the edges are drawn first, then the boxes, then the texts."""

    width: float
    height: float
    latex_stretch: float = 1  # LaTeX stacks indices, which needs more height
    edges: list[Edge] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def add_box(self, box: Box, rows: Sequence[BoxRow]) -> None:
        """Add `box`, with `rows` centered vertically in it."""
        self.boxes.append(box)
        left = box.x + BOX_PADDING
        width = box.width - 2 * BOX_PADDING
        center_y = box.y + box.height / 2
        for index, row in enumerate(rows):
            top = center_y + (index - len(rows) / 2) * LINE_HEIGHT
            self.texts.append(Text(left, top, width, *row))


def make_polyline(*corners: Point) -> list[Point]:
    """Return the Bézier points of straight segments from each corner to the next."""
    points = [corners[0]]
    for start, end in pairwise(corners):
        if start != end:
            points += [start, end, end]
    return points


def estimate_text_width(text: LocalizedText | str) -> float:
    """Overestimate the width of `text` in its wider language: the font is the reader's."""
    widths = [
        sum(map(_estimate_character_width, localize(text, lang))) for lang in LANGUAGES
    ]
    return FONT_SIZE * max(widths)


def _estimate_character_width(character: str) -> float:
    if character in NARROW_CHARACTERS:
        return NARROW_WIDTH
    if character in FULL_WIDTH_CHARACTERS or character >= FIRST_CJK_CHARACTER:
        return FULL_WIDTH
    return UPPERCASE_WIDTH if character.isupper() else REGULAR_WIDTH
