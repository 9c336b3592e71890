"""The mistakes that the practice page recognizes, and its feedback on each."""

from enum import StrEnum

from ...common.localization import LocalizedText


class Mistake(StrEnum):
    """A known mistake. Students' browsers store the values, so they must not change."""

    # In any question
    WRONG_SIGN = "sign"
    STALE_VALUES = "stale values"
    MISSING_CONTRIBUTION = "no contribution"

    # In z
    MISSING_BIAS = "no bias"
    THRESHOLD_ADDED = "threshold added"
    WRONG_WEIGHTS = "other weights"
    TRANSPOSED_WEIGHTS = "indices swapped"

    # In a
    SIGMOID_EXPONENT_SIGN = "sign in sigmoid"
    RELU_KEEPS_NEGATIVE = "negative kept"
    SIGMOID_FOR_SOFTMAX = "only sigmoid"
    UNNORMALIZED_SOFTMAX = "only exp"

    # In the cost
    MISSING_HALF = "no half"
    EXTRA_HALF = "half"
    MISSING_SQUARE = "no square"
    MISSING_SQUARE_AND_HALF = "plain error"
    BASE_10_LOG = "log10"

    # In an activation's derivative
    Z_IN_DERIVATIVE = "z in slope"
    DERIVATIVE_AT_A = "slope at a"
    WRONG_ACTIVATION = "other rule"
    MISSING_FACTOR_A = "1 − a"
    DEAD_RELU = "dead"

    # In δ
    MISSING_DERIVATIVE = "no slope"
    EXTRA_DERIVATIVE = "slope"
    UPDATED_WEIGHTS = "updated"
    ERROR_FOR_DELTA = "raw error"

    # In a gradient
    Z_FOR_A = "z for a"
    OUTPUT_FOR_INPUT = "own a"
    WRONG_DELTA = "other δ"
    SUM_FOR_MEAN = "sum"
    MEAN_FOR_SUM = "mean"

    # In the update
    GRADIENT_ASCENT = "uphill"
    MISSING_LEARNING_RATE = "no η"
    CHANGE_FOR_VALUE = "change"
    MISSING_MOMENTUM = "no momentum"
    SEQUENTIAL_UPDATE = "new value"

    # In a graph
    VALUE_FOR_DERIVATIVE = "value"
    MISSING_ADJOINT = "no adjoint"


