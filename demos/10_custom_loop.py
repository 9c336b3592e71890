"""XOR with a custom training loop: all that training is, with no optimizer or `train`."""

from micrograd_de import MLP

samples = [([0, 0], 0), ([0, 1], 1), ([1, 0], 1), ([1, 1], 0)]
model = MLP(2, [4, 1], seed=1)
lr = 0.1

for epoch in range(301):
    model.zero_grad()  # backward() adds to the existing gradients
    total_cost = 0.0
    for x, y in samples:
        cost = 0.5 * (model(x) - y) ** 2
        cost.backward()  # the samples' gradients accumulate
        total_cost += cost.data
    for parameter in model.parameters():
        parameter.data -= lr * parameter.grad
    if epoch % 50 == 0:
        print(f"epoch {epoch:3}: cost {total_cost:.6f}")

for x, y in samples:
    print(f"output {model(x).data:5.2f} for {x}, target {y}")
