"""A tiny scalar autograd engine for learning and teaching backpropagation.

Start reading at engine.py. This file only collects the public names.
"""

from .engine import Value, dot
from .losses import (
    binary_cross_entropy,
    cross_entropy,
    half_squared_error,
    hinge,
    softmax,
    squared_error,
)
from .nn import MLP, Layer, Module, Neuron
from .sgd import SGD
lazy from .adam import Adam

# Everything but the core loads on first use, and numpy with it.
lazy from .gradient_check import gradcheck
lazy from .teaching.api import draw_network, explain
lazy from .teaching.problems.toml_format import load_problem
lazy from .training.prediction import predict
lazy from .training.serialization import load, save
lazy from .training.trainer import train
lazy from .training.weights import state_dict
lazy from .visualization.computation_graph import animate_backward, draw_dot
lazy from .visualization.cost_plot import plot_cost
lazy from .visualization.model_plots import plot_boundary, plot_fit

__version__ = "0.4.0"

__all__ = [
    "Value",
    "dot",
    "Module",
    "Neuron",
    "Layer",
    "MLP",
    "SGD",
    "Adam",
    "softmax",
    "half_squared_error",
    "squared_error",
    "hinge",
    "binary_cross_entropy",
    "cross_entropy",
    "gradcheck",
    "train",
    "predict",
    "state_dict",
    "save",
    "load",
    "draw_dot",
    "animate_backward",
    "plot_boundary",
    "plot_cost",
    "plot_fit",
    "load_problem",
    "explain",
    "draw_network",
]
