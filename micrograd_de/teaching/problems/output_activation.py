"""The activation of the last layer, which a cross-entropy fixes.

The engine's cross-entropies take logits and apply the sigmoid or softmax themselves. A
walkthrough shows that fused activation as the last layer's.
"""

from ...losses import Loss
from ...nn import Activation
from ...training.loss_specs import find_loss_spec

IDENTITY = "linear"


def get_fused_activation(loss: Loss) -> str | None:
    """Return the activation that `loss` applies to the model's outputs, if any."""
    loss_spec = find_loss_spec(loss)
    return loss_spec.output_activation if loss_spec else None


def resolve_output_activation[T: Activation](
    loss: Loss, requested: T, parameter: str = "the last layer's activation"
) -> T | str:
    """Return the last layer's activation as it is shown: the fused one, or `requested`.

    Raises a ValueError that names `parameter` if `requested` conflicts with `loss`.
    """
    fused = get_fused_activation(loss)
    if fused and requested not in (fused, IDENTITY):
        raise ValueError(
            f"{parameter} must be {fused} or {IDENTITY} with the loss {loss.__name__}, "
            f"got {requested!r}"
        )
    if not fused and requested == "softmax":
        raise ValueError(f"{parameter} softmax requires the loss cross_entropy")
    return fused or requested


def choose_output_activation(loss: Loss, requested: str | None, default: str) -> str:
    """Resolve the option --output. `default` applies if neither it nor `loss` decides."""
    requested = requested or get_fused_activation(loss) or default
    return resolve_output_activation(loss, requested, parameter="--output")


def get_model_activation[T: Activation](loss: Loss, shown: T) -> T | str:
    """Return the last activation of the MLP whose walkthrough shows `shown` there."""
    return IDENTITY if get_fused_activation(loss) else shown
