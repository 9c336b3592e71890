"""The text of a sheet, its solution and its practice page, in English and German."""

from ...common.localization import LocalizedText

# Titles and page headers

SHEET_TITLE = LocalizedText("Exercise: {subject}", "Aufgabe: {subject}")
SOLUTION_TITLE = LocalizedText("Solution: {subject}", "Lösung: {subject}")
PRACTICE_TITLE = LocalizedText("Practice: {subject}", "Übung: {subject}")
NETWORK_SUBJECT = LocalizedText(
    "backpropagation in the {sizes} net", "Backpropagation im {sizes}-Netz"
)
LINE_SUBJECT = LocalizedText("fitting a line", "eine Gerade anpassen")
PLANE_SUBJECT = LocalizedText("fitting a plane", "eine Ebene anpassen")
HYPERPLANE_SUBJECT = LocalizedText("fitting a hyperplane", "eine Hyperebene anpassen")
GRAPH_SUBJECT = LocalizedText(
    "backpropagation in a graph", "Backpropagation im Rechengraphen"
)
DESCENT_SUBJECT = LocalizedText("gradient descent", "Gradientenabstieg")
VARIANT_LABEL = LocalizedText("Variant {seed} · {sheet_id}", "Variante {seed} · {sheet_id}")
PROBLEM_LABEL = LocalizedText("Problem {sheet_id}", "Aufgabe {sheet_id}")
NAME_FIELD = LocalizedText("Name:", "Name:")

# The problem statement

PROBLEM_TITLE = LocalizedText("The problem", "Die Aufgabe")
GRADIENTS_PROMPT = LocalizedText(
    "Find the gradients for {inputs}.", "Gesucht: die Gradienten für {inputs}."
)
ONE_STEP_PROMPT = LocalizedText(
    "Do one learning step for {inputs}, with the learning rate η = {lr}.",
    "Führen Sie einen Lernschritt für {inputs} mit der Lernrate η = {lr} aus.",
)
STEPS_PROMPT = LocalizedText(
    "Do {step_count} learning steps for {inputs}, with the learning rate η = {lr}.",
    "Führen Sie {step_count} Lernschritte für {inputs} mit der Lernrate η = {lr} aus.",
)
SAMPLE = LocalizedText("the sample {assignments}", "das Trainingsbeispiel {assignments}")
SAMPLES_IN_TABLE = LocalizedText("the samples in the table", "die Beispiele in der Tabelle")
POINT = LocalizedText("this function at {assignments}", "diese Funktion bei {assignments}")
MOMENTUM_RULE = LocalizedText(
    "With the momentum μ = {mu}, each v starts at 0: v ← μ v + gradient, new = old − η v.",
    "Momentum μ = {mu}; jedes v beginnt bei 0: v ← μ v + Gradient, neu = alt − η v.",
)
REGRESSION_MODEL = LocalizedText(
    "The fit is a = {formula}.", "Das Modell ist a = {formula}."
)
SHARED_ACTIVATION = LocalizedText(
    "Every neuron has the activation a = {name}(z).",
    "Jedes Neuron hat die Aktivierung a = {name}(z).",
)
LAYER_ACTIVATION = LocalizedText(
    "In layer {layer}, a = {name}(z).", "In Schicht {layer} ist a = {name}(z)."
)
DERIVATIVE_RULES = LocalizedText("The slope is {formulas}.", "Die Steigung ist {formulas}.")
NODES_PREFIX = LocalizedText("The nodes:", "Die Knoten:")
NONDIFFERENTIABLE_RULE = LocalizedText(
    "At a kink or a jump, take the slope 0; in a tie of max or min, ½ for each.",
    "An Knick oder Sprung gilt die Steigung 0, bei Gleichstand in max oder min je ½.",
)
ROUNDING_RULE = LocalizedText(
    "Rounding: work out each table entry in one go, round it to four decimals (a 5 rounds "
    "away from 0), and go on with the rounded number.",
    "Runden: Berechnen Sie jeden Tabelleneintrag in einem Zug, runden Sie ihn auf vier "
    "Nachkommastellen (ab 5 wird der Betrag aufgerundet) und rechnen Sie mit der "
    "gerundeten Zahl weiter.",
)

# Sections and their instructions

FORWARD_INSTRUCTION = LocalizedText(
    "Compute each neuron's net input z and its activation a.",
    "Berechnen Sie für jedes Neuron die Netzeingabe z und die Aktivierung a.",
)
COST_INSTRUCTION = LocalizedText("Compute the cost.", "Berechnen Sie die Kosten.")
BACKWARD_INSTRUCTION = LocalizedText(
    "From the output backward, compute each slope from your a, and then δ.",
    "Berechnen Sie, bei der Ausgabe beginnend, jede Steigung aus Ihrem a und dann δ.",
)
REGRESSION_FORWARD_INSTRUCTION = LocalizedText(
    "Compute the output a.", "Berechnen Sie die Ausgabe a."
)
REGRESSION_BACKWARD_INSTRUCTION = LocalizedText(
    "Compute δ; here z = a.", "Berechnen Sie δ; hier ist z = a."
)
GRADIENTS_INSTRUCTION = LocalizedText(
    "From your δ, compute the derivative of the cost with respect to each parameter.",
    "Berechnen Sie aus Ihren δ die partielle Ableitung der Kosten nach jedem Parameter.",
)
UPDATE_TITLE = LocalizedText("Update", "Lernschritt")
UPDATE_INSTRUCTION = LocalizedText(
    "Give each parameter after one step of gradient descent.",
    "Geben Sie jeden Parameter nach einem Schritt des Gradientenabstiegs an.",
)
STEPS_TITLE = LocalizedText("The steps", "Die Schritte")
STEPS_INSTRUCTION = LocalizedText(
    "Finish one step at a time.", "Rechnen Sie Schritt für Schritt."
)
SAMPLE_INDEX_REMARK = LocalizedText(
    "[k] is its k-th sample.", "[k] ist das k-te Beispiel im Schritt."
)
DESCENT_REMARK = LocalizedText(
    "Step k gives the point after k steps, and the value and the gradient there.",
    "Zu Schritt k gehören der Punkt nach k Schritten sowie Wert und Gradient dort.",
)
VALUES_INSTRUCTION = LocalizedText(
    "Compute each node's value.", "Berechnen Sie den Wert jedes Knotens."
)
LOCAL_DERIVATIVES_TITLE = LocalizedText("Local derivatives", "Lokale Ableitungen")
LOCAL_DERIVATIVES_INSTRUCTION = LocalizedText(
    "Give one for each edge.", "Geben Sie eine für jede Kante an."
)
ADJOINTS_INSTRUCTION = LocalizedText(
    "Compute each node's adjoint.", "Berechnen Sie jede Adjungierte."
)

