import math

import numpy as np
import pytest
from matplotlib.figure import Figure

from micrograd_de import Value, plot_cost
from micrograd_de.training.history import History


@pytest.mark.parametrize(
    ("last", "scale"), [(0.5, "linear"), (0.001, "log"), (0, "linear"), (-1, "linear")]
)
def test_plot_cost_uses_a_log_scale_only_if_it_hides_no_cost(last, scale):
    assert plot_cost(History([1, last])).axes[0].get_yscale() == scale


def test_plot_cost_accepts_lists_and_named_curves():
    assert plot_cost([3, Value(2)]).axes[0].lines[0].get_ydata().tolist() == [3, 2]
    (ax,) = plot_cost({"training": History([2, 1]), "_held $out$": np.array([3, 4])}).axes
    assert [line.get_ydata().tolist() for line in ax.lines] == [[2, 1], [3, 4]]
    assert [t.get_text() for t in ax.get_legend().texts] == ["training", r"_held \$out\$"]


def get_legend(ax):
    return [text.get_text() for text in ax.get_legend().texts]


def test_plot_cost_draws_the_validation_curve():
    (ax,) = plot_cost(History([3, 2], validation_loss=[4, 5])).axes
    assert [line.get_ydata().tolist() for line in ax.lines] == [[3, 2], [4, 5]]
    assert get_legend(ax) == ["training", "validation"]


@pytest.mark.parametrize("final_cost", [1e-4, 0])
def test_plot_cost_keeps_a_converging_curve_readable_beside_a_diverging_one(final_cost):
    figure = plot_cost({"good": [1, 0.1, final_cost], "bad": [1, 1e100, 5e297, math.inf]})
    assert figure._repr_png_()  # an overflow while drawing would warn
    bottom, top = figure.axes[0].get_ylim()
    assert bottom < final_cost
    assert 1 < top <= 1000
    assert get_legend(figure.axes[0]) == ["good", "bad (rises to 5e+297)"]


@pytest.mark.parametrize(
    "customize", [lambda ax: ax.set_xscale("log"), lambda ax: ax.set_xticks([1, 2])]
)
def test_plot_cost_draws_into_customized_axes(customize):
    ax = Figure().add_subplot()
    customize(ax)
    assert plot_cost([100, 1], ax=ax) is ax.figure
    assert len(ax.lines) == 1


def test_plot_cost_shows_the_rise_of_a_single_diverging_curve():
    figure = plot_cost([10.0**exponent for exponent in range(0, 300, 10)])
    assert figure._repr_png_()
    assert figure.axes[0].get_ylim()[1] == 1e100


def test_plot_cost_asks_for_a_dict_for_several_histories():
    with pytest.raises(TypeError, match="dict"):
        plot_cost([History([1]), History([2])])
