from xml.etree import ElementTree

from pytest import approx

from micrograd_de.common.localization import LocalizedText
from micrograd_de.teaching.rendering.graphviz_scene import render_diagram
from micrograd_de.teaching.rendering.scene import Scene, Text


def test_render_diagram_keeps_size_positions_and_text(renderer):
    label = r'<b>"\N"'
    scene = Scene(400, 200)
    scene.texts.append(Text(0, 0, 400, LocalizedText("top", "oben")))
    scene.texts.append(Text(100, 150, 200, label, value="1.5"))
    svg = ElementTree.fromstring(render_diagram(scene, scale=0.5, lang="de").pipe("svg"))

    assert (svg.get("width"), svg.get("height")) == ("200pt", "100pt")
    title, name, value = svg.iterfind(".//{*}text")
    assert [title.text, name.text, value.text] == ["oben", label, "1.5"]
    x_positions = [float(element.get("x")) for element in (title, name, value)]
    assert x_positions == approx([100, 50, 150], abs=1)
    assert float(name.get("y")) - float(title.get("y")) == approx(75, abs=1)
