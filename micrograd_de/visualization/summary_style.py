"""The style of a summary: a cell for each group, colored by the size of its gradients."""

from collections.abc import Sequence

from ..common.operations import OPERAND_PLACEHOLDER
from .dot_markup import (
    SIDES,
    add_captions,
    create_diagram,
    format_box,
    format_cell,
    format_number_row,
    format_table,
    format_text,
    get_edge_stroke,
    get_item_stroke,
    reserve_width,
)
from .gradient_colors import (
    COLOR_BY_EXPONENT,
    NON_FINITE_COLOR,
    ZERO_COLOR,
    get_gradient_color,
)
from .number_text import format_magnitude, format_percentage
from .options import DrawOptions
from .overlay import GroupOverlay
from .renderer import Diagram
from .styles import FADED_COLOR, NODE_STYLES
from .summary.box_packing import Box, Summary
from .summary.group import Group
from .summary.group_titles import format_group_title
from .summary.magnitudes import GradientStatistics, measure_magnitude

PROFILE_HEIGHT = 18
SWATCH_WIDTH = 58
MAIN_PATH_WEIGHT = "6"
MAX_CHAIN_LENGTH_FOR_SPLINES = 2  # a steeper spline swings into the boxes


class SummaryStyle:
    """Draws the frames `overlays` of `summary`, all with one layout."""

    def __init__(
        self, summary: Summary, options: DrawOptions, overlays: Sequence[GroupOverlay]
    ) -> None:
        self.summary = summary
        self.options = options
        self.overlays = overlays
        self.box_ids = {
            group: f"box{index}" for index, box in enumerate(summary.boxes) for group in box
        }
        self.ports = {group: f"group{index}" for index, group in enumerate(summary.groups)}
        self.titles = {group: format_group_title(group) for group in summary.groups}
        self.data = {
            group: measure_magnitude([node.data for node in group.nodes])
            for group in summary.groups
        }

    def draw(self, overlay: GroupOverlay) -> Diagram:
        """Return the diagram for one of the overlays."""
        diagram = create_diagram(self.options, nodesep="0.2", ranksep="0.4")
        chains = [box for box in self.summary.boxes if not box[0].is_leaf]
        if any(len(chain) > MAX_CHAIN_LENGTH_FOR_SPLINES for chain in chains):
            diagram.graph_attr["splines"] = "polyline"
        for box in self.summary.boxes:
            diagram.node(self.box_ids[box[0]], self._format_box(box, overlay))
            for group in box:
                for source in self._find_source_boxes(group):
                    self._add_edge(diagram, source, group, overlay)
        add_captions(diagram, overlay, self.overlays, self._format_legend())
        return diagram

    def _find_source_boxes(self, group: Group) -> list[Box]:
        """Return each box, other than its own, that holds a parent of `group`."""
        return [
            box
            for box in self.summary.boxes
            if group not in box and not set(box).isdisjoint(group.parents)
        ]

    def _add_edge(
        self, diagram: Diagram, source: Box, group: Group, overlay: GroupOverlay
    ) -> None:
        """Add an edge from the last group of a chain, or from a bundle of leaves."""
        entry, exit = SIDES[self.options.rankdir]
        parent = source[-1]
        if parent.is_leaf:  # a bundle's edge is highlighted if any of its leaves is
            highlighted_leaves = (leaf for leaf in source if leaf in overlay.highlighted)
            parent = next(highlighted_leaves, parent)
        tail = self.box_ids[parent]
        head = self.box_ids[group]
        if not parent.is_leaf:
            # This edge aligns the boxes. Aligned ports would give a staircase.
            diagram.edge(tail, head, style="invis", weight=MAIN_PATH_WEIGHT)
            tail += f":{self.ports[parent]}"
        stroke = get_edge_stroke(overlay, parent, group)
        diagram.edge(
            f"{tail}:{exit}",
            f"{head}:{self.ports[group]}:{entry}",
            **stroke.to_attributes(),
        )

    def _format_box(self, box: Box, overlay: GroupOverlay) -> str:
        is_horizontal = self.options.is_horizontal
        cells = [self._format_group(box[0], overlay)]
        for group in box[1:]:
            if not group.is_leaf:
                arrow = format_text("↓" if is_horizontal else "→", is_bold=True)
                cells.append(format_cell(arrow, cellpadding=0))
            cells.append(self._format_group(group, overlay))
        rows = cells if is_horizontal else ["".join(cells)]
        if len(box) == 1:
            return f"<{format_table(rows)}>"
        frame = {"border": 1, "cellborder": 0, "cellspacing": 3, "color": FADED_COLOR}
        return f"<{format_table(rows, **frame)}>"

    def _format_group(self, group: Group, overlay: GroupOverlay) -> str:
        statistics = overlay.gradients.get(group)
        gradients = [self._format_gradient(group, frame) for frame in self.overlays]
        data = format_magnitude(self.data[group].mean, self.options.precision)
        gradient = self._format_gradient(group, overlay)
        rows = [
            format_cell(format_text(line, is_bold=True), colspan=2)
            for line in self.titles[group]
        ]
        rows += [
            *(format_cell(format_text(line), colspan=2) for line in _format_counts(group)),
            format_number_row("|data|", data),
            format_number_row("|grad|", gradient, width=reserve_width(gradients)),
            *self._format_fractions(group, statistics),
        ]
        if group.elided_count:
            rows.append(_format_profile(statistics))

        fill_color = get_gradient_color(statistics.total) if statistics else "white"
        emphasis = get_item_stroke(overlay, group)
        box = format_box(rows, NODE_STYLES[group.kind], emphasis, fill_color)
        return format_cell(box, port=self.ports[group], cellpadding=0)

    def _format_gradient(self, group: Group, overlay: GroupOverlay) -> str:
        if group not in overlay.gradients:
            return ""
        return format_magnitude(overlay.gradients[group].total.mean, self.options.precision)

    def _format_fractions(
        self, group: Group, statistics: GradientStatistics | None
    ) -> list[str]:
        """Return a row for each kind of special gradient that any frame has."""
        fractions = _get_fractions(statistics)
        frames = [_get_fractions(frame.gradients.get(group)) for frame in self.overlays]
        rows = []
        for name, fraction in fractions.items():
            texts = [_format_fraction(name, frame[name]) for frame in frames]
            if any(texts):
                cell = format_cell(
                    format_text(_format_fraction(name, fraction)),
                    colspan=2,
                    width=reserve_width(texts),
                    bgcolor=_format_bar(fraction) if fraction else None,
                )
                rows.append(cell)
        return rows

    def _format_legend(self) -> list[str]:
        groups = self.summary.groups
        node_count = sum(group.node_count for group in groups)
        total = _format_count(node_count, "node")
        text = f"{total}; |data| and |grad| are mean absolute values."
        if any(OPERAND_PLACEHOLDER in "".join(lines) for lines in self.titles.values()):
            text += f" {OPERAND_PLACEHOLDER} is an operand."
        rows = [format_cell(format_text(text))]
        if any(overlay.gradients for overlay in self.overlays):
            rows.append(format_cell(_format_color_scale()))
        return rows


