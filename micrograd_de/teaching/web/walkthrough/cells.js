// The cells of the diagram, the value tables and the matrices. A cell is an element with a
// `data-key`. It stays blank until a step computes it, and is highlighted by the steps that use it.

import { getById, isVisible, queryAll, setText } from "../shared/dom.js";
import { formatValue } from "./display_values.js";
import { network, payload } from "./payload.js";
import { state } from "./state.js";

/**
 * @import { Values } from "../shared/evaluator.js"
 * @typedef {string | number} CellSource The key of the symbol that a cell shows, or a constant.
 * @typedef {object} Highlights The keys of the cells to highlight, in order of priority.
 * @property {string[]} [outputKeys] what the step computes
 * @property {string[]} [dependentKeys] what reuses the selected δ
 * @property {string[]} [inputKeys] what the step reads
 */

const MIN_FONT_SCALE = 0.6;
const NARROW_CHARACTER_SAVING = 0.5; // a decimal point is half as wide as a digit

const computedKeys = new Set(payload.steps.flatMap((step) => Object.keys(step.outputs)));

/**
 * Find what each computed cell shows once a step is done.
 * @param {number} stepIndex
 * @returns {Map<string, CellSource>}
 */
function findCellSources(stepIndex) {
  const steps = payload.steps.slice(0, stepIndex + 1);
  return new Map(steps.flatMap((step) => Object.entries(step.outputs)));
}

/**
 * Get the key of the cell that contains an element, or "" if there is none.
 * @param {Element} element
 */
export function getCellKey(element) {
  return element.closest("[data-key]")?.getAttribute("data-key") ?? "";
}

/**
 * Whether a step has reached an element's row. The δ table gains one row for each layer.
 * @param {Element} element
 * @param {number} stepIndex
 */
function isRowVisible(element, stepIndex) {
  const row = element.closest("[data-first-step]");
  return !row || stepIndex >= Number(row.getAttribute("data-first-step"));
}

/**
 * Shrink a number that is too long for its box in the diagram.
 * @param {HTMLElement} element
 * @param {string} text
 */
function fitFontSize(element, text) {
  const maxDigits = Number(element.dataset.maxDigits ?? Infinity);
  const scale = maxDigits / (text.length - NARROW_CHARACTER_SAVING);
  const isTooLong = text !== "" && scale < 1;
  element.style.fontSize = isTooLong ? `${Math.max(scale, MIN_FONT_SCALE)}em` : "";
}

/**
 * Label a gradient in the diagram as the sample's (∂C) or the batch's (∂E), whichever it shows.
 * @param {Element} valueElement
 * @param {string} sourceKey
 */
function renderGradientLabel(valueElement, sourceKey) {
  const labelElement = valueElement.previousElementSibling;
  if (!network || !labelElement || !Object.hasOwn(network.gradientLabels, sourceKey)) return;
  setText(labelElement, network.gradientLabels[sourceKey]);
}

/**
 * Fill in the cells as they are once a step is done.
 * @param {Values} displayValues
 * @param {number} stepIndex
 */
export function renderCells(displayValues, stepIndex) {
  const sources = findCellSources(stepIndex);
  for (const element of queryAll(".value")) {
    const key = getCellKey(element);
    const source = computedKeys.has(key) ? sources.get(key) : key;
    const text =
      typeof source === "string" ? formatValue(displayValues, source).text : String(source ?? "");
    setText(element, isRowVisible(element, stepIndex) ? text : "");
    fitFontSize(element, text);
    renderGradientLabel(element, String(source ?? key));
  }
}

/**
 * Highlight some cells, and clear the highlights of all others.
 * @param {Highlights} highlights
 */
export function highlightCells({ outputKeys = [], dependentKeys = [], inputKeys = [] }) {
  const styles = [
    { className: "is-output", keys: new Set(outputKeys) },
    { className: "is-dependent", keys: new Set(dependentKeys) },
    { className: "is-input", keys: new Set(inputKeys) },
  ];
  for (const cell of queryAll("[data-key]")) {
    const { key = "", secondaryKey = "" } = cell.dataset;
    const match = styles.find(({ keys }) => keys.has(key) || keys.has(secondaryKey));
    const activeStyle = isRowVisible(cell, state.stepIndex) ? match : undefined;
    for (const style of styles) cell.classList.toggle(style.className, style === activeStyle);
  }
}

/** Let the reader select each δ that has been computed, by mouse or keyboard. */
export function renderSelectableCells() {
  const sources = findCellSources(state.stepIndex);
  // The keyboard reaches a δ by its button in the table, and without the table in the diagram.
  const hasButtons = isVisible(getById("value-tables"));
  for (const cell of queryAll("[data-key]")) {
    const key = getCellKey(cell);
    if (!Object.hasOwn(payload.sensitivitySteps, key)) continue;
    const isComputed = sources.has(key) && isRowVisible(cell, state.stepIndex);
    const isSelectable = isComputed && !state.isTraining;
    cell.classList.toggle("selectable", isSelectable);
    if (isSelectable && !hasButtons) cell.tabIndex = 0;
    else if (cell !== document.activeElement) cell.removeAttribute("tabindex");
    cell.querySelector("button")?.setAttribute("aria-disabled", String(!isSelectable));
  }
}
