"""A scene as a TikZ picture."""

from itertools import batched

from ...common.localization import localize
from .latex_colors import XCOLOR_NAMES
from .latex_symbols import convert_text_to_latex
from .scene import FONT_SIZE, LINE_HEIGHT, Box, Edge, Point, Scene, Text

# In points, on A4 with the margins of preamble.tex
LINE_WIDTH = 500
MAX_FIGURE_WIDTH = 490
MAX_FIGURE_HEIGHT = 560
MAX_FONT_SIZE = 11

BASELINE_OFFSET = 0.75 * LINE_HEIGHT  # from the top of a line of text


def compute_print_font_size(scene: Scene) -> float:
    """Return the size, in points, that the text of `scene` has once it fits the paper."""
    horizontal_scale = MAX_FIGURE_WIDTH / scene.width
    vertical_scale = MAX_FIGURE_HEIGHT / scene.latex_stretch / scene.height
    return min(FONT_SIZE * min(horizontal_scale, vertical_scale), MAX_FONT_SIZE)


def render_tikz(scene: Scene, lang: str) -> str:
    """Render `scene` in the language `lang`, scaled to fit the paper."""
    font_size = compute_print_font_size(scene)
    x_unit = font_size / FONT_SIZE
    y_unit = scene.latex_stretch * x_unit
    font = rf"\sffamily\fontsize{{{font_size:.1f}}}{{{font_size:.1f}}}\selectfont"
    far_corner = _format_point((scene.width, scene.height))
    lines = [
        rf"\resizebox{{{scene.width * x_unit / LINE_WIDTH:.2f}\linewidth}}{{!}}{{%",
        rf"\begin{{tikzpicture}}[x={x_unit:.3f}pt, y=-{y_unit:.3f}pt,",
        f" inner sep=0, font={font}]",
        rf"\useasboundingbox (0,0) rectangle {far_corner};",
        *map(_render_edge, scene.edges),
        *map(_render_box, scene.boxes),
        *(_render_text(text, lang) for text in scene.texts),
        r"\end{tikzpicture}}",
    ]
    return "\n".join(lines)


def _render_edge(edge: Edge) -> str:
    path, *points = map(_format_point, edge.points)
    for first_control, second_control, end in batched(points, 3, strict=True):
        path += f" .. controls {first_control} and {second_control} .. {end}"
    style = f"{XCOLOR_NAMES[edge.color]}, very thick" if edge.color else "gray"
    if edge.has_arrow:
        style += ", ->, shorten >=-4pt"  # the points end where the arrowhead begins
    return rf"\draw[{style}] {path};"


def _render_box(box: Box) -> str:
    color = XCOLOR_NAMES.get(box.color, "black")
    style = f"{color}, {box.dash}, thick, rounded corners=2pt"
    corner = _format_point((box.x, box.y))
    size = _format_point((box.width, box.height))
    return rf"\draw[{style}] {corner} rectangle +{size};"


def _render_text(text: Text, lang: str) -> str:
    color = XCOLOR_NAMES.get(text.color, "black")

    def render_node(latex: str, x: float, anchor: str) -> str:
        position = _format_point((x, text.y + BASELINE_OFFSET))
        return rf"\node[{color}, anchor={anchor}] at {position} {{{latex}}};"

    name = convert_text_to_latex(localize(text.name, lang))
    if text.superscript:
        name += rf"\textsuperscript{{{convert_text_to_latex(text.superscript)}}}"
    if text.value is None:
        return render_node(name, text.x + text.width / 2, "base")
    value = convert_text_to_latex(text.value)
    name_node = render_node(name, text.x, "base west")
    value_node = render_node(value, text.x + text.width, "base east")
    return f"{name_node}\n{value_node}"


def _format_point(point: Point) -> str:
    x, y = point
    return f"({x:.0f},{y:.0f})"
