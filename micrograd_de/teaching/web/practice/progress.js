// A student's progress on one sheet, and the record in which localStorage keeps it.

/**
 * @import { Feedback } from "./grading.js"
 *
 * @typedef {object} Progress Each map is by the question's key.
 * @property {string} lang
 * @property {Map<string, string>} answers as they were entered
 * @property {Map<string, number>} hintCounts how many hints are open
 * @property {Map<string, Diagnosis[]>} mistakeHistory includes mistakes that have been corrected
 * @property {Map<string, string>} propagatedErrors the last answer that was graded as one
 * @property {Progress | null} beforeClear the progress that the last clearing removed
 *
 * @typedef {string[]} Diagnosis the names of all mistakes that give one wrong answer
 *
 * @typedef {object} StoredRecord Students' browsers hold these, so the keys must not change.
 * @property {string} [lang]
 * @property {Record<string, string>} [entries]
 * @property {Record<string, number>} [hints]
 * @property {Record<string, (string | string[])[]>} [made] a diagnosis of one mistake is a string
 * @property {Record<string, string>} [followed]
 * @property {StoredRecord} [cleared]
 */

/** Stored records may have these names for mistakes that a general rule covers. */
const MISTAKE_ALIASES = new Map([
  ["y − a", "sign"],
  ["no minus", "sign"],
  ["sign of δ", "sign"],
  ["sign of threshold", "sign"],
  ["no path", "no contribution"],
  ["old gradient", "stale values"],
]);

/**
 * Get the key of a sheet's record in localStorage.
 * @param {string} sheetId
 */
export function getStorageKey(sheetId) {
  return `micrograd_de practice ${sheetId}`;
}

/** @param {string} lang */
export function createProgress(lang) {
  return parseRecord({}, lang);
}

/**
 * @param {StoredRecord} record
 * @param {string} defaultLang
 * @returns {Progress}
 */
export function parseRecord(record, defaultLang) {
  const { lang = defaultLang, entries = {}, hints = {}, made = {}, followed = {} } = record;
  const mistakeHistory = new Map();
  for (const [key, diagnoses] of Object.entries(made)) {
    mistakeHistory.set(key, diagnoses.map(parseDiagnosis));
  }
  return {
    lang,
    answers: new Map(Object.entries(entries)),
    hintCounts: new Map(Object.entries(hints)),
    mistakeHistory,
    propagatedErrors: new Map(Object.entries(followed)),
    beforeClear: record.cleared ? parseRecord(record.cleared, lang) : null,
  };
}

/**
 * @param {Progress} progress
 * @returns {StoredRecord}
 */
export function createRecord(progress) {
  const made = [...progress.mistakeHistory].map(([key, diagnoses]) => [
    key,
    diagnoses.map(serializeDiagnosis),
  ]);
  return {
    lang: progress.lang,
    entries: Object.fromEntries(progress.answers),
    hints: Object.fromEntries(progress.hintCounts),
    made: Object.fromEntries(made),
    followed: Object.fromEntries(progress.propagatedErrors),
    cleared: progress.beforeClear ? createRecord(progress.beforeClear) : undefined,
  };
}

/** @param {string | string[]} stored */
function parseDiagnosis(stored) {
  const names = typeof stored === "string" ? [stored] : stored;
  return names.map((name) => MISTAKE_ALIASES.get(name) ?? name);
}

/** @param {Diagnosis} diagnosis */
function serializeDiagnosis(diagnosis) {
  return diagnosis.length === 1 ? diagnosis[0] : diagnosis;
}

/**
 * List the answers that are not blank.
 * @param {Progress} progress
 */
function listAnswers(progress) {
  return [...progress.answers].filter(([, text]) => text.trim() !== "");
}

/**
 * Start again, and keep the old progress for `undoClear`.
 * @param {Progress} progress
 * @returns {Progress}
 */
export function clearProgress(progress) {
  const itemCount =
    listAnswers(progress).length + progress.hintCounts.size + progress.mistakeHistory.size;
  if (itemCount === 0) return progress; // so that one undo reverts a double tap
  return { ...createProgress(progress.lang), beforeClear: progress };
}

/**
 * Restore what the last clearing removed. Whatever was entered since then takes precedence.
 * @param {Progress} progress
 * @returns {Progress}
 */
export function undoClear(progress) {
  const cleared = progress.beforeClear;
  if (!cleared) return progress;
  return {
    lang: progress.lang,
    answers: new Map([...cleared.answers, ...listAnswers(progress)]),
    hintCounts: new Map([...cleared.hintCounts, ...progress.hintCounts]),
    mistakeHistory: new Map([...cleared.mistakeHistory, ...progress.mistakeHistory]),
    propagatedErrors: new Map([...cleared.propagatedErrors, ...progress.propagatedErrors]),
    beforeClear: cleared.beforeClear,
  };
}

/**
 * @param {Diagnosis} first
 * @param {Diagnosis} second
 */
function isSameDiagnosis(first, second) {
  return first.length === second.length && first.every((name) => second.includes(name));
}

/**
 * Add a wrong answer's diagnosis to the history, unless the question has had it before.
 * @param {Progress} progress
 * @param {string} key
 * @param {Diagnosis} diagnosis
 */
export function recordDiagnosis(progress, key, diagnosis) {
  const history = progress.mistakeHistory.get(key) ?? [];
  const isNew = !history.some((earlier) => isSameDiagnosis(earlier, diagnosis));
  if (isNew && diagnosis.length > 0) progress.mistakeHistory.set(key, [...history, diagnosis]);
}

/**
 * Count the questions that have had each diagnosis. Alternative mistakes count as one diagnosis.
 * @param {Progress} progress
 */
export function countDiagnoses(progress) {
  /** @type {{ diagnosis: Diagnosis, count: number }[]} */
  const counts = [];
  for (const diagnosis of [...progress.mistakeHistory.values()].flat()) {
    const existing = counts.find((item) => isSameDiagnosis(item.diagnosis, diagnosis));
    if (existing) existing.count += 1;
    else counts.push({ diagnosis, count: 1 });
  }
  return counts;
}

/**
 * Remember each propagated error. Once the answer that it followed from has changed, its grade in
 * `feedback` becomes "outdated", since the student made no mistake there.
 * @param {Progress} progress
 * @param {Map<string, Feedback>} feedback
 */
export function trackPropagatedErrors(progress, feedback) {
  for (const [key, { grade }] of feedback) {
    const answer = progress.answers.get(key) ?? "";
    if (grade === "propagated_error") {
      progress.propagatedErrors.set(key, answer);
    } else if (grade !== "correct" && progress.propagatedErrors.get(key) === answer) {
      feedback.set(key, { grade: "outdated", mistakes: [] });
    }
  }
}
