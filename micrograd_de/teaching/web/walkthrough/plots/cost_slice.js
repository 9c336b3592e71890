// The cost over one parameter, with its tangent and the next update.

import { localize } from "../../shared/localization.js";
import { getSymbol, parameterKeys, payload } from "../payload.js";
import { addHeadroom, computeAxisRange, linspace } from "./axes.js";
import { Chart, GAP } from "./chart.js";
import {
  COST_COLOR,
  DESCENT_COLOR,
  TANGENT_COLOR,
  formatNamedValue,
  isLargeDataset,
} from "./style.js";

/**
 * @import { Point } from "./axes.js"
 * @import { ParameterAxis } from "./parameter_plot.js"
 */

const CURVE_POINT_COUNT = isLargeDataset ? 41 : 161;
const TANGENT_POINT_COUNT = 99;
const TRAIL_LENGTH = 50; // iterations
const VISIBLE_COST_QUANTILE = 0.7;
const MIN_SMOOTH_LEVEL_COUNT = 20; // a curve with fewer distinct costs is a step function
const HEADROOM = 0.45;
const NEXT_MARKER_RADIUS = 0.28;

/**
 * Select the costs that the axis must include. Steep ends would flatten the valleys.
 * @param {Point[]} curve
 */
function selectVisibleCosts(curve) {
  const costs = curve.map((point) => point.y).filter(Number.isFinite);
  if (new Set(costs).size < MIN_SMOOTH_LEVEL_COUNT) return costs;
  costs.sort((a, b) => a - b);
  return costs.slice(0, VISIBLE_COST_QUANTILE * costs.length);
}

/**
 * @param {ParameterAxis} axis
 * @param {(parameterValue: number) => number} computeCost
 * @returns {Chart} which the caller renders
 */
export function drawCostSlice({ key, range, path, value, gradient, nextValue }, computeCost) {
  /** @type {(x: number) => Point} */
  const getCurvePoint = (x) => ({ x, y: computeCost(x) });
  const curve = linspace(range, CURVE_POINT_COUNT).map(getCurvePoint);
  const current = getCurvePoint(value);
  const next = getCurvePoint(nextValue);
  const tangent = linspace(range, TANGENT_POINT_COUNT).map((x) => {
    return { x, y: current.y + gradient * (x - value) };
  });

  const costRange = computeAxisRange([...selectVisibleCosts(curve), current.y, next.y]);
  const chart = new Chart("parameter-plot", {
    xRange: range,
    yRange: addHeadroom(costRange, HEADROOM),
    xLabel: key,
    yLabel: getSymbol(payload.costKey),
  });
  /** @type {(point: Point) => Point} The headroom is kept free for the notes. */
  const clipToRange = (point) => (point.y > costRange.max ? GAP : point);
  // With other parameters changing too, earlier iterations lie on other curves.
  const isOnlyParameter = parameterKeys.length === 1;

  chart.drawLine(curve.map(clipToRange), "cost");
  if (isOnlyParameter) chart.drawLine(path.slice(-TRAIL_LENGTH).map(getCurvePoint), "trail");
  chart.drawLine(tangent.map(clipToRange), "tangent");
  chart.drawLine([current, { x: next.x, y: current.y }, next], "descent");
  chart.drawMarker(next, { color: DESCENT_COLOR, radius: NEXT_MARKER_RADIUS });
  chart.drawMarker(current, { color: COST_COLOR });

  const row = isOnlyParameter ? 0 : 1; // below the note that the others are fixed
  const derivativeNote = formatNamedValue(localize(payload.messages.derivative), gradient);
  const updateNote = formatNamedValue(`Δ${key}`, nextValue - value);
  chart.drawNote(derivativeNote, { row, color: TANGENT_COLOR });
  chart.drawNote(updateNote, { row: row + 1, color: DESCENT_COLOR });
  return chart;
}