# The feedback is limited to two lines on a phone, even with two mistakes.
MISTAKE_MESSAGES = {
    Mistake.WRONG_SIGN: LocalizedText("A sign is wrong.", "Ein Vorzeichen ist falsch."),
    Mistake.STALE_VALUES: LocalizedText(
        "Values from before the last step.", "Werte von vor dem letzten Schritt."
    ),
    Mistake.MISSING_CONTRIBUTION: LocalizedText(
        "A contribution is left out.", "Ein Beitrag fehlt."
    ),
    Mistake.MISSING_BIAS: LocalizedText(
        "The bias or threshold is left out.", "Bias oder Θ fehlt."
    ),
    Mistake.THRESHOLD_ADDED: LocalizedText("Θ must be subtracted.", "Θ ist abzuziehen."),
    Mistake.WRONG_WEIGHTS: LocalizedText(
        "Wrong neuron's weights.", "Gewichte vom falschen Neuron."
    ),
    Mistake.TRANSPOSED_WEIGHTS: LocalizedText(
        "The indices are swapped.", "Indizes vertauscht."
    ),
    Mistake.SIGMOID_EXPONENT_SIGN: LocalizedText(
        "σ has exp(−z), not exp(z).", "σ hat exp(−z), nicht exp(z)."
    ),
    Mistake.RELU_KEEPS_NEGATIVE: LocalizedText(
        "A negative z gives 0.", "Ein negatives z ergibt 0."
    ),
    Mistake.SIGMOID_FOR_SOFTMAX: LocalizedText(
        "This is σ, no softmax.", "Das ist σ, kein Softmax."
    ),
    Mistake.UNNORMALIZED_SOFTMAX: LocalizedText(
        "Divide exp(z) by the sum.", "Teilen Sie durch die Summe."
    ),
    Mistake.MISSING_HALF: LocalizedText("The ½ is left out.", "Der Faktor ½ fehlt."),
    Mistake.EXTRA_HALF: LocalizedText(
        "This cost has no ½.", "Diese Kostenfunktion hat keinen Faktor ½."
    ),
    Mistake.MISSING_SQUARE: LocalizedText("The square is left out.", "Das Quadrat fehlt."),
    Mistake.MISSING_SQUARE_AND_HALF: LocalizedText(
        "Square and ½ are left out.", "Quadrat und ½ fehlen."
    ),
    Mistake.BASE_10_LOG: LocalizedText(
        "This uses log₁₀; it must be ln.", "Hier steht log₁₀; richtig ist ln."
    ),
    Mistake.Z_IN_DERIVATIVE: LocalizedText(
        "The rule takes a, not z.", "In die Regel gehört a, nicht z."
    ),
    Mistake.DERIVATIVE_AT_A: LocalizedText(
        "It is taken at a, not at z.", "Bei a statt bei z genommen."
    ),
    Mistake.WRONG_ACTIVATION: LocalizedText(
        "This is another activation's.", "Andere Aktivierung genommen."
    ),
    Mistake.MISSING_FACTOR_A: LocalizedText(
        "This is 1 − a, without a.", "Das ist 1 − a, ohne den Faktor a."
    ),
    Mistake.DEAD_RELU: LocalizedText(
        "This ReLU is dead: its slope is 0.", "Inaktives ReLU: Steigung 0."
    ),
    Mistake.MISSING_DERIVATIVE: LocalizedText(
        "The slope is left out.", "Die Steigung fehlt."
    ),
    Mistake.EXTRA_DERIVATIVE: LocalizedText(
        "No slope: the cost cancels it.", "Die Steigung kürzt sich hier weg."
    ),
    Mistake.UPDATED_WEIGHTS: LocalizedText(
        "Updated weights: take the old.", "Es gelten die alten Gewichte."
    ),
    Mistake.ERROR_FOR_DELTA: LocalizedText(
        "Pass back δ, not a − y.", "Zurück läuft δ, nicht a − y."
    ),
    Mistake.Z_FOR_A: LocalizedText(
        "Take the source's a, not its z.", "Es gilt a der Quelle, nicht z."
    ),
    Mistake.OUTPUT_FOR_INPUT: LocalizedText(
        "This is the neuron's own a.", "Das ist das a des Neurons selbst."
    ),
    Mistake.WRONG_DELTA: LocalizedText(
        "This uses another neuron's δ.", "δ eines anderen Neurons genommen."
    ),
    Mistake.SUM_FOR_MEAN: LocalizedText(
        "This is the sum, not the mean.", "Das ist die Summe, kein Mittelwert."
    ),
    Mistake.MEAN_FOR_SUM: LocalizedText(
        "This is the mean, not the sum.", "Das ist das Mittel, keine Summe."
    ),
    Mistake.GRADIENT_ASCENT: LocalizedText(
        "You added; it must be subtracted.", "Addiert; richtig ist abziehen."
    ),
    Mistake.MISSING_LEARNING_RATE: LocalizedText(
        "The learning rate η is left out.", "Die Lernrate η fehlt."
    ),
    Mistake.CHANGE_FOR_VALUE: LocalizedText(
        "This is the change alone.", "Das ist nur die Änderung."
    ),
    Mistake.MISSING_MOMENTUM: LocalizedText(
        "The momentum is left out.", "Das Momentum fehlt."
    ),
    Mistake.SEQUENTIAL_UPDATE: LocalizedText(
        "All move at once, not in turn.", "Alle ändern sich zugleich."
    ),
    Mistake.VALUE_FOR_DERIVATIVE: LocalizedText(
        "A value, not a derivative.", "Ein Wert, keine Ableitung."
    ),
    Mistake.MISSING_ADJOINT: LocalizedText(
        "Multiply by the adjoint.", "Die Adjungierte fehlt als Faktor."
    ),
}
