"""What the styles share: HTML-like labels, the empty diagram and the edges' emphasis."""

import html
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..common.symbols import escape_control_characters
from .options import DrawOptions
from .overlay import Overlay
from .renderer import FONT, Diagram
from .styles import (
    ACTIVE_COLOR,
    EDGE_COLOR,
    FADED_COLOR,
    HIGHLIGHT_COLOR,
    WARNING_COLOR,
    NodeStyle,
)

FONT_SIZE = 16
# Upper bounds, in points, on the mean width of a character in any usual sans-serif font.
DIGIT_WIDTH = 0.66 * FONT_SIZE
LETTER_WIDTH = 0.58 * FONT_SIZE
EMPHASIS_PEN_WIDTH = 3
EMPHASIS_EDGE_WIDTH = 2
BOX_PADDING = 2  # inside the thickest outline
MIN_LINE_LENGTH = 10
LANE_SPACING = 4


class Sides(NamedTuple):
    """The compass points at which edges enter and leave a node."""

    entry: str
    exit: str


class Stroke(NamedTuple):
    """The color and width of a line."""

    color: str
    width: int = 1  # an integer, because a table's border can be part of a line

    def to_attributes(self) -> dict[str, str]:
        """Return the Graphviz attributes for this line."""
        return {"color": self.color, "penwidth": str(self.width)}


SIDES = {
    "LR": Sides("w", "e"),
    "RL": Sides("e", "w"),
    "TB": Sides("n", "s"),
    "BT": Sides("s", "n"),
}


def create_diagram(options: DrawOptions, **graph_attributes: str) -> Diagram:
    """Return an empty diagram with the fonts and the direction set."""
    font = {"fontname": FONT, "fontsize": str(FONT_SIZE)}
    return Diagram(
        format=options.format,
        graph_attr={
            "rankdir": options.rankdir,
            "pad": "0.15",
            "nslimit": "20",  # without it, a node with many uses takes Graphviz minutes
            **font,
            **graph_attributes,
        },
        node_attr={"shape": "plain", **font},
        edge_attr={"arrowsize": "0.8", **font},
    )


def get_item_stroke[Item, Gradient](
    overlay: Overlay[Item, Gradient], item: Item
) -> Stroke | None:
    """Return the outline of an emphasized item, or None."""
    if item is overlay.active:
        return Stroke(ACTIVE_COLOR, EMPHASIS_PEN_WIDTH)
    if item in overlay.highlighted:
        return Stroke(HIGHLIGHT_COLOR, EMPHASIS_PEN_WIDTH)
    return None


def get_edge_stroke[Item, Gradient](
    overlay: Overlay[Item, Gradient],
    parent: Item,
    consumer: Item | None,
    color: str = EDGE_COLOR,
) -> Stroke:
    """Return the line from `parent` to `consumer`. Without emphasis it has `color`."""
    if consumer is not None and consumer is overlay.active:
        return Stroke(ACTIVE_COLOR, EMPHASIS_EDGE_WIDTH)
    if parent in overlay.highlighted:
        return Stroke(HIGHLIGHT_COLOR, EMPHASIS_EDGE_WIDTH)
    return Stroke(FADED_COLOR if overlay.highlighted else color)


def escape_text(text: str) -> str:
    r"""Escape `text` for an HTML-like label, where `\N` would be the node's name."""
    if not text.isprintable():
        text = escape_control_characters(text)
    return html.escape(text).replace("\\", "\\\\")


def format_text(text: str, color: str | None = None, is_bold: bool = False) -> str:
    """Return `text` as markup. An empty text keeps the height of a line."""
    markup = escape_text(text or " ")
    if is_bold:
        markup = f"<b>{markup}</b>"
    return f'<font color="{color}">{markup}</font>' if color else markup


def format_cell(markup: str, **attributes: object) -> str:
    """Return a table cell. An attribute of None is left out."""
    return f"<td{_format_attributes(attributes)}>{markup}</td>"


def format_table(rows: Iterable[str], **attributes: object) -> str:
    """Return a table without borders or spacing. Each row is a string of cells."""
    attributes = {"border": 0, "cellspacing": 0, "cellpadding": 1} | attributes
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table{_format_attributes(attributes)}>{body}</table>"


