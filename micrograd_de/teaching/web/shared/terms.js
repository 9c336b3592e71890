// Terms and equations as Python serializes them, and the dependencies between them.

/**
 * A term is a constant, a symbol's key, or an operator's name followed by its operands:
 * `["+", ["*", "w", "x"], 1]` is w·x + 1.
 * @typedef {number | string | Operation} Term
 * @typedef {[operator: string, ...operands: any[]]} Operation
 * @typedef {[key: string, term: Term]} Equation An entry of a Map, from a symbol to its definition.
 */

/**
 * List the keys of the symbols that a term reads, with repetitions.
 * @param {Term} term
 * @returns {string[]}
 */
export function findSymbols(term) {
  if (typeof term === "number") return [];
  if (typeof term === "string") return [term];
  return term.slice(1).flatMap(findSymbols);
}

/**
 * Keep only the equations that are needed to evaluate the symbols in `outputKeys`.
 * @param {Equation[]} equations in evaluation order
 * @param {string[]} outputKeys
 * @returns {Equation[]}
 */
export function pruneEquations(equations, outputKeys) {
  const neededKeys = new Set(outputKeys);
  for (const [key, term] of [...equations].reverse()) {
    if (!neededKeys.has(key)) continue;
    for (const operandKey of findSymbols(term)) neededKeys.add(operandKey);
  }
  return equations.filter(([key]) => neededKeys.has(key));
}
