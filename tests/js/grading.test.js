import assert from "node:assert/strict";
import { test } from "node:test";

import { gradeAnswers } from "../../micrograd_de/teaching/web/practice/grading.js";

// z = w·x + b = 0.6172, g = z/100 = 0.0062, and w ← w − g/2 = 0.4969
const SHEET = {
  inputs: Object.entries({ w: 0.5, x: 1.0344, b: 0.1 }),
  questions: [
    {
      key: "z",
      term: ["+", ["*", "w", "x"], "b"],
      solution: 0.6172,
      oldValueKey: null,
      mistakes: [{ name: "no bias", term: ["*", "w", "x"] }],
    },
    { key: "g", term: ["/", "z", 100], solution: 0.0062, oldValueKey: null, mistakes: [] },
    {
      key: "new",
      term: ["-", "w", ["/", "g", 2]],
      solution: 0.4969,
      oldValueKey: "w",
      mistakes: [],
    },
  ],
};

function gradeSubmission(answers) {
  return gradeAnswers(SHEET, new Map(Object.entries(answers)));
}

for (const [answers, key, grade] of [
  [{ z: "0.6172" }, "z", "correct"],
  [{ z: "0,62" }, "z", "correct"],
  [{ z: "0.61" }, "z", "correct"],
  [{ z: "0.6" }, "z", "imprecise"],
  [{ z: "0.618" }, "z", "imprecise"],
  [{ z: "0.6173" }, "z", "imprecise"],
  [{ z: "0.6175" }, "z", "incorrect"],
  [{ z: "1" }, "z", "incorrect"],
  [{ z: "z" }, "z", "invalid"],
  [{ g: "0.00" }, "g", "imprecise"],
  [{ new: "0.5" }, "new", "unchanged"],
  [{ new: "0.50" }, "new", "correct"], // 0.4969, rounded
  [{ new: "0.500" }, "new", "unchanged"],
  [{ new: "0.5000" }, "new", "unchanged"],
  [{ new: "0.497" }, "new", "correct"],
  [{ z: "3", g: "0.03" }, "g", "propagated_error"],
  [{ z: "3", g: "0.0062" }, "g", "correct"],
  [{ z: "3", new: "0.485" }, "new", "propagated_error"],
]) {
  test(`gradeAnswers grades ${key} in ${JSON.stringify(answers)} as ${grade}`, () => {
    assert.deepEqual(gradeSubmission(answers).get(key), { grade, mistakes: [] });
  });
}

test("gradeAnswers gives no feedback on a blank answer", () => {
  assert.equal(gradeSubmission({ z: "  " }).size, 0);
});

test("gradeAnswers names a mistake in the question or in an unanswered operand", () => {
  const expected = { grade: "known_mistake", mistakes: ["no bias"] };
  assert.deepEqual(gradeSubmission({ z: "0.5172" }).get("z"), expected);
  const operandMistakes = [{ key: "z", name: "no bias" }];
  assert.deepEqual(gradeSubmission({ g: "0.0052" }).get("g"), { ...expected, operandMistakes });
});

test("gradeAnswers does not look for a mistake in an answered operand", () => {
  assert.equal(gradeSubmission({ z: "0.6172", g: "0.0052" }).get("g").grade, "incorrect");
});
