// Checks on the model's current numbers: after an edit, and after an update of the parameters.

import { evaluateForAllSamples } from "../shared/evaluator.js";
import { costEquations, getValue, values } from "./model.js";
import { getSymbol, network, payload } from "./payload.js";

/**
 * @import { Snapshot } from "./history.js"
 * @import { StatusMessage } from "./status_message.js"
 */

const DIVERGENCE_FACTOR = 1e10; // times the cost at the start, or at the last edit
const MAX_PARAMETER_MAGNITUDE = 1e150; // its square is close to overflowing
const MAX_DOMAIN_ERROR_MAGNITUDE = 1e6; // with larger parameters, a NaN is taken for an overflow

/** Find the first symbol of the forward pass that is not finite, or "" if there is none. */
function findUndefinedSymbol() {
  const equation = costEquations.find(([key]) => !getValue(key).every(Number.isFinite));
  return equation ? getSymbol(equation[0]) : "";
}

/**
 * Check the inputs after an edit.
 * @returns {StatusMessage | undefined} why they are rejected
 */
export function validateInputs() {
  const learningRate = getValue(payload.learningRateKey)[0];
  const momentum = getValue(payload.momentumKey)[0];
  if (learningRate < 0 || momentum < 0 || momentum >= 1) {
    return { text: payload.messages.invalidOptimizerOption };
  }
  const constraint = network?.targetConstraint;
  if (constraint && evaluateForAllSamples(constraint.isViolated, values).some(Boolean)) {
    return { text: constraint.message };
  }
  const symbol = findUndefinedSymbol();
  if (symbol) return { text: payload.messages.undefinedValue, fields: { symbol } };
}

/**
 * Compute the magnitude at which the cost of a run counts as diverged.
 * @param {number} initialCost
 */
export function computeCostLimit(initialCost) {
  return DIVERGENCE_FACTOR * (1 + Math.abs(initialCost));
}

/**
 * Check the result of an update.
 * @param {Snapshot} previous
 * @param {Snapshot} current
 * @param {number} iteration of `current`
 * @returns {StatusMessage | undefined} why training has to stop
 */
export function detectDivergence(previous, current, iteration) {
  const magnitude = Math.max(...current.stateValues.map(Math.abs));
  if (Math.abs(current.cost) < previous.costLimit && magnitude < MAX_PARAMETER_MAGNITUDE) return;
  if (Number.isNaN(current.cost) && magnitude < MAX_DOMAIN_ERROR_MAGNITUDE) {
    return { text: payload.messages.leftDomain, fields: { symbol: findUndefinedSymbol() } };
  }
  const isFalling = current.cost < previous.cost;
  const text = isFalling ? payload.messages.unboundedBelow : payload.messages.diverged;
  return { text, fields: { iteration } };
}
