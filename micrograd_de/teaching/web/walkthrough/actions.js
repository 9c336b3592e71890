// What the reader can do. Each action changes the state or the history, and updates the page.

import { getById, isVisible, queryAll } from "../shared/dom.js";
import { getCellKey } from "./cells.js";
import { applyField, getFieldKey, getPendingField, renderField, resetFields } from "./fields.js";
import {
  getCurrentIteration,
  getCurrentSnapshot,
  getHistory,
  isCatchingUp,
  loadSnapshot,
  resetHistory,
} from "./history.js";
import { isInBatch } from "./model.js";
import { lastStepIndex, parameterKeys, payload } from "./payload.js";
import { renderNumbers, renderPage } from "./render.js";
import {
  fitFormulas,
  renderOverflowIndicators,
  scrollIntoArea,
  scrollToHighlights,
} from "./scrolling.js";
import { isPrinting } from "./slides.js";
import { state } from "./state.js";
import { setStatusMessage } from "./status_message.js";
import { getViewForms } from "./step_view.js";
import { isRunning, pauseRun, replayHistory, runIterations, startRun } from "./trainer.js";
import { readUrlState, writeUrlState } from "./url_state.js";

/**
 * @import { State } from "./state.js"
 * @import { StatusMessage } from "./status_message.js"
 */

const TRAINING_ACTION_ID = "train";
const URL_UPDATE_INTERVAL_MS = 1000; // during a run

let nextUrlUpdateTime = 0;

/** @param {Partial<State>} changes */
function updateLayout(changes) {
  fitFormulas();
  if ("stepIndex" in changes || "view" in changes || "isTraining" in changes) scrollToHighlights();
  if (changes.xParameter || changes.yParameter) {
    scrollIntoArea(getById("parameter-plot"), getById("plots"));
  }
  renderOverflowIndicators();
}

/**
 * Move the focus from a control that has disappeared to the δ that was selected, if possible.
 * @param {string} previousSelectedKey
 */
function recoverFocus(previousSelectedKey) {
  const deltaControls = queryAll(".selectable button, g.selectable[tabindex]").filter(isVisible);
  const control = deltaControls.find((element) => getCellKey(element) === previousSelectedKey);
  if (control) control.focus();
  else focusPrimaryButton();
}

/** Focus Run or Next, where any key of a presenter's remote is harmless. */
export function focusPrimaryButton() {
  getById(state.isTraining ? "run" : "next").focus();
}

/**
 * Change the state, render the page and write the URL.
 * @param {Partial<State>} changes
 * @param {string} [actionId] consecutive updates with the same one are undone together by Back
 */
export function updateState(changes, actionId = "") {
  if (isPrinting()) return;
  const focusedElement = document.activeElement ?? document.body;
  const previousSelectedKey = state.selectedKey;
  const wasInMode = state.isEditing || state.isTraining;
  Object.assign(state, changes);
  if (wasInMode && !state.isEditing && !state.isTraining) setStatusMessage(undefined);
  if (!state.isTraining) pauseRun();
  renderPage();
  updateLayout(changes);
  writeUrlState(actionId);
  if (!isVisible(focusedElement)) recoverFocus(previousSelectedKey);
}

/**
 * Show new numbers and write the URL. The layout stays, so the formulas do not jump on each key.
 * @param {string} [actionId] as for `updateState`
 */
function updateNumbers(actionId = "") {
  if (isPrinting()) return;
  renderNumbers();
  renderOverflowIndicators();
  writeUrlState(actionId);
}

/** Render the page and lay it out anew, as for a new step. */
export function refreshPage() {
  updateState({ stepIndex: state.stepIndex });
}

/**
 * End the editing. Text that was entered during a run is applied first.
 * @returns {StatusMessage | undefined} why that text is rejected
 */
function finishEditing() {
  const field = getPendingField();
  const error = field && commitField(field);
  resetFields();
  return error;
}

/**
 * Pause the run and end the editing, for an action that puts other numbers into the fields.
 * @param {() => StatusMessage | void} action
 * @param {string} [actionId]
 */
function runAction(action, actionId) {
  pauseRun();
  const editError = finishEditing();
  setStatusMessage(action() ?? editError);
  updateNumbers(actionId);
}

/**
 * Run an action that moves through the iterations, unless a link is still on the way to its own.
 * @param {() => StatusMessage | void} action
 */
function runTrainingAction(action) {
  runAction(() => (isCatchingUp() ? undefined : action()), TRAINING_ACTION_ID);
}

/** @param {StatusMessage | undefined} message */
function showReplayProgress(message) {
  if (message) setStatusMessage(message);
  refreshPage();
}

