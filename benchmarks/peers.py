"""One training run in each library, written as that library's users would write it.

Each train_* function takes a model with the initial weights and a Workload, and returns
a TrainingResult.
"""

import time
from dataclasses import dataclass
from itertools import count, islice, repeat

import numpy as np

from micrograd_de import SGD, Adam, cross_entropy, half_squared_error, state_dict, train

STEP_COUNT = 2000
LR = 0.01
ADAM_LR = 0.0001
ADAM_EPS = 1e-8
SEED = 0


@dataclass
class Workload:
    """The training data, the batch size and the optimizer."""

    X: np.ndarray
    Y: np.ndarray  # targets for the half squared error, or class indices
    batch_size: int
    use_adam: bool = False  # implemented for micrograd_de and PyTorch only

    @property
    def is_classification(self):
        return self.Y.ndim == 1

    @property
    def is_full_batch(self):
        return self.batch_size == len(self.X)

    def iterate_batches(self, X, Y):
        """Return the same batches as `train` makes, from a library's arrays X and Y."""
        if self.is_full_batch:
            return repeat((X, Y), STEP_COUNT)
        rng = np.random.default_rng(SEED)
        batch_indices = (
            *rng.permutation(len(X)).reshape(-1, self.batch_size) for _ in count()
        )
        return ((X[rows], Y[rows]) for rows in islice(batch_indices, STEP_COUNT))


@dataclass
class TrainingResult:
    """The duration of a run, and its final weights as [(W, b), ...]."""

    seconds: float
    layers: list
    compile_seconds: float = 0.0  # included in `seconds`


def extract_layers(state):
    """Return copies of the arrays in a state dict, as [(W, b), ...]."""
    arrays = [np.array(array) for array in state.values()]
    return list(zip(arrays[::2], arrays[1::2]))


def compute_outputs(array_module, layers, a):
    """Return a tanh network's outputs for the rows `a`, with numpy or jax.numpy."""
    for W, b in layers[:-1]:
        a = array_module.tanh(a @ W.T + b)
    W, b = layers[-1]
    return a @ W.T + b


def train_micrograd_de(model, workload):
    """The public `train` call, with all its checks."""
    loss = cross_entropy if workload.is_classification else half_squared_error
    start_time = time.perf_counter()
    if workload.use_adam:
        optimizer = Adam(model.parameters(), lr=ADAM_LR, eps=ADAM_EPS)
    else:
        optimizer = SGD(model.parameters(), lr=LR)
    train(
        model,
        workload.X,
        workload.Y,
        loss=loss,
        optimizer=optimizer,
        epochs=STEP_COUNT * workload.batch_size // len(workload.X),
        batch_size=workload.batch_size,
        seed=SEED,
        backend="matrix",
        progress=False,
    )
    seconds = time.perf_counter() - start_time
    return TrainingResult(seconds, extract_layers(state_dict(model)))


def train_numpy(model, workload):
    """A bare loop, which checks nothing and does not compute the cost."""
    layers = extract_layers(state_dict(model))
    start_time = time.perf_counter()
    for x, y in workload.iterate_batches(workload.X, workload.Y):
        a = [x]
        for W, b in layers[:-1]:
            a.append(np.tanh(a[-1] @ W.T + b))
        W, b = layers[-1]
        outputs = a[-1] @ W.T + b
        if workload.is_classification:  # δ = softmax(outputs) − one_hot(y)
            delta = np.exp(outputs - outputs.max(axis=1, keepdims=True))
            delta /= delta.sum(axis=1, keepdims=True)
            delta[np.arange(len(y)), y] -= 1
        else:
            delta = outputs - y
        delta *= LR / len(x)
        for l in reversed(range(len(layers))):
            W, b = layers[l]
            update_W = delta.T @ a[l]
            update_b = delta.sum(axis=0)
            if l > 0:
                delta = (delta @ W) * (1 - a[l] ** 2)
            W -= update_W
            b -= update_b
    return TrainingResult(time.perf_counter() - start_time, layers)


def train_pytorch(model, workload):
    """Eager PyTorch, with `nn.Sequential` and `torch.optim`."""
    import torch  # here, so that the other libraries' processes do not load it

    state = state_dict(model)
    modules = []
    for W, _ in extract_layers(state):
        output_count, input_count = W.shape
        modules.append(torch.nn.Linear(input_count, output_count))
        modules.append(torch.nn.Tanh())
    network = torch.nn.Sequential(*modules[:-1]).double()
    network.load_state_dict({key: torch.from_numpy(array) for key, array in state.items()})
    X = torch.from_numpy(workload.X)
    Y = torch.from_numpy(workload.Y)
    if workload.is_classification:
        criterion = torch.nn.CrossEntropyLoss()
        cost_ratio = 1
    else:
        criterion = torch.nn.MSELoss()
        cost_ratio = Y.shape[1] / 2  # the half squared error divided by the MSE
    # The constant factor goes into lr or eps, so that it costs PyTorch no operation.
    if workload.use_adam:
        eps = ADAM_EPS / cost_ratio
        optimizer = torch.optim.Adam(network.parameters(), lr=ADAM_LR, eps=eps)
    else:
        optimizer = torch.optim.SGD(network.parameters(), lr=LR * cost_ratio)

    start_time = time.perf_counter()
    for x, y in workload.iterate_batches(X, Y):
        optimizer.zero_grad()
        criterion(network(x), y).backward()
        optimizer.step()
    seconds = time.perf_counter() - start_time
    final_state = {key: tensor.numpy() for key, tensor in network.state_dict().items()}
    return TrainingResult(seconds, extract_layers(final_state))


def train_jax(model, workload):
    """A Python loop over one `jax.jit` step."""
    import jax  # here, so that the other libraries' processes do not load it
    import jax.numpy as jnp

    jax.config.update("jax_enable_x64", True)

    def compute_cost(layers, x, y):
        outputs = compute_outputs(jnp, layers, x)
        if workload.is_classification:
            log_probabilities = jax.nn.log_softmax(outputs)
            return -jnp.take_along_axis(log_probabilities, y[:, None], axis=1).mean()
        return 0.5 * ((outputs - y) ** 2).sum() / len(x)

    @jax.jit
    def run_step(layers, x, y):
        gradients = jax.grad(compute_cost)(layers, x, y)
        return jax.tree.map(lambda array, grad: array - LR * grad, layers, gradients)

    layers = jax.device_put(extract_layers(state_dict(model)))
    X = workload.X
    Y = workload.Y
    if workload.is_full_batch:  # mini-batches stay in numpy, which indexes rows faster
        X = jax.device_put(X)
        Y = jax.device_put(Y)
    batches = workload.iterate_batches(X, Y)

    start_time = time.perf_counter()
    layers = jax.block_until_ready(run_step(layers, *next(batches)))
    compile_seconds = time.perf_counter() - start_time
    for x, y in batches:
        layers = run_step(layers, x, y)
    jax.block_until_ready(layers)
    seconds = time.perf_counter() - start_time
    return TrainingResult(seconds, jax.device_get(layers), compile_seconds)


TRAINERS = {
    "micrograd_de": train_micrograd_de,
    "pytorch": train_pytorch,
    "jax": train_jax,
    "numpy": train_numpy,
}
