"""What students read about each activation and each loss."""

from typing import NamedTuple

from ...common.localization import LocalizedText
from ..symbolic.activations import SymbolicActivation

# By SymbolicActivation.name. An activation that needs no note, such as tanh, has none.
ACTIVATION_NOTES: dict[str, LocalizedText | str] = {
    "sigmoid": "σ(z) = 1/(1 + exp(−z)).",
    "relu": "relu(z) = max(0, z).",
    "step": LocalizedText(
        "step(z) is 1 from z = 0 upward, else 0; with its slope 0, nothing is learnt.",
        "Die Treppenfunktion step(z) ist 1 ab z = 0, sonst 0, und lernt nichts.",
    ),
    "linear": "id(z) = z.",
    "softmax": LocalizedText(
        "The softmax is a = exp(z) / Σ exp(z), summed over the layer.",
        "Softmax ist a = exp(z) / Σ exp(z), summiert über die Schicht.",
    ),
}
CUSTOM_ACTIVATION_NOTE = LocalizedText(
    "{f} is your own activation.", "{f} ist Ihre eigene Aktivierung."
)


class LossText(NamedTuple):
    """The name and the definition of a loss, and what it requires of the targets."""

    name: LocalizedText
    definition: str
    target_constraint: LocalizedText | None = None


# By SymbolicLoss.name
LOSS_TEXTS = {
    "half_squared_error": LossText(
        LocalizedText("half the squared error", "der halbe quadratische Fehler"),
        "C = ½ Σ (a − y)²",
    ),
    "squared_error": LossText(
        LocalizedText("the squared error", "der quadratische Fehler"), "C = Σ (a − y)²"
    ),
    "hinge": LossText(
        LocalizedText("the hinge loss", "der Hinge-Verlust"),
        "C = Σ max(0, 1 − y·a)",
        LocalizedText(
            "Each target must be −1 or 1.", "Jeder Zielwert muss −1 oder 1 sein."
        ),
    ),
    "binary_cross_entropy": LossText(
        LocalizedText("the binary cross-entropy", "die binäre Kreuzentropie"),
        "C = −Σ (y ln a + (1 − y) ln(1 − a))",
        LocalizedText("Each y is from 0 to 1.", "Jedes y liegt von 0 bis 1."),
    ),
    "cross_entropy": LossText(
        LocalizedText("the cross-entropy", "die Kreuzentropie"),
        "C = −Σ y ln a",
        LocalizedText(
            "The y must be ≥ 0, and sum to 1.", "Die y sind ≥ 0, mit der Summe 1."
        ),
    ),
    "custom": LossText(
        LocalizedText("a function of your own", "eine eigene Funktion"), "C = loss(a, y)"
    ),
}


def get_activation_note(activation: SymbolicActivation) -> LocalizedText | str:
    """Return the sentence that defines `activation`, or "" if it needs none."""
    if activation.is_custom:
        return CUSTOM_ACTIVATION_NOTE.format(f=activation.display_name)
    return ACTIVATION_NOTES.get(activation.name, "")
