from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from micrograd_de import Value, binary_cross_entropy, cross_entropy, dot, gradcheck

ANY = [(-2.3,), (-0.4,), (0.7,), (3.1,)]


POSITIVE = [(0.05,), (0.7,), (31.0,)]


PAIRS = [(1.3, -0.6), (-2.0, 0.9), (0.4, 3.0)]


# One entry for each operation: how to call it, and where to check it.
OPERATIONS = {
    "__add__": (lambda x, y: x + y + 2, PAIRS),
    "__sub__": (lambda x, y: x - y - 2, PAIRS),
    "__mul__": (lambda x, y: x * y * 3, PAIRS),
    "__truediv__": (lambda x, y: x / y / 3, PAIRS),
    "__pow__": (lambda x, y: x**y + y**3 + x**-0.5, [(1.3, -0.6), (0.4, 3.0)]),
    "__radd__": (lambda x: 2 + x, ANY),
    "__rsub__": (lambda x: 2 - x, ANY),
    "__rmul__": (lambda x: 3 * x, ANY),
    "__rtruediv__": (lambda x: 3 / x, ANY),
    "__rpow__": (lambda x: 3**x, ANY),
    "__neg__": (lambda x: -x, ANY),
    "__abs__": (abs, ANY),
    "exp": (Value.exp, ANY),
    "log": (Value.log, POSITIVE),
    "sqrt": (Value.sqrt, POSITIVE),
    "sin": (Value.sin, ANY),
    "cos": (Value.cos, ANY),
    "tanh": (Value.tanh, ANY),
    "sigmoid": (Value.sigmoid, ANY),
    "relu": (Value.relu, ANY),
    "step": (Value.step, ANY),
    "dot": (lambda x, y: dot([x, y, 2], [y, y, x], x) + dot([x], [y]), PAIRS),
}


NOT_OPERATIONS = "init annotate_func pos lt le gt ge eq hash bool float round format repr"
NOT_OPERATIONS += " setstate conjugate"


def test_operations_table_covers_every_method():
    methods = {name for name, member in vars(Value).items() if callable(member)}
    others = {name.strip("_") for name in methods - set(OPERATIONS)}
    assert others <= {"backward", "topological_order", *NOT_OPERATIONS.split()}


@pytest.mark.parametrize("name", OPERATIONS)
def test_operation_agrees_with_central_differences(name):
    f, points = OPERATIONS[name]
    for point in points:
        assert gradcheck(f, point, tolerance=1e-6)


SMOOTH = [
    lambda a, b: (a + b) / 2,
    lambda a, b: (a - b).sin(),
    lambda a, b: (a * b).tanh(),
    lambda a, b: a / (b * b + 1),
    lambda a, b: (a.sigmoid() + 1) ** b.cos(),
    lambda a, b: (a**2 + b.exp()).log().cos(),
    lambda a, b: dot([a, b], [b, b], a).sigmoid(),
]


@given(
    st.lists(st.floats(-2, 2), min_size=1, max_size=4),
    st.lists(st.tuples(st.sampled_from(SMOOTH), st.integers(), st.integers()), max_size=25),
)
def test_operations_compose_in_random_graphs_with_shared_nodes(point, program):
    def f(*nodes):
        nodes = list(nodes)
        for operation, i, j in program:
            nodes.append(operation(nodes[i % len(nodes)], nodes[j % len(nodes)]))
        return sum(nodes)

    assert gradcheck(f, point)


