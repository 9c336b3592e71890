// The training history: a number of iterations, and the reader's edits on the way.
//
// Training is deterministic, so these two define a run completely and fit into a URL.
// A snapshot of each iteration is computed from them on demand.

import { getSampleValue } from "../shared/evaluator.js";
import { evaluateModel, getValue, parseOriginalInputs, setInputs, values } from "./model.js";
import { payload } from "./payload.js";
import { state } from "./state.js";
import { computeCostLimit, detectDivergence, validateInputs } from "./validation.js";

/**
 * @import { Values } from "../shared/evaluator.js"
 * @import { StatusMessage } from "./status_message.js"
 */

/**
 * @typedef {object} Edit One input that is overwritten once `iteration` updates are done.
 * @property {number} iteration
 * @property {string} key
 * @property {number} sampleIndex 0 for an input that all samples share
 * @property {number} number
 *
 * @typedef {object} Snapshot All inputs of one iteration, and its cost.
 * @property {number[]} stateValues in the order of `payload.stateVariables`, parameters first
 * @property {Values} constantInputs the other inputs, shared by all snapshots up to the next edit
 * @property {Edit[]} edits those of this iteration
 * @property {number} cost over all samples
 * @property {number} costLimit
 *
 * @typedef {object} TrainingHistory
 * @property {number} lastIteration
 * @property {Edit[]} edits
 * @property {Snapshot[]} snapshots by iteration, as far as they have been computed
 */

const MAX_ITERATIONS = 10000;

const userInputKeys = new Set(payload.userInputKeys);
const stateKeys = new Set(payload.stateVariables.map((variable) => variable.key));
const stateArrays = payload.stateVariables.map((variable) => ({
  current: getValue(variable.key),
  next: getValue(variable.nextKey),
}));

/** @type {TrainingHistory} */
let trainingHistory = { lastIteration: 0, edits: [], snapshots: [] };

/** @type {Snapshot | undefined} The one whose numbers the model holds. */
let loadedSnapshot;

/** Get the current history. An edit replaces it, and leaves the previous object intact. */
export function getHistory() {
  return trainingHistory;
}

/** Get the iteration that is shown. It lags behind `state.iteration` while a link is replayed. */
export function getCurrentIteration() {
  return Math.min(state.iteration, trainingHistory.snapshots.length - 1);
}

/** Whether a link's iteration has yet to be computed. */
export function isCatchingUp() {
  return state.iteration > getCurrentIteration();
}

/** Get the snapshot of the iteration that is shown. */
export function getCurrentSnapshot() {
  return trainingHistory.snapshots[getCurrentIteration()];
}

/**
 * Put a snapshot's inputs into the model, and evaluate it.
 * @param {Snapshot} snapshot
 */
export function loadSnapshot(snapshot) {
  if (snapshot === loadedSnapshot) return;
  setInputs(snapshot.constantInputs);
  for (const [index, { current }] of stateArrays.entries()) {
    current[0] = snapshot.stateValues[index];
  }
  evaluateModel();
  loadedSnapshot = snapshot;
}

/**
 * Evaluate the model for the iteration after `previous`: one update, then that iteration's edits.
 * @param {Snapshot | undefined} previous undefined for iteration 0
 * @param {Edit[]} edits
 */
function advanceModel(previous, edits) {
  if (previous) {
    loadSnapshot(previous);
    for (const { current, next } of stateArrays) current[0] = next[0];
  } else {
    setInputs(parseOriginalInputs());
  }
  for (const edit of edits) getValue(edit.key)[edit.sampleIndex] = edit.number;
  evaluateModel();
  loadedSnapshot = undefined;
}

/**
 * Copy the inputs that training does not change.
 * @returns {Values}
 */
function captureConstantInputs() {
  const keys = Object.keys(payload.inputs).filter((key) => !stateKeys.has(key));
  return new Map(keys.map((key) => [key, getValue(key).slice()]));
}

/**
 * @param {Snapshot | undefined} previous
 * @param {Edit[]} edits
 * @returns {Snapshot}
 */
function captureSnapshot(previous, edits) {
  const stateValues = stateArrays.map(({ current }) => current[0]);
  const cost = getSampleValue(values.get(payload.datasetCostKey));
  if (previous && edits.length === 0) return { ...previous, stateValues, edits, cost };
  const constantInputs = captureConstantInputs();
  return { stateValues, constantInputs, edits, cost, costLimit: computeCostLimit(cost) };
}

