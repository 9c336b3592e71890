import re
import unicodedata

from helpers.problems import load_named_problem
from micrograd_de import MLP, draw_network, explain
from micrograd_de.teaching.diagrams.network import (
    build_network_scene,
    build_print_network_scene,
    format_values,
)
from micrograd_de.teaching.problems.definitions import create_network_problem
from micrograd_de.teaching.symbolic.network_equations import NetworkEquations
from micrograd_de.teaching.symbolic.training_step import evaluate_network


def evaluate_model(model, x, y):
    """Return the equations of `model`, and the text of every value."""
    network = NetworkEquations(create_network_problem(model, x, y, None))
    return network, format_values(evaluate_network(network))


def locate_neuron(scene, point):
    """Return the column and the row of the box on whose left or right side `point` is."""
    x, y = point
    (box,) = (
        box
        for box in scene.boxes
        if box.y <= y <= box.y + box.height
        and min(abs(x - box.x), abs(x - box.x - box.width)) < 1
    )
    column = sorted({other.x for other in scene.boxes}).index(box.x)
    row = sorted(other.y for other in scene.boxes if other.x == box.x).index(box.y)
    return column, row


def is_above_end(label, edge):
    x, y = edge.points[-1]
    return 0 < y - label.y < 30 and 0 < x - label.x - label.width < 20


def test_build_network_scene_puts_each_weight_on_its_edge():
    weights = [[[11, 12], [13, 14], [15, 16]], [[21, 22, 23], [24, 25, 26]]]
    scene = build_network_scene(*evaluate_model(MLP.from_weights(weights), [1, 2], [0, 0]))
    labels = [text for text in scene.texts if str(text.name).startswith("w")]
    assert len(labels) == 12
    for label in labels:
        (edge,) = (edge for edge in scene.edges if is_above_end(label, edge))
        l, i = locate_neuron(scene, edge.points[0])
        _, j = locate_neuron(scene, edge.points[-1])
        assert label.value == str(weights[l][j][i])
        assert unicodedata.normalize("NFKC", label.name) == f"w{l + 1}{i + 1}{j + 1}"


def test_build_network_scene_shows_only_activations_when_compact():
    network, texts = evaluate_model(MLP(1, [2, 1], seed=0), 1, 0)
    scene = build_network_scene(network, texts, max_edges=0, compact=True)
    assert [text.key for text in scene.texts if text.key] == [
        *("x", "a¹₁", "a¹₂", "a²₁", "y", "C")
    ]


def test_build_print_network_scene_omits_weights_and_then_the_diagram_with_depth():
    def build_scene(layer_count):
        return build_print_network_scene(*evaluate_model(MLP(1, [1] * layer_count), 1, 0))

    assert "w₁" in [text.key for text in build_scene(3).texts]
    assert "w₁" not in [text.key for text in build_scene(4).texts]
    assert build_scene(6) is None


def test_draw_network_fills_a_slide_with_the_lectures_colors(renderer):
    svg = draw_network(load_named_problem("branching")).pipe("svg", encoding="utf-8")
    assert 'width="960pt" height="540pt"' in svg
    assert min(map(float, re.findall(r'font-size="([\d.]+)"', svg))) >= 14
    assert 'fill="#1546c0">0.1478<' in svg  # blue, red, green
    assert 'fill="#c4161c">0.0626<' in svg
    assert 'fill="#0b7a35">0.0276<' in svg


def test_draw_network_leaves_unknown_values_blank():
    def find_values(*arguments):
        source = draw_network(*arguments).source
        return [number for number in ("−1.5", "0.5987", "0.0375") if number in source]

    model = load_named_problem("branching").build_model()
    assert find_values(model) == ["−1.5"]
    assert find_values(model, 0.8) == ["−1.5", "0.5987"]
    assert find_values(model, 0.8, 0) == ["−1.5", "0.5987", "0.0375"]


def test_draw_network_omits_the_edge_labels_of_a_wide_network():
    assert "∂C/∂w" in draw_network(MLP(3, [4, 1], seed=1), [1, 2, 3], [1]).source
    assert "∂C/∂w" not in draw_network(MLP(2, [16, 16, 1], seed=1), [1, 2], [1]).source


def test_draw_network_names_the_sample_of_a_batch(tmp_path):
    model = MLP.from_weights([[[2]]])
    X = [[3], [5], [7]]
    Y = [[0], [0], [0]]
    assert "those of sample 1 of 3." in draw_network(model, X, Y).source
    assert "zu Beispiel 1 von 3." in draw_network(model, X, Y, lang="de").source
    assert "sample" not in draw_network(model, 3, 0).source
    assert "sample" not in draw_network(model).source

    explain(model, X, Y, sample=2).save(tmp_path / "network.svg")
    svg = (tmp_path / "network.svg").read_text("utf-8")
    assert "those of sample 3 of 3." in svg
    assert ">14<" in svg
