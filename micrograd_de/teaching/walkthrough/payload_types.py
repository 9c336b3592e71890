"""The JSON that a walkthrough page's scripts read. web/walkthrough/payload.js mirrors it.

A key is a `Symbol.key`. The field names are in camel case, as the scripts spell them.
"""

from typing import TypedDict

from ..symbolic.terms import SerializedTerm

type SerializedText = dict[str, str]  # by language
type Markup = list[int]  # indices into `Payload.chunks`, whose concatenation is HTML


class StepPayload(TypedDict):
    """One screen of the explanation."""

    sentence: Markup
    views: dict[str, list[Markup]]  # by the view's name, its forms by depth
    inputKeys: list[str]
    # By a cell's key, what it shows from this step on: a symbol's key, or a count
    outputs: dict[str, str | int]
    isFullWidth: bool


class ParameterPayload(TypedDict):
    """A parameter that training updates."""

    key: str
    gradientKey: str  # of the batch
    updatedKey: str


class StateVariablePayload(TypedDict):
    """An input that changes from one iteration to the next."""

    key: str
    nextKey: str


class NumberPrecedencePayload(TypedDict):
    """How tightly each form of a number binds, which decides on its parentheses."""

    negative: int
    scientific: int
    plain: int


class FormattingPayload(TypedDict):
    """The constants that make a page's formulas and plots match those in print."""

    digitCounts: list[int]  # a line gets the first of these that makes it true
    checkTolerance: float  # relative, for a line to count as true
    exactTolerance: float  # relative, for = in place of ≈
    numberPrecedence: NumberPrecedencePayload
    classColors: list[str]


class PerturbationPayload(TypedDict):
    """What is needed to compare δ·Δz with the actual change in cost."""

    zKeyByDeltaKey: dict[str, str]
    sampleCostKey: str
    deltaSign: int  # −1 where δ = −∂C/∂z
    branchTerms: list[SerializedTerm]  # one changes at each non-differentiable point
    # The symbols that the script computes
    sizeKey: str
    predictedChangeKey: str
    actualChangeKey: str
    branchChangedKey: str


class TargetConstraintPayload(TypedDict):
    """What the loss requires of edited targets."""

    isViolated: SerializedTerm
    message: SerializedText


class NetworkPayload(TypedDict):
    """What only the page of a network has."""

    inputKeys: list[str]
    outputKeys: list[str]
    targetKeys: list[str]
    decisionThreshold: float | None  # on the output, if the loss defines two classes
    batchStartKey: str
    batchSize: int
    batchIndexBySummandKey: dict[str, int]
    gradientLabels: dict[str, str]  # in the diagram, by the key of the gradient shown
    targetConstraint: TargetConstraintPayload | None
    perturbation: PerturbationPayload


class Payload(TypedDict):
    """All data of a page. `render_page` adds its initial language as `lang`."""

    title: SerializedText
    messages: dict[str, SerializedText]
    steps: list[StepPayload]
    sensitivitySteps: dict[str, StepPayload]  # by the key of the δ that they explain
    chunks: list[str]

    equations: list[tuple[str, SerializedTerm]]  # in the order of evaluation
    inputs: dict[str, str]  # comma-separated numbers, since JSON has no infinity
    userInputKeys: list[str]  # the inputs that are shown with all their digits
    irrationalKeys: list[str]  # results of functions such as exp
    symbolByKey: dict[str, str]  # for the results whose name is not their key
    parameters: list[ParameterPayload]
    stateVariables: list[StateVariablePayload]  # the parameters come first
    learningRateKey: str
    momentumKey: str
    costKey: str  # of the batch
    costAfterStepKey: str
    datasetCostKey: str  # equal to `costKey` without minibatches

    sampleCount: int
    sampleIndex: int  # of the sample that is shown first
    iterationCount: int  # a run pauses after so many
    isReadOnly: bool  # a custom function has no formula for the page to evaluate
    network: NetworkPayload | None
    formatting: FormattingPayload
