import assert from "node:assert/strict";
import { test } from "node:test";

import {
  clearProgress,
  countDiagnoses,
  createProgress,
  createRecord,
  parseRecord,
  recordDiagnosis,
  trackPropagatedErrors,
  undoClear,
} from "../../micrograd_de/teaching/web/practice/progress.js";

const RECORD = {
  lang: "de",
  entries: { z: "1", a: "0,9526" },
  hints: { a: 2 },
  made: { z: ["no bias"] },
  followed: { a: "0,9526" },
};

/** Store the progress and load it again, as the page does around every event. */
function reloadProgress(progress) {
  return parseRecord(JSON.parse(JSON.stringify(createRecord(progress))), "en");
}

test("createRecord writes the record that parseRecord has read", () => {
  const progress = parseRecord(RECORD, "en");
  assert.equal(progress.answers.get("a"), "0,9526");
  assert.equal(JSON.stringify(createRecord(progress)), JSON.stringify(RECORD));
});

test("createRecord keeps symbols that are named like members of Object", () => {
  const progress = createProgress("en");
  progress.answers.set("__proto__", "1");
  const { answers } = reloadProgress(progress);
  assert.equal(answers.get("__proto__"), "1");
  assert.equal(answers.get("constructor"), undefined);
});

test("countDiagnoses counts a mistake once for each question", () => {
  const progress = createProgress("en");
  for (const key of ["z1", "z1", "z2"]) recordDiagnosis(progress, key, ["no bias"]);
  assert.deepEqual(countDiagnoses(progress), [{ diagnosis: ["no bias"], count: 2 }]);
});

test("countDiagnoses counts alternative mistakes as one", () => {
  const progress = createProgress("en");
  const diagnosis = ["z for a", "own a"];
  recordDiagnosis(progress, "gradient", diagnosis);
  assert.deepEqual(countDiagnoses(reloadProgress(progress)), [{ diagnosis, count: 1 }]);
});

test("undoClear restores everything after a double tap", () => {
  const progress = parseRecord(RECORD, "en");
  const cleared = reloadProgress(clearProgress(clearProgress(progress)));
  assert.equal(cleared.answers.size, 0);
  assert.deepEqual(undoClear(cleared), progress);
});

test("undoClear keeps newer answers and reverts one clearing at a time", () => {
  let progress = clearProgress(parseRecord(RECORD, "en"));
  progress.answers.set("z", "2").set("a", "");
  progress = undoClear(reloadProgress(clearProgress(progress)));
  assert.deepEqual(Object.fromEntries(progress.answers), { z: "2", a: "" });
  progress = undoClear(progress);
  assert.deepEqual(Object.fromEntries(progress.answers), { z: "2", a: "0,9526" });
  assert.equal(progress.beforeClear, null);
});

test("trackPropagatedErrors marks only an unchanged answer as outdated", () => {
  const progress = parseRecord(RECORD, "en");
  const gradeAsIncorrect = () => {
    const feedback = new Map([["a", { grade: "incorrect", mistakes: [] }]]);
    trackPropagatedErrors(progress, feedback);
    return feedback.get("a").grade;
  };
  assert.equal(gradeAsIncorrect(), "outdated");
  progress.answers.set("a", "0.9");
  assert.equal(gradeAsIncorrect(), "incorrect");
});
