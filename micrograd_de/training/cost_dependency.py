"""The check that a gradient can reach the parameters at all."""

from ..common.graph import depends_on
from ..losses import Loss
from ..matrix import Array
from ..nn import Module


def validate_cost_dependency(model: Module, loss: Loss, X: Array, Y: Array) -> None:
    """Raise if no sample's cost depends on any parameter, unless all costs are 0."""
    parameters = model.parameters()
    has_nonzero_cost = False
    for x, y in zip(X, Y):
        outputs = model(x.tolist())
        cost = loss(outputs, y.tolist())
        if depends_on([cost], parameters):
            return
        has_nonzero_cost = has_nonzero_cost or cost.data != 0
    if has_nonzero_cost:  # a hinge loss by max() is rightly a constant 0 on correct samples
        raise TypeError(
            "no sample's cost depends on any parameter, so there is no gradient. Possible "
            "causes: the model or the loss computes with .data, which detaches the result "
            "from the graph; or max() or min() returns a constant for every sample"
        )
