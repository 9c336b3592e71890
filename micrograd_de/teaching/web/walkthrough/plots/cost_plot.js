// The cost at each iteration of the training history.

import { localize } from "../../shared/localization.js";
import { getCurrentIteration, getHistory } from "../history.js";
import { getSymbol, payload } from "../payload.js";
import { addHeadroom, chooseHistoryRange, computeAxisRange } from "./axes.js";
import { Chart, GAP } from "./chart.js";
import { DESCENT_COLOR, formatNamedValue } from "./style.js";

/** @import { Point, Range } from "./axes.js" */

const MAX_POINT_COUNT = 600; // a longer history is subsampled
const RECENT_ITERATION_COUNT = 50; // these are all drawn, since a run diverges within a few
const MIN_AXIS_ITERATIONS = 10;
const X_RANGE_FACTOR = 1.03; // so that the last point's marker is not clipped
const HEADROOM = 0.1;
const EDIT_LABEL_OFFSET_PX = { x: 5, y: 6 };

/** @type {Chart | undefined} */
let renderedChart;

/**
 * Whether an edit makes the cost jump. η and μ affect only the updates that follow.
 * @param {import("../history.js").Edit} edit
 */
function changesCost({ key }) {
  return key !== payload.learningRateKey && key !== payload.momentumKey;
}

/**
 * List the points of the curve, with a gap at each jump.
 * @returns {Point[]}
 */
function listCostPoints() {
  const { snapshots } = getHistory();
  const minStride = Math.ceil(snapshots.length / MAX_POINT_COUNT);
  const stride = minStride % 2 === 0 ? minStride + 1 : minStride; // an even one hides a zigzag
  const currentIteration = getCurrentIteration();
  const points = [];
  for (const [iteration, { cost, edits }] of snapshots.entries()) {
    const isRecent = iteration > snapshots.length - RECENT_ITERATION_COUNT;
    const isRequired = isRecent || iteration === currentIteration || edits.length > 0;
    if (edits.some(changesCost)) points.push(GAP);
    if (isRequired || iteration % stride === 0) points.push({ x: iteration, y: cost });
  }
  return points;
}

/** @param {Point[]} points */
function computeCostRange(points) {
  return computeAxisRange([0, ...points.map((point) => point.y)]);
}

/**
 * Draw a labeled vertical line at each iteration that has an edit.
 * @param {Chart} chart
 * @param {Range} costRange
 */
function drawEdits(chart, costRange) {
  const iterations = new Set(getHistory().edits.map((edit) => edit.iteration));
  iterations.delete(0);
  for (const x of iterations) {
    chart.drawLine(
      [
        { x, y: costRange.min },
        { x, y: costRange.max },
      ],
      "edit",
    );
    // The label extends toward the middle of the plot, so that it is never clipped.
    const isInLeftHalf = x < chart.xRange.max / 2;
    const position = {
      x: chart.toPixelX(x) + (isInLeftHalf ? EDIT_LABEL_OFFSET_PX.x : -EDIT_LABEL_OFFSET_PX.x),
      y: chart.height - EDIT_LABEL_OFFSET_PX.y,
    };
    chart.drawText(localize(payload.messages.editLabel), position, isInLeftHalf ? "start" : "end");
  }
}

function getCostName() {
  const usesMinibatches = payload.costKey !== payload.datasetCostKey;
  return usesMinibatches ? localize(payload.messages.datasetCost) : getSymbol(payload.costKey);
}

/** Draw the cost curve, and mark the current iteration on it. */
export function plotCost() {
  const { snapshots } = getHistory();
  const points = listCostPoints();
  const iteration = getCurrentIteration();
  const pastPoints = points.filter((point) => point.x <= iteration);
  const costRange = chooseHistoryRange(computeCostRange(pastPoints), computeCostRange(points));
  const chart = new Chart("cost-plot", {
    xRange: { min: 0, max: X_RANGE_FACTOR * Math.max(MIN_AXIS_ITERATIONS, snapshots.length - 1) },
    yRange: addHeadroom(costRange, HEADROOM),
  });
  chart.drawLine(points, "cost");
  drawEdits(chart, costRange);
  const { cost } = snapshots[iteration];
  chart.drawMarker({ x: iteration, y: cost }, { color: DESCENT_COLOR });
  chart.drawNote(formatNamedValue(getCostName(), cost), { color: DESCENT_COLOR });
  chart.render();
  renderedChart = chart;
}

/**
 * Find the iteration that is nearest to a click on the plot.
 * @param {number} clientX
 */
export function findIterationAt(clientX) {
  return Math.round(renderedChart?.fromClientX(clientX) ?? 0);
}
