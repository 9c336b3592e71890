// What the reader has chosen. With the training history, it determines all that the page shows.
//
// A "step" is one screen of the explanation. An "iteration" is one update of the parameters.

import { network, parameterKeys, payload } from "./payload.js";

/**
 * @typedef {object} State
 * @property {number} stepIndex
 * @property {string} view one of VIEWS
 * @property {string} lang
 * @property {number} depth which form of the view is shown: more layers, or another parameter
 * @property {string} selectedKey the δ whose meaning is shown, or ""
 * @property {number} sampleIndex
 * @property {number} iteration the number of updates so far
 * @property {boolean} isEditing
 * @property {boolean} isTraining
 * @property {number} iterationsPerSecond
 * @property {string} xParameter the key of a parameter to plot the cost over, or ""
 * @property {string} yParameter the key of a second one, or ""
 */

export const VIEWS = ["numeric", "recursive", "substituted", "chain", "matrix"];

const canPlotSamples = network !== null && payload.sampleCount > 1 && network.inputKeys.length <= 2;
const isFunctionOfTwoInputs = network === null && parameterKeys.length === 2;

/** @type {Readonly<State>} */
export const INITIAL_STATE = {
  stepIndex: 0,
  view: "numeric",
  lang: payload.lang,
  depth: 0,
  selectedKey: "",
  sampleIndex: payload.sampleIndex,
  iteration: 0,
  isEditing: false,
  isTraining: false,
  iterationsPerSecond: 10,
  xParameter: canPlotSamples ? "" : (parameterKeys[0] ?? ""),
  yParameter: isFunctionOfTwoInputs ? parameterKeys[1] : "",
};

/** @type {State} */
export const state = { ...INITIAL_STATE };
