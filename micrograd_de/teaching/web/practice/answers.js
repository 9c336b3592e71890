// A student's answer, and the unrounded values that it may stand for.

import { parseNumber } from "../shared/number_format.js";
import { overlaps } from "./intervals.js";

/**
 * @import { Interval } from "./intervals.js"
 *
 * @typedef {object} Answer
 * @property {number} number
 * @property {number} enteredDecimals
 * @property {number} gradedDecimals the decimals that are compared: 0.7 is graded as 0.70
 */

/** The sheet's rounding rule. Further decimals of an answer are not graded. */
export const SHEET_DECIMALS = 4;
const MIN_GRADED_DECIMALS = 2;
/** In units of the last graded decimal. It makes float noise irrelevant at an interval's end. */
const BOUNDARY_TOLERANCE = 1e-5;
/** The error of rounding to one decimal, in units of the second. */
const ONE_DECIMAL_ERROR = 5;

/**
 * @param {string} text
 * @returns {Answer | null} null unless the text is a number
 */
export function parseAnswer(text) {
  const { number, decimals } = parseNumber(text);
  if (Number.isNaN(number)) return null;
  const gradedDecimals = Math.min(SHEET_DECIMALS, Math.max(MIN_GRADED_DECIMALS, decimals));
  return { number, enteredDecimals: decimals, gradedDecimals };
}

/**
 * Get an interval around the answer. The distances are in units of its last graded decimal.
 * @param {Answer} answer
 * @param {number} below
 * @param {number} above
 * @returns {Interval}
 */
function getNeighborhood(answer, below, above = below) {
  const unit = 10 ** -answer.gradedDecimals;
  return { low: answer.number - below * unit, high: answer.number + above * unit };
}

/**
 * Whether the answer is a value in the interval, rounded or truncated. 0.02 stands for the values
 * from 0.015 up to 0.03, and −0.02 for their negatives.
 * @param {Answer} answer
 * @param {Interval} interval
 */
export function matchesInterval(answer, interval) {
  const roundingError = 0.5 + BOUNDARY_TOLERANCE;
  const truncationError = 1 - BOUNDARY_TOLERANCE;
  const below = answer.number > 0 ? roundingError : truncationError;
  const above = answer.number < 0 ? roundingError : truncationError;
  return overlaps(getNeighborhood(answer, below, above), interval);
}

/**
 * Get the values that give the answer if they are rounded up or down, even in the wrong direction.
 * @param {Answer} answer
 */
export function getUnroundedInterval(answer) {
  return getNeighborhood(answer, 1 - BOUNDARY_TOLERANCE);
}

/**
 * Whether the answer is a value in the interval rounded to one decimal, or off by one in its last
 * digit. An integer is never a near miss.
 * @param {Answer} answer
 * @param {Interval} interval
 */
export function isNearMiss(answer, interval) {
  if (answer.enteredDecimals < 1) return false;
  const distance = answer.enteredDecimals === 1 ? ONE_DECIMAL_ERROR : 1;
  return overlaps(getNeighborhood(answer, distance + BOUNDARY_TOLERANCE), interval);
}
