"""Stochastic gradient descent: after each batch of samples, every parameter moves
against its gradient, Δw = −η ∂C/∂w. The learning rate η is `lr`, as in PyTorch.

>>> from micrograd_de import MLP, half_squared_error
>>> model = MLP.from_weights([[[3.0]]])
>>> batch = [([1.0], [1.0])]  # one sample: x and y
>>> run_epoch(model, half_squared_error, SGD(model.parameters(), lr=0.5), [batch])
2.0
>>> model.parameters()
[Value(data=2.0, grad=2.0, label='L1.N1.w1')]
"""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Any

from .engine import Value
from .losses import Loss
from .nn import Module


class Optimizer:
    """Moves parameters according to their gradients. A subclass defines `update`."""

    def __init__(self, parameters: Iterable[Value]) -> None:
        self.parameters = as_parameter_list(parameters)

    def zero_grad(self) -> None:
        """Reset the gradients, since `backward()` adds to them."""
        for p in self.parameters:
            p.grad = 0.0

    def step(self) -> None:
        """Move every parameter once."""
        validate_gradients(self.parameters)
        self.update(self.parameters)

    def update(self, parameters: Iterable[Any]) -> None:
        """The update rule. `p.data` and `p.grad` may be numbers or numpy arrays."""
        raise NotImplementedError(f"{type(self).__name__} must define update")


class SGD(Optimizer):
    """w ← w − η ∂C/∂w, optionally with momentum μ and weight decay λ."""

    def __init__(
        self,
        parameters: Iterable[Value],
        lr: float,
        momentum: float = 0.0,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(parameters)
        self.lr = as_non_negative("lr", lr)
        self.momentum = as_fraction("momentum", momentum)
        self.weight_decay = as_non_negative("weight_decay", weight_decay)
        self.velocity: dict[Value, float] = {}

    def update(self, parameters: Iterable[Any]) -> None:
        for p in parameters:
            gradient = p.grad
            if self.weight_decay:  # as if the cost had the term ½ λ w², which pulls w to 0
                gradient = gradient + self.weight_decay * p.data
            if self.momentum:  # follow v ← μ v + gradient, a decaying sum of gradients
                gradient = self.momentum * self.velocity.get(p, 0.0) + gradient
                self.velocity[p] = gradient
            p.data -= self.lr * gradient


def run_epoch(
    model: Module,
    loss: Loss,
    optimizer: Optimizer,
    batches: Iterable[Any],
    average_gradients: bool = True,
) -> float:
    """Take one step for each batch of (x, y), and return the sum of all costs."""
    total_cost = 0.0
    for batch in batches:
        optimizer.zero_grad()
        for x, y in batch:
            cost = loss(model(x), y)
            cost.backward()  # the samples' gradients add up in the parameters
            total_cost += cost.data
        if average_gradients:
            for p in optimizer.parameters:
                p.grad /= len(batch)
        optimizer.step()
    return total_cost


# The lesson ends here. What follows is validation.


def as_non_negative(name: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise ValueError(f"{name} must be a finite number >= 0, got {value!r}")
    return float(value)


def as_positive(name: str, value: object) -> float:
    number = as_non_negative(name, value)
    if number == 0:
        raise ValueError(f"{name} must be > 0, got {value!r}")
    return number


def as_fraction(name: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < 1:
        raise ValueError(f"{name} must be a number >= 0 and < 1, got {value!r}")
    return float(value)


def validate_sgd_options(lr: object, momentum: object) -> None:
    as_non_negative("lr", lr)
    as_fraction("momentum", momentum)


def as_parameter_list(parameters: Iterable[Value]) -> list[Value]:
    """Return each parameter once, so that a shared one moves once."""
    candidates = list(parameters) if isinstance(parameters, Iterable) else [parameters]
    if not candidates:
        raise ValueError("parameters must contain at least one Value, got none")
    for p in candidates:
        if not isinstance(p, Value) or p.parents:
            raise TypeError(
                "parameters must be a flat list of leaf Values, such as "
                f"model.parameters(), got {p!r}"
            )
    return list(dict.fromkeys(candidates))


def validate_gradients(parameters: list[Value]) -> None:
    for p in parameters:
        if not math.isfinite(p.grad):
            name = f"parameter {parameters.index(p)} ({p.label or 'no label'})"
            raise FloatingPointError(f"the gradient of {name} must be finite, got {p.grad}")
