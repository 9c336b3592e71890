"""The losses as terms, over the outputs `a`, the logits `z` and the targets `y`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ...engine import Value
from ...losses import Loss
from ...training.loss_specs import find_loss_spec, wrap_custom_loss
from .activations import build_negative_log_softmax
from .custom_functions import make_derivative_operator, make_value_operator
from .operators import CustomOperator, Operator
from .terms import HALF, Term, make_operation, sum_terms

type Vector = Sequence[Term]

TARGET_SUM_TOLERANCE = 1e-6  # by which class probabilities may miss the sum 1


@dataclass(frozen=True, kw_only=True)
class SymbolicLoss:
    """The formulas of one loss. A builder is None where the loss has no such formula."""

    name: str  # the key in SYMBOLIC_LOSSES, or "custom"
    build_cost: Callable[[Vector, Vector], Term]  # C, from all a and y
    build_grad_a: Callable[[Term, Term], Term] | None = None  # ∂C/∂a, from one a and its y
    # C in a form that cannot overflow, from all z and y
    build_cost_from_logits: Callable[[Vector, Vector], Term] | None = None
    # C in vector notation, from the column vectors a and y
    build_vector_cost: Callable[[Term, Term], Term] | None = None
    # From all y to a term that is nonzero if the loss does not accept these targets
    build_target_violation: Callable[[Vector], Term] | None = None
    # From one a and its y to a term that is 0 where C has no derivative
    build_nondifferentiable_point: Callable[[Term, Term], Term] | None = None
    class_labels: tuple[int, int] = (0, 1)  # the targets of two classes
    custom_gradients: tuple[CustomOperator, ...] = ()  # each ∂C/∂a, from all a and y


def _build_squared_error(a: Vector, y: Vector) -> Term:
    return sum_terms((output - target) ** 2 for output, target in zip(a, y))


def _build_hinge(a: Vector, y: Vector) -> Term:
    return sum_terms(
        make_operation(Operator.MAX, 0, 1 - target * output) for output, target in zip(a, y)
    )


def _build_cross_entropy(a: Vector, y: Vector) -> Term:
    return -_build_weighted_sum(y, [make_operation(Operator.LOG, output) for output in a])


def _build_cross_entropy_from_logits(z: Vector, y: Vector) -> Term:
    return _build_weighted_sum(y, [build_negative_log_softmax(logit, [*z]) for logit in z])


def _build_binary_cross_entropy(a: Vector, y: Vector) -> Term:
    return _build_cross_entropy(_add_complements(a), _add_complements(y))


def _build_binary_cross_entropy_from_logits(z: Vector, y: Vector) -> Term:
    """−ln σ(z) is ln(1 + exp(−z)), and −ln(1 − σ(z)) is ln(1 + exp(z))."""
    exponents = [*(-logit, logit) for logit in z]
    softplus_terms = [make_operation(Operator.LOGSUMEXP, 0, term) for term in exponents]
    return _build_weighted_sum(_add_complements(y), softplus_terms)


def _add_complements(probabilities: Vector) -> list[Term]:
    """Return p₁, 1 − p₁, p₂, 1 − p₂, and so on."""
    return [*(probability, 1 - probability) for probability in probabilities]


def _build_weighted_sum(targets: Vector, terms: Iterable[Term]) -> Term:
    """A class with the target 0 adds nothing, even if its logarithm is −∞."""
    return sum_terms(
        make_operation(Operator.MULTIPLY_NO_NAN, target, term)
        for target, term in zip(targets, terms)
    )


def _build_sign_violation(y: Vector) -> Term:
    magnitudes = [make_operation(Operator.ABS, target) for target in y]
    return sum_terms(1 - make_operation(Operator.EQUAL, term, 1) for term in magnitudes)


def _build_probability_violation(y: Vector) -> Term:
    return sum_terms((target > 1) + (-target > 0) for target in y)


def _build_distribution_violation(y: Vector) -> Term:
    sum_error = make_operation(Operator.ABS, sum_terms(y) - 1)
    return _build_probability_violation(y) + (sum_error > TARGET_SUM_TOLERANCE)


_BUILT_IN_LOSSES = (
    SymbolicLoss(
        name="half_squared_error",
        build_cost=lambda a, y: HALF * _build_squared_error(a, y),
        build_grad_a=lambda a, y: a - y,
        build_vector_cost=lambda a, y: HALF * make_operation(Operator.SQUARED_NORM, a - y),
    ),
    SymbolicLoss(
        name="squared_error",
        build_cost=_build_squared_error,
        build_grad_a=lambda a, y: 2 * (a - y),
        build_vector_cost=lambda a, y: make_operation(Operator.SQUARED_NORM, a - y),
    ),
    SymbolicLoss(
        name="hinge",
        build_cost=_build_hinge,
        build_grad_a=lambda a, y: -(y * (1 - y * a > 0)),
        build_target_violation=_build_sign_violation,
        build_nondifferentiable_point=lambda a, y: 1 - y * a,
        class_labels=(-1, 1),
    ),
    SymbolicLoss(
        name="binary_cross_entropy",
        build_cost=_build_binary_cross_entropy,
        build_grad_a=lambda a, y: (a - y) / (a * (1 - a)),
        build_cost_from_logits=_build_binary_cross_entropy_from_logits,
        build_target_violation=_build_probability_violation,
    ),
    SymbolicLoss(
        name="cross_entropy",
        build_cost=_build_cross_entropy,
        build_grad_a=lambda a, y: -(y / a),
        build_cost_from_logits=_build_cross_entropy_from_logits,
        build_vector_cost=lambda a, y: (
            -(make_operation(Operator.TRANSPOSE, y) @ make_operation(Operator.LOG, a))
        ),
        build_target_violation=_build_distribution_violation,
    ),
)
SYMBOLIC_LOSSES = {loss.name: loss for loss in _BUILT_IN_LOSSES}


def resolve_symbolic_loss(loss: Loss, output_count: int) -> SymbolicLoss:
    """Return the formulas of a built-in `loss`, or wrap the user's function."""
    if find_loss_spec(loss):
        return SYMBOLIC_LOSSES[loss.__name__]

    def compute_cost(*outputs_and_targets: Value) -> Value:
        outputs = outputs_and_targets[:output_count]
        targets = [target.data for target in outputs_and_targets[output_count:]]
        return wrap_custom_loss(loss)(outputs, targets)

    operator = make_value_operator("loss", compute_cost)
    gradients = (make_derivative_operator(compute_cost, j) for j in range(output_count))
    return SymbolicLoss(
        name="custom",
        build_cost=lambda a, y: make_operation(operator, *a, *y),
        custom_gradients=tuple(gradients),
    )
