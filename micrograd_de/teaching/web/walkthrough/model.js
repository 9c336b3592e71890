// The problem's equations, compiled once. Its arrays hold the numbers of one iteration at a time.

import { compileEquations } from "../shared/evaluator.js";
import { pruneEquations } from "../shared/terms.js";
import { network, payload } from "./payload.js";

/** @import { Values } from "../shared/evaluator.js" */

/**
 * Parse the inputs that the page was generated with.
 * @returns {Values}
 */
export function parseOriginalInputs() {
  const inputs = new Map();
  for (const [key, text] of Object.entries(payload.inputs)) {
    inputs.set(key, Float64Array.from(text.split(","), Number));
  }
  return inputs;
}

const program = compileEquations(payload.equations, parseOriginalInputs());

/** The inputs and all results. The arrays are updated in place. */
export const values = program.values;

/** The forward pass alone. */
export const costEquations = pruneEquations(payload.equations, [payload.costKey]);

/** Recompute all results from the current inputs. */
export function evaluateModel() {
  program.execute();
}

/**
 * Get the array of a symbol. It is empty if there is no such symbol.
 * @param {string} key
 */
export function getValue(key) {
  return values.get(key) ?? new Float64Array();
}

/**
 * Overwrite some of the inputs.
 * @param {Values} inputs
 */
export function setInputs(inputs) {
  for (const [key, numbers] of inputs) getValue(key).set(numbers);
}

/** Get the indices of the samples in the current batch. `end` is exclusive. */
export function getBatchRange() {
  if (!network) return { start: 0, end: 1 };
  const start = getValue(network.batchStartKey)[0];
  return { start, end: Math.min(start + network.batchSize, payload.sampleCount) };
}

/**
 * Whether a sample belongs to the current batch.
 * @param {number} sampleIndex
 */
export function isInBatch(sampleIndex) {
  const { start, end } = getBatchRange();
  return start <= sampleIndex && sampleIndex < end;
}
