"""From a problem of either kind to its walkthrough."""

from ..problems.definitions import FunctionProblem, NetworkProblem, Problem
from ..symbolic.expression_equations import ExpressionEquations
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.training_step import evaluate_network
from .derivation import Derivation
from .expression_steps import derive_expression
from .network_steps import derive_network


def build_walkthrough(problem: Problem, sample: int = 0) -> Derivation:
    """Derive the first training step of `problem`.

    `sample` is the index of the sample whose forward and backward pass is shown.
    """
    match problem:
        case NetworkProblem():
            network = NetworkEquations(problem)
            return derive_network(network, evaluate_network(network, sample))
        case FunctionProblem():
            if sample != 0:
                raise ValueError(f"sample must be 0 for a function, got {sample!r}")
            return derive_expression(ExpressionEquations(problem))
    raise TypeError(
        f"problem must be a NetworkProblem or a FunctionProblem, "
        f"got {type(problem).__name__}"
    )
