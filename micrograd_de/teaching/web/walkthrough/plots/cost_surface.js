// The cost over two parameters, darker where it is higher, with the path of the descent.

import { linspace, makeGrid } from "./axes.js";
import { Chart } from "./chart.js";
import { COST_COLOR, DESCENT_COLOR, isLargeDataset } from "./style.js";

/**
 * @import { ColorMap } from "./heatmap.js"
 * @import { ParameterAxis } from "./parameter_plot.js"
 */

const GRID_SIZE = isLargeDataset ? 16 : 48;
const BAND_COUNT = 11;
const QUANTILE_EXPONENT = 1.7; // above 1, the bands are narrower near the minimum
const LEVEL_TOLERANCE = 1e-12; // keeps a plateau in one band despite roundoff in interpolation
const LOWEST_BAND_COLOR = [252, 252, 255];
const DARKENING_PER_BAND = [14, 10.5, 5];
const UNDEFINED_COLOR = [190, 190, 190];
const MAX_PATH_MARKER_COUNT = 40;
const PATH_MARKER_RADIUS = 0.2;

const BAND_COLORS = Array.from({ length: BAND_COUNT }, (_, band) =>
  LOWEST_BAND_COLOR.map((intensity, channel) => intensity - band * DARKENING_PER_BAND[channel]),
);

/**
 * Make a color map with bands between quantiles of the costs, which suits any scale.
 * @param {number[]} costs
 * @returns {ColorMap}
 */
function createBandColorMap(costs) {
  const sortedCosts = costs.filter(Number.isFinite).sort((a, b) => a - b);
  const fractions = linspace({ min: 0, max: 1 }, BAND_COUNT + 1).slice(1, -1);
  const levels = fractions.map((fraction) => {
    return sortedCosts[Math.floor(fraction ** QUANTILE_EXPONENT * sortedCosts.length)];
  });
  levels.push(Infinity);
  return ([cost]) => {
    if (!Number.isFinite(cost)) return UNDEFINED_COLOR;
    return BAND_COLORS[levels.findIndex((level) => cost <= level + LEVEL_TOLERANCE)];
  };
}

/**
 * @param {ParameterAxis} xAxis
 * @param {ParameterAxis} yAxis
 * @param {(x: number, y: number) => number} computeCost
 * @returns {Chart} which the caller renders
 */
export function drawCostSurface(xAxis, yAxis, computeCost) {
  const chart = new Chart("parameter-plot", {
    xRange: xAxis.range,
    yRange: yAxis.range,
    xLabel: xAxis.key,
    yLabel: yAxis.key,
  });
  const costs = makeGrid(xAxis.range, yAxis.range, GRID_SIZE).map(({ x, y }) => computeCost(x, y));
  chart.drawHeatmap([costs], createBandColorMap(costs));

  const path = xAxis.path.map((x, index) => ({ x, y: yAxis.path[index] }));
  path.push({ x: xAxis.nextValue, y: yAxis.nextValue });
  chart.drawLine(path, "descent");
  for (const point of path.slice(0, MAX_PATH_MARKER_COUNT)) {
    chart.drawMarker(point, { color: DESCENT_COLOR, radius: PATH_MARKER_RADIUS });
  }
  chart.drawMarker({ x: xAxis.value, y: yAxis.value }, { color: COST_COLOR });
  return chart;
}
