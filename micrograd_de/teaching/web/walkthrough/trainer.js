// Advances the training history: by some iterations, as an animation, or to replay a link.

import {
  appendSnapshot,
  computeNextSnapshot,
  getCurrentIteration,
  getHistory,
  isCatchingUp,
} from "./history.js";
import { payload } from "./payload.js";
import { state } from "./state.js";

/** @import { StatusMessage } from "./status_message.js" */

const FRAME_BUDGET_MS = 50; // of training between two frames
const MAX_FRAME_INTERVAL_MS = 500; // a run does not make up for the time that its tab was hidden
const MAX_ITERATIONS_PER_SECOND = 1e9; // stands in for an infinite speed
const REPLAY_CHUNKS_PER_RENDERING = 10;

let animationFrameId = 0;
let replayTimer = 0;

/**
 * Go forward by `count` iterations. Those that the history already has are retraced.
 * @param {number} count
 * @param {number} [deadline] on the clock of `performance.now()`
 * @returns {StatusMessage | undefined} why training has stopped
 */
export function runIterations(count, deadline = Infinity) {
  const trainingHistory = getHistory();
  for (let done = 0; done < count && performance.now() < deadline; done++) {
    const iteration = getCurrentIteration() + 1;
    if (iteration === trainingHistory.snapshots.length) {
      const error = appendSnapshot();
      if (error) return error;
    }
    state.iteration = iteration;
    trainingHistory.lastIteration = Math.max(trainingHistory.lastIteration, iteration);
    // One iteration is every problem's default, which is no reason to pause.
    if (iteration > 1 && iteration === payload.iterationCount) {
      return { text: payload.messages.finished, fields: { iteration }, isNeutral: true };
    }
  }
}

/** Whether a run is in progress. */
export function isRunning() {
  return animationFrameId !== 0;
}

/**
 * Train at the chosen speed until `pauseRun` is called, or training stops with a message.
 * @param {(message: StatusMessage | undefined) => void} onProgress
 */
export function startRun(onProgress) {
  let previousTime = performance.now();
  let pendingIterations = 1; // its fraction carries over to the next frame

  function runFrame() {
    const time = performance.now();
    const seconds = Math.min(time - previousTime, MAX_FRAME_INTERVAL_MS) / 1000;
    previousTime = time;
    pendingIterations += seconds * Math.min(state.iterationsPerSecond, MAX_ITERATIONS_PER_SECOND);
    const count = Math.floor(pendingIterations);
    pendingIterations -= count;
    const message = runIterations(count, time + FRAME_BUDGET_MS);
    animationFrameId = message ? 0 : requestAnimationFrame(runFrame);
    if (count > 0) onProgress(message);
  }

  animationFrameId = requestAnimationFrame(runFrame);
}

/** Stop the run, if there is one. */
export function pauseRun() {
  cancelAnimationFrame(animationFrameId);
  animationFrameId = 0;
}

function hasMissingSnapshots() {
  const { snapshots, lastIteration } = getHistory();
  return snapshots.length <= lastIteration;
}

/**
 * Compute missing snapshots until the deadline. The history ends where training has to stop.
 * @param {number} deadline
 * @returns {StatusMessage | undefined} why it ends early
 */
function computeMissingSnapshots(deadline) {
  const trainingHistory = getHistory();
  while (hasMissingSnapshots() && performance.now() < deadline) {
    const error = appendSnapshot();
    if (!error) continue;
    const lastIteration = trainingHistory.snapshots.length - 1;
    trainingHistory.lastIteration = lastIteration;
    trainingHistory.edits = trainingHistory.edits.filter((edit) => edit.iteration <= lastIteration);
    state.iteration = getCurrentIteration();
    return error;
  }
}

/** Find out whether a link's run had stopped because the next update fails. */
function findStopReason() {
  const showsRun = state.isTraining && getHistory().lastIteration > 0;
  return showsRun ? computeNextSnapshot().error : undefined;
}

/**
 * Compute the snapshots of a link's history in chunks, between which the page stays responsive.
 * @param {(message: StatusMessage | undefined) => void} onProgress called after the first chunk
 *   and some later ones, and at the end with the reason why the run has stopped, if there is one
 */
export function replayHistory(onProgress, chunkIndex = 0) {
  clearTimeout(replayTimer);
  const wasCatchingUp = isCatchingUp();
  const error = computeMissingSnapshots(performance.now() + FRAME_BUDGET_MS);
  if (!hasMissingSnapshots()) {
    onProgress(error ?? findStopReason());
    return;
  }
  replayTimer = setTimeout(replayHistory, 0, onProgress, chunkIndex + 1);
  const hasCaughtUp = wasCatchingUp && !isCatchingUp();
  if (hasCaughtUp || chunkIndex % REPLAY_CHUNKS_PER_RENDERING === 0) onProgress(undefined);
}
