"""The sentences that state a network problem's notation, for walkthroughs and sheets."""

from ...common.localization import LocalizedText, join_sentences
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.operators import Operator
from . import walkthrough as messages
from .functions import LOSS_TEXTS, get_activation_note

INDEX_ORDER_NAMES = {
    "source-first": LocalizedText("Source first", "Quelle zuerst"),
    "target-first": LocalizedText("Target first", "Ziel zuerst"),
}
INDEX_EXAMPLE = LocalizedText(
    "{order}: {w} is in layer {l}, from source {i} to target {j}.",
    "{order}: {w} führt in Schicht {l} von Quelle {i} zu Ziel {j}.",
)
SINGLE_INDEX = LocalizedText("An index is the layer.", "Der Index ist die Schicht.")
NO_BIAS = LocalizedText("No biases: z = Σ w·a.", "Ohne Bias: z = Σ w·a.")
BIAS = LocalizedText("Bias b: z = Σ w·a + b.", "Bias b: z = Σ w·a + b.")
THRESHOLD = LocalizedText(
    "Threshold Θ = −b (our choice of sign): z = Σ w·a − Θ.",
    "Schwellenwert Θ = −b (unsere Vorzeichenwahl): z = Σ w·a − Θ.",
)
ACTIVATIONS = LocalizedText("Activation: {names}.", "Aktivierung: {names}.")
NEGATIVE_DELTA = "δ = −∂C/∂z."
COST_AND_DELTA = LocalizedText(
    "The cost is {name}, {formula}, and the error signal is δ = {sign}∂C/∂z.",
    "Die Kostenfunktion ist {name}, {formula}; das Fehlersignal ist δ = {sign}∂C/∂z.",
)
BATCH_COST = LocalizedText(
    "E is the {reduction} of C over a step's samples.",
    "E entsteht als {reduction} von C über die Beispiele eines Schritts.",
)
MINIBATCHES = LocalizedText(
    "The steps take the samples in order, {n} at a time, and then from the top again.",
    "Die Beispiele kommen der Reihe nach dran, {n} je Schritt, danach wieder von vorn.",
)


def describe_conventions(network: NetworkEquations) -> list[LocalizedText]:
    """Return two lines: on the indices, and on the bias, the activations and δ's sign."""
    if not any(network.b):
        bias = NO_BIAS
    elif network.problem.threshold:
        bias = THRESHOLD
    else:
        bias = BIAS
    names = [activation.display_name for activation in network.activations]
    if len(set(names)) == 1:
        names = names[:1]
    activations = ACTIVATIONS.format(names=", ".join(names))
    delta = NEGATIVE_DELTA if network.problem.negative_delta else ""
    return [_describe_indices(network), join_sentences(bias, activations, delta)]


def describe_definitions(
    network: NetworkEquations, with_activations: bool = True
) -> LocalizedText:
    """Return a paragraph that defines the cost, δ, the batches and the activations."""
    loss = LOSS_TEXTS[network.loss.name]
    sign = _get_delta_sign(network)
    sentences: list[LocalizedText | str] = [
        COST_AND_DELTA.format(name=loss.name, formula=loss.definition, sign=sign)
    ]
    if network.batch_size > 1:
        reduction = messages.REDUCTION_NAMES[network.problem.reduction]
        sentences.append(BATCH_COST.format(reduction=reduction))
    if with_activations:
        sentences += dict.fromkeys(map(get_activation_note, network.activations))
    if network.uses_minibatches:
        sentences.append(MINIBATCHES.format(n=network.batch_size))
    terms = [equation.term for equation in network.build_sample_equations()]
    if any(term.contains_operator(Operator.GREATER) for term in terms):
        sentences.append(messages.INDICATOR)
    return join_sentences(*sentences)


def format_neuron_message(
    message: LocalizedText, network: NetworkEquations, l: int, j: int, **fields: object
) -> LocalizedText:
    """Fill in `fields`, and the indices and symbols of neuron `j` in layer `l`."""
    return message.format(
        l=l + 1,
        j=j + 1,
        z=network.z[l][j].name,
        a=network.a[l][j].name,
        delta=network.delta[l][j].name,
        sign=_get_delta_sign(network),
        **fields,
    )


def _describe_indices(network: NetworkEquations) -> LocalizedText:
    """Show the index order on the first weight whose source and target index differ."""
    if network.is_chain:
        return SINGLE_INDEX
    sizes = network.sizes
    l = next(l for l in network.layers if max(sizes[l], sizes[l + 1]) > 1)
    j = 1 if sizes[l + 1] > 1 else 0
    i = 1 - j
    order = INDEX_ORDER_NAMES[network.problem.index_order]
    weight = network.w[l][j][i]
    return INDEX_EXAMPLE.format(order=order, w=weight.name, l=l + 1, i=i + 1, j=j + 1)


def _get_delta_sign(network: NetworkEquations) -> str:
    return "−" if network.problem.negative_delta else ""
