"""Reading a rendered Graphviz diagram: its texts, and measurements of its legibility."""

import json
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

SLIDE_SIZE = (1920, 1080)  # pixels
MIN_FONT_SIZE = 14  # pixels
PAGE_MARGIN = 22  # points that Graphviz adds around the bounding box
SAMPLES_PER_CURVE = 200
CAP_HEIGHT = 0.72  # as a fraction of the font size
ANCHOR_OFFSETS = {"l": 0, "c": 0.5, "r": 1}


class TextBox(NamedTuple):
    text: str
    font_size: float
    left: float
    right: float
    bottom: float
    top: float

    def contains(self, x, y):
        return self.left < x < self.right and self.bottom < y < self.top

    def overlaps(self, other):
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.top, other.top) - max(self.bottom, other.bottom)
        return width > 1 and height > 1


def read_texts(diagram):
    """Return the texts of the SVG, in the order in which they are drawn."""
    return read_svg_texts(diagram.pipe("svg"))


def read_svg_texts(content):
    svg = ElementTree.fromstring(content)
    texts = [(element.text or "").strip() for element in svg.findall(".//{*}text")]
    return list(filter(None, texts))


class Layout:
    """The geometry of a diagram, from Graphviz's JSON output."""

    def __init__(self, diagram):
        # For a dashed table, Graphviz writes invalid bytes into its JSON.
        diagram = diagram.copy()
        diagram.body = [line.replace(' style="dashed"', "") for line in diagram.body]
        graph = json.loads(diagram.pipe("json"))
        _, _, width, height = map(float, graph["bb"].split(","))
        self.size = (width + PAGE_MARGIN, height + PAGE_MARGIN)
        objects = graph.get("objects", [])
        self.positions = {item["name"]: item.get("pos", item.get("bb")) for item in objects}
        self.texts = [*_read_text_boxes(item) for item in [graph, *objects]]
        self.curves = [
            operation["points"]
            for edge in graph.get("edges", [])
            for operation in edge.get("_draw_", [])
            if operation["op"] == "b"
        ]

    def measure_font_size(self, page_size=SLIDE_SIZE):
        """Return the smallest font size when the diagram is fitted into `page_size`."""
        scale = min(limit / extent for limit, extent in zip(page_size, self.size))
        return scale * min(text.font_size for text in self.texts)

    def assert_no_overlap(self):
        assert self.find_overlapping_texts() == []
        assert self.find_crossed_texts() == []

    def assert_legible(self):
        assert self.measure_font_size() >= MIN_FONT_SIZE
        self.assert_no_overlap()

    def find_overlapping_texts(self):
        return [(a.text, b.text) for a, b in combinations(self.texts, 2) if a.overlaps(b)]

    def find_crossed_texts(self):
        """Return the texts through which an edge runs."""
        crossed = []
        for curve in self.curves:
            xs, ys = zip(*curve)  # a curve lies within the hull of its control points
            bounds = TextBox("", 0, min(xs) - 1, max(xs) + 1, min(ys) - 1, max(ys) + 1)
            for box in filter(bounds.overlaps, self.texts):
                if any(box.contains(*point) for point in _sample_spline(curve)):
                    crossed.append(box.text)
        return crossed


def _read_text_boxes(item):
    font_size = None
    for operation in item.get("_ldraw_", []):
        if operation["op"] == "F":
            font_size = operation["size"]
        if operation["op"] == "T" and operation["text"].strip():
            x, baseline = operation["pt"]
            left = x - ANCHOR_OFFSETS[operation["align"]] * operation["width"]
            right = left + operation["width"]
            top = baseline + CAP_HEIGHT * font_size
            # An edge may touch the space at either end of a text.
            margin = 2
            yield TextBox(
                operation["text"], font_size, left + margin, right - margin, baseline, top
            )


def _sample_spline(points):
    for start in range(0, len(points) - 1, 3):
        for step in range(SAMPLES_PER_CURVE + 1):
            t = step / SAMPLES_PER_CURVE
            weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]
            yield [
                sum(weight * value for weight, value in zip(weights, coordinates))
                for coordinates in zip(*points[start : start + 4])
            ]
