import assert from "node:assert/strict";
import { test } from "node:test";

import { addByHand } from "../../micrograd_de/teaching/web/shared/arithmetic.js";

for (const [a, b, expected] of [
  [0.1 + 0.2, -0.3, 0],
  [1000.1, -1000, 0.1],
  [1e15 + 1, -1e15, 1],
  [3 * 1e29, -3e29 * (1 + 2 ** -52), 0],
  [1 + 2 ** -40, -1, 2 ** -40],
  [0.1, 0.2, 0.1 + 0.2],
  [Infinity, -Infinity, NaN],
]) {
  test(`addByHand adds ${a} and ${b} to ${expected}`, () => {
    assert.equal(addByHand(a, b), expected);
  });
}
