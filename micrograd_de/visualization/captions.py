"""The sentences under a diagram."""

import math
from collections.abc import Mapping

from ..common.graph import Node
from ..common.operations import parenthesize_operand
from .derivative_paths import DerivativePaths, multiply_path
from .number_text import format_decimal, format_magnitude

STALE_DATA = "Numbers have changed since the forward pass, which the edges still show."
# A node does not record its consumers, so one term of a sum looks like a whole graph.
GRADIENT_MISMATCH = (
    "A marked grad differs from the sum over the edges shown.",
    "That is expected only if the node is also used outside this diagram.",
)
ACCUMULATED_GRADIENT = "Uses in earlier backward passes count too, until zero_grad()."
FORWARD_PASS = "Forward pass"
GROUP_STEP = "the marked group adds to the gradients of its operands"

MAX_LISTED_PATHS = 5
MAX_LISTED_OUTPUTS = 4
MAX_PRODUCTS_LENGTH = 70  # characters
MAX_EXACT_COUNT = 1e9


def describe_paths(
    paths: DerivativePaths,
    source_name: str,
    output_names: Mapping[Node, str],
    precision: int | None,
) -> list[str]:
    """Return the derivative of each output as a sum over its paths, one in each line."""
    outputs = [output for output in output_names if output in paths.path_counts]
    denominator = parenthesize_operand(source_name)
    lines = []
    for output in outputs[:MAX_LISTED_OUTPUTS]:
        numerator = parenthesize_operand(output_names[output])
        total = _format_sum(paths, output, precision)
        lines.append(f"∂{numerator}/∂{denominator} = {total}")
    if len(outputs) > MAX_LISTED_OUTPUTS:
        lines.append(f"and {len(outputs) - MAX_LISTED_OUTPUTS:,} more outputs")
    return lines


def describe_node_step(gradient: str) -> str:
    """Return what `backward()` does at a node that has the given gradient."""
    return f"each operand's grad += local derivative × {gradient}"


def _format_sum(paths: DerivativePaths, output: Node, precision: int | None) -> str:
    total = format_decimal(paths.derivatives[output], precision)
    path_count = paths.path_counts[output]
    if path_count > MAX_LISTED_PATHS:
        return f"{total}, the sum over {_format_count(path_count)} paths"

    def format_operand(number: float) -> str:
        text = format_decimal(number, precision)
        return f"({text})" if text.startswith("−") else text

    factor_lists = paths.list_factors(output)
    stages = []
    products = " + ".join(
        " · ".join(map(format_operand, factors[:MAX_PRODUCTS_LENGTH]))
        for factors in factor_lists
    )
    has_product = any(len(factors) > 1 for factors in factor_lists)
    if has_product and len(products) <= MAX_PRODUCTS_LENGTH:
        stages.append(products)
    if path_count > 1:
        terms = [format_operand(multiply_path(factors)) for factors in factor_lists]
        stages.append(" + ".join(terms))
    return " = ".join([*stages, total])


def _format_count(count: float) -> str:
    if count == math.inf:
        return "more than 1e308"
    return f"{count:,.0f}" if count < MAX_EXACT_COUNT else format_magnitude(count, None)
