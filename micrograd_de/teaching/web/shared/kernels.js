// The loops over the samples, where training spends its time. An array of length 1 is a scalar.
//
// A loop that calls whichever operator it is given cannot inline that call. So the operations that
// dominate a network have loops of their own.

import { addByHand, removeRoundoff } from "./arithmetic.js";
import { OPERATORS } from "./operators.js";

/** @typedef {(result: Float64Array, a: Float64Array, b: Float64Array) => void} Kernel */

/** @type {Kernel} result += a·b */
export function addProduct(result, a, b) {
  for (let k = 0; k < result.length; k++) result[k] = addByHand(result[k], a[k] * b[k]);
}

/** @type {Kernel} result += a·b, for a scalar `a` such as a weight */
export function addScaled(result, a, b) {
  const factor = a[0];
  for (let k = 0; k < result.length; k++) result[k] = addByHand(result[k], factor * b[k]);
}

/** @type {Kernel} result = a·b */
export function multiply(result, a, b) {
  for (let k = 0; k < result.length; k++) result[k] = a[k] * b[k];
}

/** @type {Kernel} result = tanh(a) */
function applyTanh(result, a) {
  for (let k = 0; k < result.length; k++) result[k] = Math.tanh(a[k]);
}

/**
 * Get the kernel that applies an operator to each sample of two arrays of equal length.
 * @param {string} operator
 * @returns {Kernel}
 */
export function getKernel(operator) {
  if (operator === "*") return multiply;
  if (operator === "tanh") return applyTanh;
  const applyOperator = OPERATORS[operator];
  return (result, a, b) => {
    for (let k = 0; k < result.length; k++) result[k] = applyOperator(a[k], b[k]);
  };
}

/** @type {Kernel} result[0] = Σ a */
export function sumSamples(result, a) {
  let total = 0;
  let magnitude = 0;
  for (let k = 0; k < a.length; k++) {
    total += a[k];
    magnitude += Math.abs(a[k]);
  }
  result[0] = removeRoundoff(total, magnitude);
}

/** @type {Kernel} result[0] = a[b]. The last batch may be short, so the index is clamped. */
export function selectSample(result, a, b) {
  result[0] = a[Math.min(b[0], a.length - 1)];
}

/** @type {Kernel} Copy the scalar `a` to every sample. */
export function broadcast(result, a) {
  result.fill(a[0]);
}

/** @type {Kernel} result = a·b, for a scalar `a` */
export function scale(result, a, b) {
  const factor = a[0];
  for (let k = 0; k < result.length; k++) result[k] = factor * b[k];
}
