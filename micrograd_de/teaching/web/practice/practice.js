// The practice page: stores the answers, and renders their feedback, the hints and the summary.

import { getById, queryAll, readPayload, setText } from "../shared/dom.js";
import { localize, setLanguage } from "../shared/localization.js";
import { gradeAnswers } from "./grading.js";
import {
  clearProgress,
  countDiagnoses,
  createProgress,
  createRecord,
  getStorageKey,
  parseRecord,
  recordDiagnosis,
  trackPropagatedErrors,
  undoClear,
} from "./progress.js";

/**
 * @import { LocalizedText } from "../shared/localization.js"
 * @import { OperandMistake } from "./diagnosis.js"
 * @import { Feedback, Grade, Sheet } from "./grading.js"
 *
 * @typedef {object} PracticePayload exercises/practice.py builds it.
 * @property {string} sheetId
 * @property {string} lang
 * @property {LocalizedText} title
 * @property {Sheet} sheet
 * @property {Record<string, LocalizedText>} questionNames by the question's key
 * @property {Record<Grade, LocalizedText>} gradeMessages
 * @property {Record<string, LocalizedText>} mistakeMessages
 * @property {Record<string, LocalizedText>} messages
 */

/** @type {PracticePayload} */
const payload = readPayload();
const storageKey = getStorageKey(payload.sheetId);

let progress = createProgress(payload.lang);
let isStorageAvailable = true;

// Storage

/**
 * Run an operation on localStorage. After one failure, the progress is kept in memory only.
 * @param {() => void} operation
 */
function accessStorage(operation) {
  if (!isStorageAvailable) return;
  try {
    operation();
  } catch {
    isStorageAvailable = false;
    getById("storage-warning").hidden = false;
  }
}

/**
 * Load the progress, change it and save it. Another tab may have saved since the last call.
 * @param {() => void} change
 */
function updateProgress(change) {
  accessStorage(() => {
    const record = JSON.parse(localStorage.getItem(storageKey) ?? "{}");
    progress = parseRecord(record, payload.lang);
  });
  change();
  accessStorage(() => localStorage.setItem(storageKey, JSON.stringify(createRecord(progress))));
}

// Rendering

/** @param {string[]} sentences alternative explanations of one answer */
function joinAlternatives(sentences) {
  return [...new Set(sentences)].join(` ${localize(payload.messages.or)} `);
}

/** @param {string[]} mistakes */
function formatMistakes(mistakes) {
  return joinAlternatives(mistakes.map((name) => localize(payload.mistakeMessages[name])));
}

/** @param {OperandMistake} operandMistake */
function formatOperandMistake({ key, name }) {
  const question = localize(payload.questionNames[key]);
  const mistake = localize(payload.mistakeMessages[name]);
  return localize(payload.messages.operandMistake, { question, mistake });
}

/** @param {Feedback} feedback */
function formatFeedback({ grade, mistakes, operandMistakes }) {
  const explanation = operandMistakes
    ? joinAlternatives(operandMistakes.map(formatOperandMistake))
    : formatMistakes(mistakes);
  return `${localize(payload.gradeMessages[grade])} ${explanation}`.trim();
}

/**
 * @param {HTMLElement} element a question's
 * @param {string} answer
 * @param {Feedback} [feedback]
 */
function renderAnswer(element, answer, feedback) {
  const [input] = queryAll("input", element);
  const [status] = queryAll(".feedback", element);
  if (input.value !== answer) input.value = answer; // an assignment would move the caret
  input.ariaInvalid = String(feedback !== undefined && feedback.grade !== "correct");
  element.dataset.grade = feedback?.grade ?? "";
  setText(status, feedback ? formatFeedback(feedback) : "");
}

/**
 * @param {HTMLElement} element a question's
 * @param {number} hintCount
 */
