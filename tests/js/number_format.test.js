import assert from "node:assert/strict";
import { test } from "node:test";

import {
  formatNumber,
  parseNumber,
  roundHalfUp,
} from "../../micrograd_de/teaching/web/shared/number_format.js";

for (const [x, text, isExact] of [
  [2, "2", true],
  [-1.5, "−1.5", true],
  [-0, "0", true],
  [100, "100", true],
  [0.1 + 0.2, "0.3", true],
  [0.31002, "0.3100", false],
  [0.03125, "0.0313", false],
  [0.00043857, "0.000439", false],
  [0.0000123, "1.23e−5", false],
  [2e6, "2e6", false],
  [Infinity, "∞", true],
  [-Infinity, "−∞", true],
  [NaN, "nan", true],
]) {
  test(`formatNumber formats ${x} as ${text}`, () => {
    assert.deepEqual(formatNumber(x), { text, isExact });
  });
}

test("formatNumber keeps the digits of user input", () => {
  assert.equal(formatNumber(1.23456).text, "1.2346");
  assert.equal(formatNumber(1.23456, { isUserInput: true }).text, "1.23456");
  assert.equal(formatNumber(1 / 3, { isUserInput: true }).text, "0.3333");
});

test("formatNumber shows more digits on request", () => {
  assert.equal(formatNumber(1 / 3, { digits: 6 }).text, "0.333333");
  assert.equal(formatNumber(0.3, { digits: 20 }).text, "0.2999999999999999889");
});

test("roundHalfUp rounds ties away from zero despite roundoff", () => {
  assert.equal(roundHalfUp(0.03125), 0.0313);
  assert.equal(roundHalfUp(-0.03125), -0.0313);
  assert.equal(roundHalfUp(1.005, 2), 1.01);
  assert.equal(roundHalfUp(0.031249), 0.0312);
  assert.equal(roundHalfUp(-0.00001), 0);
});

for (const [text, number, decimals] of [
  ["0.50", 0.5, 2],
  ["0,5", 0.5, 1],
  [" − 3 ", -3, 0],
  [".5", 0.5, 1],
  ["5e-2", 0.05, 2],
  ["25/2", 12.5, 4],
]) {
  test(`parseNumber reads "${text}"`, () => {
    assert.deepEqual(parseNumber(text), { number, decimals });
  });
}

for (const text of ["", ".", "abc", "1/0", "1/2/3", "1/", "0x10", "1e999", "1 2", "1,000.5"]) {
  test(`parseNumber rejects "${text}"`, () => {
    assert.equal(parseNumber(text).number, NaN);
  });
}