@pytest.mark.parametrize(
    ("f", "point", "value", "gradient"),
    [
        # Stanford's CS231n notes, twice, and Baydin et al.'s survey.
        (lambda x, y, z: (x + y) * z, (-2, 5, -4), -12, (-4, -4, 3)),
        (
            lambda u, v, b: (u * -1 + v * -2 + b).sigmoid(),
            (2, -3, -3),
            0.731059,
            (-0.196612, -0.393224, 0.196612),
        ),
        (
            lambda a, b: a.log() + a * b - b.sin(),
            (2, 5),
            11.6520714552,
            (5.5, 1.7163378145),
        ),
        # The edges, as in PyTorch or by hand.
        (lambda x: 7 - x, (2,), 5, (-1,)),
        (lambda x: 8 / x, (2,), 4, (-2,)),
        (lambda x, y: x**y, (2, 3), 8, (12, 5.545177)),
        (lambda x: 2**x, (3,), 8, (5.545177,)),
        (lambda x: x**0, (0,), 1, (0,)),
        (lambda x: x**1, (0,), 0, (1,)),
        (lambda x: x**3, (-2,), -8, (12,)),
        (lambda x: x**-1, (1e-200,), 1e200, (-inf,)),
        (lambda x, y: x**y, (-2, 3), -8, (12, nan)),
        (lambda x, y: x**y, (0, 2), 0, (0, 0)),
        (Value.sqrt, (0,), 0, (inf,)),
        (lambda x: x**0.5, (0,), 0, (inf,)),
        (lambda x: x * x.sqrt(), (0,), 0, (nan,)),
        (lambda x: x.relu().sqrt(), (-1,), 0, (0,)),
        (Value.relu, (0,), 0, (0,)),
        (abs, (0,), 0, (0,)),
        (Value.step, (0,), 1, (0,)),
        (Value.step, (-3,), 0, (0,)),
        (Value.tanh, (400,), 1, (0,)),
        (Value.sigmoid, (-1000,), 0, (0,)),
        (Value.sigmoid, (1000,), 1, (0,)),
        (lambda z: z.sigmoid().log(), (-50,), -50, (1,)),
        (lambda *logits: cross_entropy(logits, 0), (0, 1000), 1000, (-1, 1)),
        (lambda z: binary_cross_entropy([z], [1]), (0,), 0.693147, (-0.5,)),
        (lambda z: binary_cross_entropy(z, 0), (1000,), 1000, (1,)),
    ],
)
def test_operation_gives_published_result(f, point, value, gradient):
    inputs = [Value(x) for x in point]
    result = f(*inputs)
    result.backward()
    assert result.data == approx(value, rel=1e-9, abs=1e-6)
    assert [x.grad for x in inputs] == approx(gradient, abs=1e-6, nan_ok=True)


def test_division_is_exact():
    assert (Value(49) / Value(49)).data == 1


def test_operation_is_one_node():
    x = Value(1)
    y = Value(2)
    assert all(v.parents[0] is x for v in (x - y, x / y, -x))


@pytest.mark.parametrize(
    ("f", "x", "error"),
    [
        (Value.log, 0, ValueError),
        (Value.log, -1, ValueError),
        (Value.sqrt, -1, ValueError),
        (lambda x: 1 / x, 0, ZeroDivisionError),
        (lambda x: x**-1, 0, ZeroDivisionError),
        (lambda x: x**0.5, -4, ValueError),
        (lambda x: (-4) ** x, 0.5, ValueError),
        (lambda x: x**400, 10, OverflowError),
        (Value.exp, 710, OverflowError),
    ],
)
def test_operation_raises_outside_its_domain(f, x, error):
    with pytest.raises(error):
        f(Value(x))


def test_dot_orders_parents_as_in_the_written_sum():
    z = dot([Value(2), np.float64(3)], [5, Value(7)], 11)
    assert [parent.data for parent in z.parents] == [2, 5, 3, 7, 11]
    assert (z.data, z.local_grads) == (42, (5, 2, 7, 3, 1))


def test_custom_operation_takes_one_constructor_call():
    x = Value(3)
    Value(27, (x,), (27,), "cube").backward()
    assert x.grad == 27


@pytest.mark.parametrize("local_grads", [(), (1.0, 1.0), 1.0, "tanh", "+"])
def test_custom_operation_requires_one_local_derivative_per_parent(local_grads):
    with pytest.raises(
        ValueError, match=r"local_grads must.*replaces micrograd's _backward"
    ):
        Value(4.0, (Value(2),), local_grads)


def test_custom_operation_rejects_a_value_as_local_derivative():
    x = Value(2)
    with pytest.raises(TypeError, match=r"local_grads.*x\.data"):
        Value(x.data**3, (x,), (3 * x**2,), "cube")


@pytest.mark.parametrize("local_grad", [True, 1, np.float32(1), np.True_, np.array(1.0)])
def test_custom_operation_accepts_any_real_local_derivative(local_grad):
    x = Value(2)
    Value(2, [x], [local_grad], "identity").backward()
    assert x.grad == 1


@pytest.mark.parametrize("parents", [Value(2), (2.0,)])
def test_custom_operation_requires_a_tuple_of_values_as_parents(parents):
    with pytest.raises(TypeError, match="parents must be a tuple of Values"):
        Value(4.0, parents, (4.0,), "square")
