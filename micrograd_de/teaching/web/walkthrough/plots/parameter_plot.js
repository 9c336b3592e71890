// The cost over one or two parameters, with all others held at their current values.

import { compileEquations, getSampleValue, makeScalar } from "../../shared/evaluator.js";
import { localize } from "../../shared/localization.js";
import { getCurrentIteration, getHistory } from "../history.js";
import { costEquations, getValue, values } from "../model.js";
import { parameterKeys, payload } from "../payload.js";
import { chooseHistoryRange, computeAxisRange } from "./axes.js";
import { drawCostSlice } from "./cost_slice.js";
import { drawCostSurface } from "./cost_surface.js";

/**
 * @import { Range } from "./axes.js"
 * @typedef {object} ParameterAxis
 * @property {string} key
 * @property {Range} range
 * @property {number[]} path the parameter's values up to the current iteration, NaN at a gap
 * @property {number} value
 * @property {number} gradient
 * @property {number} nextValue
 */

/** A parameter that starts this near to 0 gets an axis that extends to both sides of 0. */
const MAX_CENTERED_START = 5;
const MIN_CENTERED_MARGIN = 1;

/**
 * @param {number[]} visitedValues from iteration 0 on
 * @returns {Range}
 */
function computeParameterRange(visitedValues) {
  const start = visitedValues[0];
  if (Math.abs(start) >= MAX_CENTERED_START) return computeAxisRange(visitedValues);
  return computeAxisRange([-start, ...visitedValues], MIN_CENTERED_MARGIN);
}

/**
 * @param {string} key
 * @param {string[]} plottedKeys an edit of any of them is a jump in the path
 * @returns {ParameterAxis}
 */
function createParameterAxis(key, plottedKeys) {
  const index = parameterKeys.indexOf(key);
  const { gradientKey, updatedKey } = payload.parameters[index];
  const { snapshots } = getHistory();
  const path = [];
  for (const { stateValues, edits } of snapshots.slice(0, getCurrentIteration() + 1)) {
    if (edits.some((edit) => plottedKeys.includes(edit.key))) path.push(NaN);
    path.push(stateValues[index]);
  }
  const nextValue = getValue(updatedKey)[0];
  const allValues = snapshots.map((snapshot) => snapshot.stateValues[index]);
  const pastValues = allValues.slice(0, getCurrentIteration() + 1);
  const range = chooseHistoryRange(
    computeParameterRange([...pastValues, nextValue]),
    computeParameterRange([...allValues, nextValue]),
  );
  return {
    key,
    range,
    path,
    value: getValue(key)[0],
    gradient: getValue(gradientKey)[0],
    nextValue,
  };
}

/**
 * Compile the cost as a function of some parameters.
 * @param {string[]} keys
 * @returns {(...parameterValues: number[]) => number}
 */
function compileCostFunction(keys) {
  const variables = keys.map(() => makeScalar(NaN));
  const inputs = new Map(values);
  for (const [index, key] of keys.entries()) inputs.set(key, variables[index]);
  const program = compileEquations(costEquations, inputs);
  return (...parameterValues) => {
    for (const [index, variable] of variables.entries()) variable[0] = parameterValues[index];
    program.execute();
    return getSampleValue(program.values.get(payload.costKey));
  };
}

/**
 * Draw the cost as a curve over one parameter, or as a surface over two.
 * @param {string[]} keys
 */
export function plotCostOverParameters(keys) {
  const [xAxis, yAxis] = keys.map((key) => createParameterAxis(key, keys));
  const computeCost = compileCostFunction(keys);
  const chart = yAxis
    ? drawCostSurface(xAxis, yAxis, computeCost)
    : drawCostSlice(xAxis, computeCost);
  if (keys.length < parameterKeys.length) chart.drawNote(localize(payload.messages.othersFixed));
  chart.render();
}
