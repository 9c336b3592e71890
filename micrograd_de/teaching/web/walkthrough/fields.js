// The text fields in which the reader edits the inputs.

import { queryAll } from "../shared/dom.js";
import { getSampleValue } from "../shared/evaluator.js";
import { formatNumber, parseNumber } from "../shared/number_format.js";
import {
  applyEdits,
  getCurrentIteration,
  getHistory,
  isCatchingUp,
  isUserInput,
} from "./history.js";
import { getValue } from "./model.js";
import { payload } from "./payload.js";
import { state } from "./state.js";
import { isRunning } from "./trainer.js";

/**
 * @import { Edit, TrainingHistory } from "./history.js"
 * @import { StatusMessage } from "./status_message.js"
 */

const allFields = queryAll("[data-field]");

/**
 * The fields whose text is being entered, or has been rejected. They are applied together, since
 * one-hot targets are only valid together.
 * @type {Set<HTMLInputElement>}
 */
const dirtyFields = new Set();

/**
 * The number that each field showed before it became dirty. It may be rounded, so applying it
 * would change the run, although the reader has changed nothing.
 * @type {Map<HTMLInputElement, number>}
 */
const shownNumbers = new Map();

/** @type {HTMLInputElement | undefined} The dirty field whose text has not been applied yet. */
let pendingField;

/**
 * Each keystroke edits this history afresh, so that a rejected number changes nothing.
 * @type {TrainingHistory | undefined}
 */
let historyBeforeEdit;

/**
 * Get the key of the input that a field edits.
 * @param {HTMLInputElement} field
 */
export function getFieldKey(field) {
  return field.dataset.field ?? "";
}

/**
 * Keep a field's text for later, and keep rendering from overwriting it.
 * @param {HTMLInputElement} field
 */
export function deferField(field) {
  dirtyFields.add(field);
  pendingField = field;
}

/** Get the field whose text has been deferred, if there is one. */
export function getPendingField() {
  return pendingField;
}

/**
 * Whether a field has text that is not committed.
 * @param {HTMLInputElement} field
 */
export function isFieldDirty(field) {
  return dirtyFields.has(field);
}

/** @param {HTMLInputElement} field */
function containsNumber(field) {
  return !Number.isNaN(parseNumber(field.value).number);
}

/** @param {HTMLInputElement} field */
function containsNewNumber(field) {
  return parseNumber(field.value).number !== shownNumbers.get(field);
}

/**
 * @param {HTMLInputElement} field
 * @returns {Edit}
 */
function createEdit(field) {
  const key = getFieldKey(field);
  return {
    iteration: getCurrentIteration(),
    key,
    sampleIndex: getValue(key).length > 1 ? state.sampleIndex : 0,
    number: parseNumber(field.value).number,
  };
}

/**
 * Apply the text of a field, along with that of the other dirty fields. They all stay dirty.
 * @param {HTMLInputElement} field
 * @returns {StatusMessage | undefined} why it is rejected
 */
export function applyField(field) {
  dirtyFields.add(field);
  pendingField = undefined;
  historyBeforeEdit ??= getHistory();
  field.ariaInvalid = "true";
  if (!containsNumber(field)) {
    applyEdits([], historyBeforeEdit);
    return { text: payload.messages.notANumber, fields: { text: field.value } };
  }
  const numericFields = [...dirtyFields].filter(containsNumber);
  const edits = numericFields.filter(containsNewNumber).map(createEdit);
  const error = applyEdits(edits, historyBeforeEdit);
  if (error) return error;
  for (const numericField of numericFields) numericField.ariaInvalid = "false";
}

/** End the editing. What has been applied stays, and the next rendering replaces other text. */
export function resetFields() {
  for (const field of dirtyFields) field.ariaInvalid = "false";
  dirtyFields.clear();
  pendingField = undefined;
  historyBeforeEdit = undefined;
}

/**
 * Show the current number in a field. Text that already means this number keeps its spelling.
 * @param {HTMLInputElement} field
 */
export function renderField(field) {
  const key = getFieldKey(field);
  const number = getSampleValue(getValue(key), state.sampleIndex);
  if (parseNumber(field.value).number !== number) {
    const { text } = formatNumber(number, { isUserInput: isUserInput(key) });
    if (field.value !== text) field.value = text;
  }
  shownNumbers.set(field, parseNumber(field.value).number);
}

/** Update all fields that are not in use. A run leaves the focused one alone. */
export function renderFields() {
  for (const field of allFields) {
    const isInUse = dirtyFields.has(field) || (isRunning() && field === document.activeElement);
    if (!isInUse) renderField(field);
    if (field.readOnly !== isCatchingUp()) field.readOnly = isCatchingUp();
  }
}
