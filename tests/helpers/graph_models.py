"""Graphs of the kind that students and lecturers draw. Each function returns the output."""

import random

from micrograd_de import (
    MLP,
    Value,
    cross_entropy,
    dot,
    half_squared_error,
    softmax,
    squared_error,
)


def differentiate(output):
    output.backward()
    return output


def build_product():
    """Return a·b + 10 at a = 2 and b = −3."""
    return Value(2, label="a") * Value(-3, label="b") + 10


def build_random_graph(seed, operation_count):
    """Return every node of an irregular graph. The last is not a leaf."""
    rng = random.Random(seed)
    nodes = [Value(rng.uniform(-1, 1)) for _ in range(rng.randint(1, 6))]

    def choose_operand():
        return rng.choice([*nodes[-rng.choice([2, 5, 50]) :], 2.5])

    operations = [
        lambda node: node + choose_operand(),
        lambda node: choose_operand() - node,
        lambda node: node.tanh() * choose_operand(),
        lambda node: node.relu(),
        lambda node: node.sin() ** 2,
        lambda node: dot([choose_operand(), node.tanh()], [nodes[0], 1], choose_operand()),
    ]
    for _ in range(operation_count):
        nodes.append(rng.choice(operations)(rng.choice(nodes[-3:])))
    return nodes


def create_matrix(rng, name, row_count, column_count, bound=0.5):
    return [
        [
            Value(rng.uniform(-bound, bound), label=f"{name}{row}_{column}" if name else "")
            for column in range(column_count)
        ]
        for row in range(row_count)
    ]


def create_samples(rng, sample_count, width):
    return [[rng.uniform(-1, 1) for _ in range(width)] for _ in range(sample_count)]


def multiply(matrix, vector):
    return [sum(w * x for w, x in zip(row, vector)) for row in matrix]


def normalize(vector):
    scale = (sum(x * x for x in vector) / len(vector) + 1e-5) ** -0.5
    return [x * scale for x in vector]


def build_sample_loss(sizes, activation="tanh"):
    model = MLP(sizes[0], sizes[1:], activation, seed=1)
    return half_squared_error(model([0.5, -1, 2, 1][: sizes[0]]), 1)


def build_batch_loss(sizes=(3, 4, 4, 1), sample_count=4, activation="tanh"):
    rng = random.Random(0)
    model = MLP(sizes[0], sizes[1:], activation, seed=0)
    samples = create_samples(rng, sample_count, sizes[0])
    return sum(squared_error(model(x), rng.choice([-1, 1])) for x in samples)


def build_classifier_loss(sizes=(64, 32, 10), sample_count=100):
    rng = random.Random(0)
    model = MLP(sizes[0], sizes[1:], "relu", seed=0)
    samples = create_samples(rng, sample_count, sizes[0])
    losses = [cross_entropy(model(x), rng.randrange(sizes[-1])) for x in samples]
    return sum(losses) / sample_count


def build_rnn_loss(step_count=4, sequence_count=5, width=6, labeled=True):
    rng = random.Random(0)
    W = create_matrix(rng, "W" if labeled else "", width, 3)
    U = create_matrix(rng, "U" if labeled else "", width, width)
    V = create_matrix(rng, "V" if labeled else "", 1, width)
    (b,) = create_matrix(rng, "b" if labeled else "", 1, width)
    losses = []
    for _ in range(sequence_count):
        h = [0.0] * width
        for x in create_samples(rng, step_count, 3):
            sums = zip(multiply(W, x), multiply(U, h), b)
            h = [(wx + uh + bias).tanh() for wx, uh, bias in sums]
        losses.append((multiply(V, h)[0] - rng.random()) ** 2)
    return sum(losses)


