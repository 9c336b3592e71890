from itertools import combinations
from math import dist

import pytest
from pytest import approx

from micrograd_de.teaching.diagrams.graph_layout import (
    ARROWHEAD_LENGTH,
    LabeledEdge,
    Size,
    compute_layout,
)

BOX_SIZE = Size(140, 80)
LABEL_SIZE = Size(70, 28)
MIN_CLEARANCE = 10  # the width of an arrowhead


@pytest.mark.parametrize(("rankdir", "rank_axis"), [("LR", 0), ("TB", 1)])
@pytest.mark.parametrize("width", [2, 3])
def test_compute_layout_points_crossing_edges_at_their_boxes(rankdir, rank_axis, width):
    edges = [
        LabeledEdge(source, width + target, LABEL_SIZE)
        for source in range(width)
        for target in range(width)
    ]
    layout = compute_layout([BOX_SIZE] * 2 * width, edges, rankdir)
    side_axis = 1 - rank_axis
    assert len(layout.routes) == len(edges)
    for route in layout.routes:
        *_, control, end = route.points
        center = layout.box_centers[edges[route.edge_index].target]
        side = center[rank_axis] - BOX_SIZE[rank_axis] / 2
        assert end[rank_axis] + ARROWHEAD_LENGTH == approx(side, abs=2)
        assert control[side_axis] == end[side_axis]
        offset = abs(end[side_axis] - center[side_axis])
        assert offset <= BOX_SIZE[side_axis] / 2 - MIN_CLEARANCE
    for first, second in combinations(layout.routes, 2):
        assert dist(first.points[-1], second.points[-1]) >= MIN_CLEARANCE
