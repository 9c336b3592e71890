"""The lecture's two networks: gradients share factors, and δ stores what they share."""

from micrograd_de import MLP, draw_network, explain

# The chain 1-1-1-1. Each gradient has all the factors of the one printed below it.
x = 1.5
y = 1.0
w1 = 0.5
w2 = -1.0
w3 = 2.0
chain = MLP.from_weights([[[w1]], [[w2]], [[w3]]], activation="sigmoid", output="sigmoid")
steps = explain(chain, x, y)
a1, a2, a3 = (layer[0] for layer in steps.a)

# The factors have the lecture's colors. For the sigmoid, σ′(z) = a (1 − a).
blue = (a3 - y) * a3 * (1 - a3)
red = w3 * a2 * (1 - a2)
green = w2 * a1 * (1 - a1)
factors_by_layer = [[blue, red, green], [blue, red], [blue]]
layer_inputs = [x, a1, a2]

print("The stacked gradient of the chain")
print("blue = (a3 - y) sigma'(z3), red = w3 sigma'(z2), green = w2 sigma'(z1)")
print(f"{'':8}{'blue':>9}{'red':>10}{'green':>10}{'input':>10}")
for l, factors in enumerate(factors_by_layer):
    product_text = "".join(f"{factor:8.4f} *" for factor in factors)
    gradient = steps.grad_w[l][0][0]
    print(f"dC/dw{l + 1} = {product_text:30}{layer_inputs[l]:8.4f} = {gradient:7.4f}")
steps.save("03-chain.html")

# The network 1-3-2-1. Each row of the table is computed from the row before.
weights = [
    [[0.5], [-1.0], [1.5]],
    [[1.0, -0.5, 0.5], [-1.5, 2.0, 1.0]],
    [[2.0, -1.0]],
]
branching = MLP.from_weights(weights, activation="sigmoid", output="sigmoid")
steps = explain(branching, x=0.8, y=0.0)

print("\nThe delta table of the network 1-3-2-1, by [layer,neuron]")
column_names = ["[3,1]", "[2,1]", "[2,2]", "[1,1]", "[1,2]", "[1,3]"]
print("step" + "".join(f"{name:>9}" for name in column_names))
stored_deltas = []
for step, layer_deltas in enumerate(reversed(steps.delta), start=1):
    stored_deltas.extend(layer_deltas)
    print(f"{step:4}" + "".join(f"{delta:9.4f}" for delta in stored_deltas))
steps.save("03-branching.html")

image_path = draw_network(branching, x=0.8, y=0.0).render("03-branching.png")
print(f"\nwrote {image_path}, and 03-chain.html and 03-branching.html to step through")
