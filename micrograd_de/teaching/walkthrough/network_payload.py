"""Builds the part of a page's payload that only a network has."""

import numpy as np

from ...training.loss_specs import find_loss_spec, logits_to_probabilities
from ..messages.functions import LOSS_TEXTS
from ..problems.output_activation import IDENTITY
from ..rendering.html_text import serialize_localized_text
from ..rendering.scene import Scene
from ..symbolic.network_equations import BATCH_START, NetworkEquations
from ..symbolic.operators import Operator
from ..symbolic.terms import Role, make_operation, serialize_term
from ..symbolic.training_step import TrainingStep
from .payload_types import NetworkPayload, PerturbationPayload, TargetConstraintPayload
from .sensitivity import (
    ACTUAL_CHANGE,
    CROSSES_NONDIFFERENTIABLE_POINT,
    PERTURBATION,
    PREDICTED_CHANGE,
)


def build_network_payload(
    network: NetworkEquations, training_step: TrainingStep, scene: Scene
) -> NetworkPayload:
    """Return what the plots, the batches and the selection of a δ need."""
    return NetworkPayload(
        inputKeys=[symbol.key for symbol in network.x],
        outputKeys=[symbol.key for symbol in network.a[-1]],
        targetKeys=[symbol.key for symbol in network.y],
        decisionThreshold=_compute_decision_threshold(network),
        batchStartKey=BATCH_START.key,
        batchSize=network.batch_size,
        batchIndexBySummandKey=_map_summands_to_indices(training_step),
        gradientLabels=_map_gradients_to_labels(network, scene),
        targetConstraint=_build_target_constraint(network),
        perturbation=_build_perturbation(network),
    )


def _compute_decision_threshold(network: NetworkEquations) -> float | None:
    """Convert the loss's threshold on a logit to one on the output that the page shows."""
    loss_spec = find_loss_spec(network.problem.loss)
    if loss_spec is None or loss_spec.decision_threshold is None:
        return None
    activation = loss_spec.output_activation or IDENTITY
    return float(
        logits_to_probabilities(activation, np.array(loss_spec.decision_threshold))
    )


def _map_summands_to_indices(training_step: TrainingStep) -> dict[str, int]:
    results = [equation.result for equation in training_step.equations]
    return {
        symbol.key: symbol.index
        for symbol in results
        if symbol.role is Role.SUMMAND and symbol.index is not None
    }


def _map_gradients_to_labels(network: NetworkEquations, scene: Scene) -> dict[str, str]:
    """A cell that shows a sample's ∂C/∂w shows the batch's ∂E/∂w at a later step."""
    label_by_key = {text.key: text.name for text in scene.texts}
    labels = {}
    for parameter in network.parameters:
        label = label_by_key.get(parameter.gradient.key)
        if isinstance(label, str):
            batch_label = label.replace(network.cost.name, network.batch_cost.name, count=1)
            labels[parameter.gradient.key] = label
            labels[parameter.batch_gradient.key] = batch_label
    return labels


def _build_target_constraint(network: NetworkEquations) -> TargetConstraintPayload | None:
    build_violation = network.loss.build_target_violation
    message = LOSS_TEXTS[network.loss.name].target_constraint
    if build_violation is None or message is None:
        return None
    return TargetConstraintPayload(
        isViolated=serialize_term(build_violation(network.y)),
        message=serialize_localized_text(message),
    )


def _build_perturbation(network: NetworkEquations) -> PerturbationPayload:
    neurons = list(network.iterate_neurons())
    return PerturbationPayload(
        zKeyByDeltaKey={network.delta[l][j].key: network.z[l][j].key for l, j in neurons},
        sampleCostKey=network.cost.key,
        deltaSign=-1 if network.problem.negative_delta else 1,
        branchTerms=[
            serialize_term(make_operation(Operator.SIGN, term))
            for l, j in neurons
            for term in network.find_nondifferentiable_points(l, j)
        ],
        sizeKey=PERTURBATION.key,
        predictedChangeKey=PREDICTED_CHANGE.key,
        actualChangeKey=ACTUAL_CHANGE.key,
        branchChangedKey=CROSSES_NONDIFFERENTIABLE_POINT.key,
    )
