// Grades with the practice page's own module. It reads `{ sheet, submissions }` as JSON from
// stdin, and prints the feedback for each submission.

import { json } from "node:stream/consumers";

import { gradeAnswers } from "../../micrograd_de/teaching/web/practice/grading.js";

const { sheet, submissions } = await json(process.stdin);
const feedback = submissions.map((answers) =>
  Object.fromEntries(gradeAnswers(sheet, new Map(Object.entries(answers)))),
);
process.stdout.write(JSON.stringify(feedback));
