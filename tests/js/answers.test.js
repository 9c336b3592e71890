import assert from "node:assert/strict";
import { test } from "node:test";

import { matchesInterval, parseAnswer } from "../../micrograd_de/teaching/web/practice/answers.js";

for (const [text, value, expected] of [
  ["0.02", 0.015, true],
  ["0.02", 0.0149, false],
  ["0.02", 0.029999, true],
  ["0.02", 0.03, false],
  ["-0.02", -0.015, true],
  ["-0.02", -0.0101, false],
  ["-0.02", -0.0299, true],
  ["0.00", -0.0099, true],
  ["0.00", 0.01, false],
  ["0.7", 0.7311, false],
  ["0.731059", 0.7311, true],
  ["1/3", 0.3333, true],
]) {
  test(`matchesInterval of ${text} and ${value} is ${expected}`, () => {
    assert.equal(matchesInterval(parseAnswer(text), { low: value, high: value }), expected);
  });
}
