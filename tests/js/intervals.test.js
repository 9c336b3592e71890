import assert from "node:assert/strict";
import { test } from "node:test";

import {
  createPointInterval,
  clampInterval,
  evaluateInterval,
  overlaps,
} from "../../micrograd_de/teaching/web/practice/intervals.js";

const INTERVALS = new Map([
  ["x", { low: -1, high: 2 }],
  ["y", { low: 3, high: 4 }],
]);

for (const [term, low, high] of [
  [5, 5, 5],
  ["y", 3, 4],
  [["-", "x", "y"], -5, -1],
  [["+", "x", "y", 1], 3, 7],
  [["*", "x", "y"], -4, 8],
  [["neg", "y"], -4, -3],
  [["^", "x", 2], 0, 4],
  [["+", "x", "unknown"], NaN, NaN],
]) {
  test(`evaluateInterval bounds ${JSON.stringify(term)}`, () => {
    assert.deepEqual(evaluateInterval(term, INTERVALS), { low, high });
  });
}

test("evaluateInterval allows intermediate results to be rounded or truncated", () => {
  const term = ["+", ["*", 0.5, 0.254], 1]; // 0.127 becomes 0.12 or 0.13
  assert.deepEqual(evaluateInterval(term, INTERVALS, 2), { low: 1.12, high: 1.13 });
});

test("evaluateInterval does not round constants or the result", () => {
  assert.deepEqual(evaluateInterval(["*", 0.5, 0.254], INTERVALS, 2), createPointInterval(0.127));
});

test("clampInterval moves both ends into the bounds", () => {
  assert.deepEqual(clampInterval({ low: 0, high: 3 }, { low: 1, high: 5 }), { low: 1, high: 3 });
});

test("overlaps is false for disjoint and for undefined intervals", () => {
  assert.equal(overlaps({ low: 0, high: 2 }, { low: 1, high: 3 }), true);
  assert.equal(overlaps({ low: 0, high: 2 }, { low: 2.1, high: 3 }), false);
  assert.equal(overlaps({ low: 0, high: 2 }, createPointInterval(NaN)), false);
});
