// Sums as by hand, where 0.1 + 0.2 − 0.3 is 0 and 1000.1 − 1000 is 0.1.
// problems/arithmetic.py has the same rule under the same names, and explains it.

const CANCELLATION_RATIO = 1e-3;
const ROUNDOFF_TOLERANCE = 1e-13;
const SHORT_DECIMAL_SCALE = 1e8; // eight decimals

/**
 * Get the short decimal number that `total` differs from only by roundoff error, or else `total`.
 * @param {number} total
 * @param {number} magnitude
 */
function snapToDecimal(total, magnitude) {
  if (Number.isInteger(total) && magnitude <= Number.MAX_SAFE_INTEGER) return total;
  const tolerance = ROUNDOFF_TOLERANCE * magnitude;
  if (Math.abs(total) < tolerance) return 0;
  const nearest = Math.round(total * SHORT_DECIMAL_SCALE) / SHORT_DECIMAL_SCALE;
  return Math.abs(total - nearest) < tolerance ? nearest : total;
}

/**
 * Remove the roundoff error that a cancellation has exposed in a sum.
 * @param {number} total
 * @param {number} magnitude of the terms that were added
 */
export function removeRoundoff(total, magnitude) {
  return Math.abs(total) < CANCELLATION_RATIO * magnitude ? snapToDecimal(total, magnitude) : total;
}

/**
 * @param {number} a
 * @param {number} b
 */
export function addByHand(a, b) {
  return removeRoundoff(a + b, Math.abs(a));
}
