"""The text of a walkthrough page's controls and status messages."""

from ...common.localization import LocalizedText

# By the placeholder in web/walkthrough/page.html
CONTROLS = {
    "back": LocalizedText("← Back", "← Zurück"),
    "next": LocalizedText("Next →", "Weiter →"),
    "step": LocalizedText("Step", "Schritt"),
    "numeric_view": LocalizedText("Numeric", "Numerisch"),
    "recursive_view": LocalizedText("Recursive", "Rekursiv"),
    "substituted_view": LocalizedText("Substituted", "Eingesetzt"),
    "chain_view": LocalizedText("Chain rule", "Kettenregel"),
    "matrix_view": LocalizedText("Matrix", "Matrix"),
    "expand_layer": LocalizedText("Open one more layer", "Eine Schicht weiter"),
    "next_parameter": LocalizedText("Next parameter", "Nächster Parameter"),
    "close": LocalizedText("Back to the step", "Zurück zum Schritt"),
    "input_legend": LocalizedText("read", "gelesen"),
    "output_legend": LocalizedText("computed", "berechnet"),
    "dependent_legend": LocalizedText("reuses δ", "nutzt δ"),
    "selection_hint": LocalizedText(
        "Select a δ to see its meaning.", "Ein Klick erklärt jedes δ."
    ),
    "sample": LocalizedText("Sample", "Beispiel"),
    "edit": LocalizedText("Edit", "Ändern"),
    "fields_title": LocalizedText("The given numbers", "Die gegebenen Zahlen"),
    "train": LocalizedText("Train", "Trainieren"),
    "reset": LocalizedText("Reset", "Zurücksetzen"),
    "step_once": LocalizedText("1 step", "1 Schritt"),
    "step_ten": LocalizedText("10 steps", "10 Schritte"),
    "run": LocalizedText("▶ Run", "▶ Start"),
    "pause": LocalizedText("Pause", "Pause"),
    "speed": LocalizedText("Steps/s", "Schritte/s"),
    "iteration": LocalizedText("Steps done:", "Schritte bisher:"),
    "cost_plot_title": LocalizedText("Cost at each learning step", "Kosten je Lernschritt"),
    "slides": LocalizedText("Slides", "Folien"),
    "parameter_plot_title": LocalizedText("Cost over parameters", "Kosten über Parametern"),
    "x_parameter": LocalizedText("Cost over", "Kosten über"),
    "y_parameter": LocalizedText("and", "und"),
    "read_only_note": LocalizedText(
        "The numbers are fixed: your own function has no formula to evaluate.",
        "Die Zahlen sind fest: Ihre eigene Funktion hat keine Formel zum Auswerten.",
    ),
}

# The page's scripts choose these, and fill in their fields.
MESSAGES = {
    "notANumber": LocalizedText(
        "“{text}” is not a number, so the last good numbers stay.",
        "„{text}“ ist keine Zahl; die letzten gültigen Zahlen bleiben.",
    ),
    "undefinedValue": LocalizedText(
        "With these numbers {symbol} is undefined or too large, "
        "so the last good ones stay.",
        "Damit ist {symbol} undefiniert oder zu groß; die letzten gültigen Zahlen bleiben.",
    ),
    "invalidOptimizerOption": LocalizedText(
        "η must not be negative, and μ must be from 0 to below 1.",
        "η darf nicht negativ sein, und μ muss von 0 bis unter 1 liegen.",
    ),
    "diverged": LocalizedText(
        "The run has diverged, and stops before step {iteration}. "
        "Go back, and try a smaller η.",
        "Der Lauf divergiert vor Schritt {iteration}. "
        "Gehen Sie zurück und verkleinern Sie η.",
    ),
    "unboundedBelow": LocalizedText(
        "The run stops before step {iteration}: this way, the function falls without end.",
        "Der Lauf hält vor Schritt {iteration} an: Hier fällt die Funktion endlos.",
    ),
    "leftDomain": LocalizedText(
        "The run stops: after the next step, {symbol} would be undefined.",
        "Das Training hält an: Nach dem nächsten Schritt wäre {symbol} nicht definiert.",
    ),
    "iterationLimit": LocalizedText(
        "The run ends at step {iteration}.", "Der Lauf endet bei Schritt {iteration}."
    ),
    "finished": LocalizedText(
        "Those were the {iteration} steps.", "Das waren die {iteration} Schritte."
    ),
    "loadingLink": LocalizedText(
        "Please wait: the link's run is being calculated up to step {iteration}.",
        "Bitte warten: Der Lauf aus dem Link wird bis Schritt {iteration} berechnet.",
    ),
    "incompleteLink": LocalizedText(
        "The link is cut off or belongs to another page, so steps or edits are missing.",
        "Der Link ist abgeschnitten oder gehört zu einer anderen Seite; "
        "Schritte oder Änderungen fehlen.",
    ),
    "sampleOutsideBatch": LocalizedText(
        "Sample {sample} is not in this step's batch. Choose a point that is not pale.",
        "Beispiel {sample} ist nicht im Batch dieses Schritts. "
        "Wählen Sie einen Punkt, der nicht blass ist.",
    ),
    "datasetCost": LocalizedText("E of all samples", "E aller Beispiele"),
    "decisionBoundaryTitle": LocalizedText("Decision boundary", "Entscheidungsgrenze"),
    "fitTitle": LocalizedText("The net's curve", "Die Kurve des Netzes"),
    "editLabel": LocalizedText("edit", "geändert"),
    "derivative": LocalizedText("slope", "Steigung"),
    "othersFixed": LocalizedText("the others fixed", "übrige fest"),
}
