"""Positions for boxes and labeled edges of given sizes, computed by Graphviz."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ...visualization.renderer import Diagram
from ..rendering.graphviz_scene import POINTS_PER_INCH
from ..rendering.scene import Point

MARGIN = 6
RANKSEP = 0.15  # inches
CROSSING_RANKSEP = 0.8  # edges cross between their labels and their targets
ARROWHEAD_LENGTH = 11  # from the end of a curve to its box
TANGENT_LENGTH = 10  # from a curve's last control point to its end


class Size(NamedTuple):
    """A width and a height, in pixels."""

    width: float
    height: float


class LabeledEdge(NamedTuple):
    """An edge between two boxes, which are given by their indices."""

    source: int
    target: int
    label_size: Size


class EdgeRoute(NamedTuple):
    """The course of the edge with the index `edge_index`."""

    edge_index: int
    points: list[Point]  # a start, then three for each segment of a Bézier curve
    label_center: Point


class GraphLayout(NamedTuple):
    """A layout in a scene's coordinates, in which y grows downward."""

    size: Size
    box_centers: list[Point]
    routes: list[EdgeRoute]


def compute_layout(
    box_sizes: Sequence[Size], edges: Sequence[LabeledEdge], rankdir: str
) -> GraphLayout:
    """Return the layout of a directed graph whose edges run in the direction `rankdir`.

    Graphviz may end an edge at a box's corner, where it seems to point at the next box.
    So a second pass gives each edge its own port on the side that faces the sources, in
    the order in which the edges arrive in the first pass.
    """
    axis = 1 if rankdir == "LR" else 0  # the coordinate that varies along that side
    draft = _run_graphviz(_build_diagram(box_sizes, edges, rankdir, RANKSEP, {}), rankdir)
    incoming_edges: dict[int, list[int]] = defaultdict(list)
    for route in sorted(draft.routes, key=lambda route: route.points[-1][axis]):
        incoming_edges[edges[route.edge_index].target].append(route.edge_index)
    ranksep = CROSSING_RANKSEP if _has_crossing(draft, edges, axis) else RANKSEP
    diagram = _build_diagram(box_sizes, edges, rankdir, ranksep, incoming_edges)
    return _run_graphviz(diagram, rankdir)


def _has_crossing(layout: GraphLayout, edges: Sequence[LabeledEdge], axis: int) -> bool:
    """Whether two edges into one rank have their labels and targets in opposite orders."""
    rank_axis = 1 - axis
    for first, second in combinations(layout.routes, 2):
        first_target = layout.box_centers[edges[first.edge_index].target]
        second_target = layout.box_centers[edges[second.edge_index].target]
        if first_target[rank_axis] == second_target[rank_axis]:
            target_offset = first_target[axis] - second_target[axis]
            label_offset = first.label_center[axis] - second.label_center[axis]
            if target_offset * label_offset < 0:
                return True
    return False


def _build_diagram(
    box_sizes: Sequence[Size],
    edges: Sequence[LabeledEdge],
    rankdir: str,
    ranksep: float,
    incoming_edges: Mapping[int, Sequence[int]],
) -> Diagram:
    """`incoming_edges` has the indices of the edges that get a port, by the box's index."""
    diagram = Diagram(
        graph_attr={"rankdir": rankdir, "nodesep": "0.15", "ranksep": str(ranksep)},
        # The tiny font keeps a record with many ports from outgrowing its size.
        node_attr={"shape": "record", "fontsize": "1", "margin": "0"},
    )
    for index, size in enumerate(box_sizes):
        ports = [f"<e{edge_index}>" for edge_index in incoming_edges.get(index, [])]
        diagram.node(
            f"n{index}",
            "|".join(ports) + " ",
            width=str(size.width / POINTS_PER_INCH),
            height=str(size.height / POINTS_PER_INCH),
        )
    side = "w" if rankdir == "LR" else "n"
    for index, edge in enumerate(edges):
        head = f"n{edge.target}"
        if edge.target in incoming_edges:
            head += f":e{index}:{side}"
        label = _format_empty_label(edge.label_size)
        diagram.edge(f"n{edge.source}", head, label, id=str(index))
    return diagram


def _run_graphviz(diagram: Diagram, rankdir: str) -> GraphLayout:
    result = json.loads(diagram.pipe("json0"))
    _, _, width, height = map(float, result["bb"].split(","))

    def parse_point(text: str) -> Point:
        x, y = map(float, text.split(","))
        return x + MARGIN, height - y + MARGIN

    routes = []
    for route in result.get("edges", []):
        tip, *curve = map(parse_point, route["pos"].removeprefix("e,").split())
        curve[-2:] = _compute_curve_end(tip, rankdir)
        routes.append(EdgeRoute(int(route["id"]), curve, parse_point(route["lp"])))
    centers = [parse_point(box["pos"]) for box in result["objects"]]
    return GraphLayout(Size(width + 2 * MARGIN, height + 2 * MARGIN), centers, routes)


def _compute_curve_end(tip: Point, rankdir: str) -> list[Point]:
    """Return a curve's last two points, for an arrowhead perpendicular to its box."""
    x, y = tip
    distances = [ARROWHEAD_LENGTH + TANGENT_LENGTH, ARROWHEAD_LENGTH]
    if rankdir == "LR":
        return [(x - distance, y) for distance in distances]
    return [(x, y - distance) for distance in distances]


def _format_empty_label(size: Size) -> str:
    attributes = f'fixedsize="true" width="{round(size.width)}" height="{size.height}"'
    return f"<<table {attributes}><tr><td></td></tr></table>>"
