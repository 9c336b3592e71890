// The scalar operators of a term. Python's evaluator has the same table, under the same names.

import { addByHand } from "./arithmetic.js";

/**
 * The logistic function, in a form whose exponential cannot overflow.
 * @param {number} z
 */
function sigmoid(z) {
  if (z >= 0) return 1 / (1 + Math.exp(-z));
  const exponential = Math.exp(z);
  return exponential / (1 + exponential);
}

/**
 * A unary operator ignores `b`. With more than two operands, an operator is applied from left to
 * right. A condition is 1 or 0.
 * @type {Record<string, (a: number, b: number) => number>}
 */
export const OPERATORS = {
  "+": addByHand,
  "-": (a, b) => addByHand(a, -b),
  "float +": (a, b) => a + b,
  "float -": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
  ">": (a, b) => Number(addByHand(a, -b) > 0),
  "=": (a, b) => Number(a === b || addByHand(a, -b) === 0), // ∞ − ∞ is NaN
  "float >": (a, b) => Number(a > b),
  "float =": (a, b) => Number(a === b),
  neg: (a) => -a,
  times: (a, b) => (a === 0 ? 0 : a * b), // 0 even if b is infinite or NaN
  wild: (a) => Number(!Number.isFinite(a)),
  logsumexp: (a, b) => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b))),
  sigmoid,
  relu: (z) => Math.max(z, 0),
  step: (z) => Number(z >= 0),
  linear: (z) => z,
  max: Math.max,
  min: Math.min,
  abs: Math.abs,
  sign: Math.sign,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  sin: Math.sin,
  cos: Math.cos,
  tanh: Math.tanh,
};