def build_attention_loss(position_count=7, width=8):
    """A causal transformer block with RMS normalization and residual connections."""
    rng = random.Random(0)
    token_count = 5
    embedding = create_matrix(rng, "E", token_count, width)
    positions = create_matrix(rng, "P", position_count, width)
    Q, K, V, O = (create_matrix(rng, name, width, width) for name in "QKVO")
    up = create_matrix(rng, "up", 2 * width, width)
    down = create_matrix(rng, "down", width, 2 * width)
    head = create_matrix(rng, "head", token_count, width)

    keys = []
    values = []
    losses = []
    for position in positions:
        x = [e + p for e, p in zip(rng.choice(embedding), position)]
        normalized = normalize(x)
        keys.append(multiply(K, normalized))
        values.append(multiply(V, normalized))
        scores = [score / width**0.5 for score in multiply(keys, multiply(Q, normalized))]
        exponentials = [score.exp() for score in scores]
        total = sum(exponentials)
        mixed = multiply(
            zip(*values), [exponential / total for exponential in exponentials]
        )
        x = [a + b for a, b in zip(x, multiply(O, mixed))]
        hidden = [z.relu() for z in multiply(up, normalize(x))]
        x = [a + b for a, b in zip(x, multiply(down, hidden))]
        losses.append(-softmax(multiply(head, x))[rng.randrange(token_count)].log())
    return sum(losses) / position_count


def build_gpt_loss(position_count=7, width=8, head_count=2):
    """A GPT block with several heads, written with `softmax` and `cross_entropy`."""
    rng = random.Random(0)
    embedding = create_matrix(rng, "E", 6, width)
    Q, K, V, O = (create_matrix(rng, name, width, width) for name in "QKVO")
    up = create_matrix(rng, "up", 2 * width, width)
    down = create_matrix(rng, "down", width, 2 * width)
    head = create_matrix(rng, "head", 6, width)
    head_width = width // head_count
    keys = []
    values = []
    losses = []
    for position in create_matrix(rng, "P", position_count, width):
        x = normalize([e + p for e, p in zip(rng.choice(embedding), position)])
        normalized = normalize(x)
        query = multiply(Q, normalized)
        keys.append(multiply(K, normalized))
        values.append(multiply(V, normalized))
        mixed = []
        for start in range(0, width, head_width):
            part = slice(start, start + head_width)
            scores = multiply([key[part] for key in keys], query[part])
            weights = softmax([score / head_width**0.5 for score in scores])
            mixed += multiply(zip(*(value[part] for value in values)), weights)
        x = [a + b for a, b in zip(multiply(O, mixed), x)]
        hidden = [z.relu() for z in multiply(up, normalize(x))]
        x = [a + b for a, b in zip(multiply(down, hidden), x)]
        losses.append(cross_entropy(multiply(head, x), rng.randrange(6)))
    return sum(losses) / position_count


def build_chain(length=100_000):
    node = Value(0.5, label="x")
    for _ in range(length):
        node = node.tanh()
    return node


def build_kernel(use_dot=True):
    """A kernel of width 3 over 6 inputs."""
    w = [Value(data, label=f"w{index}") for index, data in enumerate([0.5, -1, 2], 1)]
    x = [
        Value(data, label=f"x{index}") for index, data in enumerate([1, 2, 3, -1, 4, 5], 1)
    ]
    if use_dot:
        outputs = [dot(w, x[start : start + 3]) for start in range(4)]
    else:
        outputs = [w[0] * x[i] + w[1] * x[i + 1] + w[2] * x[i + 2] for i in range(4)]
    return sum(outputs[1:], outputs[0])


def build_weight_decay_loss():
    rng = random.Random(0)
    model = MLP(2, [8, 8, 1], "relu", seed=0)
    losses = [
        (1 - rng.choice([-1, 1]) * model(x)).relu() for x in create_samples(rng, 20, 2)
    ]
    return sum(losses) / len(losses) + 1e-4 * sum(p * p for p in model.parameters())


