"""The chain rule on one neuron: multiply the local derivatives along the path."""

from micrograd_de import Value, draw_dot, half_squared_error

w = Value(0.5, label="w")
x = Value(2.0, label="x")
b = Value(-0.4, label="b")
y = Value(1.0, label="y")

z = w * x + b
z.label = "z"
a = z.sigmoid()
a.label = "a"
cost = half_squared_error(a, y)  # ½ (a − y)²: three nodes, whose edges multiply to a − y
cost.label = "C"

# By hand: w changes z, z changes a, and a changes C.
dC_da = a.data - y.data
da_dz = a.data * (1 - a.data)
dz_dw = x.data
print(f"dC/dw = dC/da * da/dz * dz/dw = {dC_da:.4f} * {da_dz:.4f} * {dz_dw:.4f}")
print(f"by hand:           {dC_da * da_dz * dz_dw:.5f}")

cost.backward()
print(f"backward():        {w.grad:.5f}")

# The same number with no calculus: perturb w by h, and divide the cost's change by h.
h = 1e-7
perturbed_z = (w + h) * x + b
perturbed_cost = half_squared_error(perturbed_z.sigmoid(), y)
print(f"finite difference: {(perturbed_cost.data - cost.data) / h:.5f}")

print("wrote", draw_dot(cost).render("01-chain-rule.png"))
