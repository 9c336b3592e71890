// Maps keys to actions. A presenter's remote sends PageUp and PageDown, or the arrow keys.

import {
  commitField,
  focusPrimaryButton,
  goToIteration,
  goToStep,
  interruptActivity,
  toggleDeltaSelection,
  trainIterations,
  updateState,
} from "./actions.js";
import { getCellKey } from "./cells.js";
import { isFieldDirty } from "./fields.js";
import { getCurrentIteration } from "./history.js";
import { scrollByKey } from "./scrolling.js";
import { state } from "./state.js";
import { hasStatusMessage } from "./status_message.js";

/** The controls that need the arrow keys, Home and End for themselves. */
const INPUT_CONTROLS = "[data-field], select, #iteration-slider";

/** @type {Record<string, number>} In steps, or in iterations in the training mode. */
const NAVIGATION_OFFSETS = {
  ArrowLeft: -1,
  PageUp: -1,
  ArrowRight: 1,
  PageDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/** @type {Record<string, { x: number, y: number }>} */
const SCROLL_DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * Leave the innermost thing that is open.
 * @param {HTMLElement} target
 */
function handleEscape(target) {
  if (target.matches(INPUT_CONTROLS)) focusPrimaryButton();
  else if (state.selectedKey) updateState({ selectedKey: "" });
  else if (hasStatusMessage()) interruptActivity();
  else if (state.isEditing) updateState({ isEditing: false });
  else updateState({ isTraining: false });
}

/**
 * Commit a field and leave it, so that the arrow keys navigate again. Rejected text keeps the
 * focus, for correction.
 * @param {HTMLInputElement} field
 */
function submitField(field) {
  if (isFieldDirty(field)) commitField(field);
  if (!isFieldDirty(field)) focusPrimaryButton();
}

/** @param {number} offset */
function navigateBy(offset) {
  if (!state.isTraining) goToStep(state.stepIndex + offset);
  else if (offset === 1)
    trainIterations(1); // which also goes past the end of the history
  else goToIteration(getCurrentIteration() + offset);
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was handled
 */
function handleNavigationKey({ key, shiftKey }) {
  if (key in NAVIGATION_OFFSETS && !shiftKey) navigateBy(NAVIGATION_OFFSETS[key]);
  else if (key in SCROLL_DIRECTIONS) scrollByKey(SCROLL_DIRECTIONS[key]);
  else return false;
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was handled
 */
function dispatchKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Escape") {
    handleEscape(target);
    return true;
  }
  if (["Enter", " "].includes(event.key) && target.matches("g.selectable")) {
    toggleDeltaSelection(getCellKey(target));
    return true;
  }
  if (event.key === "Enter" && target.matches("[data-field]")) {
    submitField(/** @type {HTMLInputElement} */ (target));
    return true;
  }
  const isPageKey = event.key === "PageUp" || event.key === "PageDown";
  if (target.matches(INPUT_CONTROLS) && !isPageKey) return false;
  return handleNavigationKey(event);
}

/**
 * Whether a shortcut is undo or redo outside the fields. A browser would apply it to the field
 * that was edited last, which would be a new edit at whichever iteration is shown.
 * @param {KeyboardEvent} event
 */
function isUndoOutsideField({ key, ctrlKey, metaKey, target }) {
  const isUndoOrRedo = (ctrlKey || metaKey) && key.toLowerCase() === "z";
  return isUndoOrRedo && !(target instanceof HTMLInputElement && target.dataset.field);
}

/**
 * Handle a key press anywhere in the page. The browser's other shortcuts are left alone.
 * @param {KeyboardEvent} event
 */
export function handleKeyDown(event) {
  if (event.isComposing) return;
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  const isHandled = isShortcut ? isUndoOutsideField(event) : dispatchKey(event);
  if (isHandled) event.preventDefault();
}
