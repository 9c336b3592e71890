"""Losses: how far one sample's outputs a are from its targets y, as one Value, the cost C.
A loss is a plain function. It states no derivative: the engine finds that.

>>> a = Value(0.75)
>>> cost = half_squared_error([a], [1.0])
>>> cost.backward()
>>> cost.data, a.grad
(0.03125, -0.25)
"""

import math
from collections.abc import Callable, Iterable
from typing import Any

from .engine import Value, as_value
from .nn import Vector, as_list, as_values

type Sample = Vector | Value | float  # a single number needs no list
type Loss = Callable[[Any, Any], Value]  # from one sample's outputs and targets to its cost


def squared_error(outputs: Sample, targets: Sample) -> Value:
    """C = Σ (a − y)²"""
    return sum_values((a - y) ** 2 for a, y in pair_with_targets(outputs, targets))


def half_squared_error(outputs: Sample, targets: Sample) -> Value:
    """C = ½ Σ (a − y)². The ½ simplifies the derivative to a − y."""
    return 0.5 * squared_error(outputs, targets)


def hinge(outputs: Sample, targets: Sample) -> Value:
    """C = Σ max(0, 1 − y·a) for y = ±1: zero once a has the sign of y, and |a| ≥ 1."""
    pairs = pair_with_targets(outputs, targets)
    validate_hinge_targets([y for _, y in pairs])
    return sum_values((1 - y * a).relu() for a, y in pairs)


def softmax(values: Sample) -> list[Value]:
    """a = eᶻ / Σ eᶻ: from any numbers z, called logits, to probabilities that sum to 1."""
    exponentials = [z.exp() for z in subtract_max_logit(values)]
    denominator = sum_values(exponentials)
    return [exponential / denominator for exponential in exponentials]


def cross_entropy(logits: Sample, targets: Sample) -> Value:
    """C = −Σ y ln a, where a is the softmax of the logits, and y marks the correct class.

    A tiny a would be rounded to 0, which has no logarithm. So we use ln a = z − ln Σ eᶻ,
    and as the y sum to 1, C = ln Σ eᶻ − Σ y·z.
    """
    logits = subtract_max_logit(logits)
    pairs = pair_with_targets(logits, encode_one_hot(len(logits), as_list(targets)))
    log_sum = sum_values(z.exp() for z in logits).log()
    # The logit −∞ masks a class. We leave its term out, since 0 · −∞ is nan.
    return log_sum - sum_values(y * z for z, y in pairs if y != 0 or z > -math.inf)


def binary_cross_entropy(logits: Sample, targets: Sample) -> Value:
    """C = −Σ y ln a + (1 − y) ln(1 − a), where a = sigmoid(z) is the probability of "yes".

    That is a cross-entropy of two classes, since softmax([z, 0]) = [a, 1 − a].
    """
    pairs = pair_with_targets(logits, targets)
    validate_probabilities([y for _, y in pairs])
    return sum_values(cross_entropy([z, 0], [y, 1 - y]) for z, y in pairs)


def subtract_max_logit(logits: Sample) -> list[Value]:
    """Shift the logits so that eᶻ cannot overflow. Their softmax stays the same."""
    values = as_values(logits)
    max_logit = max(z.data for z in values)
    return [z - max_logit for z in values]


def sum_values(values: Iterable[Value]) -> Value:
    """Like `sum`, without a node for the 0 that it starts from."""
    first, *rest = values
    return sum(rest, first)


# The lesson ends here. What follows converts and validates the targets.


def pair_with_targets(outputs: Sample, targets: Sample) -> list[tuple[Value, Value]]:
    """Return each output a with its target y."""
    a = as_values(outputs, "a")
    y = as_values(targets, "y")
    if len(a) != len(y):
        raise ValueError(f"targets must have length {len(a)}, as the outputs, got {len(y)}")
    return list(zip(a, y))


def encode_one_hot(class_count: int, targets: list[Any]) -> list[Any]:
    """Return one target for each class. Among three, the class index [1] is [0, 1, 0]."""
    if class_count == 1:
        raise ValueError(
            "logits must have one entry for each class, got 1; "
            "for a single output, use binary_cross_entropy"
        )
    if len(targets) == 1 and targets[0] in range(class_count):
        return [float(k == targets[0]) for k in range(class_count)]
    y = [as_value(target).data for target in targets]
    if len(y) != class_count or min(y) < 0 or not math.isclose(sum(y), 1, abs_tol=1e-6):
        raise ValueError(
            f"targets must be {class_count} probabilities that sum to 1, "
            f"or a class index from 0 to {class_count - 1}, got {y}"
        )
    return targets


def validate_hinge_targets(targets: Vector) -> None:
    for y in targets:
        if y not in (-1, 1):
            raise ValueError(f"targets of hinge must be the labels -1 and 1, got {y:g}")


def validate_probabilities(targets: Vector) -> None:
    for y in targets:
        if not 0 <= y <= 1:
            raise ValueError(f"targets of a cross-entropy must be from 0 to 1, got {y:g}")
