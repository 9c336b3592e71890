"""What students read in a walkthrough, in English and in German."""

from ...common.localization import LocalizedText

# Titles and phases

NETWORK_TITLE = LocalizedText(
    "Backpropagation in the {sizes} network", "Backpropagation im {sizes}-Netz"
)
EXPRESSION_TITLE = LocalizedText("Backpropagation for", "Backpropagation für")
FORWARD_PASS = LocalizedText("Forward pass", "Vorwärtslauf")
COST_PHASE = LocalizedText("Cost", "Kosten")
CHAIN_RULE_PHASE = LocalizedText("Chain rule", "Kettenregel")
OUTPUT_DELTA_PHASE = LocalizedText("Output δ", "Ausgabe-δ")
HIDDEN_DELTA_PHASE = LocalizedText("δ backward", "δ rückwärts")
BACKWARD_PASS = LocalizedText("Backward pass", "Rückwärtslauf")
GRADIENTS = LocalizedText("Gradients", "Gradienten")
OPTIMIZER = LocalizedText("Optimiser", "Optimierer")

# Labels in diagrams and tables

INPUT_COLUMN = LocalizedText("input", "Eingabe")
LAYER_COLUMN = LocalizedText("layer {l}", "Schicht {l}")
COST_COLUMN = LocalizedText("cost", "Kosten")
SAMPLE_CAPTION = LocalizedText(
    "The numbers are those of sample {k} of {n}.",
    "Die Zahlen gehören zu Beispiel {k} von {n}.",
)
SAMPLE = LocalizedText("sample {k}", "Beispiel {k}")
STEP = LocalizedText("step {k}", "Schritt {k}")
REDUCTION_NAMES = {
    "mean": LocalizedText("mean", "Mittelwert"),
    "sum": LocalizedText("sum", "Summe"),
}
FORWARD_TABLE = LocalizedText("Forward values", "Werte des Vorwärtslaufs")
DELTA_TABLE = LocalizedText("The stored δ", "Die gespeicherten δ")
DELTA_TABLE_CORNER = LocalizedText("layer", "Schicht")
NODE_TABLE = LocalizedText(
    "The nodes, in topological order", "Die Knoten, topologisch sortiert"
)
DATA_ROW = LocalizedText("data", "data")
GRAD_ROW = LocalizedText("grad", "grad")
PENDING_COUNT_ROW = LocalizedText("waits for", "wartet auf")
HISTORY_CAPTION = LocalizedText(
    "Each step's cost, and the parameters after it:",
    "Die Kosten jedes Schritts, und die Parameter danach:",
)

# Remarks for networks and expressions alike

INDICATOR = LocalizedText(
    "A condition in square brackets is 1 if true, else 0.",
    "Eine Bedingung in eckigen Klammern ist 1, wenn sie zutrifft, sonst 0.",
)
ROUNDING = LocalizedText(
    "≈ marks rounded numbers; the calculation goes on with all digits.",
    "≈ steht bei gerundeten Zahlen; weitergerechnet wird mit allen Stellen.",
)
NONDIFFERENTIABLE_POINT = LocalizedText(
    "Here the function has a kink or a jump: the slope is only a convention.",
    "Hier ist ein Knick oder Sprung, also keine Ableitung: Die Zahl ist eine Festlegung.",
)
NO_SCRIPT = LocalizedText(
    "This page needs its scripts. In Jupyter, trust it, or run its cell again.",
    "Diese Seite braucht Skripte. In Jupyter: vertrauen oder die Zelle neu ausführen.",
)

# A network: the forward pass