/** Pause the run, end the editing and clear the message. */
export function interruptActivity() {
  runAction(() => {});
}

/** Show what the URL describes. */
export function loadFromUrl() {
  pauseRun();
  resetFields();
  const isComplete = readUrlState();
  setStatusMessage(isComplete ? undefined : { text: payload.messages.incompleteLink });
  replayHistory(showReplayProgress);
}

/** @type {(index: number, maximum: number) => number} */
function clampIndex(index, maximum) {
  return Math.max(0, Math.min(maximum, index));
}

/**
 * Show a step of the explanation, and leave the training mode.
 * @param {number} stepIndex clamped to the steps that exist
 */
export function goToStep(stepIndex) {
  setStatusMessage(finishEditing());
  updateState({
    stepIndex: clampIndex(stepIndex, lastStepIndex),
    depth: 0,
    selectedKey: "",
    isTraining: false,
  });
}

/** Substitute the definitions of one more layer. */
export function expandLayer() {
  const depth = Math.min(state.depth + 1, getViewForms().length - 1);
  updateState({ depth }, `depth ${state.depth}`);
}

/** Show the chain rule for the step's next parameter. */
export function showNextParameter() {
  updateState({ depth: (state.depth + 1) % getViewForms().length });
}

/**
 * Show the meaning of a δ, or return to the step if it is being shown.
 * @param {string} key
 */
export function toggleDeltaSelection(key) {
  updateState({ selectedKey: key === state.selectedKey ? "" : key }, `select ${key}`);
}

/**
 * Show the forward and backward pass of a sample, if it is in the current batch.
 * @param {number} sampleIndex
 */
export function selectSample(sampleIndex) {
  runAction(() => {
    if (!isInBatch(sampleIndex)) {
      const fields = { sample: sampleIndex + 1 };
      return { text: payload.messages.sampleOutsideBatch, fields, isNeutral: true };
    }
    state.sampleIndex = sampleIndex;
  });
}

/**
 * Act on an input in the diagram: in training, plot the cost over a parameter; else edit it.
 * @param {string} key
 * @param {"xParameter" | "yParameter"} axis
 */
export function selectInput(key, axis) {
  if (state.isTraining && parameterKeys.includes(key)) {
    updateState({ [axis]: key });
    return;
  }
  const field = queryAll("#fields [data-field]").find((input) => getFieldKey(input) === key);
  if (!field || payload.isReadOnly) return;
  updateState({ isEditing: true });
  field.focus();
  field.select();
}

/** @param {HTMLInputElement} field */
function getEditActionId(field) {
  return `edit ${getFieldKey(field)} at ${getCurrentIteration()}`;
}

/**
 * Show the effect of a field's text while it is being entered.
 * @param {HTMLInputElement} field
 */
export function previewField(field) {
  setStatusMessage(applyField(field));
  updateNumbers(getEditActionId(field));
}

/**
 * Apply a field's final text. If it is rejected, it stays in the field for correction.
 * @param {HTMLInputElement} field
 * @returns {StatusMessage | undefined} why it is rejected
 */
export function commitField(field) {
  const error = applyField(field);
  setStatusMessage(error);
  if (!error || isRunning()) resetFields();
  if (isRunning()) {
    // The run goes on, so the field has to show the number that is in use.
    loadSnapshot(getCurrentSnapshot());
    renderField(field);
  }
  updateNumbers(getEditActionId(field));
  return error;
}

/**
 * Show an iteration of the history.
 * @param {number} iteration clamped to the iterations that exist
 */
export function goToIteration(iteration) {
  runTrainingAction(() => {
    state.iteration = clampIndex(iteration, getHistory().lastIteration);
  });
  // An edit that was taken back may have interrupted the replay of a link.
  if (isCatchingUp()) replayHistory(showReplayProgress);
}

/**
 * Train for some iterations.
 * @param {number} count
 */
export function trainIterations(count) {
  runTrainingAction(() => runIterations(count));
}

/** @param {StatusMessage | undefined} message */
function showRunProgress(message) {
  if (message) setStatusMessage(message);
  if (isRunning() && performance.now() < nextUrlUpdateTime) {
    renderNumbers();
    return;
  }
  nextUrlUpdateTime = performance.now() + URL_UPDATE_INTERVAL_MS;
  updateNumbers(TRAINING_ACTION_ID);
}

/** Start a run, or pause it. */
export function toggleRun() {
  const wasRunning = isRunning();
  runTrainingAction(() => {
    if (!wasRunning) startRun(showRunProgress);
  });
}

/** Discard all training and all edits. */
export function resetNumbers() {
  runAction(() => {
    state.iteration = 0;
    resetHistory();
  }, "reset");
  focusPrimaryButton(); // or a later Space would reset again
}
