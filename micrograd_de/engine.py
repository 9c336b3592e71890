"""The engine: numbers that record how they were computed, and the chain rule.

>>> x = Value(2.0)
>>> y = x * x + x
>>> y.backward()
>>> y.data, x.grad
(6.0, 5.0)
"""

import itertools
import math
import time
from collections.abc import Sequence
from typing import Any, NoReturn

# Numbers the nodes as they are created. Starting at the clock keeps the numbers rising
# when a notebook runs this file again.
node_counter = itertools.count(time.time_ns())


class Value:
    """One number, as a node of the computation graph."""

    def __init__(
        self,
        data: float,
        parents: Sequence[Value] = (),
        local_grads: Sequence[float] = (),
        op: str = "",
        label: str = "",
    ) -> None:
        self.data = as_float(data)
        self.grad = 0.0  # ∂output/∂self, which backward() fills in
        self.parents = parents  # the Values that self was computed from; a leaf has none
        self.local_grads = local_grads  # ∂self/∂parent, one for each parent
        self.op = op  # the operation that computed self
        self.label = label  # a name for diagrams
        self.creation_index = next(node_counter)
        if parents and op not in BUILT_IN_OPS:
            validate_custom_operation(parents, local_grads)

    def __add__(self, other: Value | float) -> Value:
        """∂(a + b)/∂a = 1 and ∂(a + b)/∂b = 1."""
        if is_array(other):
            return NotImplemented  # Python then asks numpy, which adds entry by entry
        other = as_value(other)  # so that x + 3 works
        return Value(self.data + other.data, (self, other), (1.0, 1.0), "+")

    def __mul__(self, other: Value | float) -> Value:
        """∂(a·b)/∂a = b and ∂(a·b)/∂b = a."""
        if is_array(other):
            return NotImplemented
        other = as_value(other)
        return Value(self.data * other.data, (self, other), (other.data, self.data), "*")

    def backward(self) -> None:
        """Add ∂self/∂leaf to the `grad` of every leaf that self depends on."""
        order = self.topological_order()  # the computed nodes, without the leaves
        for node in order:
            node.grad = 0.0  # the leaves keep their grad, to sum it over a batch
        self.grad += 1.0  # ∂self/∂self = 1 (added, since self may be a leaf)

        for node in reversed(order):  # so node.grad is complete before it is passed on
            for parent, local_grad in zip(node.parents, node.local_grads):
                if local_grad != 0.0:  # 0 propagates nothing, where 0 * inf would be nan
                    # The chain rule. A parent that is used several times affects the
                    # output along each of these paths, so += sums their contributions.
                    parent.grad += local_grad * node.grad

    def topological_order(self) -> list[Value]:
        """Return the computed nodes that self depends on, each after its parents."""
        visited = {self} if self.parents else set()
        stack = [self]
        while stack:
            for parent in stack.pop().parents:
                if parent.parents and parent not in visited:  # a leaf propagates nothing
                    visited.add(parent)
                    stack.append(parent)
        # A node is created after its parents, so the order of creation is topological.
        return sorted(visited, key=lambda node: node.creation_index)

    # That is all of backpropagation. Each further operation follows the same pattern:
    # Value(result, parents, local derivatives, name).

    def __sub__(self, other: Value | float) -> Value:
        """∂(a − b)/∂a = 1 and ∂(a − b)/∂b = −1."""
        if is_array(other):
            return NotImplemented
        other = as_value(other)
        return Value(self.data - other.data, (self, other), (1.0, -1.0), "-")

    def __truediv__(self, other: Value | float) -> Value:
        """∂(a/b)/∂a = 1/b and ∂(a/b)/∂b = −a/b²."""
        if is_array(other):
            return NotImplemented
        other = as_value(other)
        y = self.data / other.data
        return Value(y, (self, other), (1 / other.data, -y / other.data), "/")

    def __neg__(self) -> Value:
        """(−x)′ = −1."""
        return Value(-self.data, (self,), (-1.0,), "neg")

    def __abs__(self) -> Value:
        """|x|′ is the sign of x. At 0 we take 0."""
        sign = math.copysign(1.0, self.data) if self.data != 0 else 0.0
        return Value(abs(self.data), (self,), (sign,), "abs")

    def exp(self) -> Value:
        """(eˣ)′ = eˣ."""
        y = math.exp(self.data)
        return Value(y, (self,), (y,), "exp")

    def log(self) -> Value:
        """(ln x)′ = 1/x."""
        return Value(math.log(self.data), (self,), (1 / self.data,), "log")

    def sqrt(self) -> Value:
        """(√x)′ = 1/(2√x), which is infinite at 0."""
        y = math.sqrt(self.data)
        derivative = 0.5 / y if y != 0 else math.inf
        return Value(y, (self,), (derivative,), "sqrt")

    def sin(self) -> Value:
        """(sin x)′ = cos x."""
        return Value(math.sin(self.data), (self,), (math.cos(self.data),), "sin")

    def cos(self) -> Value:
        """(cos x)′ = −sin x."""
        return Value(math.cos(self.data), (self,), (-math.sin(self.data),), "cos")

    def tanh(self) -> Value:
        """a = tanh z has the derivative 1 − a²."""
        a = math.tanh(self.data)
        return Value(a, (self,), (1 - a * a,), "tanh")

    def sigmoid(self) -> Value:
        """a = 1/(1 + e⁻ᶻ) has the derivative a·(1 − a)."""
        z = self.data  # for z < 0, e⁻ᶻ could overflow, so we multiply through by eᶻ
        a = 1 / (1 + math.exp(-z)) if z >= 0 else math.exp(z) / (1 + math.exp(z))
        return Value(a, (self,), (a * (1 - a),), "sigmoid")

    def relu(self) -> Value:
        """max(0, z) has the derivative 1 for z > 0, and otherwise 0."""
        if self.data <= 0:
            return Value(0.0, (self,), (0.0,), "relu")
        return Value(self.data, (self,), (1.0,), "relu")

    def step(self) -> Value:
        """1 for z ≥ 0, and otherwise 0. It is flat, so its derivative is 0."""
        a = 1.0 if self.data >= 0 else 0.0
        return Value(a, (self,), (0.0,), "step")

    def __pow__(self, other: Value | float) -> Value:
        """∂xⁿ/∂x = n·xⁿ⁻¹ and ∂xⁿ/∂n = xⁿ·ln x."""
        if is_array(other):
            return NotImplemented
        x = self.data
        n = as_value(other).data
        if x < 0 and n % 1 != 0:  # Python would return a complex number
            raise ValueError(f"a negative base needs an integer exponent, got {x} ** {n}")
        y = x**n
        try:
            dy_dx = n * x ** (n - 1)
        except ArithmeticError:  # at x = 0, x**0 is flat and x**0.5 is vertical
            dy_dx = 0.0 if n == 0 else math.copysign(math.inf, n * x * y)
        if not isinstance(other, Value):  # x**2 is a function of x alone
            return Value(y, (self,), (dy_dx,), f"**{n}".removesuffix(".0"))
        ln_x = math.log(x) if x > 0 else math.nan
        dy_dn = y * ln_x if x != 0 else 0.0
        return Value(y, (self, other), (dy_dx, dy_dn), "**")

    # The rest of the class has no calculus. It makes a Value behave like a Python number.

    def __radd__(self, other: float) -> Value:  # Python calls this for 3 + x
        return as_value(other) + self

    def __rsub__(self, other: float) -> Value:
        return as_value(other) - self

    def __rmul__(self, other: float) -> Value:
        return as_value(other) * self

    def __rtruediv__(self, other: float) -> Value:
        return as_value(other) / self

    def __rpow__(self, other: float) -> Value:
        return as_value(other) ** self

    def __pos__(self) -> Value:
        return self

    def conjugate(self) -> Value:  # np.var and np.std call this
        return self

    def __lt__(self, other: Value | float) -> bool:
        return self.data < other

    def __le__(self, other: Value | float) -> bool:
        return self.data <= other

    def __gt__(self, other: Value | float) -> bool:
        return self.data > other

    def __ge__(self, other: Value | float) -> bool:
        return self.data >= other

    def __eq__(self, other: object) -> bool:  # two Values are equal if they are one node
        return self is other if isinstance(other, Value) else self.data == other

    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        return bool(self.data)

    def __float__(self) -> NoReturn:
        raise TypeError(
            "converting a Value to a float would detach it from the graph: "
            "write v.exp() for math.exp(v), or v.data for the plain number"
        )

    def __round__(self, ndigits: int | None = None) -> NoReturn:
        raise TypeError("rounding would detach a Value from the graph: round v.data")

    def __format__(self, spec: str) -> str:
        return format(self.data, spec) if spec else repr(self)

    def __repr__(self) -> str:
        label = f", label={self.label!r}" if self.label else ""
        return f"Value(data={self.data}, grad={self.grad}{label})"

    def __setstate__(self, state: Any) -> None:
        """Restore a copied or unpickled node. It is new here, so it gets a new index."""
        field_groups = state if isinstance(state, tuple) else [state]  # (dict, slots)
        for fields in filter(None, field_groups):
            for name, content in fields.items():
                setattr(self, name, content)
        self.creation_index = next(node_counter)


