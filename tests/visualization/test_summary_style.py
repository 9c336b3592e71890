"""The drawing of a summary."""

import math
import re

import pytest

from helpers import graph_models as models
from helpers.diagrams import Layout, read_texts
from micrograd_de import MLP, Value, draw_dot
from micrograd_de.common.graph import sort_topologically
from micrograd_de.visualization.gradient_colors import NON_FINITE_COLOR, get_gradient_color
from micrograd_de.visualization.styles import HIGHLIGHT_COLOR
from micrograd_de.visualization.summary.magnitudes import Magnitude

A4_TEXT_AREA = (785, 538)  # points, in landscape with margins of 1 cm
MIN_PRINT_FONT_SIZE = 7  # points


def read_cell(diagram, title, length):
    texts = read_texts(diagram)
    start = texts.index(title) + 1
    return texts[start : start + length]


@pytest.mark.parametrize("build", models.LARGE_GRAPHS.values(), ids=models.LARGE_GRAPHS)
def test_summary_style_is_legible(renderer, build):
    Layout(draw_dot(models.differentiate(build()))).assert_legible()


@pytest.mark.parametrize("build", [models.build_attention_loss, models.build_gpt_loss])
def test_summary_style_fits_attention_on_a4(renderer, build):
    diagram = draw_dot(models.differentiate(build()))
    assert Layout(diagram).measure_font_size(A4_TEXT_AREA) >= MIN_PRINT_FONT_SIZE
    assert "groups" not in diagram.source  # nothing is elided


@pytest.mark.parametrize("step_count", [4, 60])
def test_summary_style_counts_add_up_to_the_graph(step_count):
    loss = models.build_rnn_loss(step_count)
    matches = [
        re.fullmatch(r"([\d,]+) nodes?", text) for text in read_texts(draw_dot(loss))
    ]
    counts = [int(match[1].replace(",", "")) for match in matches if match]
    assert sum(counts) == len(sort_topologically([loss]))


def test_summary_style_shows_mean_absolute_values():
    leaves = [Value(data, label=f"w{index}") for index, data in enumerate([1, -2, 3, -4])]
    diagram = draw_dot(models.differentiate(sum(w**2 for w in leaves)), summarize=True)
    assert read_cell(diagram, "w*", 5) == ["4 nodes", "|data|", "2.5", "|grad|", "5.0"]


def test_summary_style_applies_precision_as_significant_digits():
    diagram = draw_dot(Value(1.23456e-7, label="x"), summarize=True, precision=4)
    assert "1.235e−7" in read_texts(diagram)


def test_summary_style_shows_zero_infinite_and_nan_fractions():
    leaves = [Value(1, label=f"w{index}") for index in range(8)]
    total = models.differentiate(sum(leaves))
    for leaf, gradient in zip(leaves, [0, 0, 0, 0, math.inf, -math.inf, math.nan, 10]):
        leaf.grad = gradient
    diagram = draw_dot(total, summarize=True)
    assert read_cell(diagram, "w*", 8)[4:] == ["2.0", "50% zero", "25% ∞", "12% nan"]
    assert diagram.source.count(NON_FINITE_COLOR) == 2  # with the legend


def test_summary_style_shows_dead_relus():
    model = MLP(2, [8, 1], "relu", seed=0)
    for neuron in model.layers[0].neurons[:6]:
        neuron.b.data = -100
    samples = [[math.sin(index), math.cos(index)] for index in range(20)]
    diagram = draw_dot(models.differentiate(sum(map(model, samples))))
    assert read_cell(diagram, "L1.N*.w*", 6)[-1] == "75% zero"


def test_get_gradient_color_follows_a_logarithmic_scale():
    def get_channels(mean):
        return bytes.fromhex(get_gradient_color(Magnitude(mean, 0))[1:])

    assert len({get_channels(10.0**exponent) for exponent in range(-8, 5)}) == 13
    midpoint = [(a + b) / 2 for a, b in zip(get_channels(1e-4), get_channels(1e-2))]
    assert list(get_channels(1e-3)) == pytest.approx(midpoint, abs=1)
    assert get_channels(1e-300) == get_channels(1e-8) != get_channels(0)
    assert get_channels(1e300) == get_channels(1e4)


def test_summary_style_highlights_the_groups_on_the_paths():
    source = draw_dot(models.build_batch_loss(), highlight="L3.N1.w2").source
    # The weights, the output neuron, and the difference, square and sum of the loss.
    assert len(re.findall(f'<table[^>]* color="{HIGHLIGHT_COLOR}"', source)) == 5
