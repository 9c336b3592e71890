// Evaluates the equations that Python has built. It has no calculus: a derivative is one more
// equation. Equations are compiled once, to instructions that fill preallocated arrays.

import {
  addProduct,
  addScaled,
  broadcast,
  getKernel,
  multiply,
  scale,
  selectSample,
  sumSamples,
} from "./kernels.js";

/**
 * @import { Kernel } from "./kernels.js"
 * @import { Equation, Term } from "./terms.js"
 * @typedef {Map<string, Float64Array>} Values By key: one number, or one for each sample.
 * @typedef {object} Program
 * @property {Values} values the inputs, and an array for the result of each equation
 * @property {() => void} execute fills the results from what the input arrays currently contain
 */

/**
 * Make a value that is the same for all samples.
 * @param {number} number
 */
export function makeScalar(number) {
  return Float64Array.of(number);
}

/**
 * Get a value's number for one sample, or NaN if there is no value.
 * @param {Float64Array | undefined} value
 * @param {number} [sampleIndex]
 */
export function getSampleValue(value, sampleIndex = 0) {
  return value?.[Math.min(sampleIndex, value.length - 1)] ?? NaN;
}

/**
 * @typedef {{ kernel: Kernel, result: Float64Array, a: Float64Array, b: Float64Array }} Instruction
 */

/**
 * Allocate the array for a result, which is as long as the longest operand.
 * @param {Float64Array[]} operands
 */
function allocateResult(operands) {
  return new Float64Array(Math.max(...operands.map((operand) => operand.length)));
}

/**
 * Write a term as a product of two factors.
 * @param {Term} term
 * @returns {Term[]}
 */
function splitIntoFactors(term) {
  if (!Array.isArray(term)) return [1, term];
  const [operator, ...operands] = term;
  if (operator === "*" && operands.length === 2) return operands;
  if (operator === "^" && operands[1] === 2) return [operands[0], operands[0]];
  return [1, term];
}

/**
 * List the summands of a term. Addition is left-associative, so (a + b) + c is a single sum.
 * @param {Term} term
 * @returns {Term[]}
 */
function splitIntoSummands(term) {
  if (!Array.isArray(term)) return [term];
  const [operator, first, ...others] = term;
  if (operator === "+") return [...splitIntoSummands(first), ...others];
  if (operator === "-") return [...splitIntoSummands(first), ["*", -1, others[0]]];
  return [term];
}

/** Translates terms to instructions. Compiling a term returns the array for its result. */
class Compiler {
  /** @param {Values} values the arrays that symbols refer to */
  constructor(values) {
    this.values = values;
    /** @type {Instruction[]} */
    this.instructions = [];
  }

  /**
   * @param {Term} term
   * @returns {Float64Array}
   */
  compileTerm(term) {
    if (typeof term === "number") return makeScalar(term);
    if (typeof term === "string") return this.values.get(term) ?? makeScalar(NaN);
    const [operator, ...operands] = term;
    const isSquare = operator === "^" && operands[1] === 2;
    if (operator === "+" || operator === "-" || isSquare) {
      return this.compileSum(splitIntoSummands(term));
    }
    const operandValues = operands.map((operand) => this.compileTerm(operand));
    return this.compileOperation(operator, operandValues);
  }

  /**
   * Accumulate a sum in one array, with no intermediate array for a product in it.
   * @param {Term[]} summands
   */
  compileSum(summands) {
    const products = summands.map((summand) => this.compileFactors(summand));
    const result = allocateResult(products.flat());
    for (const [index, [a, b]] of products.entries()) {
      const isScaling = a.length === 1;
      const setKernel = isScaling ? scale : multiply;
      const addKernel = isScaling ? addScaled : addProduct;
      this.emitInstruction(
        index === 0 ? setKernel : addKernel,
        result,
        a,
        this.broadcastOperand(b, result),
      );
    }
    return result;
  }

  /**
   * Compile a summand's two factors. If only one is a scalar, it comes first.
   * @param {Term} term
   */
  compileFactors(term) {
    const factors = splitIntoFactors(term).map((factor) => this.compileTerm(factor));
    return factors.sort((a, b) => a.length - b.length);
  }

  /**
   * @param {string} operator
   * @param {Float64Array[]} operands
   */
  compileOperation(operator, operands) {
    const [first, ...others] = operands;
    if (operator === "sum") return this.emitInstruction(sumSamples, makeScalar(0), first);
    if (operator === "pick") {
      return this.emitInstruction(selectSample, makeScalar(0), first, others[0]);
    }
    const kernel = getKernel(operator);
    if (others.length === 0) return this.emitInstruction(kernel, allocateResult([first]), first);
    return others.reduce((a, b) => {
      const result = allocateResult([a, b]);
      return this.emitInstruction(
        kernel,
        result,
        this.broadcastOperand(a, result),
        this.broadcastOperand(b, result),
      );
    }, first);
  }

  /**
   * Get `operand` with the length of `result`, by broadcasting it if it is a scalar.
   * @param {Float64Array} operand
   * @param {Float64Array} result
   */
  broadcastOperand(operand, result) {
    if (operand.length === result.length) return operand;
    return this.emitInstruction(broadcast, allocateResult([result]), operand);
  }

  /**
   * Append an instruction, and return its result.
   * @param {Kernel} kernel
   * @param {Float64Array} result
   * @param {Float64Array} a
   * @param {Float64Array} [b] a unary kernel ignores it
   */
  emitInstruction(kernel, result, a, b = a) {
    this.instructions.push({ kernel, result, a, b });
    return result;
  }

  executeInstructions() {
    for (const { kernel, result, a, b } of this.instructions) kernel(result, a, b);
  }
}

/**
 * Compile equations for repeated evaluation. The program shares the arrays in `inputs`.
 * @param {Equation[]} equations in evaluation order
 * @param {Values} inputs
 * @returns {Program}
 */
export function compileEquations(equations, inputs) {
  const values = new Map(inputs);
  const compiler = new Compiler(values);
  for (const [key, term] of equations) values.set(key, compiler.compileTerm(term));
  return { values, execute: () => compiler.executeInstructions() };
}

/**
 * Evaluate equations once, and return the inputs together with the results.
 * @param {Equation[]} equations in evaluation order
 * @param {Values} inputs
 */
export function evaluateEquations(equations, inputs) {
  const program = compileEquations(equations, inputs);
  program.execute();
  return program.values;
}

/**
 * Evaluate a term once, for all samples.
 * @param {Term} term
 * @param {Values} values
 */
export function evaluateForAllSamples(term, values) {
  const compiler = new Compiler(values);
  const result = compiler.compileTerm(term);
  compiler.executeInstructions();
  return result;
}

/**
 * Evaluate a term once, for one sample.
 * @param {Term} term
 * @param {Values} values
 * @param {number} [sampleIndex]
 */
export function evaluateTerm(term, values, sampleIndex = 0) {
  return getSampleValue(evaluateForAllSamples(term, values), sampleIndex);
}
