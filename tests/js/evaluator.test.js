import assert from "node:assert/strict";
import { test } from "node:test";

import {
  compileEquations,
  evaluateForAllSamples,
  evaluateTerm,
  getSampleValue,
  makeScalar,
} from "../../micrograd_de/teaching/web/shared/evaluator.js";

function makeInputs() {
  return new Map([
    ["x", Float64Array.of(1, 2, 3)],
    ["w", makeScalar(2)],
  ]);
}

for (const [term, expected] of [
  [
    ["+", ["*", "w", "x"], 1],
    [3, 5, 7],
  ],
  [
    ["+", ["*", "w", "x", "x"], 1],
    [3, 9, 19],
  ],
  [
    ["-", "w", "x"],
    [1, 0, -1],
  ],
  [
    ["^", "x", 2],
    [1, 4, 9],
  ],
  [
    ["^", "w", "x"],
    [2, 4, 8],
  ],
  [
    ["max", "x", "w", 2.5],
    [2.5, 2.5, 3],
  ],
  [
    ["relu", ["-", "x", "w"]],
    [0, 0, 1],
  ],
  [
    [">", "x", "w"],
    [0, 0, 1],
  ],
  [
    ["-", ["-", 10, "x"], ["^", "x", 2]],
    [8, 4, -2],
  ],
  [
    ["+", ["*", "w", "w"], ["*", "x", "w"], ["*", "x", "x"]],
    [7, 12, 19],
  ],
  [
    ["/", 6, "x"],
    [6, 3, 2],
  ],
  [
    ["tanh", ["*", 0, "x"]],
    [0, 0, 0],
  ],
  [["pick", "x", 7], [3]],
  [["sum", "x"], [6]],
  [["pick", "x", 1], [2]],
  ["missing", [NaN]],
]) {
  test(`evaluateForAllSamples evaluates ${JSON.stringify(term)}`, () => {
    assert.deepEqual([...evaluateForAllSamples(term, makeInputs())], expected);
  });
}

test("evaluateTerm snaps cancellation to zero except in float arithmetic", () => {
  const values = new Map([["x", Float64Array.of(0.1, 0.2, -0.3)]]);
  assert.equal(evaluateTerm(["-", ["+", 0.1, 0.2], 0.3], values), 0);
  assert.equal(evaluateTerm(["sum", "x"], values), 0);
  assert.equal(evaluateTerm(["float -", ["float +", 0.1, 0.2], 0.3], values), 2 ** -54);
});

test("evaluateTerm does not overflow in sigmoid or logsumexp", () => {
  assert.equal(evaluateTerm(["sigmoid", -1000], new Map()), 0);
  assert.equal(evaluateTerm(["sigmoid", 1000], new Map()), 1);
  assert.equal(evaluateTerm(["logsumexp", 1000, 1000], new Map()), 1000 + Math.LN2);
});

test("compileEquations reads the current inputs on each execution", () => {
  const inputs = makeInputs();
  const program = compileEquations(
    [
      ["z", ["*", "w", "x"]],
      ["cost", ["sum", "z"]],
    ],
    inputs,
  );
  program.execute();
  assert.equal(program.values.get("cost")[0], 12);
  inputs.get("w")[0] = -1;
  program.execute();
  assert.equal(program.values.get("cost")[0], -6);
  assert.equal(inputs.has("cost"), false);
});

test("getSampleValue broadcasts a scalar", () => {
  assert.equal(getSampleValue(makeScalar(7), 5), 7);
  assert.equal(getSampleValue(Float64Array.of(7, 8), 1), 8);
  assert.equal(getSampleValue(undefined), NaN);
});
