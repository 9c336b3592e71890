// What is known about each symbol's value while a sheet is graded, question by question.

import { roundHalfUp } from "../shared/number_format.js";
import { findSymbols } from "../shared/terms.js";
import { SHEET_DECIMALS, getUnroundedInterval } from "./answers.js";
import {
  clampInterval,
  createBoundingInterval,
  createPointInterval,
  evaluateInterval,
  getInterval,
} from "./intervals.js";

/**
 * @import { Answer } from "./answers.js"
 * @import { Question, Sheet } from "./grading.js"
 * @import { Interval, Intervals } from "./intervals.js"
 *
 * @typedef {object} GradingState Each map is by the symbol's key.
 * @property {Intervals} exact the correct values with no rounding
 * @property {Intervals} solution the correct values by the sheet's rounding rule
 * @property {Intervals} entered the student's values as they are written
 * @property {Intervals} propagated all values that the student may have continued with
 * @property {Map<string, number>} decimals how many each of the student's values has
 * @property {Set<string>} taintedKeys the symbols whose propagated values contain an error
 */

/**
 * Get the state before the first question, in which the student's values are only the inputs.
 * @param {Sheet} sheet
 * @returns {GradingState}
 */
export function createGradingState({ inputs, questions }) {
  const inputIntervals = new Map(inputs.map(([key, value]) => [key, createPointInterval(value)]));
  const exact = new Map(inputIntervals);
  const solution = new Map(inputIntervals);
  for (const question of questions) {
    exact.set(question.key, evaluateInterval(question.term, exact));
    solution.set(question.key, createPointInterval(question.solution));
  }
  const entered = new Map(inputIntervals);
  const propagated = new Map(inputIntervals);
  return { exact, solution, entered, propagated, decimals: new Map(), taintedKeys: new Set() };
}

/**
 * Get one of the student's values as it is written.
 * @param {string} key
 * @param {GradingState} state
 */
export function getEnteredValue(key, state) {
  return getInterval(key, state.entered).low; // these intervals are single points
}

/**
 * Evaluate a question's formula with the student's values as they are written.
 * @param {Question} question
 * @param {GradingState} state
 */
export function evaluateAsEntered(question, state) {
  return evaluateInterval(question.term, state.entered).low;
}

/**
 * Whether the question's formula reads a value that contains an earlier error.
 * @param {Question} question
 * @param {GradingState} state
 */
export function hasTaintedOperand(question, state) {
  return findSymbols(question.term).some((key) => state.taintedKeys.has(key));
}

/**
 * Continue as if the student had calculated an unanswered question without a mistake.
 * @param {Question} question
 * @param {GradingState} state
 */
export function skipQuestion(question, state) {
  const unrounded = evaluateAsEntered(question, state);
  const rounded = roundHalfUp(unrounded, SHEET_DECIMALS);
  state.entered.set(question.key, createPointInterval(rounded));
  state.propagated.set(question.key, createBoundingInterval(unrounded, rounded));
  state.decimals.set(question.key, SHEET_DECIMALS);
  if (hasTaintedOperand(question, state)) state.taintedKeys.add(question.key);
}

/**
 * Record the values that the student may continue with: the written number, or the calculator's.
 * @param {string} key
 * @param {Answer} answer
 * @param {Interval | undefined} source the result that the answer was rounded from, if it is known
 * @param {GradingState} state
 */
export function propagateAnswer(key, answer, source, state) {
  let unrounded = getUnroundedInterval(answer);
  if (source) unrounded = clampInterval(source, unrounded);
  state.entered.set(key, createPointInterval(answer.number));
  state.propagated.set(key, createBoundingInterval(answer.number, unrounded.low, unrounded.high));
  state.decimals.set(key, answer.gradedDecimals);
}
