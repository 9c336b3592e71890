// Fills the numbers into the step's formulas, by the rules that Python applies for print:
// a line gets enough digits that a reader can check it, and = only where it is exact.

import { getById, queryAll, setText } from "../shared/dom.js";
import { evaluateTerm, getSampleValue, makeScalar } from "../shared/evaluator.js";
import { parseNumber } from "../shared/number_format.js";
import { findSymbols } from "../shared/terms.js";
import { formatValue } from "./display_values.js";
import { getBatchRange, getValue } from "./model.js";
import { network, payload } from "./payload.js";
import { state } from "./state.js";

/**
 * @import { Values } from "../shared/evaluator.js"
 * @import { FormattedNumber } from "../shared/number_format.js"
 * @import { Term } from "../shared/terms.js"
 * @typedef {(key: string) => FormattedNumber} Formatter
 * @typedef {object} Relation A sign that is = or ≈, depending on the numbers.
 * @property {Element} element
 * @property {string[]} keys the symbols whose numbers it relates
 * @property {Term | null} expression what it claims to equal the last of `keys`
 */

const { digitCounts, checkTolerance, exactTolerance, numberPrecedence } = payload.formatting;
const DISPLAY_DECIMALS = 4;
const SATURATION_TOLERANCE = 1e-7;

const irrationalKeys = new Set(payload.irrationalKeys);
const dependencies = payload.equations.map(([key, term]) => ({
  key,
  operandKeys: findSymbols(term),
}));

/**
 * Whether an irrational function has given a round number only through roundoff, as in σ(40) = 1.
 * @param {string} key
 * @param {string[]} operandKeys
 */
function isSaturated(key, operandKeys) {
  if (!irrationalKeys.has(key)) return false;
  const [result, ...operands] = [key, ...operandKeys].map((symbolKey) =>
    getSampleValue(getValue(symbolKey), state.sampleIndex),
  );
  const roundingError = Math.abs(result - Number(result.toFixed(DISPLAY_DECIMALS)));
  const isExactCase = operands.every((operand) => operand === 0 || operand === 1); // e⁰, ln 1
  return roundingError < SATURATION_TOLERANCE && !isExactCase;
}

/** Find the symbols that are saturated, or computed from a saturated one. */
function findInexactKeys() {
  /** @type {Set<string>} */
  const inexactKeys = new Set();
  for (const { key, operandKeys } of dependencies) {
    const hasInexactOperand = operandKeys.some((operandKey) => inexactKeys.has(operandKey));
    if (hasInexactOperand || isSaturated(key, operandKeys)) inexactKeys.add(key);
  }
  return inexactKeys;
}

/**
 * @param {HTMLElement} element
 * @returns {Relation}
 */
function parseRelation(element) {
  const { valueKeys = "[]", expression = "null" } = element.dataset;
  return { element, keys: JSON.parse(valueKeys), expression: JSON.parse(expression) };
}

/**
 * Whether a reader who evaluates a relation's expression from the digits shown gets its result.
 * @param {Relation} relation
 * @param {Formatter} format
 * @param {number} tolerance relative
 */
function isEquationSatisfied({ keys, expression }, format, tolerance) {
  if (expression === null) return true;
  /** @type {Values} */
  const shownValues = new Map();
  for (const key of keys) shownValues.set(key, makeScalar(parseNumber(format(key).text).number));
  const left = evaluateTerm(expression, shownValues);
  const right = evaluateTerm(keys[keys.length - 1], shownValues);
  return Math.abs(left - right) <= tolerance * Math.max(Math.abs(left), Math.abs(right));
}

/**
 * Choose the format with the fewest digits that satisfy all relations of a line.
 * @param {Relation[]} relations
 * @param {Values} displayValues
 * @returns {Formatter}
 */
function chooseFormatter(relations, displayValues) {
  const equations = relations.filter((relation) => relation.expression !== null);
  const resultKeys = new Set(equations.map((relation) => relation.keys.at(-1)));
  /** @type {Formatter[]} Only operands get more digits. A result's would be noise. */
  const formatters = digitCounts.map((digits) => (key) => {
    return formatValue(displayValues, key, resultKeys.has(key) ? digitCounts[0] : digits);
  });
  const sufficientFormatter = formatters.find((format) =>
    equations.every((relation) => isEquationSatisfied(relation, format, checkTolerance)),
  );
  return sufficientFormatter ?? formatters[0];
}

/** @param {string} text a formatted number */
function getPrecedence(text) {
  if (text.startsWith("−")) return numberPrecedence.negative;
  return text.includes("e") ? numberPrecedence.scientific : numberPrecedence.plain;
}

/**
 * Whether a symbol is the current sample's term in a sum over the batch.
 * @param {string} key
 */
function isCurrentSummand(key) {
  return network?.batchIndexBySummandKey[key] === state.sampleIndex - getBatchRange().start;
}

/**
 * @param {Element} line
 * @param {Values} displayValues
 * @param {Set<string>} inexactKeys
 */
function fillLine(line, displayValues, inexactKeys) {
  const relations = queryAll("[data-value-keys]", line).map(parseRelation);
  const format = chooseFormatter(relations, displayValues);
  for (const relation of relations) {
    const hasExactNumbers = relation.keys.every(
      (key) => format(key).isExact && !inexactKeys.has(key),
    );
    const isExact = hasExactNumbers && isEquationSatisfied(relation, format, exactTolerance);
    setText(relation.element, isExact ? "=" : "≈");
  }
  for (const placeholder of queryAll("[data-value-key]", line)) {
    const { valueKey = "", minPrecedence } = placeholder.dataset;
    const { text } = format(valueKey);
    const needsParentheses = getPrecedence(text) < Number(minPrecedence);
    setText(placeholder, needsParentheses ? `(${text})` : text);
    placeholder.classList.toggle("is-input", isCurrentSummand(valueKey));
  }
}

/**
 * Show the branch of a conditional block that applies to the current numbers.
 * @param {HTMLElement} block
 * @param {Values} displayValues
 */
function resolveConditional(block, displayValues) {
  const condition = JSON.parse(block.dataset.condition ?? "");
  const isTrue = Boolean(evaluateTerm(condition, displayValues, state.sampleIndex));
  const [trueBranch, falseBranch] = queryAll(":scope > div", block);
  trueBranch.hidden = !isTrue;
  falseBranch.hidden = isTrue;
}

/**
 * Fill in the numbers, the signs and the conditional blocks of the formulas on display.
 * @param {Values} displayValues
 */
export function fillPlaceholders(displayValues) {
  const area = getById("formulas");
  for (const block of queryAll("[data-condition]", area)) resolveConditional(block, displayValues);
  const inexactKeys = findInexactKeys();
  for (const line of queryAll(".formula, .factors", area)) {
    fillLine(line, displayValues, inexactKeys);
  }
}
