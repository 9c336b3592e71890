// Finds the known mistakes that explain an incorrect answer. A mistake is a question's formula
// with one thing changed, so it explains the answer if it evaluates to it.

import { findSymbols } from "../shared/terms.js";
import { matchesInterval } from "./answers.js";
import { evaluateInterval } from "./intervals.js";

/**
 * @import { Term } from "../shared/terms.js"
 * @import { Answer } from "./answers.js"
 * @import { Question } from "./grading.js"
 * @import { GradingState } from "./grading_state.js"
 * @import { Intervals } from "./intervals.js"
 *
 * @typedef {object} OperandMistake A mistake in an earlier question that has no answer.
 * @property {string} key of that question
 * @property {string} name
 *
 * @typedef {object} Hypothesis An operand's mistake, and the values that it leads to.
 * @property {string} key
 * @property {string} name
 * @property {Intervals} intervals
 */

/**
 * List the mistakes that the student may have made in an operand that they did not write down.
 * @param {Question} question
 * @param {Question[]} unanswered
 * @param {Intervals} intervals
 * @returns {Hypothesis[]}
 */
function listOperandHypotheses(question, unanswered, intervals) {
  const operandKeys = new Set(findSymbols(question.term));
  const operands = unanswered.filter(({ key }) => operandKeys.has(key));
  return operands.flatMap(({ key, mistakes }) =>
    mistakes.map(({ name, term }) => ({
      key,
      name,
      intervals: new Map(intervals).set(key, evaluateInterval(term, intervals)),
    })),
  );
}

/**
 * Find the mistakes that give the answer. The simplest explanation wins: a mistake in
 * this question, then one in an unanswered operand, then one in both.
 * @param {Answer} answer
 * @param {Question} question
 * @param {Question[]} unanswered
 * @param {GradingState} state
 * @returns {{ mistakes: string[], operandMistakes?: OperandMistake[] }}
 */
export function diagnoseMistakes(answer, question, unanswered, state) {
  /** @type {(term: Term, intervals: Intervals) => boolean} */
  const givesAnswer = (term, intervals) =>
    matchesInterval(answer, evaluateInterval(term, intervals, answer.gradedDecimals));

  const inQuestion = question.mistakes.filter(
    ({ term }) => givesAnswer(term, state.propagated) || givesAnswer(term, state.solution),
  );
  if (inQuestion.length > 0) return { mistakes: getUniqueNames(inQuestion) };

  const hypotheses = listOperandHypotheses(question, unanswered, state.propagated);
  const inOperand = hypotheses.filter(({ intervals }) => givesAnswer(question.term, intervals));
  if (inOperand.length > 0) return createOperandDiagnosis(inOperand);

  const inBoth = hypotheses.filter(({ intervals }) =>
    question.mistakes.some(({ term }) => givesAnswer(term, intervals)),
  );
  return createOperandDiagnosis(inBoth);
}

/** @param {Hypothesis[]} hypotheses those that give the answer */
function createOperandDiagnosis(hypotheses) {
  const operandMistakes = hypotheses.map(({ key, name }) => ({ key, name }));
  return { mistakes: getUniqueNames(hypotheses), operandMistakes };
}

/** @param {{ name: string }[]} mistakes */
function getUniqueNames(mistakes) {
  return [...new Set(mistakes.map(({ name }) => name))];
}
