"""Forward mode with dual numbers, beside reverse mode: the same derivatives.

A dual number carries its derivative with respect to one input, the tangent, through the
computation. That needs no graph, but one pass for each input. Reverse mode records the
graph, and gets the derivatives with respect to all inputs from one backward pass.
"""

import math
from dataclasses import dataclass

from micrograd_de import Value


@dataclass
class Dual:
    """A number, and its derivative with respect to one chosen input."""

    data: float
    tangent: float

    def __add__(self, other):  # the sum rule
        return Dual(self.data + other.data, self.tangent + other.tangent)

    def __mul__(self, other):  # the product rule
        tangent = self.tangent * other.data + self.data * other.tangent
        return Dual(self.data * other.data, tangent)

    def tanh(self):  # the chain rule
        a = math.tanh(self.data)
        return Dual(a, (1 - a * a) * self.tangent)


def compute_neuron(w, x, b):
    """Return a = tanh(w·x + b). Takes Duals or Values."""
    return (w * x + b).tanh()


point = {"w": -3.0, "x": 2.0, "b": 6.5}

print("Forward mode: one pass for each input")
for chosen_name in point:
    duals = {name: Dual(data, tangent=0.0) for name, data in point.items()}
    duals[chosen_name].tangent = 1.0  # the seed: ∂w/∂w = 1, while ∂x/∂w = ∂b/∂w = 0
    a = compute_neuron(**duals)
    print(f"  forward pass:  da/d{chosen_name} = {a.tangent:.6f}")

print("Reverse mode: one pass for all inputs")
values = {name: Value(data) for name, data in point.items()}
compute_neuron(**values).backward()  # the seed: ∂a/∂a = 1
derivatives = [f"da/d{name} = {value.grad:.6f}" for name, value in values.items()]
print("  backward pass:", ", ".join(derivatives))
