// Reads a walkthrough page's payload and URL fragment as JSON, and prints the page's values.

import { json } from "node:stream/consumers";

const { payload, fragment } = await json(process.stdin);
globalThis.document = { getElementById: () => ({ textContent: payload }) };
globalThis.location = { hash: fragment };

const DIRECTORY = "../../micrograd_de/teaching/web/walkthrough";
const { computeDisplayValues } = await import(`${DIRECTORY}/display_values.js`);
const { getCurrentSnapshot, loadSnapshot } = await import(`${DIRECTORY}/history.js`);
const { runIterations } = await import(`${DIRECTORY}/trainer.js`);
const { state } = await import(`${DIRECTORY}/state.js`);
const { readUrlState } = await import(`${DIRECTORY}/url_state.js`);

readUrlState();
const iterationCount = state.iteration;
for (let iteration = 0; iteration < iterationCount; iteration++) runIterations(1);
loadSnapshot(getCurrentSnapshot());

// As text, since JSON has neither Infinity nor NaN
const entries = [...computeDisplayValues()].map(([key, value]) => [key, Array.from(value, String)]);
console.log(JSON.stringify(entries));