function renderHints(element, hintCount) {
  const hints = queryAll(".hints .formula", element);
  for (const [index, hint] of hints.entries()) hint.hidden = index >= hintCount;
  const [button] = queryAll("button", element);
  button.ariaDisabled = String(hintCount >= hints.length);
  const [link] = queryAll(".hints a", element);
  link.hidden = hintCount === 0;
  link.setAttribute("href", `${link.dataset.url}&lang=${progress.lang}`);
}

/** @param {Grade[]} grades */
function renderSummary(grades) {
  /** @type {(...included: Grade[]) => number} */
  const countGrades = (...included) => grades.filter((grade) => included.includes(grade)).length;
  const total = payload.sheet.questions.length;
  const correct = countGrades("correct");
  const propagated = countGrades("propagated_error");
  const incorrect = countGrades("known_mistake", "incorrect");
  const remaining = total - correct - propagated - incorrect;
  const counts = { total, correct, propagated, incorrect, remaining };
  const lines = [localize(payload.messages.gradeCounts, counts)];
  for (const { diagnosis, count } of countDiagnoses(progress)) {
    lines.push(`${count} × ${formatMistakes(diagnosis)}`);
  }
  setText(getById("summary"), lines.join("\n"));
}

function renderClearButtons() {
  setText(getById("clear"), localize(payload.messages.clear));
  const undoButton = getById("undo-clear");
  setText(undoButton, localize(payload.messages.undoClear));
  undoButton.ariaDisabled = String(progress.beforeClear === null);
}

/**
 * Grade all answers and render the page.
 * @param {string} [submittedKey] the question just answered, whose mistakes enter the history
 */
function gradeAndRender(submittedKey) {
  const feedback = gradeAnswers(payload.sheet, progress.answers);
  trackPropagatedErrors(progress, feedback);
  if (submittedKey !== undefined) {
    recordDiagnosis(progress, submittedKey, feedback.get(submittedKey)?.mistakes ?? []);
  }

  setLanguage(progress.lang, payload.title);
  for (const element of queryAll(".question")) {
    const key = getQuestionKey(element);
    renderAnswer(element, progress.answers.get(key) ?? "", feedback.get(key));
    renderHints(element, progress.hintCounts.get(key) ?? 0);
  }
  renderSummary([...feedback.values()].map(({ grade }) => grade));
  renderClearButtons();
}

// Events

/** @param {HTMLElement} element a question's */
function getQuestionKey(element) {
  return element.dataset.question ?? "";
}

/**
 * Make a button change the progress and render the result.
 * @param {HTMLElement} button
 * @param {() => void} change
 */
function bindButton(button, change) {
  button.addEventListener("click", () =>
    updateProgress(() => {
      change();
      gradeAndRender();
    }),
  );
}

/**
 * @param {HTMLElement} element a question's
 * @param {HTMLElement} [nextElement] the next question's
 */
function bindQuestion(element, nextElement) {
  const key = getQuestionKey(element);
  const [input] = queryAll("input", element);
  const [hintButton] = queryAll("button", element);
  // Every keystroke is saved, but only a finished number is graded.
  input.addEventListener("input", () => {
    updateProgress(() => progress.answers.set(key, input.value));
  });
  input.addEventListener("change", () => updateProgress(() => gradeAndRender(key)));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") nextElement?.querySelector("input")?.focus();
  });
  bindButton(hintButton, () => {
    progress.hintCounts.set(key, (progress.hintCounts.get(key) ?? 0) + 1);
  });
}

function startPractice() {
  const elements = queryAll(".question");
  for (const [index, element] of elements.entries()) bindQuestion(element, elements[index + 1]);
  for (const button of queryAll("button[data-lang]")) {
    bindButton(button, () => {
      progress.lang = button.dataset.lang ?? payload.lang;
    });
  }
  bindButton(getById("clear"), () => {
    progress = clearProgress(progress);
  });
  bindButton(getById("undo-clear"), () => {
    progress = undoClear(progress);
  });
  window.addEventListener("focus", () => updateProgress(gradeAndRender));
  updateProgress(gradeAndRender);
}

startPractice();