def build_convolution_loss():
    """Two 3×3 kernels over 6×6 images, 2×2 max pooling, and a linear classifier."""
    rng = random.Random(0)
    kernels = create_matrix(rng, "kernel", 2, 9)
    head = create_matrix(rng, "head", 3, 8)
    losses = []
    for _ in range(4):
        image = create_samples(rng, 6, 6)

        def convolve(kernel, top, left, image=image):
            patch = [*row[left : left + 3] for row in image[top : top + 3]]
            return dot(kernel, patch).relu()

        features = [
            max(convolve(kernel, top + i, left + j) for i in (0, 1) for j in (0, 1))
            for kernel in kernels
            for top in (0, 2)
            for left in (0, 2)
        ]
        losses.append(cross_entropy(multiply(head, features), rng.randrange(3)))
    return sum(losses)


def build_lstm_loss(step_count=3, width=4):
    rng = random.Random(0)
    gates = [create_matrix(rng, f"W{name}", width, width + 2) for name in "ifog"]
    h = [0.0] * width
    c = [0.0] * width
    for x in create_samples(rng, step_count, 2):
        i, f, o, g = ([dot(row, x + h) for row in gate] for gate in gates)
        c = [f[k].sigmoid() * c[k] + i[k].sigmoid() * g[k].tanh() for k in range(width)]
        h = [o[k].sigmoid() * c[k].tanh() for k in range(width)]
    return squared_error(h, [1] * width)


def build_language_model_loss(lengths=(3, 5, 8, 12), width=5):
    """An RNN with an embedding table, a loss at each step, and unequal lengths."""
    rng = random.Random(0)
    embedding = create_matrix(rng, "E", 6, 3)
    W = create_matrix(rng, "W", width, 3 + width)
    head = create_matrix(rng, "head", 6, width)
    losses = []
    for length in lengths:
        h = [0.0] * width
        for _ in range(length):
            x = rng.choice(embedding)
            h = [dot(row, x + h).tanh() for row in W]
            losses.append(cross_entropy([dot(row, h) for row in head], rng.randrange(6)))
    return sum(losses) / len(losses)


def build_residual_loss(block_count=4, width=4):
    rng = random.Random(0)
    blocks = [MLP(width, [6, width], "relu", seed=seed) for seed in range(block_count)]
    losses = []
    for sample in create_samples(rng, 5, width):
        x = [Value(number) for number in sample]
        for block in blocks:
            x = [a + b for a, b in zip(x, block(x))]
        losses.append(squared_error(x, sample))
    return sum(losses)


def build_pendulum_loss(step_count=200):
    """Euler steps of a damped pendulum: a deep graph without any layer."""
    angle = Value(1.0, label="angle")
    velocity = Value(0.0, label="velocity")
    damping = Value(0.3, label="damping")
    for _ in range(step_count):
        velocity = velocity - 0.05 * (angle.sin() + damping * velocity)
        angle = angle + 0.05 * velocity
    return angle**2


def build_cs231n_neuron():
    """Return σ(w0·x0 + w1·x1 + w2), written out as in the CS231n notes."""
    w0, w1, w2 = (Value(data, label=f"w{i}") for i, data in enumerate([2, -3, -3]))
    x0, x1 = (Value(data, label=f"x{i}") for i, data in enumerate([-1, -2]))
    return 1 / ((-(w0 * x0 + w1 * x1 + w2)).exp() + 1)


def build_shared_node():
    """Return y = h·h + h with h = 3x, at x = 2."""
    h = 3 * Value(2, label="x")
    h.label = "h"
    y = h * h + h
    y.label = "y"
    return y


LARGE_GRAPHS = {
    "3-4-4-1": build_batch_loss,
    "64-32-10": build_classifier_loss,
    "rnn": build_rnn_loss,
    "long rnn": lambda: build_rnn_loss(step_count=60),
    "attention": build_attention_loss,
    "gpt": build_gpt_loss,
    "short language model": lambda: build_language_model_loss((4, 4, 4)),
    "chain": lambda: build_chain(5000),
    "weight decay": build_weight_decay_loss,
    "convolution": build_convolution_loss,
    "lstm": build_lstm_loss,
    "language model": build_language_model_loss,
    "residual": build_residual_loss,
    "pendulum": build_pendulum_loss,
    "20 layers": lambda: build_batch_loss([4, *[8] * 20, 1], activation="sigmoid"),
}
