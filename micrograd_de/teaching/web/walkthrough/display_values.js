// The numbers on display: the model's, and the few that need a second forward pass.

import {
  compileEquations,
  evaluateEquations,
  evaluateTerm,
  getSampleValue,
  makeScalar,
} from "../shared/evaluator.js";
import { formatNumber } from "../shared/number_format.js";
import { pruneEquations } from "../shared/terms.js";
import { isUserInput } from "./history.js";
import { costEquations, getValue, values } from "./model.js";
import { network, payload } from "./payload.js";
import { state } from "./state.js";

/**
 * @import { Values } from "../shared/evaluator.js"
 * @import { Equation, Term } from "../shared/terms.js"
 * @import { Perturbation } from "./payload.js"
 */

const PERTURBATION_SIZE = 0.01; // Δz

/** Compile a forward pass that reads the updated parameters in place of the current ones. */
function compileCostAfterStep() {
  const inputs = new Map(values);
  for (const { key, updatedKey } of payload.parameters) inputs.set(key, getValue(updatedKey));
  return compileEquations(costEquations, inputs);
}

const costAfterStepProgram = compileCostAfterStep();

function computeCostAfterStep() {
  costAfterStepProgram.execute();
  return getSampleValue(costAfterStepProgram.values.get(payload.costKey));
}

/**
 * Add Δz to the z of a δ, and compare the change in cost with the prediction δ·Δz.
 * @param {Perturbation} perturbation
 * @param {string} deltaKey
 * @returns {Map<string, number>}
 */
function computePerturbation(perturbation, deltaKey) {
  const zKey = perturbation.zKeyByDeltaKey[deltaKey];
  const forwardPass = pruneEquations(payload.equations, [perturbation.sampleCostKey]);
  /** @type {Equation[]} */
  const perturbedPass = forwardPass.map(([key, term]) => [
    key,
    key === zKey ? ["+", term, PERTURBATION_SIZE] : term,
  ]);
  const perturbedValues = evaluateEquations(perturbedPass, values);

  /** @param {Term} term */
  function computeChange(term) {
    const before = evaluateTerm(term, values, state.sampleIndex);
    return evaluateTerm(term, perturbedValues, state.sampleIndex) - before;
  }

  const delta = getSampleValue(getValue(deltaKey), state.sampleIndex);
  return new Map([
    [perturbation.sizeKey, PERTURBATION_SIZE],
    [perturbation.predictedChangeKey, perturbation.deltaSign * PERTURBATION_SIZE * delta],
    [perturbation.actualChangeKey, computeChange(perturbation.sampleCostKey)],
    [perturbation.branchChangedKey, Number(perturbation.branchTerms.some(computeChange))],
  ]);
}

/**
 * Get the model's values, with the cost after the update and the selected δ's perturbation.
 * @returns {Values}
 */
export function computeDisplayValues() {
  const displayValues = new Map(values);
  if (!payload.isReadOnly) {
    displayValues.set(payload.costAfterStepKey, makeScalar(computeCostAfterStep()));
  }
  if (network && state.selectedKey) {
    for (const [key, number] of computePerturbation(network.perturbation, state.selectedKey)) {
      displayValues.set(key, makeScalar(number));
    }
  }
  return displayValues;
}

/**
 * Format a symbol's number for the current sample.
 * @param {Values} displayValues
 * @param {string} key
 * @param {number} [digits]
 */
export function formatValue(displayValues, key, digits) {
  const number = getSampleValue(displayValues.get(key), state.sampleIndex);
  return formatNumber(number, { isUserInput: isUserInput(key), digits });
}
