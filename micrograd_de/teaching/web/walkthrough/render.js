// Renders the whole page from the state and the training history.

import { getById, queryAll, setText } from "../shared/dom.js";
import { setLanguage } from "../shared/localization.js";
import { renderSelectableCells } from "./cells.js";
import { renderFields } from "./fields.js";
import {
  getCurrentIteration,
  getCurrentSnapshot,
  isCatchingUp,
  isHistoryEmpty,
  loadSnapshot,
} from "./history.js";
import { getBatchRange, isInBatch } from "./model.js";
import { payload } from "./payload.js";
import { state } from "./state.js";
import { renderStatusMessage } from "./status_message.js";
import { renderStepNumbers, renderStepView } from "./step_view.js";
import { renderTrainingView } from "./training_view.js";

function renderModes() {
  getById("page").classList.toggle("editing", state.isEditing);
  getById("page").classList.toggle("training", state.isTraining);
  getById("edit").ariaPressed = String(state.isEditing);
  getById("train").ariaPressed = String(state.isTraining);
}

function renderFooter() {
  const iteration = getCurrentIteration();
  setText(getById("iteration"), String(iteration));
  getById("iteration-label").hidden = !state.isTraining && iteration === 0;
  getById("reset").hidden = !state.isTraining && !state.isEditing && isHistoryEmpty();
  for (const [sampleIndex, option] of queryAll("#sample option").entries()) {
    option.disabled = !isInBatch(sampleIndex);
  }
  getById("sample").value = String(state.sampleIndex + 1);
}

/** Load the current iteration into the model, and update what depends on its numbers. */
export function renderNumbers() {
  loadSnapshot(getCurrentSnapshot());
  // Only a sample of the current batch has a part in this iteration.
  if (!isInBatch(state.sampleIndex) && !isCatchingUp()) state.sampleIndex = getBatchRange().start;
  renderStatusMessage();
  renderFooter();
  if (state.isEditing || state.isTraining) renderFields();
  if (state.isTraining) renderTrainingView();
  else renderStepNumbers();
}

/** Render everything: the language, the mode, the step and its numbers. */
export function renderPage() {
  setLanguage(state.lang, payload.title);
  renderModes();
  if (!state.isTraining) renderStepView();
  renderNumbers();
  renderSelectableCells();
}