# Labels in the answer tables, and of groups of questions

NEURON_HEADER = LocalizedText("layer | neuron", "Schicht | Neuron")
NEURON_POSITION = LocalizedText("{layer} | {neuron}", "{layer} | {neuron}")
UPDATED_VALUE_HEADER = LocalizedText("{name} new", "{name} neu")
SAMPLE_ROW_LABEL = LocalizedText("{label}, sample {number}", "{label}, Bsp. {number}")
DERIVATIVE_LABEL = LocalizedText("slope", "Steigung")
GRADIENT_LABEL = LocalizedText("gradient", "Gradient")
INITIAL_LABEL = LocalizedText("given", "gegeben")
UPDATED_LABEL = LocalizedText("new", "neu")
UNROUNDED_LABEL = LocalizedText("unrounded", "ungerundet")
BATCH_LABEL = LocalizedText("the whole batch", "der ganze Batch")
NOT_APPLICABLE = LocalizedText("—", "—")
GROUP_HEADING = LocalizedText("{label}:", "{label}:")

# The practice page

PRACTICE_INSTRUCTIONS = LocalizedText(
    "Type a number, with a decimal point or comma, and press Enter.",
    "Tippen Sie eine Zahl ein, mit Komma oder Punkt, und drücken Sie die Eingabetaste.",
)
STORAGE_WARNING = LocalizedText(
    "Here the browser cannot keep your entries: a reload clears them.",
    "Hier kann der Browser Ihre Eingaben nicht speichern: Neuladen löscht sie.",
)
ENTRY_NAME = LocalizedText("{name}", "{name}")
GROUPED_ENTRY_NAME = LocalizedText("{name} ({label})", "{name} ({label})")
SUMMARY_TITLE = LocalizedText("How it went", "Auswertung")
HINT_BUTTON = LocalizedText("Hint", "Tipp")
OPERANDS_PREFIX = LocalizedText("It uses:", "Benötigt:")
SUBSTITUTION_PREFIX = LocalizedText(
    "With the solution's numbers:", "Mit den Zahlen der Lösung:"
)
RESULT_PREFIX = LocalizedText("Solution:", "Lösung:")
WALKTHROUGH_LINK = LocalizedText(
    "See this step in the walkthrough", "Diesen Schritt herleiten"
)

# By the type `Grade` of web/practice/grading.js
GRADE_MESSAGES = {
    "correct": LocalizedText("✓ Right.", "✓ Richtig."),
    "propagated_error": LocalizedText(
        "↳ Follow-through error: right, given your earlier numbers.",
        "↳ Folgefehler: richtig mit Ihren früheren Zahlen.",
    ),
    "known_mistake": LocalizedText("✗", "✗"),
    "incorrect": LocalizedText("✗ Wrong.", "✗ Falsch."),
    "imprecise": LocalizedText(
        "Close: give more digits, or check the last.",
        "Fast. Geben Sie mehr Stellen an, oder prüfen Sie die letzte.",
    ),
    "unchanged": LocalizedText(
        "That is the old value: give enough digits to show the step.",
        "Das ist der alte Wert: Geben Sie so viele Stellen an, dass man den Schritt sieht.",
    ),
    "outdated": LocalizedText(
        "This followed from a number that you have changed since: work it out again.",
        "Das folgte aus einer Zahl, die Sie inzwischen geändert haben: Rechnen Sie es neu.",
    ),
    "invalid": LocalizedText("That is not a number.", "Das ist keine Zahl."),
}
# The other text that web/practice/practice.js writes
SCRIPT_MESSAGES = {
    "or": LocalizedText("Or:", "Oder:"),
    "operandMistake": LocalizedText(
        "In the empty entry {question}: {mistake}", "Im leeren Feld {question}: {mistake}"
    ),
    "gradeCounts": LocalizedText(
        "Of {total} entries: {correct} right, {propagated} follow-through, {incorrect} "
        "wrong, {remaining} still to do.",
        "Von {total} Einträgen: {correct} richtig, {propagated} Folgefehler, {incorrect} "
        "falsch, {remaining} noch offen.",
    ),
    "clear": LocalizedText("Clear all entries", "Alle Eingaben löschen"),
    "undoClear": LocalizedText("Undo clearing", "Löschen rückgängig machen"),
}