NETWORK_START = LocalizedText(
    "Input, target and weights are given. How does the cost change with each weight?",
    "Gegeben sind Eingabe, Zielwert und Gewichte. Wie wirkt jedes Gewicht auf die Kosten?",
)
SHOWN_SAMPLE = LocalizedText("We follow sample {k}.", "Wir verfolgen Beispiel {k}.")
FORWARD_STEP = LocalizedText(
    "Neuron {j} of layer {l} computes {z} and {a}. We store both for the backward pass.",
    "Neuron {j} in Schicht {l} berechnet {z} und {a}. Der Rückwärtslauf braucht beide.",
)
LOGIT_STEP = LocalizedText(
    "Neuron {j} of layer {l} computes {z}. The softmax waits for all z of the layer.",
    "Neuron {j} in Schicht {l} berechnet {z}. Softmax wartet auf alle z der Schicht.",
)
SOFTMAX_STEP = LocalizedText(
    "The softmax turns all z together into probabilities, which sum to 1.",
    "Softmax macht aus allen z zusammen Wahrscheinlichkeiten mit der Summe 1.",
)
COST_STEP = LocalizedText(
    "The cost says in one number how far the output is from the target.",
    "Die Kosten fassen den Abstand von Ausgabe und Zielwert in einer Zahl zusammen.",
)

# A network: the chain rule in a chain of single neurons

FIRST_CHAIN = LocalizedText(
    "{w} reaches the cost along these arrows, and each arrow gives one factor. It is taken "
    "at the value that the forward pass stored.",
    "{w} wirkt entlang dieser Pfeile auf die Kosten; jeder Pfeil liefert einen Faktor. Er "
    "wird an der Stelle ausgewertet, die der Vorwärtslauf gespeichert hat.",
)
LONGER_CHAIN = LocalizedText(
    "For {w} the chain is two arrows longer. We know its first factors already.",
    "Für {w} ist die Kette zwei Pfeile länger. Ihre ersten Faktoren kennen wir schon.",
)
SHARED_FACTORS = LocalizedText(
    "The gradients share the factors of each colour. So we store their products, as δ.",
    "Die Gradienten teilen die Faktoren gleicher Farbe. Wir speichern sie als δ.",
)
EVALUATED_AT = LocalizedText("taken at", "an der Stelle")

# A network: the backward pass. {sign} is the minus of δ = −∂C/∂z, or empty.

OUTPUT_DELTA = LocalizedText(
    "{z} reaches the cost only through {a}, so {sign}{delta} is ∂C/∂{a} times the slope.",
    "{z} wirkt nur über {a} auf die Kosten; {sign}{delta} ist ∂C/∂{a} mal die Steigung.",
)
CHAIN_OUTPUT_DELTA = LocalizedText(
    "Every gradient has these two factors. We name their product {sign}{delta}.",
    "Jeder Gradient enthält diese beiden Faktoren. Ihr Produkt nennen wir {sign}{delta}.",
)
FUSED_SIGMOID_DELTA = LocalizedText(
    "The sigmoid's slope cancels, so {delta} is just the deviation from the target.",
    "Die Steigung kürzt sich weg; {delta} ist also einfach die Abweichung vom Zielwert.",
)
SOFTMAX_DELTA = LocalizedText(
    "{z} changes all {n} probabilities, so their paths add. The targets sum to 1, and "
    "what is left of {delta} is the deviation from the target.",
    "{z} ändert alle {n} Wahrscheinlichkeiten; ihre Pfade addieren sich. Da die "
    "Zielwerte zusammen 1 ergeben, bleibt für {delta} die Abweichung vom Zielwert.",
)
HIDDEN_DELTA_ONE_PATH = LocalizedText(
    "The next δ holds all that follows, so {delta} only multiplies it by weight and slope.",
    "Im nächsten δ steckt alles Weitere; für {delta} kommen Gewicht und Steigung hinzu.",
)
HIDDEN_DELTA_SEVERAL_PATHS = LocalizedText(
    "{z} reaches the cost through {n} neurons, so for {delta} we add their stored δ, each"
    " times its weight, and multiply by the slope.",
    "{z} wirkt über {n} Neuronen auf die Kosten; für {delta} addieren wir deshalb deren "
    "gespeicherte δ, jeweils gewichtet, und multiplizieren mit der Steigung.",
)
GRADIENT_STEP = LocalizedText(
    "A weight's gradient is {sign}{delta} times the value that it carries to {z}.",
    "Der Gradient eines Gewichts ist {sign}{delta} mal der Wert, den es zu {z} überträgt.",
)
BATCH_STEP = LocalizedText(
    "The step's first sample has the cost C₁, the next C₂. "
    "The step follows their {reduction}.",
    "Das erste Beispiel des Schritts hat C₁, das nächste C₂. "
    "Sie gehen als {reduction} ein.",
)

