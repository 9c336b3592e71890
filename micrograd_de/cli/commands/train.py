"""The subcommand `train`: train a network on a small data set, test it and plot the run."""

import itertools
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

lazy from matplotlib.figure import Figure

from ...adam import Adam
from ...common.optional_imports import import_optional
from ...common.paths import check_writable, resolve_output_path, write_atomically
from ...common.symbols import format_layer_sizes
from ...losses import binary_cross_entropy, cross_entropy
from ...matrix import Array
from ...nn import ACTIVATIONS, MLP
from ...sgd import SGD, Optimizer, as_fraction
from ...training.backends import BACKENDS
from ...training.history import History
from ...training.prediction import predict
from ...training.serialization import is_model_file, save
from ...training.trainer import train
from ...visualization.cost_plot import plot_cost
from ...visualization.figures import render_png
from ...visualization.model_plots import plot_boundary
from ..arguments import (
    add_output_directory_option,
    get_explicit_options,
    make_integer_parser,
    parse_float_argument,
    parse_layer_sizes,
    reject_options,
)
from ..datasets import DATASETS, Split, TrainingConfig, load_split

ADAM_LR = 0.02
LR_SCALING_WIDTH = 32  # a step moves a neuron's z in proportion to its number of inputs


class Scaling(NamedTuple):
    """Inputs are trained on as (X − means) / spread."""

    means: Array
    spread: float


def configure_parser(parser: ArgumentParser) -> None:
    """Add the subcommand's arguments to `parser`."""
    parser.epilog = "Each data set has its own defaults, which a run prints."
    parser.add_argument("dataset", choices=DATASETS)
    parser.add_argument(
        "--layers",
        type=parse_layer_sizes,
        help="all widths from input to output, as in 2,16,16,1",
    )
    parser.add_argument("--activation", choices=ACTIVATIONS, help="of the hidden layers")
    parser.add_argument("--optimizer", choices=["sgd", "adam"], help="default: sgd")
    parser.add_argument(
        "--lr", "--learning-rate", type=parse_float_argument, help="the learning rate"
    )
    parser.add_argument("--momentum", type=parse_float_argument, help="of sgd (default: 0)")
    parser.add_argument(
        "--epochs", type=make_integer_parser(1), help="passes over the training samples"
    )
    parser.add_argument(
        "--batch-size", type=make_integer_parser(1), help="samples per step"
    )
    parser.add_argument(
        "--seed",
        type=make_integer_parser(0),
        default=0,
        help="for the data, the weights and the shuffling",
    )
    parser.add_argument(
        "--backend", choices=BACKENDS, default="scalar", help="default: scalar"
    )
    parser.add_argument("--save", metavar="FILE", help="write the model to this .npz file")
    add_output_directory_option(parser)


def run_command(args: Namespace) -> None:
    """Train, and save the model before a report or a plot can fail."""
    config = _resolve_config(args)
    import_optional("matplotlib", "matplotlib", "plotting")  # before training, not after
    split = load_split(args.dataset, args.seed)
    cost_path = args.out / f"{args.dataset}-cost.png"
    boundary_path = args.out / f"{args.dataset}-boundary.png"
    check_writable(cost_path)
    model_path = None
    if args.save is not None:
        model_path = _validate_model_path(args.save, [cost_path, boundary_path])

    nin, *nouts = config.layers
    model = MLP(nin, nouts, config.activation, seed=args.seed)
    try:
        history = _train_model(model, split, config, args)
    except KeyboardInterrupt:
        if model_path:
            _save_model(model, _choose_partial_path(model_path))
        raise
    if history.failure:
        raise ValueError(f"{history.failure}; try a smaller --lr than {config.lr:g}")
    if model_path:
        _save_model(model, model_path)

    _print_report(args.dataset, model, split, config, history)
    _save_figure(plot_cost(history), cost_path)
    if nin == 2:
        _save_figure(plot_boundary(model, split.X, split.Y), boundary_path)


def _resolve_config(args: Namespace) -> TrainingConfig:
    """Return the data set's settings, overridden by the options."""
    defaults = DATASETS[args.dataset].config
    nin, *_, nout = defaults.layers
    if args.layers and (args.layers[0], args.layers[-1]) != (nin, nout):
        raise ValueError(
            f"--layers for {args.dataset} must start with {nin} and end with {nout}, as in "
            f"{','.join(map(str, defaults.layers))}, got {','.join(map(str, args.layers))}"
        )
    if args.optimizer == "adam":
        reject_options("--optimizer sgd", args, ("momentum",))
    config = replace(defaults, **get_explicit_options(args, *asdict(defaults)))
    as_fraction("--momentum", config.momentum)
    if args.lr is None:
        config = replace(config, lr=_choose_lr(config))
    return config