def dot(
    weights: Sequence[Value | float],
    inputs: Sequence[Value | float],
    bias: Value | float | None = None,
) -> Value:
    """Return z = w₁·x₁ + w₂·x₂ + … + bias as one node, in place of two for each weight."""
    if len(weights) != len(inputs):
        raise ValueError(f"inputs must have length {len(weights)}, got {len(inputs)}")
    z = 0.0
    parents = []
    local_grads = []
    for w, x in zip(weights, inputs):
        w = w if type(w) is Value else as_value(w)
        x = x if type(x) is Value else as_value(x)
        z += w.data * x.data
        parents.append(w)
        local_grads.append(x.data)  # ∂z/∂w = x
        parents.append(x)
        local_grads.append(w.data)  # ∂z/∂x = w
    if bias is not None:
        bias = as_value(bias)
        z += bias.data
        parents.append(bias)
        local_grads.append(1.0)  # ∂z/∂bias = 1
    return Value(z, tuple(parents), tuple(local_grads), "dot")


# The lesson ends here. What follows converts arguments and reports mistakes.


def is_array(operand: object) -> bool:
    """Return whether `operand` contains several numbers, as a numpy array does."""
    return hasattr(operand, "__len__")


def as_value(x: Value | float) -> Value:
    """Return `x` as a Value. A plain number becomes a constant leaf."""
    return x if isinstance(x, Value) else Value(x, (), (), "const")


