// Grades a sheet's answers in the order of calculation. An answer is compared with the solution,
// and with what its formula gives for the student's own earlier answers.

import { parseNumber, roundHalfUp } from "../shared/number_format.js";
import { findSymbols } from "../shared/terms.js";
import {
  SHEET_DECIMALS,
  getUnroundedInterval,
  isNearMiss,
  matchesInterval,
  parseAnswer,
} from "./answers.js";
import { diagnoseMistakes } from "./diagnosis.js";
import {
  createGradingState,
  evaluateAsEntered,
  getEnteredValue,
  hasTaintedOperand,
  propagateAnswer,
  skipQuestion,
} from "./grading_state.js";
import { evaluateInterval, getInterval, overlaps } from "./intervals.js";

/**
 * @import { Term } from "../shared/terms.js"
 * @import { Answer } from "./answers.js"
 * @import { OperandMistake } from "./diagnosis.js"
 * @import { GradingState } from "./grading_state.js"
 *
 * @typedef {object} Question
 * @property {string} key of the symbol that is asked for
 * @property {Term} term its formula, as a tree of operators
 * @property {number} solution its value by the sheet's rounding rule
 * @property {string | null} oldValueKey for a parameter's new value, the key of its old value
 * @property {{ name: string, term: Term }[]} mistakes its formula with each known mistake
 *
 * @typedef {object} Sheet
 * @property {[key: string, value: number][]} inputs the values that the problem states
 * @property {Question[]} questions in the order of calculation
 *
 * @typedef {object} Feedback
 * @property {Grade} grade
 * @property {string[]} mistakes for "known_mistake", the name of each one that gives the answer
 * @property {OperandMistake[]} [operandMistakes] set if they were made in unanswered operands
 */

/**
 * messages/exercises.py has the text for each grade. Besides "correct" and "incorrect":
 * - "propagated_error": correct, given an earlier wrong answer
 * - "known_mistake": incorrect, and explained by diagnosis.js
 * - "imprecise": close, but too coarse or wrong in the last digit
 * - "unchanged": a parameter's old value, given as its updated value
 * - "outdated": a propagated error whose cause was changed later; progress.js assigns it
 * - "invalid": not a number
 * @typedef {"correct" | "incorrect" | "propagated_error" | "known_mistake" | "imprecise"
 *   | "unchanged" | "outdated" | "invalid"} Grade
 */

/**
 * Whether the answer equals `value`, although four decimals would show that the result does not.
 * @param {Answer} answer
 * @param {number} value
 * @param {Question} question
 * @param {GradingState} state
 */
function isCoarselyRoundedTo(answer, value, question, state) {
  if (answer.number !== value || answer.enteredDecimals >= SHEET_DECIMALS) return false;
  const result = roundHalfUp(evaluateAsEntered(question, state), SHEET_DECIMALS);
  return result !== value && question.solution !== value;
}

/**
 * Whether the answer is 0 only because it has too few decimals, as 0.00 for 0.0042.
 * @param {Answer} answer
 * @param {Question} question
 * @param {GradingState} state
 */
function isRoundedToZero(answer, question, state) {
  return isCoarselyRoundedTo(answer, 0, question, state);
}

/**
 * Whether the answer for a parameter's updated value only repeats its old value. With trailing
 * zeros or four decimals it may also be the rounded result, as 0.50 is for 0.5 → 0.4969.
 * @param {Answer} answer
 * @param {Question} question
 * @param {GradingState} state
 */
function isCopyOfOldValue(answer, question, state) {
  if (question.oldValueKey === null) return false;
  const oldValue = getEnteredValue(question.oldValueKey, state);
  const oldDecimals = parseNumber(String(oldValue)).decimals;
  if (answer.enteredDecimals <= oldDecimals && answer.enteredDecimals < SHEET_DECIMALS) {
    return isCoarselyRoundedTo(answer, oldValue, question, state);
  }
  if (answer.number !== oldValue) return false;
  if (isCorrectAnswer(answer, question, state)) return false;
  if (isConsistentAnswer(answer, question, state)) return false;
  if (answer.gradedDecimals < SHEET_DECIMALS) return true;
  // A mistake that gives all four decimals, such as repeating the last step, is more specific.
  return diagnoseMistakes(answer, question, [], state).mistakes.length === 0;
}

