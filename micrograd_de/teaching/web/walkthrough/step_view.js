// Renders the current step: its sentence, its formulas, and the cells that it reads and computes.

import { getById, queryAll, setPressedButton, setText } from "../shared/dom.js";
import { highlightCells, renderCells } from "./cells.js";
import { computeDisplayValues } from "./display_values.js";
import { lastStepIndex, payload } from "./payload.js";
import { fillPlaceholders } from "./placeholders.js";
import { state } from "./state.js";

/** @import { Markup } from "./payload.js" */

/** Get the step on display. The meaning of a selected δ takes the place of the current step. */
function getDisplayedStep() {
  if (state.selectedKey) return payload.sensitivitySteps[state.selectedKey];
  return payload.steps[state.stepIndex];
}

/**
 * Get the current view's forms, by depth. A step that lacks the view shows the most similar one.
 * @returns {Markup[]}
 */
export function getViewForms() {
  const { views } = getDisplayedStep();
  const isSymbolic = state.view === "substituted" || state.view === "chain";
  const fallback = isSymbolic && views.recursive ? views.recursive : views.numeric;
  const forms = views[state.view] ?? fallback;
  // The first substituted form has nothing substituted yet.
  return state.view === "substituted" && forms.length > 1 ? forms.slice(1) : forms;
}

/**
 * Replace an area's content, unless it is the same: the reader may have selected text in it.
 * @param {HTMLElement} area
 * @param {Markup} markup
 */
function setContent(area, markup) {
  const contentId = markup.join();
  if (area.dataset.contentId === contentId) return;
  area.dataset.contentId = contentId;
  area.innerHTML = markup.map((chunkIndex) => payload.chunks[chunkIndex]).join("");
  area.scrollTo(0, 0);
}

/** @param {number} formCount of the current view */
function renderStepControls(formCount) {
  const startedPhases = queryAll("[data-phase]").filter(
    (button) => Number(button.value) <= state.stepIndex,
  );
  setPressedButton("phase", startedPhases.length - 1);
  setPressedButton("view", state.view);
  // These use aria-disabled, because a disabled button would lose the keyboard's focus.
  getById("back").ariaDisabled = String(state.stepIndex === 0);
  getById("next").ariaDisabled = String(state.stepIndex === lastStepIndex);
  getById("expand-layer").ariaDisabled = String(state.depth >= formCount - 1);
  getById("expand-layer").hidden = state.view !== "substituted" || state.selectedKey !== "";
  getById("next-parameter").hidden = state.view !== "chain" || formCount === 1;
  getById("close").hidden = state.selectedKey === "";
  getById("step-slider").value = String(state.stepIndex);
  setText(getById("step-counter"), `${state.stepIndex} / ${lastStepIndex}`);
}

/** Fill the current numbers into the step that is on display. */
export function renderStepNumbers() {
  const displayValues = computeDisplayValues();
  renderCells(displayValues, state.stepIndex);
  fillPlaceholders(displayValues);
}

/** Render the page outside the training mode, except for the numbers. */
export function renderStepView() {
  const step = getDisplayedStep();
  const forms = getViewForms();
  const showsChainRule = state.view === "chain" && "chain" in step.views;
  getById("page").classList.toggle("full-width", step.isFullWidth || showsChainRule);
  setContent(getById("sentence"), step.sentence);
  setContent(getById("formulas"), forms[Math.min(state.depth, forms.length - 1)]);
  renderStepControls(forms.length);
  if (state.selectedKey) {
    highlightCells({ outputKeys: [state.selectedKey], dependentKeys: step.inputKeys });
  } else {
    highlightCells({ outputKeys: Object.keys(step.outputs), inputKeys: step.inputKeys });
  }
}