# A network: the end of the substituted view

REACHED_INPUT = LocalizedText("This reaches the input.", "Damit ist die Eingabe erreicht.")
REACHED_OUTPUT = LocalizedText(
    "This reaches the output.", "Damit ist die Ausgabe erreicht."
)
SUBSTITUTION_TOO_LONG = LocalizedText(
    "One more layer would outgrow the screen. That is why we store values.",
    "Eine weitere Schicht passt nicht mehr ins Bild. Deshalb speichern wir Werte.",
)

# A network: a selected δ

SENSITIVITY = LocalizedText(
    "{delta} is a sensitivity: a nudge Δz to {z} changes C by about {sign}{delta}·Δz.",
    "{delta} ist eine Empfindlichkeit: Δz bei {z} ändert C um etwa {sign}{delta}·Δz.",
)
PREDICTED_CHANGE = LocalizedText("Predicted:", "Vorhergesagt:")
ACTUAL_CHANGE = LocalizedText(
    "Real, from a new forward pass:", "Tatsächlich, neu gerechnet:"
)
CROSSES_NONDIFFERENTIABLE_POINT = LocalizedText(
    "This nudge crosses a kink or a jump. δ knows only the slope before it.",
    "Diese Änderung überschreitet einen Knick oder Sprung. δ kennt nur die Steigung davor.",
)
REUSED_BY = LocalizedText(
    "It is reused by {dependents}.", "Es wird wiederverwendet in {dependents}."
)

# An expression, whose output is {f}

EXPRESSION_START = LocalizedText(
    "The inputs and constants are given. How does {f} change with each?",
    "Eingaben und Konstanten sind gegeben. Wie ändert sich {f} mit jeder von ihnen?",
)
ADJOINT = LocalizedText(
    "A node's grad is its adjoint: the derivative of {f} with respect to it. A local "
    "derivative is that of one operation with respect to one of its operands.",
    "Das Feld grad eines Knotens ist seine Adjungierte: die Ableitung von {f} nach diesem"
    " Knoten. Eine lokale Ableitung ist die einer einzelnen Operation nach einem ihrer "
    "Operanden.",
)
REPEATED_OPERAND = LocalizedText(
    "Where one operation uses a node twice, [1] and [2] tell the two edges apart.",
    "Nutzt eine Operation einen Knoten doppelt, unterscheiden [1] und [2] die Kanten.",
)
NODE_STEP = LocalizedText(
    "We compute {node}, and record its local derivatives for the backward pass.",
    "Wir berechnen {node} und merken uns für den Rückwärtslauf die lokalen Ableitungen.",
)
SEED_STEP = LocalizedText(
    "{f} changes one for one with itself, so its adjoint is 1. All others start at 0.",
    "{f} ändert sich eins zu eins mit sich selbst: Adjungierte 1. Alle anderen haben 0.",
)
ONLY_CONTRIBUTION = LocalizedText(
    "{parent} acts only through {node}, so this one product is its whole adjoint.",
    "{parent} wirkt nur über {node}; dieses eine Produkt ist daher die ganze Adjungierte.",
)
PARTIAL_CONTRIBUTION = LocalizedText(
    "{parent} is used {n} times, so after contribution {k} its adjoint is incomplete.",
    "{parent} hat {n} Verwendungen; nach Beitrag {k} ist die Adjungierte unvollständig.",
)
MUST_WAIT = LocalizedText(
    "It must wait for the other paths.", "Es fehlen noch weitere Pfade."
)
LAST_CONTRIBUTION = LocalizedText(
    "{parent} reaches {f} through all its {n} uses, whose contributions add up.",
    "{parent} erreicht {f} über alle {n} Verwendungen, deren Beiträge sich addieren.",
)
RESULT_STEP = LocalizedText(
    "Every contribution has arrived, so each input's adjoint is complete.",
    "Alle Beiträge sind angekommen; die Adjungierte jeder Eingabe ist vollständig.",
)
NONFINITE_DERIVATIVE = LocalizedText(
    "∞ means infinitely steep, and nan (not a number) that the chain rule has no answer. "
    "By convention, a local derivative of 0 passes on 0, even times ∞.",
    "∞ heißt unendlich steil, nan (not a number): Die Kettenregel hat keine Antwort. Eine "
    "lokale Ableitung 0 gibt nach Festlegung 0 weiter, auch mal ∞.",
)
NO_DERIVATIVE = LocalizedText(
    "On the way lay a kink, a jump or an infinite slope, so the chain rule gives no "
    "derivative here. These numbers are what the conventions of backward() give.",
    "Unterwegs lag ein Knick, ein Sprung oder eine unendliche Steigung; die Kettenregel "
    "liefert hier keine Ableitung. Diese Zahlen folgen aus Festlegungen in backward().",
)
LOST_DIGITS = LocalizedText(
    "Here the digits are lost: the computer rounds to about 16 of them, and this "
    "expression magnifies that error. These numbers may be far from the true derivatives.",
    "Hier gehen die Stellen verloren: Der Rechner rundet auf etwa 16, und dieser Ausdruck "
    "verstärkt den Fehler. Die Zahlen können weit neben den wahren Ableitungen liegen.",
)