def as_float(data: Any) -> float:
    """Return `data` as a float. float() alone would accept "2" and a numpy complex."""
    if type(data) is float:
        return data
    if isinstance(data, (str, bytes, complex)):
        raise TypeError(f"data must be a real number, got {data!r}")
    return float(data)


def validate_custom_operation(parents: Sequence[object], local_grads: Any) -> None:
    """Raise unless `local_grads` has one plain number for each of `parents`."""
    if isinstance(parents, str):
        raise ValueError(f"parents must be Values, got {parents!r}; pass label={parents!r}")
    if not is_array(parents) or not all(hasattr(parent, "parents") for parent in parents):
        raise TypeError(f"parents must be a tuple of Values, such as (x,), got {parents!r}")
    is_sequence = is_array(local_grads) and not isinstance(local_grads, str)
    if not is_sequence or len(local_grads) != len(parents):
        raise ValueError(
            f"local_grads must have one local derivative for each of the {len(parents)} "
            f"parent(s), got {local_grads!r}; local_grads replaces micrograd's _backward, "
            "as in Value(t, (x,), (1 - t * t,), 'tanh')"
        )
    for local_grad in local_grads:
        if isinstance(local_grad, Value):
            raise TypeError(
                f"local_grads must contain plain numbers, got {local_grad!r}; "
                "compute them from x.data, not from x"
            )


# Nodes of these operations skip validate_custom_operation, which saves time.
BUILT_IN_OPS = {"+", "-", "*", "/", "**", "neg", "abs", "exp", "log", "sqrt", "sin", "cos"}
BUILT_IN_OPS |= {"tanh", "sigmoid", "relu", "step", "dot"}