def format_box(
    rows: Iterable[str],
    style: NodeStyle,
    emphasis: Stroke | None,
    fill_color: str | None = None,
) -> str:
    """Return `rows` in an outline. Its size does not depend on `emphasis`."""
    stroke = emphasis or Stroke("black", EMPHASIS_PEN_WIDTH if style.is_bold else 1)
    outline = "rounded" if style.is_rounded else None
    if style.is_dashed:
        outline = "dashed"
    return format_table(
        [format_cell(format_table(rows, cellpadding=0))],
        border=stroke.width,
        cellborder=0,
        cellpadding=BOX_PADDING + EMPHASIS_PEN_WIDTH - stroke.width,
        color=stroke.color,
        bgcolor=fill_color or style.fill_color,
        style=outline,
    )


def format_grid(lanes: Sequence[Sequence[str]], options: DrawOptions) -> str:
    """Return a table of parallel lanes, in each of which the cells follow `rankdir`."""
    spacer = [format_cell("", width=LANE_SPACING, height=LANE_SPACING)] * len(lanes[0])
    spaced_lanes = [lanes[0]]
    for lane in lanes[1:]:
        spaced_lanes += [spacer, lane]
    if options.rankdir in ("RL", "BT"):
        spaced_lanes = [lane[::-1] for lane in spaced_lanes]
    rows = spaced_lanes if options.is_horizontal else zip(*spaced_lanes)
    return format_table(["".join(row) for row in rows], cellpadding=0)


def format_line(stroke: Stroke, options: DrawOptions, length: int = MIN_LINE_LENGTH) -> str:
    """Return a table that looks like a line in the direction of `rankdir`."""
    # The line is the common border of two cells. Both have the same minimum size, which
    # keeps the line centered and its width from affecting the layout.
    across = 2 * EMPHASIS_PEN_WIDTH
    border = {"border": stroke.width, "color": stroke.color}
    if options.is_horizontal:
        size = {"width": length, "height": across}
        rows = [format_cell("", sides="b", **border, **size), format_cell("", **size)]
    else:
        size = {"width": across, "height": length}
        rows = [format_cell("", sides="r", **border, **size) + format_cell("", **size)]
    return format_table(rows, cellpadding=0)


def format_on_line(markup: str, stroke: Stroke, options: DrawOptions) -> str:
    """Return a table in which `markup` interrupts a line that follows `rankdir`."""
    line = format_cell(format_line(stroke, options))
    return format_grid([[line, format_cell(markup), line]], options)


def format_number_row(
    name: str, number: str, color: str | None = None, width: int | None = None
) -> str:
    """Return a row with `name` on the left and `number` on the right."""
    name_cell = format_cell(format_text(f"{name} ", color), align="left")
    return name_cell + format_cell(format_text(number, color), align="right", width=width)


def format_warning_cell(warning: str, colspan: int | None = None) -> str:
    """Return a cell that marks a contradictory number."""
    return format_cell(format_text(warning), colspan=colspan, bgcolor=WARNING_COLOR)


def reserve_width(texts: Sequence[str], character_width: float = DIGIT_WIDTH) -> int | None:
    """Return a cell width for all of `texts`, so that every frame has the same layout.

    Return None if there is only one text, which Graphviz can measure itself.
    """
    if len(set(texts)) < 2:
        return None
    return math.ceil((max(map(len, texts)) + 0.5) * character_width)


def add_captions[Item, Gradient](
    diagram: Diagram,
    overlay: Overlay[Item, Gradient],
    overlays: Sequence[Overlay[Item, Gradient]],
    extra_rows: Sequence[str] = (),
) -> None:
    """Put the captions of `overlay`, one of the frames `overlays`, under `diagram`."""
    rows = []
    for index, caption in enumerate(overlay.captions):
        width = reserve_width([other.captions[index] for other in overlays], LETTER_WIDTH)
        rows.append(format_cell(format_text(caption), width=width))
    rows += extra_rows
    if rows:
        spacer = format_cell("", height=FONT_SIZE // 2)
        # As a statement at the end, the label is not inherited by the clusters.
        diagram.attr(label=f"<{format_table([spacer, *rows], cellpadding=2)}>")


def _format_attributes(attributes: Mapping[str, object]) -> str:
    return "".join(
        f' {name}="{value}"' for name, value in attributes.items() if value is not None
    )
