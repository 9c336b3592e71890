"""A walkthrough as one continuous document, in plain text or LaTeX."""

import math
from functools import partial

from ...common.number_format import format_number
from ..diagrams.network import format_values
from ..messages import walkthrough as messages
from ..rendering.document import Cell, Figure, Table, make_numbered_heading
from ..rendering.latex import render_latex_document, render_latex_section
from ..rendering.placeholders import resolve_blocks
from ..rendering.text import render_text
from ..rendering.typesetting import make_number_token, typeset_term
from ..symbolic.evaluation import evaluate_term
from .derivation import Blocks, Derivation, format_title


def render_text_handout(derivation: Derivation, lang: str) -> str:
    """Render `derivation` as plain text in the language `lang`."""
    blocks = _build_blocks(derivation, for_latex=False)
    return render_text(format_title(derivation, lang), blocks, lang)


def render_latex_handout(derivation: Derivation, lang: str) -> str:
    """Render `derivation` as a complete .tex file in the language `lang`."""
    blocks = _build_blocks(derivation, for_latex=True)
    section = render_latex_section([derivation.title, derivation.subject], blocks, lang)
    return render_latex_document([section])


def _build_blocks(derivation: Derivation, for_latex: bool) -> Blocks:
    """Return the first training step in full, and any further ones as a table."""
    training_step = derivation.training_step
    blocks = _build_phase_blocks(derivation, for_latex)
    if training_step.problem.steps > 1:
        blocks += _build_history_blocks(derivation)
    if for_latex:
        texts = format_values(training_step)
        blocks.append(Figure(partial(derivation.build_print_scene, texts)))
    return resolve_blocks(
        blocks, training_step.format_value, training_step.evaluate_condition
    )


def _build_phase_blocks(derivation: Derivation, for_latex: bool) -> Blocks:
    blocks: Blocks = []
    printed_templates: set[str] = set()  # a sentence is not repeated for each neuron
    for number, (name, steps) in enumerate(derivation.phases.items(), start=1):
        blocks.append(make_numbered_heading(number, name))
        for step in steps:
            template = step.sentence.template or step.sentence.en
            if template not in printed_templates:
                printed_templates.add(template)
                blocks.append(step.sentence)
            blocks += step.numeric + step.print_only_blocks
            if for_latex:
                blocks += step.latex_only_blocks
    return blocks


def _build_history_blocks(derivation: Derivation) -> Blocks:
    """Return a table of each step's cost, and of the parameters after it.

    The table ends early, with the reason, if the descent cannot go on.
    """
    training_step = derivation.training_step
    updated_values = [parameter.updated_value for parameter in training_step.parameters]
    columns = [training_step.cost, *updated_values]
    rows: list[list[Cell]] = []
    remarks: Blocks = []
    for number, values in enumerate(training_step.iterate_steps(), start=1):
        numbers = [training_step.get_sample_value(values[symbol.key]) for symbol in columns]
        if not all(map(math.isfinite, numbers)):
            remarks.append(messages.HISTORY_NONFINITE.format(k=number))
            break
        cells = [(make_number_token(format_number(value).text),) for value in numbers]
        rows.append([messages.STEP.format(k=number), *cells])
        if evaluate_term(derivation.leaves_domain, values):
            cost_name = training_step.cost.name
            remarks.append(messages.HISTORY_LEAVES_DOMAIN.format(k=number, f=cost_name))
            break
    if not rows:  # the first step has given the reason
        return []
    header: list[Cell] = [(), *map(typeset_term, columns)]
    return [messages.HISTORY_CAPTION, Table([header, *rows]), *remarks]
