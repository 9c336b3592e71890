// Interval arithmetic on formulas. A student may continue with the number on paper or with the one
// in the calculator, so a symbol's value is only known to lie in an interval.

import { roundHalfUp } from "../shared/number_format.js";
import { OPERATORS } from "../shared/operators.js";

/**
 * @import { Term } from "../shared/terms.js"
 * @typedef {{ low: number, high: number }} Interval both ends are NaN if the value is undefined
 * @typedef {Map<string, Interval>} Intervals by the symbol's key
 */

/** An intermediate result may keep this many more decimals than the answer. */
const GUARD_DIGITS = [0, 1, 2];
/** In units of the last decimal. It keeps 0.29999… (for 0.3) from being truncated to 0.29. */
const TRUNCATION_TOLERANCE = 1e-6;

/**
 * Get the interval that contains only `x`.
 * @param {number} x
 * @returns {Interval}
 */
export function createPointInterval(x) {
  return { low: x, high: x };
}

/**
 * Get a symbol's interval, which is undefined if the symbol has no value.
 * @param {string} key
 * @param {Intervals} intervals
 */
export function getInterval(key, intervals) {
  return intervals.get(key) ?? createPointInterval(NaN);
}

/**
 * Get the smallest interval that contains all the numbers.
 * @param {number[]} numbers
 * @returns {Interval}
 */
export function createBoundingInterval(...numbers) {
  return { low: Math.min(...numbers), high: Math.max(...numbers) };
}

/**
 * Drop all digits after `decimals` decimals.
 * @param {number} x
 * @param {number} decimals
 */
function truncate(x, decimals) {
  const scale = 10 ** decimals;
  return (Math.sign(x) * Math.floor(Math.abs(x) * scale + TRUNCATION_TOLERANCE)) / scale;
}

/**
 * Widen an interval to include its values after rounding or truncation.
 * @param {Interval} interval
 * @param {number} decimals
 */
function widenByRounding({ low, high }, decimals) {
  const candidates = [low, high];
  for (const guardDigits of GUARD_DIGITS) {
    for (const end of [low, high]) {
      candidates.push(roundHalfUp(end, decimals + guardDigits));
      candidates.push(truncate(end, decimals + guardDigits));
    }
  }
  return createBoundingInterval(...candidates);
}

/**
 * Apply an operator to intervals. They are narrow, so the extremes lie at their ends, or at 0,
 * where a square or an absolute value has its minimum.
 * @param {string} operator
 * @param {Interval} left
 * @param {Interval} right ignored by a unary operator
 */
function applyToIntervals(operator, left, right) {
  const leftPoints = [left.low, left.high];
  if (left.low < 0 && 0 < left.high) leftPoints.push(0);
  const operate = OPERATORS[operator];
  const results = leftPoints.flatMap((x) => [operate(x, right.low), operate(x, right.high)]);
  return createBoundingInterval(...results);
}

/**
 * Get the interval of values that a term can take.
 * @param {Term} term
 * @param {Intervals} intervals of the symbols that it reads
 * @param {number} [decimals] if given, each intermediate result may be rounded or truncated to it
 * @returns {Interval}
 */
export function evaluateInterval(term, intervals, decimals) {
  if (typeof term === "number") return createPointInterval(term);
  if (typeof term === "string") return getInterval(term, intervals);
  const [operator, ...operands] = term;
  const [first, ...rest] = operands.map((operand) => {
    const interval = evaluateInterval(operand, intervals, decimals);
    const mayBeRounded = decimals !== undefined && Array.isArray(operand);
    return mayBeRounded ? widenByRounding(interval, decimals) : interval;
  });
  if (rest.length === 0) return applyToIntervals(operator, first, first);
  return rest.reduce((left, right) => applyToIntervals(operator, left, right), first);
}

/**
 * Move both ends of an interval into `bounds`.
 * @param {Interval} interval
 * @param {Interval} bounds
 * @returns {Interval}
 */
export function clampInterval({ low, high }, bounds) {
  const clamp = (/** @type {number} */ x) => Math.max(bounds.low, Math.min(bounds.high, x));
  return { low: clamp(low), high: clamp(high) };
}

/**
 * Whether two intervals have a value in common. An undefined interval overlaps nothing.
 * @param {Interval} first
 * @param {Interval} second
 */
export function overlaps(first, second) {
  return first.low <= second.high && second.low <= first.high;
}
