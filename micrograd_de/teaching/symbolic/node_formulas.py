"""The formulas of one node of a computation graph, found from its `op`."""

from dataclasses import dataclass

from ...common.operations import parse_exponent, split_dot_operands
from .operations import OPERATIONS
from .simplification import use_float_arithmetic
from .terms import ONE, Constant, Symbol, Term, as_term, make_operation, sum_terms

FLOAT_DIGITS = 15  # the significant digits that survive a conversion to float


@dataclass(frozen=True)
class NodeFormulas:
    """A node's value and its local derivatives, in terms of its operands."""

    value: Term
    derivatives: list[Term]
    nondifferentiable_point: Term | None = None  # 0 where the derivative does not exist
    stable_derivatives: list[Term] | None = None  # evaluated in place of `derivatives`

    def with_float_arithmetic(self) -> NodeFormulas:
        """Return the formulas as the engine computes them, with their roundoff errors."""
        point = self.nondifferentiable_point
        stable_derivatives = self.stable_derivatives
        return NodeFormulas(
            use_float_arithmetic(self.value),
            [*map(use_float_arithmetic, self.derivatives)],
            None if point is None else use_float_arithmetic(point),
            stable_derivatives and [*map(use_float_arithmetic, stable_derivatives)],
        )


def build_node_formulas(
    op: str, result: Symbol, operands: list[Symbol]
) -> NodeFormulas | None:
    """Return the formulas of the node `result`, or None if `op` is not built in."""
    if op == "dot" and len(operands) > 1:
        return _build_dot_formulas(operands)
    exponent = parse_exponent(op)
    if exponent is not None and len(operands) == 1:
        return _build_power_formulas(operands[0], exponent)
    for operator, spec in OPERATIONS.items():
        rule = spec.rule
        if rule is None or rule.op != op or rule.operand_count != len(operands):
            continue
        nondifferentiable_point = None
        if rule.build_nondifferentiable_point:
            nondifferentiable_point = rule.build_nondifferentiable_point(*operands)
        stable_derivatives = None
        if rule.build_stable_derivatives:
            stable_derivatives = [*rule.build_stable_derivatives(result, *operands)]
        return NodeFormulas(
            make_operation(operator, *operands),
            [as_term(term) for term in rule.build_derivatives(result, *operands)],
            nondifferentiable_point,
            stable_derivatives,
        )
    return None


def _build_dot_formulas(operands: list[Symbol]) -> NodeFormulas:
    """The operands are w₁, x₁, w₂, x₂, and so on, and then an optional bias."""
    summands: list[Term] = []
    derivatives: list[Term] = []
    weights, inputs, bias = split_dot_operands(operands)
    for w, x in zip(weights, inputs):
        summands.append(w * x)
        derivatives += [x, w]
    if bias is not None:
        summands.append(bias)
        derivatives.append(ONE)
    return NodeFormulas(sum_terms(summands), derivatives)


def _build_power_formulas(base: Symbol, exponent: float) -> NodeFormulas:
    derivative: Term
    if exponent in (0, 1):
        derivative = Constant(exponent)
    elif exponent == 2:
        derivative = exponent * base
    else:
        lower_exponent = float(f"{exponent - 1:.{FLOAT_DIGITS}g}")  # 1.1 − 1 is 0.1
        derivative = exponent * base**lower_exponent
    return NodeFormulas(base**exponent, [derivative])
