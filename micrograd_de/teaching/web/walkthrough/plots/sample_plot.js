// The network on its samples: a fitted curve for one input, a decision boundary for two.

import { getById, setText } from "../../shared/dom.js";
import { evaluateEquations } from "../../shared/evaluator.js";
import { localize } from "../../shared/localization.js";
import { pruneEquations } from "../../shared/terms.js";
import { getValue, isInBatch, values } from "../model.js";
import { network, payload } from "../payload.js";
import { state } from "../state.js";
import { isRunning } from "../trainer.js";
import { computeAxisRange, linspace, makeGrid } from "./axes.js";
import { Chart } from "./chart.js";
import { formatNamedValue, getClassStyle, isLargeDataset } from "./style.js";

/**
 * @import { LocalizedText } from "../../shared/localization.js"
 * @import { Network } from "../payload.js"
 * @import { Point } from "./axes.js"
 */

const FIGURE_ID = "sample-plot";
const MIN_INPUT_MARGIN = 0.25;
const CURVE_POINT_COUNT = 200;
const GRID_SIZE = { running: 32, paused: 96 };
const MARKER_RADIUS = isLargeDataset ? 0.25 : 0.45;
const REGION_OPACITY = 0.235; // of a class's color, on white
const WHITE = [255, 255, 255];

/**
 * Get a symbol's number for each sample.
 * @param {string} key
 */
function getColumn(key) {
  return [...getValue(key)];
}

/**
 * Evaluate the network at other inputs.
 * @param {Network} network
 * @param {number[][]} inputColumns for each input, its number at each point
 * @returns {Float64Array[]} for each output, its number at each point
 */
function predictOutputs({ inputKeys, outputKeys }, inputColumns) {
  const inputs = new Map(values);
  for (const [index, key] of inputKeys.entries()) {
    inputs.set(key, Float64Array.from(inputColumns[index]));
  }
  const results = evaluateEquations(pruneEquations(payload.equations, outputKeys), inputs);
  return outputKeys.map((key) => results.get(key) ?? new Float64Array());
}

/**
 * @param {LocalizedText} title
 * @param {string[]} classNames for the legend
 */
function renderCaption(title, classNames) {
  setText(getById("sample-plot-title"), localize(title));
  const legend = getById("class-legend");
  legend.replaceChildren();
  for (const [classIndex, name] of classNames.entries()) {
    const { color, shape } = getClassStyle(classIndex);
    const entry = document.createElement("span");
    entry.style.color = color;
    entry.textContent = `${shape} ${name}`;
    legend.append(entry, " ");
  }
}

/** @param {number} sampleIndex */
function getMarkerClassName(sampleIndex) {
  if (!isInBatch(sampleIndex)) return "outside-batch";
  return sampleIndex === state.sampleIndex ? "is-current" : "";
}

/**
 * Draw a sample as a marker that can be clicked.
 * @param {Chart} chart
 * @param {Point} point
 * @param {{ sampleIndex: number, classIndex: number }} sample
 */
function drawSample(chart, point, { sampleIndex, classIndex }) {
  const attributes = { class: getMarkerClassName(sampleIndex), "data-sample": sampleIndex + 1 };
  chart.drawMarker(point, { ...getClassStyle(classIndex), radius: MARKER_RADIUS, attributes });
}

/**
 * Draw each output as a function of the only input, with the targets.
 * @param {Network} network
 */
function plotFit(network) {
  const { inputKeys, outputKeys, targetKeys } = network;
  renderCaption(payload.messages.fitTitle, outputKeys.length > 1 ? targetKeys : []);
  const inputs = getColumn(inputKeys[0]);
  const xRange = computeAxisRange(inputs, MIN_INPUT_MARGIN);
  const yRange = computeAxisRange([...targetKeys, ...outputKeys].flatMap(getColumn));
  const chart = new Chart(FIGURE_ID, { xRange, yRange, xLabel: inputKeys[0], yLabel: "y" });

  const xValues = linspace(xRange, CURVE_POINT_COUNT);
  for (const [outputIndex, outputs] of predictOutputs(network, [xValues]).entries()) {
    const curve = xValues.map((x, index) => ({ x, y: outputs[index] }));
    chart.drawLine(curve, "cost", getClassStyle(outputIndex).color);
  }
  for (const [classIndex, key] of targetKeys.entries()) {
    for (const [sampleIndex, y] of getColumn(key).entries()) {
      drawSample(chart, { x: inputs[sampleIndex], y }, { sampleIndex, classIndex });
    }
  }
  chart.render();
}