def _choose_lr(config: TrainingConfig) -> float:
    """Adapt the data set's learning rate to the optimizer and the network's width."""
    lr = ADAM_LR if config.optimizer == "adam" else config.lr
    lr *= 1 - config.momentum  # the velocity grows to 1 / (1 − μ) times the gradient
    lr *= min(1, LR_SCALING_WIDTH / max(config.layers[1:]))
    return float(f"{lr:.2g}")


def _validate_model_path(name: str, plot_paths: list[Path]) -> Path:
    check_writable(name)
    path = resolve_output_path(name)
    if path.resolve() in map(Path.resolve, plot_paths):
        raise ValueError(f"--save must differ from the plots' files, got {path}")
    if _has_content(path) and not is_model_file(path):
        raise ValueError(
            f"{path} is not a model, and would be overwritten: choose another name"
        )
    return path


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _choose_partial_path(path: Path) -> Path:
    """Return `path`, or m.partial-1.npz for m.npz: a partial model overwrites nothing."""
    candidates = (path.with_stem(f"{path.stem}.partial-{n}") for n in itertools.count(1))
    return next(
        each for each in itertools.chain([path], candidates) if not _has_content(each)
    )


def _train_model(
    model: MLP, split: Split, config: TrainingConfig, args: Namespace
) -> History:
    """Train on standardized inputs. Afterwards the model takes the raw ones."""
    scaling = Scaling(split.X.mean(axis=0), float(split.X.std(axis=0).max()))
    try:
        return train(
            model,
            (split.X - scaling.means) / scaling.spread,
            split.Y,
            loss=binary_cross_entropy if config.layers[-1] == 1 else cross_entropy,
            optimizer=_create_optimizer(model, config),
            epochs=config.epochs,
            batch_size=config.batch_size,
            seed=args.seed,
            backend=args.backend,
            raise_on_failure=False,
        )
    finally:
        _fold_scaling(model, scaling)


def _create_optimizer(model: MLP, config: TrainingConfig) -> Optimizer:
    if config.optimizer == "adam":
        return Adam(model.parameters(), config.lr)
    return SGD(model.parameters(), config.lr, config.momentum)


def _fold_scaling(model: MLP, scaling: Scaling) -> None:
    """Move the scaling into the first layer: w·(x − m)/s = (w/s)·x − (w/s)·m."""
    for neuron in model.layers[0].neurons:
        assert neuron.b is not None
        for w, mean in zip(neuron.w, scaling.means.tolist()):
            w.data /= scaling.spread
            neuron.b.data -= w.data * mean


def _print_report(
    name: str, model: MLP, split: Split, config: TrainingConfig, history: History
) -> None:
    logits = predict(model, split.X_test)
    predicted = logits[:, 0] > 0 if logits.shape[1] == 1 else logits.argmax(axis=1)
    is_correct = predicted == split.Y_test
    test_set = "held-out samples" if DATASETS[name].has_test_split else "its four rows"
    print(
        f"{name}: {format_layer_sizes(config.layers)} {config.activation} net, "
        f"{len(split.X)} samples, {config.epochs} epochs, {_describe_optimizer(config)}, "
        f"batch size {config.batch_size}"
    )
    print(f"mean cost: {history.loss[0]:.4g} -> {history.loss[-1]:.4g}")
    print(
        f"accuracy on {test_set}: {is_correct.mean():.1%} "
        f"({is_correct.sum()} of {len(is_correct)})"
    )
    if history.loss[-1] > history.loss[0]:
        print("the cost has risen: try a smaller --lr")


def _describe_optimizer(config: TrainingConfig) -> str:
    description = f"lr {config.lr:g}"
    if config.optimizer == "adam":
        return f"Adam, {description}"
    return (
        f"{description}, momentum {config.momentum:g}" if config.momentum else description
    )


def _save_model(model: MLP, path: Path) -> None:
    save(model, path)
    print("wrote", path)


def _save_figure(figure: Figure, path: Path) -> None:
    write_atomically(path, render_png(figure))
    print("wrote", path)
