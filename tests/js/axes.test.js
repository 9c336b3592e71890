import assert from "node:assert/strict";
import { test } from "node:test";

import {
  chooseHistoryRange,
  computeAxisRange,
  computeTicks,
  formatTick,
  makeGrid,
} from "../../micrograd_de/teaching/web/walkthrough/plots/axes.js";

test("computeAxisRange adds a margin and ignores non-finite numbers", () => {
  assert.deepEqual(computeAxisRange([0, NaN, 100, Infinity]), { min: -8, max: 108 });
  assert.deepEqual(computeAxisRange([0, 1], 2), { min: -2, max: 3 });
});

test("computeAxisRange never returns an empty range", () => {
  assert.deepEqual(computeAxisRange([0, 0]), { min: -1, max: 1 });
  assert.deepEqual(computeAxisRange([100]), { min: 92, max: 108 });
  assert.deepEqual(computeAxisRange([NaN], 1), { min: -1, max: 2 });
});

test("computeTicks chooses round numbers within the range", () => {
  assert.deepEqual(computeTicks({ min: -3, max: 4.5 }, 4), [-2, 0, 2, 4]);
  assert.deepEqual(computeTicks({ min: 95, max: 330 }, 4), [100, 200, 300]);
});

test("computeTicks gives at least two ticks", () => {
  assert.deepEqual(computeTicks({ min: -3.7, max: 4.8 }, 4), [-2, 0, 2, 4]);
});

test("chooseHistoryRange keeps the full range unless it is far larger", () => {
  const pastRange = { min: 0, max: 1 };
  assert.deepEqual(chooseHistoryRange(pastRange, { min: -1, max: 2 }), { min: -1, max: 2 });
  assert.deepEqual(chooseHistoryRange(pastRange, { min: -1e5, max: 1e5 }), pastRange);
});

test("formatTick hides roundoff and abbreviates large numbers", () => {
  assert.deepEqual([3 * 0.1, -2, 2e5].map(formatTick), ["0.3", "−2", "2e5"]);
});

test("makeGrid lists rows from the bottom", () => {
  const grid = makeGrid({ min: 0, max: 1 }, { min: 5, max: 7 }, 2);
  assert.deepEqual(
    grid.map(({ x, y }) => `${x},${y}`),
    ["0,5", "1,5", "0,7", "1,7"],
  );
});
