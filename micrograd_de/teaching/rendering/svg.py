"""A scene as SVG for a page, with text in all languages and a `data-key` on each symbol."""

import html
from collections.abc import Mapping

from ...common.localization import LANGUAGES, LocalizedText, localize
from ...visualization.renderer import FONT
from .html_text import render_element
from .scene import (
    EDGE_COLOR,
    FONT_SIZE,
    LINE_HEIGHT,
    Box,
    Edge,
    LineStyle,
    Scene,
    Text,
    estimate_text_width,
)

DASH_ARRAYS = {LineStyle.SOLID: "none", LineStyle.DASHED: "9 5", LineStyle.DOTTED: "2 4"}
BASELINE_OFFSET = 0.8 * LINE_HEIGHT  # from the top of a line
HIGHLIGHT_PADDING = 2
ARROWHEAD = (
    '<marker id="arrowhead" viewBox="0 -5 13 10" orient="auto" '
    'markerUnits="userSpaceOnUse" markerWidth="13" markerHeight="10">'
    f'<path d="M0,-5L13,0L0,5z" fill="{EDGE_COLOR}"/></marker>'
)


def render_svg(scene: Scene) -> str:
    """Return an svg element. Its size is in the CSS variables --width and --height."""
    elements = [
        ARROWHEAD,
        *map(_render_edge, scene.edges),
        *map(_render_box, scene.boxes),
        *map(_render_text, scene.texts),
    ]
    attributes: dict[str, str | int] = {
        "viewBox": f"0 0 {scene.width:.0f} {scene.height:.0f}",
        "font-family": FONT,
        "style": f"--width: {scene.width:.0f}; --height: {scene.height:.0f}",
        "font-size": FONT_SIZE,
    }
    return render_element("svg", attributes, "".join(elements))


def _render_edge(edge: Edge) -> str:
    start, *control_points = (f"{x:.1f},{y:.1f}" for x, y in edge.points)
    key, secondary_key = edge.keys
    attributes = {
        "class": "edge",
        "data-key": key,
        "data-secondary-key": secondary_key,
        "d": f"M{start}C{' '.join(control_points)}",
        "marker-end": "url(#arrowhead)" if edge.has_arrow else None,
        "style": f"stroke: {edge.color}; stroke-width: 3" if edge.color else None,
    }
    return render_element("path", attributes)


def _render_box(box: Box) -> str:
    return (
        f'<rect x="{box.x:.1f}" y="{box.y:.1f}" width="{box.width:.1f}" '
        f'height="{box.height:.1f}" rx="6" fill="{box.fill}" stroke="{box.color}" '
        f'stroke-width="2" stroke-dasharray="{DASH_ARRAYS[box.dash]}"/>'
    )


def _render_text(text: Text) -> str:
    if isinstance(text.name, LocalizedText):
        return "".join(
            _render_line(
                text, "middle", html.escape(localize(text.name, lang)), {"lang": lang}
            )
            for lang in LANGUAGES
        )
    if text.value is not None:
        return _render_cell(text, name=text.name, value=text.value)
    content = html.escape(text.name)
    if text.superscript:
        content += f'<tspan dy="-6" font-size="80%">{html.escape(text.superscript)}</tspan>'
    return _render_line(text, "middle", content)


def _render_cell(text: Text, name: str, value: str) -> str:
    """Return a name and its value, on a rectangle that the page can highlight."""
    highlight = (
        f'<rect class="highlight" x="{text.x - HIGHLIGHT_PADDING:.1f}" y="{text.y:.1f}" '
        f'width="{text.width + 2 * HIGHLIGHT_PADDING:.1f}" height="{LINE_HEIGHT - 1}" '
        'rx="3"/>'
    )
    max_digits = (text.width - estimate_text_width(name)) / estimate_text_width("0")
    value_attributes = {"class": "value", "data-max-digits": f"{max_digits:.0f}"}
    name_element = _render_line(text, "start", html.escape(name))
    value_element = _render_line(text, "end", html.escape(value), value_attributes)
    return render_element(
        "g", {"data-key": text.key}, highlight + name_element + value_element
    )


def _render_line(
    text: Text, anchor: str, content: str, extra_attributes: Mapping[str, str] | None = None
) -> str:
    """Return a text element at the start, the middle or the end of the line of `text`."""
    offsets = {"start": 0, "middle": text.width / 2, "end": text.width}
    attributes = {
        "x": f"{text.x + offsets[anchor]:.1f}",
        "y": f"{text.y + BASELINE_OFFSET:.1f}",
        "text-anchor": anchor,
        "fill": text.color,
        **(extra_attributes or {}),
    }
    return render_element("text", attributes, content)
