"""Adam (Kingma and Ba, 2015): gradient descent with a step size for each parameter.

It keeps two moving averages of a parameter's gradient g, and steps by their quotient:

    m ← β₁ m + (1 − β₁) g        the direction, smoothed as with momentum
    v ← β₂ v + (1 − β₂) g²       √v is the usual magnitude of g
    w ← w − η m̂ / (√v̂ + ε)

So a parameter moves by about η per step, however large or small its gradient is:

>>> w = Value(1.0)
>>> optimizer = Adam([w], lr=0.1)
>>> (1000 * w).backward()
>>> optimizer.step()
>>> round(w.data, 6)
0.9
"""

from collections.abc import Iterable
from typing import Any

from .engine import Value
from .sgd import Optimizer, as_fraction, as_non_negative, as_positive


class Adam(Optimizer):
    """Adam with PyTorch's defaults: `lr` is η, `betas` are β₁ and β₂, and `eps` is ε."""

    def __init__(
        self,
        parameters: Iterable[Value],
        lr: float = 0.001,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(parameters)
        self.lr = as_non_negative("lr", lr)
        self.betas = as_betas(betas)
        self.eps = as_positive("eps", eps)
        self.weight_decay = as_non_negative("weight_decay", weight_decay)
        self.m: dict[Value, float] = {}
        self.v: dict[Value, float] = {}
        self.step_count = 0

    def update(self, parameters: Iterable[Any]) -> None:
        beta1, beta2 = self.betas
        self.step_count += 1
        for p in parameters:
            g = p.grad
            if self.weight_decay:
                g = g + self.weight_decay * p.data
            self.m[p] = beta1 * self.m.get(p, 0.0) + (1 - beta1) * g
            self.v[p] = beta2 * self.v.get(p, 0.0) + (1 - beta2) * g * g
            # Both averages start at 0, so after t steps they are too small by 1 − βᵗ.
            m_hat = self.m[p] / (1 - beta1**self.step_count)
            v_hat = self.v[p] / (1 - beta2**self.step_count)
            p.data -= self.lr * m_hat / (v_hat**0.5 + self.eps)


# The lesson ends here. What follows is validation.


def as_betas(betas: Any) -> tuple[float, float]:
    try:
        beta1, beta2 = betas
    except TypeError, ValueError:
        raise ValueError(f"betas must be a pair of numbers, got {betas!r}") from None
    return as_fraction("betas[0]", beta1), as_fraction("betas[1]", beta2)
