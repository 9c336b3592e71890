import assert from "node:assert/strict";
import { test } from "node:test";

import { findSymbols, pruneEquations } from "../../micrograd_de/teaching/web/shared/terms.js";

test("findSymbols lists operands but not operators or constants", () => {
  assert.deepEqual(findSymbols(["+", ["*", "w", "x"], ["tanh", "w"], 1]), ["w", "x", "w"]);
});

test("pruneEquations keeps only dependencies, in order", () => {
  const equations = [
    ["z", ["*", "w", "x"]],
    ["unused", ["neg", "z"]],
    ["a", ["tanh", "z"]],
    ["later", ["neg", "a"]],
  ];
  assert.deepEqual(pruneEquations(equations, ["a"]), [equations[0], equations[2]]);
});
