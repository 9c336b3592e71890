"""A derivation as one HTML page that works offline."""

import html
from enum import StrEnum
from typing import NamedTuple

from ..diagrams.network import format_values
from ..messages.page import CONTROLS
from ..rendering.html_blocks import render_blocks
from ..rendering.html_page import render_page
from ..rendering.html_text import render_element, render_localized_text
from ..rendering.mathml import render_mathml
from ..rendering.scene import Scene
from ..rendering.svg import render_svg
from ..rendering.typesetting import typeset_term
from ..symbolic.parameters import LEARNING_RATE
from ..symbolic.terms import Symbol
from .derivation import Derivation, format_title
from .payload import build_payload


class Layout(StrEnum):
    """Where the diagram is. The values are classes in layout.css."""

    LANDSCAPE = "layout-landscape"  # above the text
    PORTRAIT = "layout-portrait"  # beside the text


class Size(NamedTuple):
    """A width and a height in pixels."""

    width: float
    height: float


# The space for the diagram on a 1280×720 projector
DIAGRAM_AREAS = {Layout.LANDSCAPE: Size(1256, 330), Layout.PORTRAIT: Size(600, 600)}
PIXELS_PER_REM = 16
MAX_ZOOM = 1.1
MIN_ZOOM = 0.65  # a diagram scrolls before it gets smaller than this
SCROLLING_ZOOM = 0.8  # for one that has to scroll even on the projector


def render_walkthrough_page(derivation: Derivation, lang: str) -> str:
    """Return the page's HTML. It has all languages, and starts in `lang`."""
    step = derivation.training_step
    scene = derivation.build_page_scene(format_values(step))
    payload = build_payload(derivation, scene)
    layout = max(Layout, key=lambda candidate: _compute_zoom(scene, candidate))
    page_classes = [layout, "network" if derivation.network else "expression"]
    if payload["isReadOnly"]:
        page_classes.append("read-only")
    labels = {name: render_localized_text(text) for name, text in CONTROLS.items()}
    return render_page(
        "walkthrough/page",
        format_title(derivation, lang),
        lang,
        payload,
        page_classes=" ".join(page_classes),
        page_style=_format_size_variables(scene, layout),
        subject=render_mathml(derivation.subject),
        phase_buttons=_render_phase_buttons(derivation),
        diagram=render_svg(scene),
        value_tables=render_blocks(derivation.value_tables),
        fields="".join(_render_field(symbol) for symbol in step.editable_symbols),
        learning_rate_field=_render_field(LEARNING_RATE),
        **labels,
    )


def _compute_zoom(scene: Scene, layout: Layout) -> float:
    """Return the factor, at most 1, that fits `scene` into its area in `layout`."""
    area = DIAGRAM_AREAS[layout]
    return min(area.width / scene.width, area.height / scene.height, 1)


def _format_size_variables(scene: Scene, layout: Layout) -> str:
    """Return the CSS variables by which layout.css sizes the diagram."""
    full_width_zoom = min(DIAGRAM_AREAS[Layout.LANDSCAPE].width / scene.width, MAX_ZOOM)
    height = scene.height * full_width_zoom / PIXELS_PER_REM
    min_zoom = MIN_ZOOM if _compute_zoom(scene, layout) > MIN_ZOOM else SCROLLING_ZOOM
    return f"--diagram-height: {height:.1f}rem; --min-zoom: {min_zoom}"


def _render_phase_buttons(derivation: Derivation) -> str:
    """Return a button for each phase, whose value is the index of its first step."""
    buttons = []
    first_step_index = 0
    for phase_index, (name, steps) in enumerate(derivation.phases.items()):
        label = f"<b>{phase_index + 1}</b> {render_localized_text(name)}"
        attributes = {"data-phase": phase_index, "value": first_step_index}
        buttons.append(render_element("button", attributes, label))
        first_step_index += len(steps)
    return "".join(buttons)


def _render_field(symbol: Symbol) -> str:
    return (
        f"<label>{render_mathml(typeset_term(symbol))}"
        f'<input data-field="{html.escape(symbol.key)}" '
        f'aria-label="{html.escape(symbol.name)}" autocomplete="off"></label>'
    )
