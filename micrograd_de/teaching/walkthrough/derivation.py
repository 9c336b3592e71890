"""A walkthrough independent of its format: its phases, its steps and their formulas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ...common.localization import LocalizedText, localize
from ...visualization.renderer import Diagram
from ..diagrams.network import TextsByKey
from ..rendering.document import Block, Formula
from ..rendering.math_nodes import Line
from ..rendering.scene import Scene
from ..rendering.text import to_plain_text
from ..rendering.typesetting import typeset_full_equation, typeset_symbolic
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import ZERO, Equation, Symbol, Term, find_symbols
from ..symbolic.training_step import TrainingStep

type Blocks = list[Block]
# For a position in the diagram and the value tables, what it shows from a step onward:
# the value of a symbol, or a count.
type Writes = dict[Symbol, Symbol | int]


@dataclass
class Step:
    """One step of a walkthrough: a sentence, and its formulas in each view.

    A page falls back on `numeric` for a view that is empty. A handout shows `numeric`.
    """

    sentence: LocalizedText
    numeric: Blocks
    reads: list[str] = field(default_factory=list)  # the keys of its inputs
    writes: Writes = field(default_factory=dict)
    recursive: Blocks = field(default_factory=list)
    substituted: list[Blocks] = field(default_factory=list)  # each expands one more layer
    chain: list[Blocks] = field(default_factory=list)  # the chain rule of each parameter
    matrix: Blocks = field(default_factory=list)
    print_only_blocks: Blocks = field(default_factory=list)  # in text and LaTeX
    latex_only_blocks: Blocks = field(default_factory=list)
    full_width: bool = False  # whether it also takes the space of the value tables

    @property
    def results(self) -> list[Symbol]:
        """The symbols that this step computes."""
        return [value for value in self.writes.values() if isinstance(value, Symbol)]


def make_step(sentence: LocalizedText, equations: Sequence[Equation]) -> Step:
    """Return the step that evaluates `equations`, in the numeric and recursive views."""
    results = [equation.result for equation in equations]
    result_keys = {result.key for result in results}
    operands = [*find_symbols(equation.term) for equation in equations]
    operand_keys = dict.fromkeys(operand.key for operand in operands)
    return Step(
        sentence,
        numeric=[Formula(typeset_full_equation(equation)) for equation in equations],
        recursive=[Formula(typeset_symbolic(equation)) for equation in equations],
        reads=[key for key in operand_keys if key not in result_keys],
        writes={result: result for result in results},
    )


@dataclass(kw_only=True)
class Derivation:
    """Everything from which a walkthrough's page, handouts and diagram are rendered.

    A link into a page names a step by its index in `steps`, so their order is promised.
    """

    title: LocalizedText
    subject: Line = ()  # an expression, which completes the title
    phases: dict[LocalizedText, list[Step]]  # those without steps are dropped
    training_step: TrainingStep
    value_tables: Blocks  # a page fills them step by step
    build_page_scene: Callable[[TextsByKey], Scene]
    build_print_scene: Callable[[TextsByKey], Scene | None]
    build_diagram: Callable[[str], Diagram]  # for an image file, from the language
    network: NetworkEquations | None = None  # None for an expression
    is_read_only: bool  # a custom function has no formula for a page to evaluate
    leaves_domain: Term = (
        ZERO  # nonzero in a training step after which the cost is undefined
    )
    # What a page shows when a δ is selected, by its key
    selections: dict[str, Step] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.phases = {name: steps for name, steps in self.phases.items() if steps}
        self.steps = [*steps for steps in self.phases.values()]


def format_title(derivation: Derivation, lang: str) -> str:
    """Return the title with its expression, as plain text."""
    return f"{localize(derivation.title, lang)} {to_plain_text(derivation.subject)}".strip()
