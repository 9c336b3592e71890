"""Where the gradient gets lost: vanishing gradients and dead ReLUs, seen in a summary.

`draw_dot` summarizes a large graph with one box for each group of nodes. A box's color
shows the size of its gradients, and a gray bar the fraction of them that are exactly 0.
"""

import random
from statistics import fmean

from micrograd_de import MLP, SGD, draw_dot, squared_error

WIDTH = 12
SAMPLE_COUNT = 30
TOO_LARGE_LR = 1.0
STEP_COUNT = 2

rng = random.Random(0)
samples = [[rng.uniform(-1, 1), rng.uniform(-1, 1)] for _ in range(SAMPLE_COUNT)]


def run_backward_pass(model):
    """Return the mean squared error of fitting x₁·x₂, with all gradients filled in."""
    cost = sum(squared_error(model(x), x[0] * x[1]) for x in samples) / SAMPLE_COUNT
    model.zero_grad()
    cost.backward()
    return cost


def count_dead_neurons(model):
    """Count the neurons whose parameters get no gradient from any sample."""
    neurons = [neuron for layer in model.layers for neuron in layer.neurons]
    return sum(all(p.grad == 0 for p in neuron.parameters()) for neuron in neurons)


# The sigmoid's derivative is at most ¼, so each layer shrinks the gradient.
deep_model = MLP(2, [WIDTH] * 8 + [1], activation="sigmoid", seed=0)
cost = run_backward_pass(deep_model)
for name, layer in [("first", deep_model.layers[0]), ("last", deep_model.layers[-1])]:
    mean_gradient = fmean(abs(p.grad) for p in layer.parameters())
    print(f"mean |grad| in the {name} layer: {mean_gradient:.1e}")
print("wrote", draw_dot(cost).render("15-vanishing.png"))

# A step that is too long leaves z < 0 for every sample. There the ReLU's derivative is
# 0, so no later step can change the neuron's weights.
relu_model = MLP(2, [WIDTH] * 3 + [1], activation="relu", seed=0)
run_backward_pass(relu_model)
print(f"dead neurons at the start: {count_dead_neurons(relu_model)}")
optimizer = SGD(relu_model.parameters(), lr=TOO_LARGE_LR)
for _ in range(STEP_COUNT):
    optimizer.step()
    cost = run_backward_pass(relu_model)
print(f"dead neurons after the long steps: {count_dead_neurons(relu_model)}")
print("wrote", draw_dot(cost).render("15-dead-relus.png"))