/**
 * Whether the question's formula gives the answer for the student's earlier answers. Intermediate
 * results must keep as many decimals as the answer or any of its operands has.
 * @param {Answer} answer
 * @param {Question} question
 * @param {GradingState} state
 */
function isConsistentAnswer(answer, question, state) {
  const operandDecimals = findSymbols(question.term).map((key) => state.decimals.get(key) ?? 0);
  const decimals = Math.max(answer.gradedDecimals, ...operandDecimals);
  return matchesInterval(answer, evaluateInterval(question.term, state.propagated, decimals));
}

/**
 * Whether the answer is the solution, or differs from it only by earlier rounding.
 * @param {Answer} answer
 * @param {Question} question
 * @param {GradingState} state
 */
function isCorrectAnswer(answer, question, state) {
  if (matchesInterval(answer, getInterval(question.key, state.exact))) return true;
  if (matchesInterval(answer, getInterval(question.key, state.solution))) return true;
  return isConsistentAnswer(answer, question, state) && !hasTaintedOperand(question, state);
}

/**
 * Find the result that the answer was rounded from. This tolerates coarse intermediate results and
 * rounding in the wrong direction, so without a source the student's method is wrong.
 * @param {Answer} answer
 * @param {Question} question
 * @param {GradingState} state
 */
function findSourceInterval(answer, question, state) {
  const candidateIntervals = [
    evaluateInterval(question.term, state.propagated, answer.gradedDecimals),
    getInterval(question.key, state.exact),
    getInterval(question.key, state.solution),
  ];
  const unrounded = getUnroundedInterval(answer);
  return candidateIntervals.find((interval) => overlaps(unrounded, interval));
}

/**
 * Grade one answer, and record it in `state` for the questions that follow.
 * @param {Answer} answer
 * @param {Question} question
 * @param {GradingState} state
 * @returns {Grade}
 */
function gradeAnswer(answer, question, state) {
  const isCorrect = isCorrectAnswer(answer, question, state);
  const isUnchanged = isCopyOfOldValue(answer, question, state);
  const source = findSourceInterval(answer, question, state);

  propagateAnswer(question.key, answer, source, state);
  if (isUnchanged || !isCorrect) state.taintedKeys.add(question.key);

  if (isUnchanged) return "unchanged";
  if (!source) return "incorrect";
  if (isRoundedToZero(answer, question, state)) return "imprecise";
  if (isCorrect) return "correct";
  return isConsistentAnswer(answer, question, state) ? "propagated_error" : "imprecise";
}

/**
 * Look for the cause of an incorrect answer: a known mistake, or too few digits.
 * @param {Answer} answer
 * @param {Question} question
 * @param {Question[]} unanswered
 * @param {GradingState} state
 * @returns {Feedback}
 */
function explainIncorrectAnswer(answer, question, unanswered, state) {
  const diagnosis = diagnoseMistakes(answer, question, unanswered, state);
  if (diagnosis.mistakes.length > 0) return { grade: "known_mistake", ...diagnosis };
  const isClose =
    isNearMiss(answer, getInterval(question.key, state.solution)) ||
    isNearMiss(answer, evaluateInterval(question.term, state.entered));
  return { grade: isClose ? "imprecise" : "incorrect", mistakes: [] };
}

/**
 * Grade all answers. A question with no answer gets no feedback.
 * @param {Sheet} sheet
 * @param {Map<string, string>} answerTexts by the question's key
 * @returns {Map<string, Feedback>} by the question's key
 */
export function gradeAnswers(sheet, answerTexts) {
  const state = createGradingState(sheet);
  /** @type {Map<string, Feedback>} */
  const feedback = new Map();
  const incorrect = [];
  for (const question of sheet.questions) {
    const text = answerTexts.get(question.key)?.trim() ?? "";
    const answer = parseAnswer(text);
    if (answer) {
      const grade = gradeAnswer(answer, question, state);
      feedback.set(question.key, { grade, mistakes: [] });
      if (grade === "incorrect") incorrect.push({ answer, question });
    } else {
      skipQuestion(question, state);
      if (text) feedback.set(question.key, { grade: "invalid", mistakes: [] });
    }
  }

  // This is a second pass because a mistake may read later answers, such as the updated weights.
  const unanswered = sheet.questions.filter(({ key }) => !feedback.has(key));
  for (const { answer, question } of incorrect) {
    feedback.set(question.key, explainIncorrectAnswer(answer, question, unanswered, state));
  }
  return feedback;
}
