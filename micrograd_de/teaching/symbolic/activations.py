"""The activations, as the equations and the exercises need them."""

import re
from dataclasses import dataclass

from ...matrix import ACTIVATIONS
from ...nn import Activation, resolve_activation
from .custom_functions import make_derivative_operator, make_value_operator
from .operations import OPERATIONS
from .operators import CustomOperator, Operator
from .terms import Term, as_term, make_operation

ANONYMOUS_NAME = "φ"  # for a lambda, or a name that does not suit a formula
_DISPLAYABLE_NAME = re.compile("[a-z]{2,10}")


@dataclass(frozen=True)
class SymbolicActivation:
    """An activation: its operator, its name in a formula, and its properties."""

    operator: Operator | CustomOperator
    display_name: str
    has_dead_region: bool = False  # whether a neuron can have the output and derivative 0
    preserves_integers: bool = False
    custom_derivative: CustomOperator | None = None  # a function of z

    @property
    def name(self) -> str:
        """The key in SYMBOLIC_ACTIVATIONS, or "custom"."""
        return self.operator.value if isinstance(self.operator, Operator) else "custom"

    @property
    def is_custom(self) -> bool:
        """Whether this is a user's function."""
        return isinstance(self.operator, CustomOperator)

    @property
    def is_nondifferentiable_at_zero(self) -> bool:
        """Whether the table of operations states such a point for this activation."""
        if isinstance(self.operator, CustomOperator) or self.operator not in OPERATIONS:
            return False
        rule = OPERATIONS[self.operator].rule
        return rule is not None and rule.build_nondifferentiable_point is not None

    def build_derivative(self, a: Term) -> Term:
        """Return σ′(z) of a built-in elementwise activation, in terms of its output `a`."""
        return as_term(ACTIVATIONS[self.name].derivative(a))


SIGMOID = SymbolicActivation(Operator.SIGMOID, "σ")
TANH = SymbolicActivation(Operator.TANH, "tanh")
RELU = SymbolicActivation(
    Operator.RELU, "relu", has_dead_region=True, preserves_integers=True
)
STEP = SymbolicActivation(Operator.STEP, "step")
LINEAR = SymbolicActivation(Operator.LINEAR, "id", preserves_integers=True)
SOFTMAX = SymbolicActivation(Operator.SOFTMAX, "softmax")

SYMBOLIC_ACTIVATIONS = {
    activation.name: activation
    for activation in (SIGMOID, TANH, RELU, STEP, LINEAR, SOFTMAX)
}
SATURATING_ACTIVATIONS = (SIGMOID, TANH)


def resolve_symbolic_activation(activation: Activation) -> SymbolicActivation:
    """Return the built-in activation of that name, or wrap the user's function."""
    if isinstance(activation, str) and activation in SYMBOLIC_ACTIVATIONS:
        return SYMBOLIC_ACTIVATIONS[activation]
    name = str(getattr(activation, "__name__", activation)).replace("_", "")
    if not _DISPLAYABLE_NAME.fullmatch(name):
        name = ANONYMOUS_NAME
    function = resolve_activation(activation)
    return SymbolicActivation(
        make_value_operator(name, function),
        display_name=name,
        custom_derivative=make_derivative_operator(function, argument_index=0),
    )


def build_negative_log_softmax(z: Term, logits: list[Term]) -> Term:
    """Return −ln softmax(z) among `logits`, as ln Σ exp(logit − z): it cannot overflow."""
    return make_operation(Operator.LOGSUMEXP, *(logit - z for logit in logits))
