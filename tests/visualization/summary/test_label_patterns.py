"""Naming a group by what its labels share."""

import pytest

from micrograd_de.visualization.summary.label_patterns import find_label_patterns


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["x1", "x1"], ["x1"]),
        (["x1", "x12"], ["x*"]),
        (["w[0][1]", "w[0][2]", "w[3][1]"], ["w[*][*]"]),
        (["L2.N1.w1", "L2.N1.w2", "L2.N10.w1"], ["L2.N*.w*"]),
        (["", "a.c", "abc"], ["", "a.c", "abc"]),
        (["a\0b", "a\0b"], ["a\\x00b"]),
        (["a1", "b1", "c1", "d1", "a2"], ["a*", "b1", "…"]),
    ],
)
def test_find_label_patterns_covers_the_labels(labels, expected):
    assert find_label_patterns(labels) == expected
    assert find_label_patterns(labels[::-1]) == expected
