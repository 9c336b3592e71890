"""A character-level recurrent network (RNN) as a custom Module.

One layer is applied once for each character, and passes its state h on to the next step.
So its weights are shared nodes, and `backward()` sums their gradients over the steps.
That is backpropagation through time, and it needs no new code.
"""

import random

from micrograd_de import (
    Adam,
    Layer,
    Module,
    cross_entropy,
    draw_dot,
    plot_cost,
    predict,
    train,
)

TEXT = "hello world! "  # what follows an l depends on the characters before it
VOCABULARY = sorted(set(TEXT))
CONTEXT_LENGTH = 3
STATE_SIZE = 8


class CharacterRNN(Module):
    """Maps the indices of some characters to the logits of the next character."""

    def __init__(self, rng):
        self.cell = Layer(len(VOCABULARY) + STATE_SIZE, STATE_SIZE, "tanh", rng=rng)
        self.readout = Layer(STATE_SIZE, len(VOCABULARY), "linear", rng=rng)
        for name, layer in [("cell", self.cell), ("readout", self.readout)]:
            for parameter in layer.parameters():
                parameter.label = f"{name}.{parameter.label}"  # for the summary

    def forward(self, indices):
        h = [0.0] * STATE_SIZE
        for index in indices:
            x = [float(index == candidate) for candidate in range(len(VOCABULARY))]
            h = self.cell([*x, *h])  # h ← tanh(W·[x, h] + b), with x one-hot
        return self.readout(h)

    def parameters(self):
        return self.cell.parameters() + self.readout.parameters()


def encode_text(text):
    """Return the index of each character of `text` in the vocabulary."""
    return [VOCABULARY.index(character) for character in text]


def generate_text(model, prompt, length):
    """Extend `prompt` to `length` characters, each time by the most probable one."""
    text = prompt
    while len(text) < length:
        (logits,) = predict(model, [encode_text(text[-CONTEXT_LENGTH:])])
        text += VOCABULARY[logits.argmax()]
    return text


# Each sample is a window of the repeating text, and its target is the next character.
indices = encode_text(TEXT * 2)
X = [indices[start : start + CONTEXT_LENGTH] for start in range(len(TEXT))]
Y = [indices[start + CONTEXT_LENGTH] for start in range(len(TEXT))]
model = CharacterRNN(random.Random(0))

# The graph of one sample has hundreds of nodes. Its summary shows the unrolled steps.
cost = cross_entropy(model(X[0]), Y[0])
cost.backward()
draw_dot(cost, summarize=True).render("18-rnn-summary.png")

print("before training:", generate_text(model, "hel", length=38))
optimizer = Adam(model.parameters(), lr=0.03)
history = train(model, X, Y, loss=cross_entropy, optimizer=optimizer, epochs=100)
print("after training: ", generate_text(model, "hel", length=38))
print(f"cost: from {history.loss[0]:.3f} to {history.loss[-1]:.3f}")

plot_cost(history).savefig("18-rnn-cost.png")
print("wrote 18-rnn-summary.png and 18-rnn-cost.png")
