// Keeps the state and the training history in the URL's fragment, so that a link restores both.
//
// The parameters' names and formats are public: existing links must keep working. The page never
// depends on being allowed to write the URL.

import { getHistory, isHistoryEmpty, resetHistory, restoreHistory } from "./history.js";
import { lastStepIndex, parameterKeys, payload } from "./payload.js";
import { INITIAL_STATE, VIEWS, state } from "./state.js";

/** @import { State } from "./state.js" */

/**
 * @typedef {object} Codec
 * @property {(text: string) => unknown} parse returns undefined for invalid text
 * @property {(value: any) => string} format
 */

const MAX_DEPTH = 99;
const SPEEDS = [2, 10, 60, 600, Infinity]; // the options of #speed
const RETRY_DELAY_MS = 1000;

/**
 * Make the codec for an index from 0 to `maximum`, which the URL counts from `offset`.
 * @param {number} maximum
 * @returns {Codec}
 */
function makeIndexCodec(maximum, offset = 0) {
  return {
    parse(text) {
      const index = Number(text) - offset;
      return Number.isInteger(index) && index >= 0 && index <= maximum ? index : undefined;
    },
    format: (index) => String(index + offset),
  };
}

/**
 * @param {(string | number)[]} choices
 * @returns {Codec}
 */
function makeChoiceCodec(choices) {
  return { parse: (text) => choices.find((choice) => String(choice) === text), format: String };
}

/** @type {Codec} A read-only page has neither the editing nor the training mode. */
const MODE_CODEC = {
  parse: (text) => Number(text) === 1 && !payload.isReadOnly,
  format: (isOn) => (isOn ? "1" : "0"),
};

/** @type {{ name: string, field: keyof State, codec: Codec, isAlwaysWritten?: boolean }[]} */
const URL_PARAMETERS = [
  { name: "step", field: "stepIndex", codec: makeIndexCodec(lastStepIndex), isAlwaysWritten: true },
  { name: "view", field: "view", codec: makeChoiceCodec(VIEWS), isAlwaysWritten: true },
  { name: "lang", field: "lang", codec: makeChoiceCodec(["en", "de"]), isAlwaysWritten: true },
  { name: "depth", field: "depth", codec: makeIndexCodec(MAX_DEPTH) },
  {
    name: "selected",
    field: "selectedKey",
    codec: makeChoiceCodec(Object.keys(payload.sensitivitySteps)),
  },
  { name: "sample", field: "sampleIndex", codec: makeIndexCodec(payload.sampleCount - 1, 1) },
  { name: "moment", field: "iteration", codec: makeIndexCodec(Infinity) },
  { name: "editing", field: "isEditing", codec: MODE_CODEC },
  { name: "training", field: "isTraining", codec: MODE_CODEC },
  { name: "speed", field: "iterationsPerSecond", codec: makeChoiceCodec(SPEEDS) },
  { name: "first", field: "xParameter", codec: makeChoiceCodec(["", ...parameterKeys]) },
  { name: "second", field: "yParameter", codec: makeChoiceCodec(["", ...parameterKeys]) },
];

/** Its value is the JSON `[lastIteration, [iteration, key, sampleIndex, number], ...]`. */
const HISTORY_PARAMETER = "run";
const EMPTY_HISTORY = "[0]";

/** The browser's current history entry. */
const browserEntry = {
  actionId: "", // of the action that wrote it last
  needsPush: false, // the next write must create an entry, and not replace this one
  retryTimer: 0,
};

function serializeHistory() {
  const { lastIteration, edits } = getHistory();
  const rows = edits.map((edit) => [edit.iteration, edit.key, edit.sampleIndex, edit.number]);
  return JSON.stringify([lastIteration, ...rows]);
}

/**
 * @param {string} text
 * @returns the history's definition, or undefined if the text is malformed
 */
function parseHistory(text) {
  try {
    /** @type {[number, ...[number, string, number, number][]]} */
    const [lastIteration, ...rows] = JSON.parse(text);
    const edits = rows.map(([iteration, key, sampleIndex, number]) => {
      return { iteration, key, sampleIndex, number };
    });
    return { lastIteration: Math.max(0, Math.trunc(lastIteration) || 0), edits };
  } catch {
    return undefined;
  }
}

/**
 * @param {string} text
 * @returns {boolean} whether all of it was valid
 */
function loadHistory(text) {
  const isLoaded = getHistory().snapshots.length > 0 && text === serializeHistory();
  if (isLoaded) return true;
  const definition = parseHistory(text);
  if (definition && !payload.isReadOnly) {
    return restoreHistory(definition.lastIteration, definition.edits);
  }
  resetHistory();
  return text === EMPTY_HISTORY;
}

/**
 * Set the state and the history from the URL. A missing or invalid parameter gets its default.
 * @returns {boolean} false if the link has lost some of its history, as a truncated one has
 */
export function readUrlState() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const isHistoryValid = loadHistory(parameters.get(HISTORY_PARAMETER) ?? EMPTY_HISTORY);
  for (const { name, field, codec } of URL_PARAMETERS) {
    const text = parameters.get(name);
    const value = text === null ? undefined : codec.parse(text);
    Object.assign(state, { [field]: value ?? INITIAL_STATE[field] });
  }
  const isIterationValid = state.iteration <= getHistory().lastIteration;
  if (!isIterationValid) state.iteration = 0;
  browserEntry.actionId = "";
  browserEntry.needsPush = false;
  return isHistoryValid && isIterationValid;
}

function buildFragment() {
  const parameters = new URLSearchParams();
  for (const { name, field, codec, isAlwaysWritten } of URL_PARAMETERS) {
    const isDefault = state[field] === INITIAL_STATE[field];
    if (isAlwaysWritten || !isDefault) parameters.set(name, codec.format(state[field]));
  }
  if (!isHistoryEmpty()) parameters.set(HISTORY_PARAMETER, serializeHistory());
  return `#${parameters}`;
}

/**
 * Write the state and the history to the URL. Consecutive writes with the same `actionId` share
 * one entry in the browser's history, so that Back undoes one action.
 * @param {string} actionId
 */
export function writeUrlState(actionId) {
  clearTimeout(browserEntry.retryTimer);
  if (location.protocol === "about:") return; // a notebook's frame has no URL of its own
  const fragment = buildFragment();
  if (fragment === location.hash) return;
  if (actionId !== browserEntry.actionId) browserEntry.needsPush = true;
  browserEntry.actionId = actionId;
  try {
    if (browserEntry.needsPush) history.pushState(null, "", fragment);
    else history.replaceState(null, "", fragment);
  } catch {
    // Browsers limit how often the URL may change, and some hosts never allow it.
  }
  if (fragment === location.hash) browserEntry.needsPush = false;
  else browserEntry.retryTimer = setTimeout(writeUrlState, RETRY_DELAY_MS, actionId);
}
