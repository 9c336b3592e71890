import re
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pytest

from micrograd_de import (
    binary_cross_entropy,
    load,
    predict,
    train,
)
from micrograd_de.cli import main
from micrograd_de.cli.commands import train as train_command
from micrograd_de.cli.datasets import DATASETS, load_split
from micrograd_de.training.history import History

QUICK_RUN = "train", "xor", "--epochs", "2"


@pytest.mark.slow
@pytest.mark.parametrize("name", DATASETS)
def test_train_learns_every_data_set(run_cli, name):
    assert float(re.search(r"([\d.]+)%", run_cli("train", name))[1]) >= 96
    assert Path(f"out/{name}-cost.png").exists()
    assert Path(f"out/{name}-boundary.png").exists() == (name not in ("iris", "digits"))


@pytest.mark.parametrize(
    ("options", "description"),
    [(["--optimizer", "adam"], "Adam, lr 0.02,"), (["--momentum", "0.9"], "momentum 0.9,")],
)
@pytest.mark.parametrize("name", ["spiral", "digits"])
def test_train_learns_with_each_optimizer(run_cli, name, options, description):
    output = run_cli("train", name, *options, "--backend", "matrix")
    assert description in output
    assert float(re.search(r"([\d.]+)%", output)[1]) >= 95


def test_train_applies_its_options_reproducibly(run_cli):
    options = "--layers 2,3,1 --activation relu --lr 0.05 --epochs 2 --batch-size 1"
    out = run_cli("train", "xor", *options.split())
    assert "2-3-1 relu net, 4 samples, 2 epochs, lr 0.05, batch size 1" in out
    assert run_cli("train", "xor", *options.split()) == out
    assert run_cli("train", "xor", *options.split(), "--seed", "1") != out


def test_train_passes_on_the_settings_and_reports_the_costs(run_cli, monkeypatch):
    spy = Mock(return_value=History([0.75, 0.125]))
    monkeypatch.setattr(train_command, "train", spy)
    options = "--lr 0.25 --momentum 0.5 --epochs 3 --batch-size 7 --seed 5 --backend matrix"
    output = run_cli("train", "iris", *options.split())
    _, X, _ = spy.call_args.args
    settings = spy.call_args.kwargs
    assert len(X) == 112
    assert (settings["optimizer"].lr, settings["optimizer"].momentum) == (0.25, 0.5)
    assert {
        "epochs": 3,
        "batch_size": 7,
        "seed": 5,
        "backend": "matrix",
    }.items() <= settings.items()
    assert "0.75 -> 0.125" in output
    assert "risen" not in output


def test_train_measures_accuracy_on_held_out_samples(run_cli):
    out = run_cli("train", "moons", "--epochs", "1", "--seed", "2", "--save", "a.npz")
    X, X_test, _, Y_test = load_split("moons", 2)
    right = sum((predict(load("a.npz"), X_test)[:, 0] > 0) == Y_test)
    assert right < 75 and f"{right / 75:.1%} ({right} of 75)" in out
    assert not set(map(tuple, X)) & set(map(tuple, X_test))


def test_train_lowers_the_learning_rate_for_a_wide_network(run_cli):
    wide = "train", "xor", "--layers", "2,10000,1", "--epochs", "1", "--backend", "matrix"
    assert "lr 0.0016," in run_cli(*wide) and Path("out/xor-boundary.png").exists()
    assert "lr 0.001," in run_cli(*wide, "--lr", "0.001")


def test_train_points_out_a_cost_that_has_risen(run_cli, monkeypatch):
    monkeypatch.setattr(train_command, "train", Mock(return_value=History([1, 2])))
    assert "the cost has risen" in run_cli(*QUICK_RUN)


def test_train_plots_the_raw_samples_with_the_threshold_zero(run_cli, monkeypatch):
    spy = Mock(return_value=b"")
    monkeypatch.setattr(train_command, "render_png", spy)
    run_cli(*QUICK_RUN)
    (ax,) = spy.call_args.args[0].axes
    samples = [dots.get_offsets().tolist() for dots in ax.get_legend_handles_labels()[0]]
    assert samples == [[[0, 0], [1, 1]], [[0, 1], [1, 0]]]
    assert ax.get_title().endswith("= 0")


def test_train_saves_a_model_that_takes_raw_measurements(run_cli, run_cli_expect_error):
    scalar = run_cli("train", "iris", "--save", "iris.npz")
    assert run_cli("train", "iris", "--save", "iris.npz", "--backend", "matrix") == scalar
    flowers = [[5.1, 3.5, 1.4, 0.2], [7.0, 3.2, 4.7, 1.4], [6.3, 3.3, 6.0, 2.5]]
    assert predict(load("iris.npz"), flowers).argmax(axis=1).tolist() == [0, 1, 2]
    sample = "--x", "5.1,3.5,1.4,0.2", "--y", "1,0,0"
    assert "4-8-3 network" in run_cli("explain", "--model", "iris.npz", *sample)
    assert "No such file" in run_cli_expect_error("explain", "--model", "none.npz", *sample)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("models/", "directory"),
        ("", "directory"),
        ("out", "directory"),
        ("taken/a.npz", "cannot use taken/a.npz"),
        ("out/xor-cost.png", "must differ from the plots"),
    ],
)
def test_train_rejects_an_invalid_save_path_before_training(
    run_cli_expect_error, monkeypatch, name, cause
):
    monkeypatch.setattr(train_command, "train", Mock(side_effect=AssertionError))
    Path("taken").touch()
    assert cause in run_cli_expect_error(*QUICK_RUN, "--save", name)
    assert not Path("models").exists()


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("plot_cost", ValueError("no")),
        ("plot_boundary", MemoryError),
        ("predict", OSError("no")),
    ],
)
def test_train_saves_the_model_before_anything_can_fail(
    run_cli, capsys, monkeypatch, step, error
):
    monkeypatch.setattr(train_command, step, Mock(side_effect=error))
    assert main([*QUICK_RUN, "--save", "a.npz"]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert load("a.npz").trained_with is binary_cross_entropy


def test_train_saves_a_partial_model_after_ctrl_c_and_overwrites_nothing(
    run_cli, monkeypatch, capsys
):
    def interrupt_second_epoch(epoch, cost):
        if epoch == 2:
            raise KeyboardInterrupt

    run_cli(*QUICK_RUN, "--save", "two.npz")
    run_cli("train", "xor", "--save", "m.npz")
    finished_model = Path("m.npz").read_bytes()
    monkeypatch.setattr(
        train_command, "train", partial(train, on_epoch=interrupt_second_epoch)
    )
    for name, expected in [
        ("new.npz", "new.npz"),
        ("m.npz", "m.partial-1.npz"),
        ("m.npz", "m.partial-2.npz"),
    ]:
        assert main(["train", "xor", "--save", name]) == 130
        assert expected in capsys.readouterr().out
        assert repr(load(expected).parameters()) == repr(load("two.npz").parameters())
    assert Path("m.npz").read_bytes() == finished_model