/**
 * Compute and check the snapshot that would follow the last one.
 * @returns {{ snapshot: Snapshot, error: StatusMessage | undefined }}
 */
export function computeNextSnapshot() {
  const iteration = trainingHistory.snapshots.length;
  const previous = trainingHistory.snapshots.at(-1);
  const edits = trainingHistory.edits.filter((edit) => edit.iteration === iteration);
  advanceModel(previous, edits);
  const snapshot = captureSnapshot(previous, edits);
  const error =
    edits.length > 0
      ? validateInputs()
      : previous && detectDivergence(previous, snapshot, iteration);
  return { snapshot, error };
}

/**
 * Compute the next snapshot, and append it if its numbers are valid.
 * @returns {StatusMessage | undefined} why it was not appended
 */
export function appendSnapshot() {
  if (trainingHistory.snapshots.length > MAX_ITERATIONS) {
    const fields = { iteration: MAX_ITERATIONS };
    return { text: payload.messages.iterationLimit, fields, isNeutral: true };
  }
  const { snapshot, error } = computeNextSnapshot();
  if (error) return error;
  trainingHistory.snapshots.push(snapshot);
  loadedSnapshot = snapshot;
}

/**
 * @param {Edit} edit
 * @param {Snapshot} snapshot
 */
function changesSnapshot({ key, sampleIndex, number }, { constantInputs, stateValues }) {
  const stateIndex = payload.stateVariables.findIndex((variable) => variable.key === key);
  const current =
    stateIndex >= 0 ? stateValues[stateIndex] : constantInputs.get(key)?.[sampleIndex];
  return number !== current;
}

/** @type {(a: Edit, b: Edit) => boolean} */
function haveSameTarget(a, b) {
  return a.iteration === b.iteration && a.key === b.key && a.sampleIndex === b.sampleIndex;
}

/**
 * Apply edits at the current iteration of `baseHistory`, and drop all later iterations.
 * If the edits are rejected or change no number, the result is `baseHistory` itself.
 * @param {Edit[]} edits
 * @param {TrainingHistory} baseHistory
 * @returns {StatusMessage | undefined} why they are rejected
 */
export function applyEdits(edits, baseHistory) {
  trainingHistory = baseHistory;
  const newEdits = edits.filter((edit) => changesSnapshot(edit, getCurrentSnapshot()));
  if (newEdits.length === 0) return;

  const iteration = getCurrentIteration();
  const keptEdits = baseHistory.edits
    .filter((edit) => edit.iteration <= iteration)
    .filter((edit) => !newEdits.some((newEdit) => haveSameTarget(edit, newEdit)));
  trainingHistory = {
    lastIteration: iteration,
    edits: [...keptEdits, ...newEdits],
    snapshots: baseHistory.snapshots.slice(0, iteration),
  };
  const error = appendSnapshot();
  if (error) trainingHistory = baseHistory;
  return error;
}

/**
 * Whether a symbol holds a number as it was entered. A parameter does until its next update.
 * @param {string} key
 */
export function isUserInput(key) {
  if (!userInputKeys.has(key)) return false;
  if (!stateKeys.has(key) || getCurrentIteration() === 0) return true;
  return getCurrentSnapshot().edits.some((edit) => edit.key === key);
}

/** Whether there has been neither training nor an edit. */
export function isHistoryEmpty() {
  return trainingHistory.lastIteration === 0 && trainingHistory.edits.length === 0;
}

/** Return to the numbers that the page was generated with. */
export function resetHistory() {
  trainingHistory = { lastIteration: 0, edits: [], snapshots: [] };
  appendSnapshot();
}

/** @param {Edit} edit */
function isValidEdit({ key, sampleIndex, number }) {
  return userInputKeys.has(key) && sampleIndex in getValue(key) && Number.isFinite(number);
}

/**
 * Start a history from a link, with only its first snapshot. Invalid edits are left out.
 * @param {number} lastIteration
 * @param {Edit[]} edits
 * @returns {boolean} whether nothing was left out
 */
export function restoreHistory(lastIteration, edits) {
  trainingHistory = { lastIteration, edits: edits.filter(isValidEdit), snapshots: [] };
  const error = appendSnapshot();
  if (error) resetHistory();
  return !error && trainingHistory.edits.length === edits.length;
}
