import pytest

from micrograd_de.common.colors import GRADIENT_COLOR
from micrograd_de.common.localization import LocalizedText
from micrograd_de.teaching.rendering.scene import Box, Edge, LineStyle, Scene, Text
from micrograd_de.teaching.rendering.tikz import compute_print_font_size, render_tikz


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (Scene(100, 100), 11),
        (Scene(980, 100), 10),
        (Scene(100, 2240), 5),
        (Scene(100, 2240, latex_stretch=1.25), 4),
    ],
)
def test_compute_print_font_size_fits_the_scene_to_the_paper(scene, expected):
    assert compute_print_font_size(scene) == pytest.approx(expected)


def test_render_tikz_draws_edges_boxes_and_escaped_texts():
    scene = Scene(200, 100)
    scene.edges.append(Edge([(0, 1), (2, 3), (4, 5), (6, 7)], ("", ""), has_arrow=True))
    scene.boxes.append(Box(10, 20, 30, 40, GRADIENT_COLOR, LineStyle.DASHED))
    scene.texts.append(Text(0, 0, 100, LocalizedText("cost", "Kosten"), superscript="2"))
    scene.texts.append(Text(0, 0, 100, "a_b", value="50%"))
    assert render_tikz(scene, "de").splitlines()[4:-1] == [
        r"\draw[gray, ->, shorten >=-4pt] (0,1) .. controls (2,3) and (4,5) .. (6,7);",
        r"\draw[red, dashed, thick, rounded corners=2pt] (10,20) rectangle +(30,40);",
        r"\node[black, anchor=base] at (50,17) {Kosten\textsuperscript{2}};",
        r"\node[black, anchor=base west] at (0,17) {a\_b};",
        r"\node[black, anchor=base east] at (100,17) {50\%};",
    ]
