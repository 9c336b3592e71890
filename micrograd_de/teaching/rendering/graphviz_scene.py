"""A scene as a Graphviz diagram with fixed positions, for SVG, PNG and PDF files."""

import graphviz

from ...common.localization import localize
from ...visualization.renderer import FONT, Diagram
from .scene import EDGE_COLOR, FONT_SIZE, LINE_HEIGHT, Box, Point, Scene, Text

POINTS_PER_INCH = 72


def render_diagram(scene: Scene, scale: float, lang: str) -> Diagram:
    """Render `scene` in the language `lang`, at `scale` points for each pixel."""
    diagram = Diagram(
        format="svg",
        # The layout nop2 takes the positions of nodes and edges as they are given.
        graph_attr={"layout": "nop2", "pad": "0", "outputorder": "edgesfirst"},
        node_attr={
            "shape": "none",
            "fixedsize": "shape",
            "margin": "0",
            "fontname": FONT,
            "fontsize": f"{FONT_SIZE * scale:.2f}",
        },
        edge_attr={"arrowhead": "none", "color": EDGE_COLOR},
    )

    def format_point(point: Point) -> str:
        x, y = point
        return f"{x * scale:.2f},{(scene.height - y) * scale:.2f}"  # its y grows upward

    def add_node(box: Box, label: str = "", **attributes: str) -> str:
        name = f"n{len(diagram.body)}"
        diagram.node(
            name,
            label,
            pos=format_point((box.x + box.width / 2, box.y + box.height / 2)),
            width=f"{box.width * scale / POINTS_PER_INCH:.4f}",
            height=f"{box.height * scale / POINTS_PER_INCH:.4f}",
            **attributes,
        )
        return name

    # An invisible node sets the size. Each edge is a loop on it, along a given path.
    canvas = add_node(Box(0, 0, scene.width, scene.height))
    for edge in scene.edges:
        diagram.edge(canvas, canvas, pos=" ".join(map(format_point, edge.points)))
    for box in scene.boxes:
        style = f"filled,{box.dash}"
        add_node(
            box, shape="box", style=style, color=box.color, fillcolor=box.fill, penwidth="2"
        )
    for text in scene.texts:
        bounds = Box(text.x, text.y, text.width, LINE_HEIGHT)
        for label in _format_labels(text, lang):
            add_node(bounds, label, fontcolor=text.color)
    return diagram


def _format_labels(text: Text, lang: str) -> list[str]:
    r"""In DOT, a label that ends in \l is left-aligned, and one in \r right-aligned."""
    name = graphviz.escape(localize(text.name, lang))
    if text.value is None:
        return [name]
    return [name + r"\l", text.value + r"\r"]
