"""The formula in the title of a group holds for each of its nodes."""

import pytest

from micrograd_de import Value, dot
from micrograd_de.visualization.summary.box_packing import build_summary
from micrograd_de.visualization.summary.group_titles import format_group_title


def list_titles(*outputs):
    groups = build_summary(outputs).groups
    return [", ".join(format_group_title(group)) for group in groups]


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        (lambda a, b: a + 5 * b, "Σ const·b + a"),
        (lambda a, b: a.exp() + 0.1 * b**2, "Σ const·□ + □"),
        (lambda a, b: a.exp() + a.sin() + 0.1 * b**2, "Σ const·□ + Σ □"),
        (lambda a, b: a * b + a.exp() + 2, "Σ a·b + □ + 2"),
        (lambda a, b: sum([a * b]), "Σ a·b"),
        (lambda a, b: b - a, "b − a"),
        (lambda a, b: b * b, "b²"),
        (lambda a, b: b + 1, "b + 1"),
        (lambda a, b: dot([a], [b]), "Σ w·x"),
        (lambda a, b: dot([a], [2], b), "Σ w·x + b"),
        (lambda a, b: dot([b], [2], a), "Σ b·const + a"),
        (lambda a, b: Value(4, (a,), (4,), "**"), "power"),
    ],
)
def test_format_group_title_shows_every_operand(build, expected):
    assert list_titles(build(Value(2, label="a"), Value(3, label="b")))[-1] == expected


def test_format_group_title_shows_the_operand_order_of_a_residual():
    w = Value(2, label="w")
    b = Value(1, label="b")
    samples = [(Value(x, label=f"x{x}"), Value(3 * x, label=f"y{x}")) for x in range(4)]
    loss = sum((y - (w * x + b)) ** 2 for x, y in samples)
    assert list_titles(loss)[-4:] == ["v1, Σ w·x + b", "(y*) − v1", "□²", "Σ"]


def test_format_group_title_names_unlabeled_operands():
    x = Value(2, label="v1")
    titles = list_titles(x.sin() / x.exp())
    assert titles == ["v1", "v2, sin", "v3, exp", "v2 ÷ v3"]


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        (lambda h, y: [1 - h, y - h], "□ − v1"),
        (lambda h, y: [h - y, y - h], "□ − □"),
        (lambda h, y: [h + 1, h + y], "□ + □"),
        (lambda h, y: [h + 1 + 1], "Σ"),
    ],
)
def test_format_group_title_folds_no_constant_that_fits_only_some_nodes(build, expected):
    outputs = build(Value(2).tanh(), Value(3, label="y"))
    assert list_titles(*outputs)[-1] == expected
