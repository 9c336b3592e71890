"""Decoding and recomputing a node's operation."""

import pytest

from micrograd_de import Value, dot
from micrograd_de.common.operations import format_formula, is_stale, parse_exponent


@pytest.mark.parametrize("exponent", [2, -1, 0.5, 1e-7, 1e22])
def test_parse_exponent_reads_what_the_engine_writes(exponent):
    assert parse_exponent((Value(1) ** exponent).op) == exponent


@pytest.mark.parametrize(
    "function",
    [
        Value.log,
        Value.tanh,
        abs,
        lambda x: x + 1,
        lambda x: x**3,
        lambda x: 1 / x,
        lambda x: dot([x], [2], 1),
    ],
)
def test_is_stale_detects_a_changed_operand(function):
    x = Value(2)
    y = function(x)
    assert not is_stale(y)
    x.data = 0.0
    assert is_stale(y)


@pytest.mark.parametrize("op", ["cube", "backward", "+", "dot", ""])
def test_is_stale_accepts_a_custom_operation(op):
    assert not is_stale(Value(8, (Value(2),), (12,), op))


def test_is_stale_accepts_a_sum_calculated_without_roundoff():
    assert not is_stale(Value(0, (Value(0.1 + 0.2), Value(0.3)), (1, -1), "-"))


@pytest.mark.parametrize(
    ("op", "names", "expected"),
    [
        ("/", ["1e−5", "−x"], "1e−5 ÷ (−x)"),
        ("-", ["a", "rate−1"], "a − (rate−1)"),
        ("neg", ["a+b"], "−(a+b)"),
        ("**0.5", ["x"], "x^0.5"),
        ("**", ["x", "n"], "x^n"),
        ("dot", ["w", "x", "b"], "Σ w·x + b"),
        ("mean", list("abcde"), "mean(a, …, e)"),
        ("", ["x"], "op(x)"),
        ("**", ["v4"], "power(v4)"),
        ("*", ["v4"], "times(v4)"),
        ("dot", ["a", "b"], "Σ w·x"),
        ("dot", ["a", "b", "c"], "Σ □·□ + □"),
        ("dot", ["x", "w"], "Σ □·□"),
    ],
)
def test_format_formula(op, names, expected):
    assert format_formula(op, names) == expected
