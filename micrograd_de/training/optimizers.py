"""The optimizer of a `train` call: the user's, or an SGD that resumes the last call's."""

from copy import copy
from typing import cast

from ..nn import Module
from ..sgd import SGD, Optimizer

DEFAULT_LR = 0.1
OPTIMIZER_INTERFACE = ("parameters", "zero_grad", "step")


def resolve_optimizer(
    model: Module, optimizer: object, lr: float | None, momentum: float | None
) -> Optimizer:
    """Return `optimizer`, validated, or else an SGD with `lr` and `momentum`."""
    if optimizer is None:
        return _create_default_optimizer(model, lr, momentum)
    for name, value in ("lr", lr), ("momentum", momentum):
        if value is not None:
            raise ValueError(
                f"{name} must not be given together with optimizer, got {name}={value!r}; "
                f"pass it to the optimizer, as in SGD(model.parameters(), {name}=...)"
            )
    has_interface = all(hasattr(optimizer, name) for name in OPTIMIZER_INTERFACE)
    if isinstance(optimizer, type) or not has_interface:
        raise TypeError(
            "optimizer must be an object with `parameters` and the methods zero_grad "
            f"and step, such as Adam(model.parameters()), got {optimizer!r}"
        )
    validated = cast(Optimizer, optimizer)
    foreign_count = len(set(validated.parameters) - set(model.parameters()))
    if foreign_count:
        raise ValueError(
            "optimizer must be built on this model's parameters, "
            f"got {foreign_count} that model.parameters() does not contain"
        )
    return validated


def _create_default_optimizer(
    model: Module, lr: float | None, momentum: float | None
) -> SGD:
    optimizer = SGD(
        model.parameters(),
        lr=DEFAULT_LR if lr is None else lr,
        momentum=0.0 if momentum is None else momentum,
    )
    if optimizer.momentum:
        optimizer.velocity = dict(getattr(model, "sgd_velocity", {}))
    return optimizer


def store_velocity(model: Module, optimizer: Optimizer) -> None:
    """Keep the default SGD's velocity on the model, for the next call to resume."""
    if isinstance(optimizer, SGD) and optimizer.velocity:
        vars(model)["sgd_velocity"] = optimizer.velocity
    else:
        vars(model).pop("sgd_velocity", None)


def copy_optimizer_state(optimizer: Optimizer) -> dict[str, object]:
    """Return the optimizer's attributes, such as its velocities, to restore them later."""
    attributes = getattr(optimizer, "__dict__", {})
    return {
        name: copy(value) if isinstance(value, dict | list) else value
        for name, value in attributes.items()
    }


def restore_optimizer_state(optimizer: Optimizer, state: dict[str, object]) -> None:
    for name, value in state.items():
        setattr(optimizer, name, value)
