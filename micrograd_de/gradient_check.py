"""Checking `backward()` against the definition of the derivative.

A difference quotient needs no calculus, only more evaluations of f. That is too slow for
training, but it is independent of the local derivatives that it checks.

>>> round(central_difference(math.sin, 0.0, h=1e-5), 9)
1.0
>>> gradcheck(lambda x: Value(x.data**2, (x,), (x.data,), "wrong square"), [3.0])
input 0 disagrees: backward() gives 3, central differences give 6
"""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from .common.graph import Node, is_node, sort_topologically
from .engine import BUILT_IN_OPS, Value
from .nn import as_list
from .sgd import as_non_negative, as_positive

type Function = Callable[[float], float]
type DifferenceQuotient = Callable[[Function, float, float], float]


def central_difference(f: Function, x: float, h: float) -> float:
    """f′(x) ≈ (f(x + h) − f(x − h)) / 2h"""
    return (f(x + h) - f(x - h)) / (2 * h)


def forward_difference(f: Function, x: float, h: float) -> float:
    """The derivative from the right."""
    return (f(x + h) - f(x)) / h


def backward_difference(f: Function, x: float, h: float) -> float:
    """The derivative from the left."""
    return (f(x) - f(x - h)) / h


def gradcheck(
    f: Callable[..., Any], point: Any, step: float = 1e-6, tolerance: float = 1e-6
) -> GradCheck:
    """Compare the gradient of `f(*point)` from `backward()` with central differences.

    Values in `point` are perturbed in place, and end with the data and grad that they had.
    """
    as_positive("step", step)
    as_non_negative("tolerance", tolerance)
    inputs = as_leaves(as_list(point))
    output = f(*inputs)
    nodes = validate_graph(output)
    validate_determinism(output.data, f(*inputs).data)
    analytic_gradient, roundoff = run_backward(output, nodes, inputs)

    check = GradCheck(analytic_gradient)
    for index, (x, analytic) in enumerate(zip(inputs, analytic_gradient)):
        f_of_x = partial(evaluate_with, partial(f, *inputs), x)
        estimate = partial(estimate_derivative, f_of_x, x.data, step, roundoff)
        numeric = estimate(central_difference)
        check.numeric.append(numeric.derivative)
        if not numeric.matches(analytic, tolerance):
            numeric = choose_closer_side(analytic, estimate) or numeric
        if not numeric.matches(analytic, tolerance):
            check.failed.append(index)
        elif analytic and numeric.error_bound > INCONCLUSIVE_ERROR * abs(analytic):
            check.inconclusive.append(index)
    if check and set(nodes).isdisjoint(inputs):
        raise ValueError(
            "f must use its inputs, got a result that depends on none of them; "
            "a computed node in point reaches f only as an argument"
        )
    return check


@dataclass
class GradCheck:
    """The result of `gradcheck`. It is true unless an input disagrees."""

    analytic: list[float]  # from backward(), for each input
    numeric: list[float] = field(default_factory=list)  # from central differences
    failed: list[int] = field(default_factory=list)  # indices of the inputs that disagree
    inconclusive: list[int] = field(default_factory=list)  # where f has too few digits

    def __bool__(self) -> bool:
        return not self.failed

    def __repr__(self) -> str:
        lines = [
            f"input {index} disagrees: backward() gives {self.analytic[index]:.8g}, "
            f"central differences give {self.numeric[index]:.8g}"
            for index in self.failed
        ]
        if self.inconclusive:
            indices = ", ".join(map(str, self.inconclusive))
            lines.append(
                f"inconclusive at this precision for input {indices}: "
                "the rounding error of f could hide a disagreement"
            )
        input_count = len(self.analytic)
        success = (
            f"ok: backward() agrees with central differences on {input_count} input(s)"
        )
        return "\n".join(lines) or success


# The choice of h. A large h measures the curvature of f too, and a small h magnifies its
# rounding error. We choose between them without a look at the analytic gradient: a search
# for some h that agrees would find one by chance.

MAX_STEP_FACTOR = 1e4  # h starts at this multiple of `step`
MIN_STEP_FACTOR = 1e-6  # and ends at this multiple of `step` times |x|
LARGE_INPUT = 1e6  # above this |x|, the first h grows in proportion
MAX_TRIALS = 40
STEP_RATIO = 1 + math.e  # between successive h; irrational, so rounding errors never repeat
CONVERGED_CHANGE = 1e-9  # a relative change below this needs no smaller h
MAX_NOISE = 1e-9  # times max(1, |f|): a larger irregularity is a feature of f
MAX_NOISE_IF_FLAT = 1e-6  # enough for an operation that computes in float32
INCONCLUSIVE_ERROR = 1e-4  # relative: with a larger error bound, agreement proves little


class Estimate(NamedTuple):
    """A numeric derivative, and how far it may be from the true one."""

    derivative: float
    error_bound: float

    def matches(self, analytic: float, tolerance: float) -> bool:
        allowed_error = tolerance * abs(self.derivative) + self.error_bound
        return abs(analytic - self.derivative) <= allowed_error


class Trial(NamedTuple):
    """The difference quotient for one h, and the one for the previous, larger h."""

    h: float
    quotient: float
    previous_quotient: float

    @property
    def change(self) -> float:
        return abs(self.quotient - self.previous_quotient)