def _format_count(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _format_counts(group: Group) -> list[str]:
    """Return the number of nodes, and that of the results if some nodes are inner ones."""
    lines = [_format_count(group.node_count, "node")]
    if group.inner_nodes and not group.elided_count:
        lines.append(_format_count(len(group.nodes), "result"))
    return lines


def _get_fractions(statistics: GradientStatistics | None) -> dict[str, float]:
    if statistics is None:
        return {"zero": 0.0, "∞": 0.0, "nan": 0.0}
    total = statistics.total
    return {
        "zero": total.zero_fraction,
        "∞": total.infinite_fraction,
        "nan": total.nan_fraction,
    }


def _format_fraction(name: str, fraction: float) -> str:
    return f"{format_percentage(fraction)} {name}" if fraction else ""


def _format_bar(fraction: float) -> str:
    """Return a Graphviz color list that fills `fraction` of a cell."""
    if fraction > 0.99:
        return ZERO_COLOR
    return f"{ZERO_COLOR};{max(fraction, 0.01):.2f}:white"


def _format_profile(statistics: GradientStatistics | None) -> str:
    """Return a strip with the colors of the elided groups, from input to output."""
    colors = list(map(get_gradient_color, statistics.profile)) if statistics else ["white"]
    cells = "".join(
        format_cell("", bgcolor=color, height=PROFILE_HEIGHT) for color in colors
    )
    return format_cell(
        format_table([cells], border=1, cellborder=0, cellpadding=0), colspan=2
    )


def _format_color_scale() -> str:
    swatches = {"0": ZERO_COLOR}
    for exponent, color in COLOR_BY_EXPONENT.items():
        swatches[format_magnitude(10.0**exponent, precision=1)] = color
    swatches["∞, nan"] = NON_FINITE_COLOR
    cells = [format_cell(format_text("|grad| "))]
    for text, color in swatches.items():
        cells.append(format_cell(format_text(text), bgcolor=color, width=SWATCH_WIDTH))
    return format_table(["".join(cells)], cellpadding=3)