# The update

NETWORK_UPDATE = LocalizedText(
    "Only now do the weights change: the optimiser moves each against its gradient.",
    "Erst jetzt ändern sich die Gewichte: Der Optimierer geht gegen den Gradienten.",
)
FROZEN_BIASES = LocalizedText(
    "The step moves the weights only.", "Nur die Gewichte ändern sich."
)
EXPRESSION_UPDATE = LocalizedText(
    "One step of gradient descent moves all inputs at once, each against its adjoint.",
    "Der Gradientenabstieg verschiebt alle Eingaben zugleich gegen ihre Adjungierte.",
)
COST_CHANGE = LocalizedText("The cost changes:", "Die Kosten ändern sich:")
LEARNING_RATE_TOO_LARGE = LocalizedText(
    "The cost has risen: this η is too large here.",
    "Die Kosten sind gestiegen: Dieses η ist hier zu groß.",
)
RISE_AT_NONDIFFERENTIABLE_POINT = LocalizedText(
    "The cost has risen. The step starts at a kink or a jump, where that can happen with "
    "any η.",
    "Die Kosten sind gestiegen. Der Schritt beginnt an einem Knick oder Sprung; dort kann "
    "das bei jedem η geschehen.",
)
LEAVES_DOMAIN = LocalizedText(
    "This step leaves the domain of {f}: at the new point, {f} is undefined.",
    "Dieser Schritt verlässt den Definitionsbereich von {f}: Am neuen Punkt ist {f} nicht "
    "definiert.",
)
COST_OVERFLOWS = LocalizedText(
    "After this step, the numbers are too large to compute {f}.",
    "Nach diesem Schritt sind die Zahlen zu groß, um {f} zu berechnen.",
)
NO_FINITE_GRADIENT = LocalizedText(
    "No step is possible here: it needs a finite derivative for each input.",
    "Hier ist kein Schritt möglich: Er braucht für jede Eingabe eine endliche Ableitung.",
)

# The end of a table of steps that stops early

HISTORY_LEAVES_DOMAIN = LocalizedText(
    "Step {k} leaves the domain of {f}, so the descent ends there.",
    "Schritt {k} verlässt den Definitionsbereich von {f}; dort endet der Abstieg.",
)
HISTORY_NONFINITE = LocalizedText(
    "The descent ends before step {k}: a value or a derivative is too large or undefined.",
    "Der Abstieg endet vor Schritt {k}: Ein Wert oder eine Ableitung ist zu groß oder "
    "nicht definiert.",
)
