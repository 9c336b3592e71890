"""Why the order matters: a shared node must wait until its gradient is complete."""

from micrograd_de import Value, draw_dot


def backward_without_sorting(node, visited):
    """Visit each node once, as soon as it is reached. This is fast, but wrong."""
    visited.add(node)
    for parent, local_grad in zip(node.parents, node.local_grads):
        parent.grad += local_grad * node.grad
        if parent not in visited:
            # The mistake: parent.grad may still lack the contributions of other nodes.
            backward_without_sorting(parent, visited)


def sum_over_paths(node, path_product=1.0):
    """Follow each path separately. This is right, but a shared node doubles the work."""
    node.grad += path_product
    for parent, local_grad in zip(node.parents, node.local_grads):
        sum_over_paths(parent, local_grad * path_product)


def build_graph():
    """Return the input x and the result y of a graph that uses h three times."""
    x = Value(2, label="x")
    h = x * 3
    h.label = "h"
    y = h * h + h
    y.label = "y"
    return x, y


print("y = h*h + h with h = 3x, at x = 2. By hand, dy/dx = 18x + 3 = 39.")

x, y = build_graph()
y.grad = 1.0
backward_without_sorting(y, visited=set())
print(f"without sorting:   {x.grad:g}")

x, y = build_graph()
sum_over_paths(y)
print(f"sum over paths:    {x.grad:g}")

x, y = build_graph()
y.backward()
print(f"topological order: {x.grad:g}")
print("wrote", draw_dot(y).render("02-shared-node.png"))


class CountingFloat(float):
    """A local derivative that counts how often it is multiplied."""

    multiplication_count = 0

    def __mul__(self, other):
        CountingFloat.multiplication_count += 1
        return float(self) * other


def count_multiplications(backward, depth):
    """Count what `backward` multiplies in a chain of `depth` nodes, each used twice."""
    node = Value(1)
    for _ in range(depth):  # the mean of a node and itself
        half = CountingFloat(0.5)
        node = Value(node.data, parents=(node, node), local_grads=(half, half), op="mean")
    CountingFloat.multiplication_count = 0
    backward(node)
    return CountingFloat.multiplication_count


print("\nMultiplications")
print("shared nodes   sum over paths   topological order")
for depth in [1, 5, 10, 15, 20]:
    path_count = count_multiplications(sum_over_paths, depth)
    topological_count = count_multiplications(Value.backward, depth)
    print(f"{depth:12} {path_count:16} {topological_count:19}")
