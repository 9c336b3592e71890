// Maps clicks and input in form controls to actions.

import {
  commitField,
  expandLayer,
  goToIteration,
  goToStep,
  previewField,
  resetNumbers,
  selectInput,
  selectSample,
  showNextParameter,
  toggleDeltaSelection,
  toggleRun,
  trainIterations,
  updateState,
} from "./actions.js";
import { getCellKey } from "./cells.js";
import { deferField, isFieldDirty } from "./fields.js";
import { findIterationAt } from "./plots/cost_plot.js";
import { printSlides } from "./printing.js";
import { state } from "./state.js";
import { isRunning } from "./trainer.js";

/** Text that may still become a number: nothing, "-", ".", "1e-" or "1/". */
const INCOMPLETE_NUMBER = /^[-−+]?[.,]?$|e[-−+]?$|\/$/i;

/** @type {Record<string, () => void>} By the button's id. */
const BUTTON_ACTIONS = {
  back: () => goToStep(state.stepIndex - 1),
  next: () => goToStep(state.stepIndex + 1),
  "expand-layer": expandLayer,
  "next-parameter": showNextParameter,
  close: () => updateState({ selectedKey: "" }),
  edit: () => updateState({ isEditing: !state.isEditing }),
  train: () => updateState({ isTraining: !state.isTraining, selectedKey: "" }),
  slides: printSlides,
  "step-once": () => trainIterations(1),
  "step-ten": () => trainIterations(10),
  run: toggleRun,
  reset: resetNumbers,
};

/** @type {Record<string, (value: string) => void>} By the id of the slider or the list. */
const INPUT_ACTIONS = {
  "step-slider": (value) => goToStep(Number(value)),
  "iteration-slider": (value) => goToIteration(Number(value)),
  sample: (value) => selectSample(Number(value) - 1),
  speed: (value) => updateState({ iterationsPerSecond: Number(value) }),
  "x-parameter": (value) => updateState({ xParameter: value }),
  "y-parameter": (value) => updateState({ yParameter: value }),
};

/** @param {HTMLButtonElement} button */
function handleButtonClick(button) {
  const { phase, view, lang } = button.dataset;
  if (phase) goToStep(Number(button.value));
  else if (view) updateState({ view, depth: 0, selectedKey: "" });
  else if (lang) updateState({ lang });
  else BUTTON_ACTIONS[button.id]?.();
}

/**
 * Handle a click anywhere in the page.
 * @param {MouseEvent} event
 */
export function handleClick(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const button = target.closest("button");
  if (target.closest(".selectable")) {
    toggleDeltaSelection(getCellKey(target));
  } else if (button) {
    handleButtonClick(button);
  } else if (target.dataset.sample) {
    selectSample(Number(target.dataset.sample) - 1);
  } else if (target.closest("#diagram")) {
    selectInput(getCellKey(target), event.shiftKey ? "yParameter" : "xParameter");
  } else if (target.closest("#cost-plot svg")) {
    goToIteration(findIterationAt(event.clientX));
  }
}

/**
 * Handle a keystroke in a field, or a new value of a slider or a list.
 * @param {Event} event
 */
export function handleInput(event) {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (!target.dataset.field) {
    INPUT_ACTIONS[target.id](target.value);
  } else if (isRunning() || INCOMPLETE_NUMBER.test(target.value.trim())) {
    deferField(target); // a run must not train with half a number
  } else {
    previewField(target);
  }
}

/**
 * Commit a field when the reader leaves it.
 * @param {Event} event
 */
export function handleFocusOut(event) {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (isFieldDirty(target)) commitField(target);
}