def estimate_derivative(
    f: Function, x: float, step: float, roundoff: float, difference: DifferenceQuotient
) -> Estimate:
    """Return the difference quotient with the smallest error bound over all h."""
    trials = list(run_trials(f, x, step, roundoff, difference))
    max_noise = MAX_NOISE
    if trials and trials[-1].quotient == 0:  # f is flat, or too coarse to resolve this h
        max_noise = MAX_NOISE_IF_FLAT
        roundoff += sys.float_info.epsilon * abs(x)
    noise = roundoff + measure_noise(trials, max_noise * max(1, abs(f(x))))
    best = Estimate(math.nan, math.inf)
    for trial in trials:
        rounding_error = noise / trial.h
        if abs(trial.quotient) > 2 * abs(trial.previous_quotient) + rounding_error:
            continue  # it grows like 1/h, so f jumps within the interval
        error_bound = trial.change / 2 + rounding_error
        if error_bound < best.error_bound:
            best = Estimate(trial.quotient, error_bound)
    return best


def run_trials(
    f: Function, x: float, step: float, roundoff: float, difference: DifferenceQuotient
) -> Iterator[Trial]:
    """Yield the difference quotient for ever smaller h, until it has converged."""
    h = MAX_STEP_FACTOR * step * max(1, abs(x) / LARGE_INPUT)
    min_h = MIN_STEP_FACTOR * step * (abs(x) or 1)
    previous_quotient = math.nan
    for _ in range(MAX_TRIALS):
        exact_h = (abs(x) + h) - abs(x)  # so that x ± h is not rounded
        if exact_h < min_h or exact_h == 0:
            return
        trial = Trial(exact_h, difference(f, x, exact_h), previous_quotient)
        yield trial
        if trial.change <= CONVERGED_CHANGE * abs(trial.quotient) + roundoff / exact_h:
            return
        previous_quotient = trial.quotient
        h /= STEP_RATIO


def measure_noise(trials: list[Trial], max_noise: float) -> float:
    """Return the rounding error of f that the trials show.

    Curvature changes the quotient less as h shrinks. A change that grows is rounding.
    """
    noise = 0.0
    for previous, trial in pairwise(trials):
        irregularity = 2 * trial.change * trial.h
        if trial.change > previous.change and irregularity < max_noise:
            noise = max(noise, irregularity)
    return noise


def choose_closer_side(
    analytic: float, estimate: Callable[[DifferenceQuotient], Estimate]
) -> Estimate | None:
    """At a non-differentiable point, such as relu's 0, either side's is valid."""
    left = estimate(backward_difference)
    right = estimate(forward_difference)
    if abs(left.derivative - right.derivative) <= left.error_bound + right.error_bound:
        return None  # f is differentiable here
    sides = [side for side in (left, right) if math.isfinite(side.derivative)]
    return min(sides, key=lambda side: abs(side.derivative - analytic), default=None)


# Evaluating f and its graph, and validation.


def evaluate_with(f: Callable[[], Node], x: Node, data: float) -> float:
    """Return the value of f with `x.data` set to `data`, or nan outside its domain."""
    original_data = x.data
    x.data = data
    try:
        return f().data
    except ArithmeticError, TypeError, ValueError:
        return math.nan
    finally:
        x.data = original_data


def run_backward(
    output: Any, nodes: list[Node], inputs: Sequence[Node]
) -> tuple[list[float], float]:
    """Return the gradient of `output`, and its rounding error. Every grad is restored."""
    original_grads = {node: node.grad for node in [*nodes, *inputs]}
    try:
        for node in original_grads:
            node.grad = 0.0
        output.backward()
        errors = (estimate_roundoff(node) for node in nodes if node.parents)
        return [x.grad for x in inputs], sum(filter(math.isfinite, errors))
    finally:
        for node, grad in original_grads.items():
            node.grad = grad


def estimate_roundoff(node: Node) -> float:
    """Each computed node is rounded, and its grad says how much reaches the output."""
    magnitude = 2 * abs(node.data)
    if node.op not in BUILT_IN_OPS:  # it may hide terms near 1, as in log(1 + exp(x))
        magnitude = max(magnitude, 1)
    return sys.float_info.epsilon * magnitude * abs(node.grad)


def as_leaves(point: list[Any]) -> list[Node]:
    """Keep the leaves of `point`, and turn its numbers and computed nodes into new ones."""
    value_class: Callable[[float], Node] = next(
        (type(x) for x in point if is_node(x)), Value
    )
    leaves = []
    for x in point:
        if not is_node(x):
            leaves.append(value_class(x))
        else:
            leaves.append(value_class(x.data) if x.parents else x)
    return leaves


def validate_graph(output: object) -> list[Node]:
    """Return the nodes that `output` depends on, if all have plain local derivatives."""
    if not is_node(output):
        raise TypeError(f"f must return one Value, got {output!r}")
    nodes = sort_topologically([output])
    for node in nodes:
        if any(map(is_node, node.local_grads)):
            raise TypeError(
                f"local_grads of {node.op!r} must contain plain numbers, got "
                f"{node.local_grads!r}; compute them from x.data, not from x"
            )
    return nodes


def validate_determinism(first: float, second: float) -> None:
    if abs(first - second) > 0:  # two nan or two inf count as equal
        raise ValueError(
            f"f must be deterministic, got {first!r} and then {second!r}; "
            "seed its random numbers inside f"
        )
