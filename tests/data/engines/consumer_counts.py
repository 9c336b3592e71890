"""A solution of the assignment that shares as little as possible with the package's.

It has no topological_order and no label, lists parents in reverse, names its operations
differently, and composes most of them from others.
"""

import math
from collections import Counter, defaultdict


class Value:
    __slots__ = ["data", "grad", "local_grads", "op", "parents"]

    def __init__(self, data, op=None, edges=()):
        self.data = data
        self.grad = 0
        self.op = op
        self.parents = [parent for parent, _ in edges]
        self.local_grads = [local_grad for _, local_grad in edges]

    def __add__(self, other):
        if not isinstance(other, Value):
            return Value(self.data + other, "shift", [(self, 1)])
        return Value(self.data + other.data, "add", [(other, 1), (self, 1)])

    def __mul__(self, other):
        if not isinstance(other, Value):
            return Value(self.data * other, "scale", [(self, other)])
        if other is self:
            return Value(self.data**2, "square", [(self, 2 * self.data)])
        edges = [(other, self.data), (self, other.data)]
        return Value(self.data * other.data, "mul", edges)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rtruediv__(self, other):
        return other * Value(1 / self.data, "reciprocal", [(self, -(self.data**-2))])

    def __truediv__(self, other):
        return self * (1 / other)

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def exp(self):
        return Value(math.e**self.data, "exp", [(self, math.e**self.data)])

    def tanh(self):
        return 1 - 2 / ((2 * self).exp() + 1)

    def relu(self):
        return Value(max(self.data, 0), "relu", [(self, self.data >= 0)])

    def backward(self):
        """Kahn's algorithm: a node is ready when all its consumers are processed."""
        consumer_counts = Counter()
        stack = [self]
        while stack:
            for parent in stack.pop().parents:
                consumer_counts[parent] += 1
                if consumer_counts[parent] == 1:
                    stack.append(parent)

        adjoints = defaultdict(float, {self: 1.0})
        ready_nodes = [self]
        while ready_nodes:
            node = ready_nodes.pop()
            if not node.parents:
                node.grad += adjoints[node]
                continue
            node.grad = adjoints[node]
            for index, parent in enumerate(node.parents):
                adjoints[parent] += adjoints[node] * node.local_grads[index]
                consumer_counts[parent] -= 1
                if consumer_counts[parent] == 0:
                    ready_nodes.append(parent)