/**
 * Define the classes. Of several outputs the largest wins, and a single one has a threshold.
 * @param {Network} network
 * @returns {{ classNames: string[], classify: (outputs: number[]) => number }}
 */
function createClassifier({ targetKeys, decisionThreshold }) {
  if (targetKeys.length > 1) {
    return { classNames: targetKeys, classify: (outputs) => outputs.indexOf(Math.max(...outputs)) };
  }
  const targets = getColumn(targetKeys[0]);
  const low = Math.min(...targets);
  const high = Math.max(...targets);
  const threshold = decisionThreshold ?? (low + high) / 2;
  return {
    classNames: [formatNamedValue("y", low), formatNamedValue("y", high)],
    classify: (outputs) => (outputs[0] > threshold ? 1 : 0),
  };
}

/**
 * Get the pale color of the region that the network assigns to a class.
 * @param {number} classIndex
 */
function getRegionColor(classIndex) {
  const hexChannels = getClassStyle(classIndex).color.match(/\w\w/g) ?? [];
  return hexChannels.map((hex) => 255 - REGION_OPACITY * (255 - parseInt(hex, 16)));
}

/**
 * Color the plane of the two inputs by the predicted class, and the samples by their targets.
 * @param {Network} network
 */
function plotDecisionBoundary(network) {
  const { classNames, classify } = createClassifier(network);
  renderCaption(payload.messages.decisionBoundaryTitle, classNames);
  const [xLabel, yLabel] = network.inputKeys;
  const [xValues, yValues] = network.inputKeys.map(getColumn);
  const xRange = computeAxisRange(xValues, MIN_INPUT_MARGIN);
  const yRange = computeAxisRange(yValues, MIN_INPUT_MARGIN);
  const chart = new Chart(FIGURE_ID, { xRange, yRange, xLabel, yLabel });

  const grid = makeGrid(xRange, yRange, isRunning() ? GRID_SIZE.running : GRID_SIZE.paused);
  const gridColumns = [grid.map((point) => point.x), grid.map((point) => point.y)];
  const regionColors = classNames.map((_, classIndex) => getRegionColor(classIndex));
  chart.drawHeatmap(
    predictOutputs(network, gridColumns),
    (outputs) => regionColors[classify(outputs)] ?? WHITE, // NaN has no class
  );
  for (const [sampleIndex, x] of xValues.entries()) {
    const classIndex = classify(network.targetKeys.map((key) => getValue(key)[sampleIndex]));
    drawSample(chart, { x, y: yValues[sampleIndex] }, { sampleIndex, classIndex });
  }
  chart.render();
}

/**
 * Whether the targets are classes: by the loss, or because each takes at most two values.
 * @param {Network} network
 */
function isClassification({ targetKeys, decisionThreshold }) {
  return decisionThreshold !== null || targetKeys.every((key) => new Set(getValue(key)).size <= 2);
}

/**
 * Choose the plot that suits the network and its samples, if there is one.
 * @param {Network} network
 */
function choosePlot(network) {
  const hasTargetPerOutput = network.targetKeys.length === network.outputKeys.length;
  if (payload.sampleCount < 2 || !hasTargetPerOutput) return undefined;
  if (network.inputKeys.length === 1) return plotFit;
  if (network.inputKeys.length === 2 && isClassification(network)) return plotDecisionBoundary;
  return undefined;
}

/** Draw the plot of the samples, or hide it if the problem has none. */
export function plotSamples() {
  if (!network) return;
  const plot = choosePlot(network);
  getById(FIGURE_ID).hidden = !plot;
  plot?.(network);
}
