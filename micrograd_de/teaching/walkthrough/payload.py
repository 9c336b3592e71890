"""Builds the data that a walkthrough page's scripts read."""

import json
import re

import numpy as np

from ...common.colors import CLASS_COLORS
from ...common.localization import LANGUAGES
from ..messages.page import MESSAGES
from ..rendering.html_blocks import render_blocks
from ..rendering.html_text import serialize_localized_text
from ..rendering.math_nodes import Precedence
from ..rendering.placeholders import DIGIT_LEVELS, EQUATION_TOLERANCE, EXACT_TOLERANCE
from ..rendering.scene import Scene
from ..symbolic.evaluation import is_evaluable
from ..symbolic.operations import IRRATIONAL_OPERATORS
from ..symbolic.operators import Numeric
from ..symbolic.parameters import LEARNING_RATE, MOMENTUM
from ..symbolic.terms import Symbol, serialize_term
from ..symbolic.training_step import DATASET_COST, TrainingStep
from .derivation import Blocks, Derivation, Step, format_title
from .network_payload import build_network_payload
from .payload_types import (
    FormattingPayload,
    Markup,
    ParameterPayload,
    Payload,
    StateVariablePayload,
    StepPayload,
)

# Markup is split before these tags. Any choice is correct; this one gives small pages.
CHUNK_BOUNDARY = re.compile(
    r"(?=<(?:/?math|mrow math|msub|mn data|mo|mspace|mtd|span lang|div)\b)"
)
FORMATTING = FormattingPayload(
    digitCounts=list(DIGIT_LEVELS),
    checkTolerance=EQUATION_TOLERANCE,
    exactTolerance=EXACT_TOLERANCE,
    numberPrecedence={
        "negative": Precedence.SIGNED,
        "scientific": Precedence.POWER,
        "plain": Precedence.ATOM,
    },
    classColors=list(CLASS_COLORS),
)


class ChunkTable:
    """A dictionary coder for the steps' markup, most of which repeats."""

    def __init__(self) -> None:
        self._index_by_chunk: dict[str, int] = {}

    def encode_blocks(self, blocks: Blocks) -> Markup:
        """Render `blocks`, and return the indices of their chunks."""
        chunks = CHUNK_BOUNDARY.split(render_blocks(blocks))
        for chunk in chunks:
            self._index_by_chunk.setdefault(chunk, len(self._index_by_chunk))
        return [self._index_by_chunk[chunk] for chunk in chunks]

    def list_chunks(self) -> list[str]:
        """Return the chunks so far, by index."""
        return list(self._index_by_chunk)


def build_payload(derivation: Derivation, scene: Scene) -> Payload:
    """Return the payload of the page whose diagram is `scene`."""
    chunk_table = ChunkTable()
    steps = [_serialize_step(step, chunk_table) for step in derivation.steps]
    sensitivity_steps = {
        key: _serialize_step(step, chunk_table)
        for key, step in derivation.selections.items()
    }

    # The result of a custom function is sent as an input, since it has no formula.
    training_step = derivation.training_step
    terms = {
        equation.result: equation.evaluated_term
        for equation in training_step.equations
        if is_evaluable(equation.evaluated_term)
    }
    result_keys = {result.key for result in terms}
    inputs = {
        key: value for key, value in training_step.values.items() if key not in result_keys
    }
    dataset_cost = DATASET_COST if DATASET_COST in terms else training_step.cost
    network = derivation.network

    return Payload(
        title={lang: format_title(derivation, lang) for lang in LANGUAGES},
        messages={name: serialize_localized_text(text) for name, text in MESSAGES.items()},
        steps=steps,
        sensitivitySteps=sensitivity_steps,
        chunks=chunk_table.list_chunks(),
        equations=[(result.key, serialize_term(term)) for result, term in terms.items()],
        inputs={key: _serialize_numbers(value) for key, value in inputs.items()},
        userInputKeys=sorted(training_step.user_input_keys),
        irrationalKeys=[
            result.key
            for result, term in terms.items()
            if term.contains_operator(*IRRATIONAL_OPERATORS)
        ],
        symbolByKey=_map_keys_to_names(training_step),
        parameters=_serialize_parameters(training_step),
        stateVariables=[
            StateVariablePayload(key=key, nextKey=successor.key)
            for key, successor in training_step.next_state_by_key.items()
        ],
        learningRateKey=LEARNING_RATE.key,
        momentumKey=MOMENTUM.key,
        costKey=training_step.cost.key,
        costAfterStepKey=training_step.cost_after_update.key,
        datasetCostKey=dataset_cost.key,
        sampleCount=len(network.problem.X) if network else 1,
        sampleIndex=training_step.sample,
        iterationCount=training_step.problem.steps,
        isReadOnly=derivation.is_read_only,
        network=build_network_payload(network, training_step, scene) if network else None,
        formatting=FORMATTING,
    )


def _serialize_step(step: Step, chunk_table: ChunkTable) -> StepPayload:
    forms_by_view = {
        "numeric": [step.numeric],
        "recursive": [step.recursive],
        "substituted": step.substituted,
        "chain": step.chain,
        "matrix": [step.matrix],
    }
    return StepPayload(
        sentence=chunk_table.encode_blocks([step.sentence]),
        views={
            view: [chunk_table.encode_blocks(form) for form in forms]
            for view, forms in forms_by_view.items()
            if any(forms)
        },
        inputKeys=step.reads,
        outputs={
            cell.key: source.key if isinstance(source, Symbol) else source
            for cell, source in step.writes.items()
        },
        isFullWidth=step.full_width,
    )


def _serialize_numbers(value: Numeric) -> str:
    """Join the numbers with commas, spelled as JavaScript parses them, even if infinite."""
    return ",".join(json.dumps(number) for number in np.ravel(value).tolist())


def _serialize_parameters(training_step: TrainingStep) -> list[ParameterPayload]:
    return [
        ParameterPayload(
            key=parameter.value.key,
            gradientKey=parameter.batch_gradient.key,
            updatedKey=parameter.updated_value.key,
        )
        for parameter in training_step.parameters
    ]


def _map_keys_to_names(training_step: TrainingStep) -> dict[str, str]:
    """Return the names that a message may need: those of the forward pass and the cost."""
    names = {}
    for equation in training_step.equations:
        result = equation.result
        if result.key != result.name:
            names[result.key] = result.name
        if result == training_step.cost:
            break
    return names
